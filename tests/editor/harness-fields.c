/* Window tests: working the inspector's rows, and checking what they did. */

#include "harness-fields.h"

#include "harness-document.h"
#include "widgets/picker.h"
#include "widgets/slider-handle.h"

MayflyKey
harness_node (MayflyWindow *window, const char *id)
{
  return harness_key_of (mayfly_window_get_document (window), id);
}

gpointer
harness_reveal (MayflyWindow *window, const char *id, const char *path)
{
  mayfly_selection_reveal (mayfly_window_get_selection (window), harness_node (window, id), path);
  harness_settle ();
  harness_settle ();
  return harness_find (window, path);
}

gboolean
harness_holds (MayflyWindow *window, const char *id, const char *path, const char *expected)
{
  return harness_document_holds (mayfly_window_get_document (window), id, path, expected);
}

void
harness_type_into (gpointer widget, const char *text)
{
  GtkWidget *entry = harness_find_type (widget, GTK_TYPE_ENTRY);

  harness_click (entry);
  HARNESS_WAIT_UNTIL (gtk_widget_get_focus_child (entry) != NULL);
  harness_key ("ctrl+a");
  harness_type (text);
  HARNESS_WAIT_UNTIL (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), text));
}

static gboolean
drops_down (GtkWidget *widget, gconstpointer unused)
{
  return MAYFLY_IS_PICKER (widget) || GTK_IS_MENU_BUTTON (widget);
}

void
harness_pick (gpointer widget, const char *label)
{
  GtkWidget *button =
      harness_search (widget, drops_down, NULL) ?: gtk_widget_get_ancestor (widget, GTK_TYPE_MENU_BUTTON);

  harness_click (button);
  g_autoptr (GtkWidget) popover = g_object_ref (harness_find_type (button, GTK_TYPE_POPOVER));
  harness_click (harness_find (popover, label));
  HARNESS_WAIT_UNTIL (!gtk_widget_get_mapped (popover));
  harness_settle ();
}

double
harness_slider_x (gpointer slider, double place)
{
  int handle = gtk_widget_get_allocated_width (harness_find_type (slider, MAYFLY_TYPE_SLIDER_HANDLE));

  return handle / 2.0 + place * (gtk_widget_get_width (slider) - handle);
}

void
harness_slide (gpointer slider, double from, double to)
{
  double middle = gtk_widget_get_height (slider) / 2.0;

  harness_scroll_to (slider);
  harness_drag (slider, harness_slider_x (slider, from), middle, harness_slider_x (slider, to), middle);
}
