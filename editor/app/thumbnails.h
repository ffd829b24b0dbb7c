/* Small pictures of levels, drawn one at a time on a worker thread. Without a graphics driver they stay empty. */

#pragma once

#include <gtk/gtk.h>
#include <mayfly/mayfly.h>

G_BEGIN_DECLS

#define MAYFLY_THUMBNAIL_WIDTH 208
#define MAYFLY_THUMBNAIL_HEIGHT 150

typedef struct MayflyThumbnails MayflyThumbnails;

/* Those that are @live play on while they are in view, unless the desktop has turned animations off. */
MayflyThumbnails *mayfly_thumbnails_new (gboolean live);
void mayfly_thumbnails_free (MayflyThumbnails *self);

/* @picture must outlast @self. It starts at the level's fullest moment. */
void mayfly_thumbnails_add (MayflyThumbnails *self, MfLevel *level, GtkPicture *picture);

G_END_DECLS
