/* Pictures of levels, drawn with no display and no gtk_init(). Any thread may ask; they are drawn one at a time. */

#pragma once

#include <gdk/gdk.h>

#include "preview/frame.h"
#include "render/scene.h"

G_BEGIN_DECLS

#define MAYFLY_PICTURE_MAX_SIDE 8192

typedef struct
{
  int width, height;
  gboolean dark;
  gboolean plain; /* without the ground and the outlines of zones */
  gboolean draft; /* as the canvas draws under load */
  MayflyColoring coloring;
  const MayflyCamera *camera; /* NULL to frame the level */
} MayflyPicture;

/* Returns: (transfer full): %NULL if there is no graphics driver, or it cannot draw that size */
GdkTexture *mayfly_render_frame (const MayflyFrame *frame, const MayflyPicture *picture, GError **error);

/* Runs @level from empty to @seconds, with its own seed, and draws that moment. */
GdkTexture *mayfly_render_level (MfLevel *level, double seconds, const MayflyPicture *picture, GError **error);

G_END_DECLS
