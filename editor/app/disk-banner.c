/* Follows a document's file on disk. */

#include "config.h"

#include "app/disk-banner.h"

#include "document/files.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* Other programs write in several steps, and some remove the file before they put the new one there. */
#define SETTLE_MILLISECONDS 250

struct _MayflyDiskBanner
{
  AdwBin parent_instance;

  MayflyDocument *document;
  GFileMonitor *monitors[2]; /* of the path, and of where it leads if it is a link */
  guint timer;

  GtkRevealer *revealer;
  GtkLabel *message;
  GtkWidget *reload_button;
};

G_DEFINE_FINAL_TYPE (MayflyDiskBanner, mayfly_disk_banner, ADW_TYPE_BIN)

static void
show (MayflyDiskBanner *self, const char *message, gboolean can_reload)
{
  gtk_label_set_text (self->message, message);
  gtk_widget_set_visible (self->reload_button, can_reload);
  gtk_revealer_set_reveal_child (self->revealer, TRUE);
}

void
mayfly_disk_banner_reload (MayflyDiskBanner *self)
{
  g_autoptr (GError) error = NULL;

  if (mayfly_document_reload (self->document, &error))
    {
      gtk_revealer_set_reveal_child (self->revealer, FALSE);
      gtk_widget_activate_action (GTK_WIDGET (self), "win.tell", "s", _ ("Reloaded from disk"));
      return;
    }

  g_autofree char *message =
      g_strdup_printf (_ ("The file on disk cannot be read, so this is the last good level. %s"), error->message);
  show (self, message, FALSE);
}

void
mayfly_disk_banner_check (MayflyDiskBanner *self)
{
  MayflyFileState state = mayfly_document_check_file (self->document);

  /* A half-typed value counts as an edit. */
  if (state == MAYFLY_FILE_CHANGED)
    mayfly_document_flush (self->document);

  if (state == MAYFLY_FILE_SAME)
    gtk_revealer_set_reveal_child (self->revealer, FALSE);
  else if (state == MAYFLY_FILE_MISSING)
    show (self, _ ("The file has been moved or deleted."), FALSE);
  else if (mayfly_document_get_modified (self->document))
    show (self, _ ("The file has changed on disk, and there are unsaved edits here."), TRUE);
  else
    mayfly_disk_banner_reload (self);
}

static void
keep (MayflyDiskBanner *self)
{
  mayfly_document_ignore_file_change (self->document);
  gtk_revealer_set_reveal_child (self->revealer, FALSE);
}

static gboolean
on_settled (gpointer user_data)
{
  MayflyDiskBanner *self = user_data;

  self->timer = 0;
  mayfly_disk_banner_check (self);
  return G_SOURCE_REMOVE;
}

static void
check_soon (MayflyDiskBanner *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (SETTLE_MILLISECONDS, on_settled, self);
}

static void
stop_watching (MayflyDiskBanner *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  for (guint i = 0; i < G_N_ELEMENTS (self->monitors); i++)
    if (self->monitors[i] != NULL)
      {
        g_file_monitor_cancel (self->monitors[i]);
        g_clear_object (&self->monitors[i]);
      }
}

static void
watch (MayflyDiskBanner *self)
{
  const char *path = mayfly_document_get_path (self->document);
  g_autofree char *real = path != NULL ? realpath (path, NULL) : NULL;
  const char *paths[] = { path, g_strcmp0 (path, real) != 0 ? real : NULL };

  stop_watching (self);
  for (guint i = 0; i < G_N_ELEMENTS (paths) && paths[i] != NULL; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (paths[i]);

      self->monitors[i] = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
      if (self->monitors[i] != NULL)
        g_signal_connect_object (self->monitors[i], "changed", G_CALLBACK (check_soon), self, G_CONNECT_SWAPPED);
    }

  /* Recovered work may be older than its file. */
  if (path != NULL)
    check_soon (self);
}

MayflyDiskBanner *
mayfly_disk_banner_new (MayflyDocument *document)
{
  MayflyDiskBanner *self = g_object_new (MAYFLY_TYPE_DISK_BANNER, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (watch), self, G_CONNECT_SWAPPED);
  watch (self);
  return self;
}

static void
mayfly_disk_banner_dispose (GObject *object)
{
  MayflyDiskBanner *self = MAYFLY_DISK_BANNER (object);

  stop_watching (self);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (mayfly_disk_banner_parent_class)->dispose (object);
}

static void
mayfly_disk_banner_class_init (MayflyDiskBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_disk_banner_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/app/disk-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyDiskBanner, revealer);
  gtk_widget_class_bind_template_child (widget_class, MayflyDiskBanner, message);
  gtk_widget_class_bind_template_child (widget_class, MayflyDiskBanner, reload_button);
  gtk_widget_class_bind_template_callback (widget_class, keep);
}

static void
mayfly_disk_banner_init (MayflyDiskBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
