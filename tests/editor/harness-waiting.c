/* Window tests: running the main loop until something holds, or until the windows have come to rest. */

#include "harness-screen.h"

#include "document/compiled.h"

#define POLL_MILLISECONDS 10

static gboolean
wake_up (gpointer data)
{
  return G_SOURCE_CONTINUE;
}

static void
give_up (const char *what)
{
  g_autofree char *name = g_strdup_printf ("%s-timeout.png", g_get_prgname ());
  g_autofree char *base = g_path_get_basename (name);
  g_autofree char *path = g_test_build_filename (G_TEST_BUILT, base, NULL);
  gboolean has_picture = gdk_display_get_default () != NULL && harness_save_screen (path);

  g_error ("Timed out at %s%s%s", what, has_picture ? "; the screen is in " : "", has_picture ? path : "");
}

void
harness_wait_a_little (gint64 start, const char *what)
{
  if (g_get_monotonic_time () - start > (gint64) HARNESS_TIMEOUT_SECONDS * G_USEC_PER_SEC)
    give_up (what);

  guint timer = g_timeout_add_full (G_PRIORITY_LOW, POLL_MILLISECONDS, wake_up, NULL, NULL);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (timer);
}

/* A window that plays always has more to do, so this stops after a while. */
static void
handle_pending (void)
{
  gint64 deadline = g_get_monotonic_time () + G_USEC_PER_SEC / 10;

  gdk_display_sync (gdk_display_get_default ());
  for (int turns = 0; (turns < 8 || g_get_monotonic_time () < deadline) && g_main_context_iteration (NULL, FALSE);)
    turns++;
}

static void
note_painted (gboolean *painted)
{
  *painted = TRUE;
}

/* To its end: a frame that resizes its window stops before the layout, until the X server has answered. Input goes
 * before frames, so this also handles all that has arrived. */
static void
wait_for_frame (GtkWidget *window)
{
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (window));
  gboolean painted = FALSE;
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (note_painted), &painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  HARNESS_WAIT_UNTIL (painted || !gtk_widget_get_mapped (window));
  if (g_signal_handler_is_connected (clock, handler))
    g_signal_handler_disconnect (clock, handler);
}

static gboolean
note_surface (GtkWidget *widget, gconstpointer text)
{
  if (GTK_IS_NATIVE (widget))
    g_string_append_printf ((GString *) text, "%p %d %d ", widget, gtk_widget_get_width (widget),
                            gtk_widget_get_height (widget));
  return FALSE;
}

/* Which windows and popovers there are, and how large. */
static char *
describe_surfaces (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GString *text = g_string_new (NULL);

  for (GList *link = windows; link != NULL; link = link->next)
    harness_search (link->data, note_surface, text);
  return g_string_free (text, FALSE);
}

/* Returns: whether a frame of every window left them all as they were */
static gboolean
run_frames (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  handle_pending ();

  g_autofree char *before = describe_surfaces ();
  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      if (gtk_widget_get_mapped (window))
        wait_for_frame (window);
    }
  handle_pending ();

  g_autofree char *after = describe_surfaces ();
  return g_str_equal (before, after);
}

void
harness_settle (void)
{
  HARNESS_WAIT_UNTIL (run_frames ());
}

void
harness_wait_for_preview (MayflyWindow *window)
{
  HARNESS_WAIT_UNTIL (mayfly_document_is_compiled (mayfly_window_get_document (window))
                      && mayfly_preview_is_settled (mayfly_window_get_preview (window)));
  harness_settle ();
}
