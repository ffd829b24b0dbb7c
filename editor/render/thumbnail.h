/* A small picture of a shape or a material. It is drawn on another thread when it is first shown. */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_THUMBNAIL (mayfly_thumbnail_get_type ())
G_DECLARE_FINAL_TYPE (MayflyThumbnail, mayfly_thumbnail, MAYFLY, THUMBNAIL, GObject)

/* @entry: (nullable): the one of `models` or `materials` for that name, whose file is relative to @folder */
GdkPaintable *mayfly_thumbnail_new_for_shape (const char *name, JsonNode *entry, const char *folder);
GdkPaintable *mayfly_thumbnail_new_for_material (const char *name, JsonNode *entry, const char *folder);

G_END_DECLS
