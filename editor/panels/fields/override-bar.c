/* Reverts or applies the override of one field. */

#include "config.h"

#include "panels/fields/override-bar.h"

#include "document/linked.h"

#include <glib/gi18n.h>

gboolean
mayfly_subject_is_overridden (MayflySubject *subject, const char *path)
{
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (subject, &count);

  for (guint i = 0; i < count; i++)
    if (mayfly_document_is_overridden (mayfly_subject_get_document (subject), keys[i], path))
      return TRUE;
  return FALSE;
}

static MayflySubject *
get_subject (GtkWidget *bar)
{
  return g_object_get_data (G_OBJECT (bar), "subject");
}

static void
on_revert (GtkWidget *bar)
{
  MayflyDocument *document = mayfly_subject_get_document (get_subject (bar));
  guint count;

  mayfly_document_flush (document);

  const MayflyKey *keys = mayfly_subject_get_keys (get_subject (bar), &count);

  mayfly_document_begin_group (document, NULL);
  for (guint i = 0; i < count; i++)
    mayfly_document_revert_override (document, keys[i], g_object_get_data (G_OBJECT (bar), "path"));
  mayfly_document_end_group (document);
}

static void
on_apply (GtkWidget *bar)
{
  MayflySubject *subject = get_subject (bar);
  g_autofree char *path = g_strdup (g_object_get_data (G_OBJECT (bar), "path"));
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (bar));
  g_autoptr (GError) error = NULL;

  if (!mayfly_document_apply_override (mayfly_subject_get_document (subject), mayfly_subject_get_first (subject), path,
                                       &error))
    gtk_widget_activate_action (window, "win.tell", "s", error->message);
}

static void
add_button (GtkWidget *bar, const char *label, GCallback clicked)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "has-frame", FALSE, "focus-on-click", FALSE, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
  g_signal_connect_swapped (button, "clicked", clicked, bar);
  gtk_box_append (GTK_BOX (bar), button);
}

GtkWidget *
mayfly_override_bar_new (MayflySubject *subject, const char *path)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);

  g_object_set_data_full (G_OBJECT (bar), "subject", g_object_ref (subject), g_object_unref);
  g_object_set_data_full (G_OBJECT (bar), "path", g_strdup (path), g_free);
  gtk_widget_add_css_class (bar, "override");
  gtk_widget_set_halign (bar, GTK_ALIGN_END);
  add_button (bar, _ ("Revert"), G_CALLBACK (on_revert));
  add_button (bar, _ ("Apply to Source"), G_CALLBACK (on_apply));
  gtk_widget_set_tooltip_text (gtk_widget_get_first_child (bar), _ ("Follow the source again"));
  return bar;
}

void
mayfly_override_bar_refresh (GtkWidget *bar)
{
  MayflyDocument *document = mayfly_subject_get_document (get_subject (bar));
  GtkWidget *apply = gtk_widget_get_last_child (bar);
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (get_subject (bar), &count);
  gboolean is_from_file =
      mayfly_document_get (document, mayfly_document_get_instance (document, keys[0]), "file") != NULL;

  gtk_widget_set_visible (
      apply,
      count == 1 && mayfly_document_can_apply_override (document, keys[0], g_object_get_data (G_OBJECT (bar), "path")));
  gtk_widget_set_tooltip_text (apply, is_from_file
                                          ? _ ("Save this value into the prefab file, for every copy in every level")
                                          : _ ("Give this value to the source, and so to every copy"));
}
