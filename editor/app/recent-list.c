/* The levels opened lately. */

#include "app/recent-list.h"

#include "app/choice-row.h"
#include "app/settings.h"

struct _MayflyRecentList
{
  AdwBin parent_instance;

  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (MayflyRecentList, mayfly_recent_list, ADW_TYPE_BIN)

char *
mayfly_describe_path (const char *path)
{
  const char *home = g_get_home_dir ();
  gsize length = strlen (home);
  gboolean at_home = length > 1 && g_str_has_prefix (path, home) && (path[length] == '/' || path[length] == '\0');
  g_autofree char *shortened = at_home ? g_strconcat ("~", path + length, NULL) : g_strdup (path);

  return g_filename_display_name (shortened);
}

static GtkWidget *
new_row (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *place = mayfly_describe_path (folder);
  GtkWidget *row = mayfly_choice_row_new ("mayfly-level-symbolic", name, place);

  g_object_set_data_full (G_OBJECT (row), "file", g_file_new_for_path (path), g_object_unref);
  return row;
}

static void
on_row_activated (MayflyRecentList *self, GtkListBoxRow *row)
{
  g_autoptr (GFile) file = g_object_ref (g_object_get_data (G_OBJECT (row), "file"));

  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_native (GTK_WIDGET (self))));
  g_application_open (g_application_get_default (), &file, 1, "");
}

static void
mayfly_recent_list_map (GtkWidget *widget)
{
  MayflyRecentList *self = MAYFLY_RECENT_LIST (widget);
  g_auto (GStrv) paths = mayfly_settings_get_recent_files ();
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; paths[i] != NULL; i++)
    if (g_file_test (paths[i], G_FILE_TEST_IS_REGULAR))
      gtk_list_box_append (self->list, new_row (paths[i]));
  GTK_WIDGET_CLASS (mayfly_recent_list_parent_class)->map (widget);
}

static void
mayfly_recent_list_class_init (MayflyRecentListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = mayfly_recent_list_map;
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/app/recent-list.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyRecentList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
mayfly_recent_list_init (MayflyRecentList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
