/* Window tests: finding widgets, and driving the pointer and the keyboard. */

#include "harness.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

#define GLIDE_STEPS 5

gpointer
harness_search (gpointer root, HarnessMatchFunc match, gconstpointer data)
{
  if (!gtk_widget_get_mapped (root))
    return NULL;
  if (match (root, data))
    return root;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL; child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *found = harness_search (child, match, data);

      if (found != NULL)
        return found;
    }
  return NULL;
}

gboolean
harness_is_named (GtkWidget *widget, gconstpointer name)
{
  if (g_str_equal (gtk_widget_get_name (widget), name))
    return TRUE;
  if (GTK_IS_LABEL (widget))
    return g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), name);
  if (!gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL))
    return FALSE;

  g_autofree char *other =
      gtk_test_accessible_check_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  return other == NULL;
}

static gboolean
is_of_type (GtkWidget *widget, gconstpointer type)
{
  return g_type_is_a (G_OBJECT_TYPE (widget), *(const GType *) type);
}

static gpointer
wait_for_widget (gpointer root, HarnessMatchFunc match, gconstpointer data, const char *what)
{
  gint64 start = g_get_monotonic_time ();

  for (;;)
    {
      GtkWidget *found = harness_search (root, match, data);

      if (found != NULL && gtk_widget_get_allocated_width (found) > 0)
        return found;
      harness_wait_a_little (start, what);
    }
}

gpointer
harness_find (gpointer root, const char *name)
{
  return wait_for_widget (root, harness_is_named, name, name);
}

gpointer
harness_find_type (gpointer root, GType type)
{
  return wait_for_widget (root, is_of_type, &type, g_type_name (type));
}

static void
on_exited (GObject *process, GAsyncResult *result, gpointer exited)
{
  *(gboolean *) exited = TRUE;
}

static void
run (const char *const *command)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) process = g_subprocess_newv (command, G_SUBPROCESS_FLAGS_STDOUT_SILENCE, &error);
  gboolean exited = FALSE;

  g_assert_no_error (error);
  g_subprocess_wait_async (process, NULL, on_exited, &exited);
  HARNESS_WAIT_UNTIL (exited);
  g_assert_true (g_subprocess_get_successful (process));
  harness_settle ();
}

void
harness_xdotool (const char *format, ...)
{
  g_autoptr (GString) line = g_string_new ("xdotool ");
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (line, format, arguments);
  va_end (arguments);

  g_auto (GStrv) command = g_strsplit (line->str, " ", -1);
  run ((const char *const *) command);
}

void
harness_move (gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSurface *surface = gtk_native_get_surface (native);
  int scale = gdk_surface_get_scale_factor (surface);
  graphene_point_t point;
  double left, top;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (x, y), &point));
  gtk_native_get_surface_transform (native, &left, &top);
  harness_xdotool ("mousemove --window %lu -- %ld %ld", gdk_x11_surface_get_xid (surface),
                   lround ((point.x + left) * scale), lround ((point.y + top) * scale));
}

void
harness_press (int button)
{
  harness_xdotool ("mousedown %d", button);
}

void
harness_release (int button)
{
  harness_xdotool ("mouseup %d", button);
}

void
harness_click_at (gpointer widget, double x, double y)
{
  harness_move (widget, x, y);
  harness_xdotool ("mousedown 1 mouseup 1");
}

void
harness_scroll_to (gpointer widget)
{
  for (GtkWidget *above = gtk_widget_get_parent (widget); above != NULL && !GTK_IS_NATIVE (above);
       above = gtk_widget_get_parent (above))
    {
      graphene_rect_t bounds;

      if (!GTK_IS_SCROLLED_WINDOW (above) || !gtk_widget_compute_bounds (widget, above, &bounds))
        continue;

      GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (above));
      double top = gtk_adjustment_get_value (adjustment) + bounds.origin.y;
      gtk_adjustment_clamp_page (adjustment, top, top + bounds.size.height);
      harness_settle ();
    }
}

void
harness_click (gpointer widget)
{
  harness_scroll_to (widget);
  harness_click_at (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0);
}

void
harness_glide (gpointer widget, double from_x, double from_y, double to_x, double to_y)
{
  for (int step = 1; step <= GLIDE_STEPS; step++)
    harness_move (widget, from_x + (to_x - from_x) * step / GLIDE_STEPS, from_y + (to_y - from_y) * step / GLIDE_STEPS);
}

/* In the coordinates of the window, because what is dragged may move. */
void
harness_drag (gpointer widget, double from_x, double from_y, double to_x, double to_y)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  graphene_point_t from, to;

  g_assert_true (gtk_widget_compute_point (widget, native, &GRAPHENE_POINT_INIT (from_x, from_y), &from));
  g_assert_true (gtk_widget_compute_point (widget, native, &GRAPHENE_POINT_INIT (to_x, to_y), &to));
  harness_move (native, from.x, from.y);
  harness_press (GDK_BUTTON_PRIMARY);
  harness_glide (native, from.x, from.y, to.x, to.y);
  harness_release (GDK_BUTTON_PRIMARY);
}

void
harness_key (const char *keys)
{
  g_auto (GStrv) each = g_strsplit (keys, " ", -1);

  for (guint i = 0; each[i] != NULL; i++)
    harness_xdotool ("key --delay 0 %s", each[i]);
}

void
harness_type (const char *text)
{
  run ((const char *const[]){ "xdotool", "type", "--delay", "4", "--", text, NULL });
}

/* Waits until the dialog is gone, and gives the keyboard back to the window below, unless another dialog has come. */
static void
wait_for_close (GtkWindow *dialog, GtkWindow *parent)
{
  HARNESS_WAIT_UNTIL (!gtk_widget_get_visible (GTK_WIDGET (dialog)));
  harness_settle ();
  if (parent != NULL && gtk_widget_get_visible (GTK_WIDGET (parent)))
    harness_xdotool ("windowfocus %lu", gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (parent))));
}

static GtkWindow *
ref_parent (GtkWindow *dialog)
{
  GtkWindow *parent = gtk_window_get_transient_for (dialog);
  return parent != NULL ? g_object_ref (parent) : NULL;
}

void
harness_choose_file (const char *path)
{
  g_autoptr (GtkWindow) dialog = g_object_ref (harness_wait_for_window (GTK_TYPE_FILE_CHOOSER_DIALOG));
  g_autoptr (GtkWindow) parent = ref_parent (dialog);
  GtkWidget *accept = gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);

  if (gtk_file_chooser_get_action (GTK_FILE_CHOOSER (dialog)) == GTK_FILE_CHOOSER_ACTION_OPEN)
    harness_key ("ctrl+l");
  HARNESS_WAIT_UNTIL (GTK_IS_EDITABLE (gtk_window_get_focus (dialog)));

  /* Not typed, because the chooser completes names as it gets round to it. */
  gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (dialog)), path);
  harness_settle ();
  HARNESS_WAIT_UNTIL (gtk_widget_is_sensitive (accept));
  harness_key ("Return");
  wait_for_close (dialog, parent);
}

void
harness_answer (const char *button)
{
  g_autoptr (GtkWindow) dialog = g_object_ref (harness_wait_for_window (ADW_TYPE_MESSAGE_DIALOG));
  g_autoptr (GtkWindow) parent = ref_parent (dialog);

  /* With no window manager, a parent that is still starting may come up over its dialog and take the click. */
  for (int tries = 0; tries < 3 && gtk_widget_get_visible (GTK_WIDGET (dialog)); tries++)
    {
      gint64 patience_ends = g_get_monotonic_time () + 5 * G_USEC_PER_SEC;

      if (tries > 0)
        harness_present (dialog);
      harness_click (harness_find (dialog, button));
      HARNESS_WAIT_UNTIL (!gtk_widget_get_visible (GTK_WIDGET (dialog)) || g_get_monotonic_time () > patience_ends);
    }
  wait_for_close (dialog, parent);
}
