/* Draws a thumbnail as a level of one prop. */

#include "render/thumbnail.h"

#include <adwaita.h>

#include "document/json-edit.h"
#include "render/offscreen.h"

#define SIDE 96

struct _MayflyThumbnail
{
  GObject parent_instance;

  char *text; /* of the level */
  char *folder;
  gboolean dark;
  gboolean ordered;
  GdkTexture *texture;
};

static void paintable_init (GdkPaintableInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MayflyThumbnail, mayfly_thumbnail, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GDK_TYPE_PAINTABLE, paintable_init))

static MayflyCamera
close_in (const MayflyModel *model)
{
  MayflyCamera camera = mayfly_camera_default ();
  MayflyAffine identity = mayfly_affine_identity (), box = mayfly_model_get_box (model, &identity);
  float radius =
      model->mesh != NULL ? 0.9f * vec_length (vec_sub (mayfly_box_corner (&box, 0), box.origin)) : model->radius;

  if (mayfly_model_is_quad (model))
    {
      camera.yaw = camera.pitch = 0;
      radius = 0.5f;
    }
  camera.target = box.origin;
  camera.distance = 1.2f * radius * mayfly_view_new (&camera, 2, 2).focal_length;
  return camera;
}

static void
draw (gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = data;
  MayflyThumbnail *self = g_task_get_source_object (task);
  g_autoptr (JsonNode) root = mf_document_read_data (self->text, strlen (self->text), NULL, NULL);
  g_autoptr (MfCompilation) compilation = mf_document_compile (root, self->folder);
  g_autoptr (MayflyLooks) looks = mayfly_looks_load (compilation->level);
  MayflyCamera camera =
      close_in (mayfly_looks_get_model (looks, mf_level_get_definition (compilation->level)->nodes->shape));
  MayflyPicture picture = { SIDE, SIDE, self->dark, .plain = TRUE, .camera = &camera };

  /* With no driver it stays blank, and the canvas says why. */
  g_task_return_pointer (task, mayfly_render_level (compilation->level, 0, &picture, NULL), g_object_unref);
}

static void
on_drawn (GObject *source, GAsyncResult *result, gpointer data)
{
  MAYFLY_THUMBNAIL (source)->texture = g_task_propagate_pointer (G_TASK (result), NULL);
  gdk_paintable_invalidate_contents (GDK_PAINTABLE (source));
}

static void
snapshot_thumbnail (GdkPaintable *paintable, GdkSnapshot *snapshot, double width, double height)
{
  static GThreadPool *painter; /* of one thread, so that a folder of large models is not read all at once */
  MayflyThumbnail *self = MAYFLY_THUMBNAIL (paintable);
  GskRoundedRect tile;
  GdkRGBA background = mayfly_color_to_rgba (mayfly_palette_get (self->dark)->background, 1);

  if (!self->ordered)
    {
      painter = painter ?: g_thread_pool_new (draw, NULL, 1, FALSE, NULL);
      g_thread_pool_push (painter, g_task_new (self, NULL, on_drawn, NULL), NULL);
      self->ordered = TRUE;
    }
  gtk_snapshot_push_rounded_clip (
      snapshot, gsk_rounded_rect_init_from_rect (&tile, &GRAPHENE_RECT_INIT (0, 0, width, height), 4));
  if (self->texture != NULL)
    gtk_snapshot_append_texture (snapshot, self->texture, &tile.bounds);
  else
    gtk_snapshot_append_color (snapshot, &background, &tile.bounds);
  gtk_snapshot_pop (snapshot);
}

static void
paintable_init (GdkPaintableInterface *interface)
{
  interface->snapshot = snapshot_thumbnail;
}

static void
mayfly_thumbnail_finalize (GObject *object)
{
  MayflyThumbnail *self = MAYFLY_THUMBNAIL (object);

  g_clear_object (&self->texture);
  g_free (self->text);
  g_free (self->folder);
  G_OBJECT_CLASS (mayfly_thumbnail_parent_class)->finalize (object);
}

static void
mayfly_thumbnail_class_init (MayflyThumbnailClass *class)
{
  G_OBJECT_CLASS (class)->finalize = mayfly_thumbnail_finalize;
}

static void
mayfly_thumbnail_init (MayflyThumbnail *self)
{
}

static GdkPaintable *
thumbnail_new (const char *shape, const char *material, const char *color, const char *list, JsonNode *entry,
               const char *folder)
{
  static const char empty[] =
      "{ \"format\": \"mayfly-level\", \"version\": 1, \"nodes\": [{ \"id\": \"a\", \"type\": \"prop\" }] }";
  MayflyThumbnail *self = g_object_new (MAYFLY_TYPE_THUMBNAIL, NULL);
  g_autoptr (JsonNode) level = mf_document_read_data (empty, strlen (empty), NULL, NULL);

  mayfly_json_update (&level, "nodes/0/shape", mayfly_json_new_text (shape));
  mayfly_json_update (&level, "nodes/0/material", mayfly_json_new_text (material));
  mayfly_json_update (&level, "nodes/0/color", mayfly_json_new_text (color));
  if (entry != NULL)
    {
      JsonNode *entries = mayfly_json_new_list ();

      json_array_add_element (json_node_get_array (entries), json_node_ref (entry));
      mayfly_json_update (&level, list, entries);
    }
  self->text = mf_document_print (level);
  self->folder = g_strdup (folder);
  self->dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  return GDK_PAINTABLE (self);
}

GdkPaintable *
mayfly_thumbnail_new_for_shape (const char *name, JsonNode *entry, const char *folder)
{
  return thumbnail_new (name, "matte", entry != NULL ? "#ffffff" : "#62a0ea", "models", entry, folder);
}

GdkPaintable *
mayfly_thumbnail_new_for_material (const char *name, JsonNode *entry, const char *folder)
{
  gboolean textured = mayfly_json_get_text (entry, "texture") != NULL;
  gboolean flat = textured || g_str_equal (name, "glow") || g_str_equal (name, "smoke");
  GdkPaintable *self =
      thumbnail_new (flat ? "quad" : "sphere", name, textured ? "#ffffff" : "#ffa348", "materials", entry, folder);

  /* Most textures of effects are white, to be tinted. */
  MAYFLY_THUMBNAIL (self)->dark |= textured;
  return self;
}
