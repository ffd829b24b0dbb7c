/* The manual's window. It shows the pages itself, because a desktop has nothing that it is sure to open Markdown with.
 */

#include "app/manual.h"

#include "app/locations.h"
#include "app/markdown.h"

static const char *const reading_order[] = {
  "first-level", "tower-defence", "editor",  "canvas",       "inspector",   "lifecycles",   "zones",     "scenery",
  "populations", "motion",        "effects", "triggers",     "instances",   "timeline",     "forecasts", "player",
  "showing",     "level-files",   "format",  "command-line", "installing",  "runtime",      "godot",     "web",
  "dotnet",      "python",        "api",     "simulation",   "performance", "architecture", NULL,
};

struct _MayflyManual
{
  AdwWindow parent_instance;

  char *folder;
  GPtrArray *files;   /* in the order of the rows */
  GtkWidget *heading; /* to scroll to once the page is laid out; weak */

  GtkListBox *contents;
  GtkScrolledWindow *scroller;
  AdwClamp *page;
};

G_DEFINE_FINAL_TYPE (MayflyManual, mayfly_manual, ADW_TYPE_WINDOW)

static char *
read_page (MayflyManual *self, guint index)
{
  g_autofree char *path = g_build_filename (self->folder, self->files->pdata[index], NULL);
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;

  return g_utf8_make_valid (g_file_get_contents (path, &text, NULL, &error) ? text : error->message, -1);
}

static gboolean
scroll_to_heading (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  MayflyManual *self = MAYFLY_MANUAL (widget);
  graphene_rect_t bounds;

  if (self->heading != NULL && gtk_widget_get_width (self->heading) == 0)
    return G_SOURCE_CONTINUE;
  if (self->heading != NULL && gtk_widget_compute_bounds (self->heading, GTK_WIDGET (self->page), &bounds))
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), bounds.origin.y - 12);
  g_clear_weak_pointer (&self->heading);
  return G_SOURCE_REMOVE;
}

gboolean
mayfly_manual_follow (MayflyManual *self, const char *link)
{
  g_auto (GStrv) parts = g_strsplit (link, "#", 2);
  guint index;

  if (parts[0] == NULL
      || (*parts[0] != '\0' && !g_ptr_array_find_with_equal_func (self->files, parts[0], g_str_equal, &index)))
    return FALSE;
  if (*parts[0] != '\0')
    gtk_list_box_select_row (self->contents, gtk_list_box_get_row_at_index (self->contents, index));
  if (parts[1] == NULL)
    return TRUE;

  GtkWidget *block = gtk_widget_get_first_child (adw_clamp_get_child (self->page));
  while (block != NULL && !g_str_equal (gtk_widget_get_name (block), parts[1]))
    block = gtk_widget_get_next_sibling (block);
  g_set_weak_pointer (&self->heading, block);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_heading, NULL, NULL);
  return block != NULL;
}

/* The label that was clicked goes with its page, so it must outlast this call. */
static gboolean
on_link (GtkLabel *label, const char *link, MayflyManual *self)
{
  if (g_uri_peek_scheme (link) != NULL)
    return GDK_EVENT_PROPAGATE;
  g_idle_add_once (g_object_unref, g_object_ref (adw_clamp_get_child (self->page)));
  mayfly_manual_follow (self, link);
  return GDK_EVENT_STOP;
}

static void
on_page_selected (MayflyManual *self, GtkListBoxRow *row)
{
  if (row == NULL)
    return;

  g_autofree char *text = read_page (self, gtk_list_box_row_get_index (row));
  adw_clamp_set_child (self->page, mayfly_markdown_new (text, self->folder, G_CALLBACK (on_link), self));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

GtkWindow *
mayfly_manual_new (GtkApplication *application)
{
  return g_object_new (MAYFLY_TYPE_MANUAL, "application", application, NULL);
}

static void
mayfly_manual_finalize (GObject *object)
{
  MayflyManual *self = MAYFLY_MANUAL (object);

  g_clear_weak_pointer (&self->heading);
  g_ptr_array_unref (self->files);
  g_free (self->folder);
  G_OBJECT_CLASS (mayfly_manual_parent_class)->finalize (object);
}

static void
mayfly_manual_class_init (MayflyManualClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_manual_finalize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/app/manual.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyManual, contents);
  gtk_widget_class_bind_template_child (widget_class, MayflyManual, scroller);
  gtk_widget_class_bind_template_child (widget_class, MayflyManual, page);
  gtk_widget_class_bind_template_callback (widget_class, on_page_selected);
}

static void
mayfly_manual_init (MayflyManual *self)
{
  self->folder = mayfly_locate_data ("help");
  self->files = mayfly_list_files (self->folder, ".md", reading_order);
  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < self->files->len; i++)
    {
      g_autofree char *text = read_page (self, i);

      text[strcspn (text, "\n")] = '\0';
      gtk_list_box_append (self->contents,
                           g_object_new (GTK_TYPE_LABEL, "label", text + strspn (text, "# "), "xalign", 0.0f, NULL));
    }
  gtk_list_box_select_row (self->contents, gtk_list_box_get_row_at_index (self->contents, 0));
}
