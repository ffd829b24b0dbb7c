/* The galleries of examples and of effects. */

#include "config.h"

#include "app/gallery.h"

#include "app/dialogs.h"
#include "app/locations.h"
#include "app/thumbnails.h"
#include "document/compiled.h"
#include "document/json-edit.h"

#include <glib/gi18n.h>

#define SUFFIX ".level.json"
#define EXAMPLE_WIDTH 256

/* Each example teaches one thing, and the simple ones come first. */
static const char *const example_order[] = { "fountain",       "campfire",      "lifecycle",  "fading",
                                             "limit",          "satellites",    "composites", "zones",
                                             "lever-and-gate", "tower-defence", "cells",      NULL };
static const char *const effect_order[] = { "fire",   "smoke",     "sparks", "explosion", "rain", "snow",
                                            "portal", "fireworks", "coins",  "crowd",     NULL };
static const char *const no_order[] = { NULL };

struct _MayflyGallery
{
  AdwWindow parent_instance;

  GPtrArray *paths; /* in the order of the cards */
  MayflyThumbnails *thumbnails;
  gboolean of_effects;

  AdwWindowTitle *heading;
  GtkWidget *folder_button;
  GtkFlowBox *cards;
};

G_DEFINE_FINAL_TYPE (MayflyGallery, mayfly_gallery, ADW_TYPE_WINDOW)

/* Only the texts that come with Mayfly have translations. A file that cannot be read says why on its card. */
static void
add_card (MayflyGallery *self, const char *path, gboolean is_ours)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MayflyDocument) document = mayfly_document_open (path, &error);
  g_autoptr (GtkBuilder) card = gtk_builder_new_from_resource ("/app/mayfly/Mayfly/app/gallery-card.ui");
  g_autofree char *title = document != NULL ? mayfly_document_dup_title (document) : g_filename_display_basename (path);
  const char *description =
      document != NULL
          ? mayfly_json_get_text (mayfly_document_get (document, MAYFLY_LEVEL_KEY, ""), "editor/description")
          : error->message;

  if (description == NULL || *description == '\0')
    description = _ ("A prefab of your own.");
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (card, "title")), is_ours ? _ (title) : title);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (card, "description")),
                      is_ours ? _ (description) : description);
  gtk_widget_set_size_request (GTK_WIDGET (gtk_builder_get_object (card, "frame")),
                               self->of_effects ? MAYFLY_THUMBNAIL_WIDTH : EXAMPLE_WIDTH, MAYFLY_THUMBNAIL_HEIGHT);
  gtk_flow_box_append (self->cards, GTK_WIDGET (gtk_builder_get_object (card, "card")));
  g_ptr_array_add (self->paths, g_strdup (path));
  if (document != NULL)
    mayfly_thumbnails_add (self->thumbnails, mayfly_document_get_level (document),
                           GTK_PICTURE (gtk_builder_get_object (card, "picture")));
}

static void
add_folder (MayflyGallery *self, const char *folder, const char *const *order)
{
  g_autoptr (GPtrArray) files = mayfly_list_files (folder, SUFFIX, order);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, files->pdata[i], NULL);

      if (!g_ptr_array_find_with_equal_func (self->paths, path, g_str_equal, NULL))
        add_card (self, path, order != no_order);
    }
  gtk_window_set_focus (GTK_WINDOW (self), gtk_widget_get_first_child (GTK_WIDGET (self->cards)));
}

static void
on_card_activated (MayflyGallery *self, GtkFlowBoxChild *card)
{
  g_autofree char *path = g_strdup (self->paths->pdata[gtk_flow_box_child_get_index (card)]);
  g_autofree char *file = g_path_get_basename (path);
  GtkWidget *parent = self->of_effects ? GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))) : NULL;

  gtk_window_close (GTK_WINDOW (self));
  if (parent != NULL)
    gtk_widget_activate_action (parent, "win.add-effect", "^ay", path);
  else
    g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "open-example",
                                    g_variant_new_string (file));
}

static void
on_folder_clicked (MayflyGallery *self)
{
  g_autofree char *folder = mayfly_locate_prefabs ();
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);

  if (g_mkdir_with_parents (folder, 0755) == 0)
    gtk_show_uri (GTK_WINDOW (self), uri, GDK_CURRENT_TIME);
  else
    mayfly_show_failure (GTK_WINDOW (self), _ ("Could Not Make the Prefab Folder"), g_strerror (errno));
}

static MayflyGallery *
new_gallery (const char *title, const char *subtitle, gboolean of_effects)
{
  MayflyGallery *self = g_object_new (MAYFLY_TYPE_GALLERY, NULL);
  g_autofree char *folder = mayfly_locate_data (of_effects ? "effects" : "examples");

  self->of_effects = of_effects;
  self->thumbnails = mayfly_thumbnails_new (of_effects);
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_subtitle (self->heading, subtitle);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->cards), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  add_folder (self, folder, of_effects ? effect_order : example_order);
  return self;
}

GtkWindow *
mayfly_gallery_new_for_examples (void)
{
  return GTK_WINDOW (new_gallery (_ ("Examples"), _ ("Each opens as a copy that is yours to change"), FALSE));
}

GtkWindow *
mayfly_gallery_new_for_effects (const char *level_folder)
{
  MayflyGallery *self = new_gallery (_ ("Add Effect"), _ ("Your level gets a copy that is yours to change"), TRUE);
  g_autofree char *own = mayfly_locate_prefabs ();
  g_autofree char *beside = level_folder != NULL ? g_build_filename (level_folder, "prefabs", NULL) : NULL;

  gtk_widget_show (self->folder_button);
  add_folder (self, own, no_order);
  if (beside != NULL)
    add_folder (self, beside, no_order);
  return GTK_WINDOW (self);
}

static void
mayfly_gallery_dispose (GObject *object)
{
  MayflyGallery *self = MAYFLY_GALLERY (object);

  g_clear_pointer (&self->thumbnails, mayfly_thumbnails_free);
  g_clear_pointer (&self->paths, g_ptr_array_unref);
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
  gtk_widget_class_bind_template_child (widget_class, MayflyGallery, heading);
  gtk_widget_class_bind_template_child (widget_class, MayflyGallery, folder_button);
  gtk_widget_class_bind_template_callback (widget_class, on_folder_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_card_activated);
}

static void
mayfly_gallery_init (MayflyGallery *self)
{
  self->paths = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}
