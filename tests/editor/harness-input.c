/* Window tests: finding widgets, and driving the pointer and the keyboard. */

#include "harness-screen.h"

#include "document/compiled.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

#define GLIDE_STEPS 5

/* mayfly_scroll_into_view() acts in the second frame, and the third shows that nothing follows. */
#define STILL_FRAMES 3
/* The divider of two panes takes presses from some pixels to each side of it. */
#define PANE_REACH 12

gpointer
harness_search (gpointer root, HarnessMatchFunc match, gconstpointer data)
{
  /* A tooltip repeats its widget's name, and comes only if the test is slow. */
  if (!gtk_widget_get_mapped (root) || g_str_equal (G_OBJECT_TYPE_NAME (root), "GtkTooltipWindow"))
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

/* The main loop stands still meanwhile, so all of the input meets the layout that it was aimed at, and no frame comes
 * between a press and its release. Leaving descriptors open spares GLib a fork of this large process. */
static void
run (const char *const *command)
{
  g_autoptr (GError) error = NULL;
  int status;

  gdk_display_sync (gdk_display_get_default ());
  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL,
                NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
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
  graphene_point_t place = harness_locate (widget, x, y);

  harness_xdotool ("mousemove -- %d %d", (int) place.x, (int) place.y);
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

/* Aiming */

static gboolean
is_compiled (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);

  return !MAYFLY_IS_WINDOW (root) || mayfly_document_is_compiled (mayfly_window_get_document (MAYFLY_WINDOW (root)));
}

static graphene_rect_t
locate_bounds (GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget))
    g_error ("The %s to be clicked is no longer shown", G_OBJECT_TYPE_NAME (widget));
  return (graphene_rect_t){ harness_locate (widget, 0, 0),
                            { gtk_widget_get_width (widget), gtk_widget_get_height (widget) } };
}

/* Problems take room, and come with the compiled level. */
static gboolean
stays_still (GtkWidget *widget)
{
  graphene_rect_t before = locate_bounds (widget);

  if (!is_compiled (widget))
    return FALSE;
  for (int frame = 0; frame < STILL_FRAMES; frame++)
    {
      harness_settle ();

      graphene_rect_t now = locate_bounds (widget);
      if (!graphene_rect_equal (&before, &now))
        return FALSE;
    }
  return TRUE;
}

/* A label's neighbour in the same button is as good as the label. */
static gboolean
would_get_click (GtkWidget *widget, graphene_point_t point)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  GtkWidget *around = gtk_widget_get_parent (widget) ?: widget;

  g_assert_true (gtk_widget_compute_point (widget, native, &point, &point));

  GtkWidget *hit = gtk_widget_pick (native, point.x, point.y, GTK_PICK_DEFAULT);
  return hit != NULL && gtk_widget_is_sensitive (widget) && harness_surface_has_pointer (widget)
         && (hit == around || gtk_widget_is_ancestor (hit, around) || gtk_widget_is_ancestor (widget, hit));
}

/* The pointer's coming may itself move the widget, as where a row shows its buttons.
 * @point: NULL for the middle */
static gboolean
point_at (GtkWidget *widget, const graphene_point_t *point)
{
  graphene_rect_t before = locate_bounds (widget);
  graphene_point_t aim = point != NULL ? *point : GRAPHENE_POINT_INIT (before.size.width / 2, before.size.height / 2);

  harness_move (widget, aim.x, aim.y);

  graphene_rect_t after = locate_bounds (widget);
  return graphene_rect_equal (&before, &after) && would_get_click (widget, aim);
}

/* Whether two presses in one place made a double click would depend on the speed of the machine. So they never do. */
static graphene_point_t last_press_place;
static gint64 last_press_time;

static gboolean
would_be_double_click (graphene_point_t place)
{
  int milliseconds, pixels;

  g_object_get (gtk_settings_get_default (), "gtk-double-click-time", &milliseconds, "gtk-double-click-distance",
                &pixels, NULL);
  return graphene_point_near (&place, &last_press_place, pixels + 1.0f)
         && g_get_monotonic_time () - last_press_time <= milliseconds * G_TIME_SPAN_MILLISECOND;
}

/* Presses once the widget is at rest, under the pointer and covered by nothing. */
static void
press_on (GtkWidget *target, const graphene_point_t *point, const char *buttons)
{
  g_autoptr (GtkWidget) widget = g_object_ref (target);

  HARNESS_WAIT_UNTIL (stays_still (widget));

  graphene_point_t place = point != NULL ? harness_locate (widget, point->x, point->y)
                                         : harness_locate (widget, gtk_widget_get_width (widget) / 2.0,
                                                           gtk_widget_get_height (widget) / 2.0);
  HARNESS_WAIT_UNTIL (!would_be_double_click (place));
  HARNESS_WAIT_UNTIL (point_at (widget, point));
  harness_xdotool ("%s", buttons);
  last_press_place = place;
  last_press_time = g_get_monotonic_time ();
}

void
harness_click_at (gpointer widget, double x, double y)
{
  press_on (widget, &GRAPHENE_POINT_INIT (x, y), "mousedown 1 mouseup 1");
}

void
harness_press_at (gpointer widget, double x, double y)
{
  press_on (widget, &GRAPHENE_POINT_INIT (x, y), "mousedown 1");
}

void
harness_scroll_to (gpointer widget)
{
  if (gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW) != NULL)
    HARNESS_WAIT_UNTIL (stays_still (widget));
  for (GtkWidget *above = gtk_widget_get_parent (widget); above != NULL && !GTK_IS_NATIVE (above);
       above = gtk_widget_get_parent (above))
    {
      graphene_rect_t bounds;

      if (!GTK_IS_SCROLLED_WINDOW (above) || !gtk_widget_compute_bounds (widget, above, &bounds))
        continue;

      GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (above));
      double top = gtk_adjustment_get_value (adjustment) + bounds.origin.y;
      gtk_adjustment_clamp_page (adjustment, top - PANE_REACH, top + bounds.size.height + PANE_REACH);
      harness_settle ();
    }
}

void
harness_click (gpointer widget)
{
  harness_scroll_to (widget);
  press_on (widget, NULL, "mousedown 1 mouseup 1");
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

  HARNESS_WAIT_UNTIL (stays_still (widget));
  g_assert_true (gtk_widget_compute_point (widget, native, &GRAPHENE_POINT_INIT (from_x, from_y), &from));
  g_assert_true (gtk_widget_compute_point (widget, native, &GRAPHENE_POINT_INIT (to_x, to_y), &to));
  harness_press_at (native, from.x, from.y);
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
  run ((const char *const[]){ "xdotool", "type", "--delay", "0", "--", text, NULL });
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

  harness_click (harness_find (dialog, button));
  wait_for_close (dialog, parent);
}
