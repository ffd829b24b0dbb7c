/* The gallery of examples, with thumbnails that the renderer draws on a worker thread. */

#include "config.h"

#include "app/gallery.h"

#include "app/locations.h"
#include "document/compiled.h"
#include "document/json-edit.h"
#include "render/offscreen.h"

#include <glib/gi18n.h>

#define SUFFIX ".level.json"
#define THUMBNAIL_WIDTH 256
#define THUMBNAIL_HEIGHT 150
#define THUMBNAIL_SECONDS 8

/* Each teaches one thing, and the simple ones come first. */
static const char *const reading_order[] = { "fountain",   "lifecycle", "fading",         "limit", "satellites",
                                             "composites", "zones",     "lever-and-gate", NULL };

typedef struct
{
  char *file;
  MfLevel *level;
  GtkPicture *picture;
} Example;

struct _MayflyGallery
{
  AdwWindow parent_instance;

  GArray *examples; /* in the order of the cards */
  guint drawn;
  GCancellable *closing;

  GtkFlowBox *cards;
};

G_DEFINE_FINAL_TYPE (MayflyGallery, mayfly_gallery, ADW_TYPE_WINDOW)

typedef struct
{
  MfLevel *level;
  MayflyPicture picture;
} Thumbnail;

static void
thumbnail_free (gpointer thumbnail)
{
  mf_level_unref (((Thumbnail *) thumbnail)->level);
  g_free (thumbnail);
}

static void
draw_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Thumbnail *thumbnail = data;
  GdkTexture *texture = mayfly_render_level (thumbnail->level, THUMBNAIL_SECONDS, &thumbnail->picture, NULL);

  g_task_return_pointer (task, texture, texture != NULL ? g_object_unref : NULL);
}

static void draw_next (MayflyGallery *self);

/* Without a graphics driver there is no texture, and the card keeps its icon. */
static void
on_drawn (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) cancelled = NULL;
  g_autoptr (GdkTexture) texture = g_task_propagate_pointer (G_TASK (result), &cancelled);
  MayflyGallery *self = user_data;

  if (cancelled != NULL)
    return;
  gtk_picture_set_paintable (g_array_index (self->examples, Example, self->drawn++).picture, GDK_PAINTABLE (texture));
  draw_next (self);
}

static void
draw_next (MayflyGallery *self)
{
  if (self->drawn == self->examples->len)
    return;

  g_autoptr (GTask) task = g_task_new (NULL, self->closing, on_drawn, self);
  Thumbnail *thumbnail = g_new (Thumbnail, 1);

  /* At twice the size, for dense screens and for cards that are stretched. */
  *thumbnail = (Thumbnail){
    .level = mf_level_ref (g_array_index (self->examples, Example, self->drawn).level),
    .picture = { 2 * THUMBNAIL_WIDTH, 2 * THUMBNAIL_HEIGHT, .plain = TRUE,
                 .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()) },
  };
  g_task_set_task_data (task, thumbnail, thumbnail_free);
  g_task_run_in_thread (task, draw_in_thread);
}

static void
add_example (MayflyGallery *self, const char *folder, const char *file)
{
  g_autofree char *path = g_build_filename (folder, file, NULL);
  g_autoptr (MayflyDocument) document = mayfly_document_open (path, NULL);

  if (document == NULL)
    return;

  g_autoptr (GtkBuilder) card = gtk_builder_new_from_resource ("/app/mayfly/Mayfly/app/gallery-card.ui");
  g_autofree char *title = mayfly_document_dup_title (document);
  const char *description =
      mayfly_json_get_text (mayfly_document_get (document, MAYFLY_LEVEL_KEY, ""), "editor/description");
  Example example = { g_strdup (file), mf_level_ref (mayfly_document_get_level (document)),
                      GTK_PICTURE (gtk_builder_get_object (card, "picture")) };

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (card, "title")), _ (title));
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (card, "description")),
                      description != NULL ? _ (description) : "");
  gtk_widget_set_size_request (GTK_WIDGET (gtk_builder_get_object (card, "frame")), THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
  gtk_flow_box_append (self->cards, GTK_WIDGET (gtk_builder_get_object (card, "card")));
  g_array_append_val (self->examples, example);
}

static void
on_card_activated (MayflyGallery *self, GtkFlowBoxChild *card)
{
  GVariant *file =
      g_variant_new_string (g_array_index (self->examples, Example, gtk_flow_box_child_get_index (card)).file);

  gtk_window_close (GTK_WINDOW (self));
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "open-example", file);
}

GtkWindow *
mayfly_gallery_new (void)
{
  return g_object_new (MAYFLY_TYPE_GALLERY, NULL);
}

static void
example_clear (gpointer data)
{
  Example *example = data;

  g_free (example->file);
  mf_level_unref (example->level);
}

static void
mayfly_gallery_dispose (GObject *object)
{
  MayflyGallery *self = MAYFLY_GALLERY (object);

  g_cancellable_cancel (self->closing);
  g_clear_object (&self->closing);
  g_clear_pointer (&self->examples, g_array_unref);
  G_OBJECT_CLASS (mayfly_gallery_parent_class)->dispose (object);
}

static void
mayfly_gallery_class_init (MayflyGalleryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_gallery_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/app/gallery.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyGallery, cards);
  gtk_widget_class_bind_template_callback (widget_class, on_card_activated);
}

static void
mayfly_gallery_init (MayflyGallery *self)
{
  g_autofree char *folder = mayfly_locate_data ("examples");
  g_autoptr (GPtrArray) files = mayfly_list_files (folder, SUFFIX, reading_order);

  self->closing = g_cancellable_new ();
  self->examples = g_array_new (FALSE, FALSE, sizeof (Example));
  g_array_set_clear_func (self->examples, example_clear);
  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < files->len; i++)
    add_example (self, folder, files->pdata[i]);
  gtk_window_set_focus (GTK_WINDOW (self), gtk_widget_get_first_child (GTK_WIDGET (self->cards)));
  draw_next (self);
}
