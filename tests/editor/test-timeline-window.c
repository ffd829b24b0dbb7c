/* The timeline panel, with a real pointer and keyboard. */

#include "harness-document.h"

#include <math.h>

#include "document/compiled.h"
#include "document/edits.h"
#include "panels/timeline/chart-private.h"
#include "panels/timeline/story-card.h"
#include "panels/timeline/timeline.h"
#include "viewport/canvas.h"
#include "widgets/range-slider.h"

/* A shape a second rises at 1 m/s from the origin, and meets the lid 6.02 s later. */
#define RISING                                                                                                         \
  "'nodes': [{ 'id': 'jet', 'type': 'sphere_zone', 'scale': [0, 0, 0], 'rate': 1,"                                     \
  "  'spawn': { 'direction': 'up', 'speed': 1, 'size': 0.6, 'lifecycle': { 'growing': 0.5, 'adult': 20, 'dying': 1 } " \
  "} },"                                                                                                               \
  "{ 'id': 'lid', 'name': 'Lid <b>', 'type': 'kill_zone', 'position': [0, 6.51, 0], 'dying_duration': 0.5 }]"

typedef struct
{
  MayflyWindow *window;
  MayflyPreview *preview;
  MayflyTimeline *panel;
  MayflyChart *chart;
} Editor;

static Editor
open_editor (const char *members)
{
  MayflyWindow *window = harness_open_level (members);

  harness_wait_for_preview (window);
  return (Editor){ window, mayfly_window_get_preview (window), harness_find_type (window, MAYFLY_TYPE_TIMELINE),
                   harness_find_type (window, MAYFLY_TYPE_CHART) };
}

static MayflyFrame *
shown (Editor editor)
{
  return mayfly_canvas_get_frame (harness_find_type (editor.window, MAYFLY_TYPE_CANVAS));
}

/* To within a pixel of a minute's timeline. */
static gboolean
is_near (double time, double expected)
{
  return fabs (time - expected) < 0.1;
}

static void
enter (Editor editor, const char *field, const char *text)
{
  gtk_widget_grab_focus (harness_find (editor.panel, field));
  harness_key ("ctrl+a");
  harness_type (text);
  harness_key ("Return");
}

static void
test_scrubbing_goes_both_ways (void)
{
  Editor editor = open_editor (RISING);
  double x10 = mayfly_chart_get_x (editor.chart, 10), x40 = mayfly_chart_get_x (editor.chart, 40.5);
  double x25 = mayfly_chart_get_x (editor.chart, 25.5);

  harness_press_at (editor.chart, x10, 50);
  HARNESS_WAIT_UNTIL (is_near (shown (editor)->time, 10));
  harness_glide (editor.chart, x10, 50, x40, 50);
  HARNESS_WAIT_UNTIL (is_near (shown (editor)->time, 40.5));
  g_assert_cmpuint (shown (editor)->counts.spawned, ==, 40);
  harness_glide (editor.chart, x40, 50, x25, 50);
  harness_release (1);
  HARNESS_WAIT_UNTIL (is_near (shown (editor)->time, 25.5));
  g_assert_cmpuint (shown (editor)->counts.spawned, ==, 25);
  g_assert_false (mayfly_preview_get_playing (editor.preview));

  harness_wait_for_preview (editor.window);
  gint64 tick = shown (editor)->tick;
  harness_key ("Left Left shift+Right");
  HARNESS_WAIT_UNTIL (shown (editor)->tick == tick - 2 + 50);
  harness_key ("space");
  HARNESS_WAIT_UNTIL (shown (editor)->tick > tick + 60);
  g_assert_false (mayfly_document_get_modified (mayfly_window_get_document (editor.window)));
  harness_close_all ();
}

static void
test_the_pointer_zooms_and_marks_a_loop (void)
{
  Editor editor = open_editor (RISING);
  double x20 = round (mayfly_chart_get_x (editor.chart, 20)), x30 = mayfly_chart_get_x (editor.chart, 30);
  double start, end;

  harness_xdotool ("keydown shift");
  harness_drag (editor.chart, x30, 50, x20, 50);
  harness_xdotool ("keyup shift");
  HARNESS_WAIT_UNTIL (mayfly_preview_get_looping (editor.preview));
  harness_drag (editor.chart, x30, 8, mayfly_chart_get_x (editor.chart, 35), 8);
  HARNESS_WAIT_UNTIL ((mayfly_preview_get_loop (editor.preview, &start, &end), is_near (end, 35)));
  g_assert_true (is_near (start, 20));
  g_assert_cmpfloat (mayfly_preview_get_time (editor.preview), ==, 0);

  harness_move (editor.chart, x20, 50);
  harness_xdotool ("click --repeat 3 4");
  HARNESS_WAIT_UNTIL (mayfly_chart_get_x (editor.chart, 30) - x20 > 2 * (x30 - x20));
  g_assert_true (is_near (mayfly_chart_get_time (editor.chart, x20), 20));
  harness_close_all ();
}

static void
assert_at_one_minute (MayflyPreview *preview)
{
  g_assert_cmpint (mayfly_preview_get_frame (preview)->tick, ==, 3000);
  g_assert_cmpuint (mayfly_preview_get_frame (preview)->poses.count, ==, 7);
}

static float
largest_size (const MayflyFrame *frame)
{
  float size = 0;

  for (guint i = 0; i < frame->poses.count; i++)
    size = MAX (size, frame->poses.size[i]);
  return size;
}

static gboolean
is_size_slider (GtkWidget *widget, gconstpointer data)
{
  return MAYFLY_IS_RANGE_SLIDER (widget) && mayfly_range_slider_get_range (MAYFLY_RANGE_SLIDER (widget)).end[1] == 0.6;
}

static void
test_a_dragged_slider_changes_the_shapes_at_the_playhead (void)
{
  Editor editor = open_editor (RISING);
  MayflyDocument *document = mayfly_window_get_document (editor.window);
  GtkWidget *slider;

  enter (editor, "Time", "60");
  HARNESS_WAIT_UNTIL (shown (editor)->tick == 3000);
  g_signal_connect (editor.preview, "notify::frame", G_CALLBACK (assert_at_one_minute), NULL);
  mayfly_selection_reveal (mayfly_window_get_selection (editor.window), mayfly_document_find (document, "jet"),
                           "spawn/size");
  HARNESS_WAIT_UNTIL ((slider = harness_search (editor.window, is_size_slider, NULL)) != NULL);
  harness_scroll_to (slider);

  double width = gtk_widget_get_width (slider), y = gtk_widget_get_height (slider) / 2.0;
  harness_press_at (slider, 0.6 * width, y);
  harness_glide (slider, 0.6 * width, y, 0.7 * width, y);
  HARNESS_WAIT_UNTIL (largest_size (shown (editor)) > 0.7);
  harness_wait_for_preview (editor.window);

  float size = largest_size (shown (editor));
  harness_glide (slider, 0.7 * width, y, 0.95 * width, y);
  HARNESS_WAIT_UNTIL (largest_size (shown (editor)) > size);
  g_assert_true (mayfly_document_in_transaction (document));
  harness_release (1);
  harness_close_all ();
}

static void
test_a_click_opens_a_story (void)
{
  Editor editor = open_editor (RISING);
  MayflyCanvas *canvas = harness_find_type (editor.window, MAYFLY_TYPE_CANVAS);
  graphene_point_t point;

  enter (editor, "Time", "10");
  HARNESS_WAIT_UNTIL (shown (editor)->tick == 500 && mayfly_canvas_is_settled (canvas));

  MayflyView view = mayfly_canvas_get_view (canvas);
  g_assert_true (mayfly_view_project (&view, vec (0, 3, 0), &point));
  harness_click_at (canvas, point.x, point.y);

  GtkWidget *card = harness_find_type (editor.window, MAYFLY_TYPE_STORY_CARD);
  harness_find (card, "Shape from jet");
  harness_find (card, "Age 3.00 s, adult");
  harness_find (card, "Gone at 13.52 s: entered Lid <b> at 13.02 s");

  harness_click (harness_find (card, "Death"));
  harness_find (card, "Age 6.02 s, dying");
  harness_click (harness_find (card, "Birth"));
  harness_find (card, "Age 0.00 s, growing");
  g_assert_cmpint (shown (editor)->tick, ==, 350);
  harness_click (harness_find (editor.panel, "Step Back"));
  harness_find (card, "Not here yet: it is born at 7 s");
  harness_click (harness_find (card, "Close Story"));
  HARNESS_WAIT_UNTIL (!gtk_widget_get_visible (card));
  harness_close_all ();
}

static void
test_a_wrong_time_or_seed_is_refused (void)
{
  Editor editor = open_editor (RISING);

  enter (editor, "Time", "-3");
  harness_find (editor.panel, "Enter a time from 0 to 40000000 seconds");
  enter (editor, "Preview Seed", "2.5");
  harness_find (editor.panel, "A seed is a whole number from 0 to 4294967295");
  g_assert_cmpuint (mayfly_preview_get_seed (editor.preview), ==, 1);
  enter (editor, "Preview Seed", "4294967295");
  HARNESS_WAIT_UNTIL (shown (editor)->seed == G_MAXUINT32);
  g_assert_cmpint (shown (editor)->tick, ==, 0);
  harness_key ("period");
  HARNESS_WAIT_UNTIL (shown (editor)->tick == 1);
  harness_close_all ();
}

static void
test_the_length_is_kept_in_the_level (void)
{
  Editor editor = open_editor (RISING ", 'editor': { 'timeline_length': 25 }");
  MayflyDocument *document = mayfly_window_get_document (editor.window);

  g_assert_cmpfloat (mayfly_preview_get_length (editor.preview), ==, 25);
  enter (editor, "Timeline Length", "3*60");
  HARNESS_WAIT_UNTIL (mayfly_preview_get_length (editor.preview) == 180);

  g_autofree char *text = harness_print (document);
  g_assert_nonnull (strstr (text, "\"timeline_length\": 180"));
  harness_wait_for_preview (editor.window);
  mayfly_document_undo (document);
  HARNESS_WAIT_UNTIL (mayfly_preview_get_length (editor.preview) == 25);
  harness_close_all ();
}

static void
test_the_forecast_warns_and_finds_the_worst_seed (void)
{
  Editor editor = open_editor (
      "'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 1, 'spawn': { 'satellites': { 'count': [0, 3] } } }]");

  harness_find (editor.panel, "Grows for ever");

  MfForecast forecast = *mayfly_chart_data_get_forecast (mayfly_preview_get_chart_data (editor.preview));
  harness_click (harness_find (editor.panel, "Worst Seed"));
  HARNESS_WAIT_UNTIL (shown (editor)->counts.population == forecast.peak.max);
  g_assert_cmpuint (shown (editor)->seed, ==, forecast.worst_seed);
  harness_close_all ();
}

/* The seek has 3.6e10 births to make, of shapes that last one tick. */
static void
test_a_long_seek_shows_progress_and_stops (void)
{
  Editor editor = open_editor ("'tick_rate': 1000, 'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 1000000,"
                               "'spawn': { 'size': 0.01, 'lifecycle': { 'adult': 0.001 } } }]");

  enter (editor, "Time", "36000");
  harness_find (editor.panel, "Seeking…");
  harness_click (harness_find (editor.panel, "Stop"));
  harness_find (editor.panel, "Forecast");
  harness_wait_for_preview (editor.window);
  g_assert_cmpfloat (shown (editor)->time, <, 36000);
  g_assert_cmpfloat (shown (editor)->time, ==, mayfly_preview_get_time (editor.preview));
  harness_close_all ();
}

static void
test_a_story_leads_to_its_destroyer (void)
{
  static const struct
  {
    const char *members, *fate, *uri, *node, *field;
  } cases[] = {
    { "'population_limit': 1, 'limit_policy': 'oldest', 'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 1 }]",
      "Gone at 2 s: the limit of the level, at 2 s", "/population_limit", NULL, "Destruction Rate" },
    { "'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 1 },"
      "{ 'id': 'trap', 'type': 'group', 'use': { 'on': [{ 'time': 2 }], 'start': [{ 'destroy_count': 5 }] } }]",
      "Gone at 2 s: destroyed by trap at 2 s", "1/use", "trap", "Used When" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Editor editor = open_editor (cases[i].members);
      gboolean handled;

      mayfly_preview_seek (editor.preview, 1.5);
      harness_wait_for_preview (editor.window);
      mayfly_selection_select (mayfly_window_get_selection (editor.window),
                               harness_key_of (mayfly_window_get_document (editor.window), "z"));
      mayfly_preview_select_shape (editor.preview, shown (editor)->poses.id[0]);

      GtkWidget *fate = harness_find (editor.panel, cases[i].fate);

      g_assert_nonnull (strstr (gtk_label_get_label (GTK_LABEL (fate)), cases[i].uri));
      g_signal_emit_by_name (fate, "activate-link", cases[i].uri, &handled);
      harness_find (editor.window, cases[i].field);
      g_assert_cmpuint (mayfly_selection_get_primary (mayfly_window_get_selection (editor.window)), ==,
                        harness_key_of (mayfly_window_get_document (editor.window), cases[i].node));
      harness_close_all ();
    }
}

static gboolean
chart_says (Editor editor, const char *words)
{
  g_autofree char *text = mayfly_chart_describe (editor.chart, mayfly_chart_get_x (editor.chart, 30), 50);

  return text != NULL && strstr (text, words) != NULL;
}

/* Shapes live for a second, so there are as many as the rate. */
static void
test_the_chart_keeps_the_curve_from_before_a_drag (void)
{
  Editor editor = open_editor (
      "'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 100, 'spawn': { 'lifecycle': { 'adult': 1 } } }]");
  MayflyDocument *document = mayfly_window_get_document (editor.window);
  MayflyKey zone = harness_key_of (document, "z");

  HARNESS_WAIT_UNTIL (chart_says (editor, "100 shapes at") && editor.chart->top_population == 100);
  mayfly_document_begin_transaction (document, NULL);
  mayfly_document_set_number (document, zone, "rate", 50);
  HARNESS_WAIT_UNTIL (chart_says (editor, "50 shapes at"));
  mayfly_document_set_number (document, zone, "rate", 10);
  mayfly_document_commit_transaction (document);
  HARNESS_WAIT_UNTIL (chart_says (editor, "10 shapes at") && editor.chart->fitting_top == 10);
  g_assert_true (chart_says (editor, "100 shapes before the edit"));
  g_assert_cmpfloat (editor.chart->top_population, ==, 100);

  mayfly_document_set_number (document, zone, "rate", 5);
  HARNESS_WAIT_UNTIL (chart_says (editor, "10 shapes before the edit") && editor.chart->top_population == 10);
  mayfly_selection_select (mayfly_window_get_selection (editor.window), zone);
  HARNESS_WAIT_UNTIL (editor.chart->top_population == 5);
  g_assert_false (chart_says (editor, "before the edit"));
  harness_close_all ();
}

static void
test_play_past_the_end_offers_a_loop (void)
{
  Editor editor = open_editor (RISING ", 'editor': { 'timeline_length': 20 }");
  double start, end;

  mayfly_preview_seek (editor.preview, 19.9);
  mayfly_preview_set_playing (editor.preview, TRUE);
  g_assert_null (harness_search (editor.panel, harness_is_named, "Loop the First 20 s"));

  GtkWidget *offer = harness_find (editor.panel, "Loop the First 20 s");

  harness_click (offer);
  HARNESS_WAIT_UNTIL (mayfly_preview_get_looping (editor.preview));
  mayfly_preview_get_loop (editor.preview, &start, &end);
  g_assert_true (start == 0 && end == 20);
  mayfly_preview_seek (editor.preview, 19.9);
  HARNESS_WAIT_UNTIL (mayfly_preview_get_time (editor.preview) < 19);
  g_assert_cmpfloat (mayfly_preview_get_length (editor.preview), ==, 20);
  g_assert_false (gtk_widget_get_mapped (offer));
  harness_close_all ();
}

static void
assert_at_ten_minutes (MayflyPreview *preview)
{
  g_assert_cmpint (mayfly_preview_get_frame (preview)->tick, ==, 30000);
}

/* After the first edit the limit picks its victims from 600,000,000 births, which no test waits for. */
static void
test_a_slow_edit_keeps_the_last_true_picture (void)
{
  Editor editor = open_editor ("'population_limit': 100000, 'nodes': [{ 'id': 'z', 'type': 'box_zone', 'rate': 0.1 }]");
  MayflyDocument *document = mayfly_window_get_document (editor.window);
  MayflyKey zone = harness_key_of (document, "z");

  mayfly_preview_seek (editor.preview, 600);
  harness_wait_for_preview (editor.window);
  g_signal_connect (editor.preview, "notify::frame", G_CALLBACK (assert_at_ten_minutes), NULL);

  g_autoptr (MayflyFrame) before = mayfly_frame_ref (shown (editor));

  mayfly_document_set_number (document, zone, "rate", 1000000);

  GtkWidget *notice = harness_find (editor.window, "Working out your edit. This picture is from before it.");
  MayflyCanvas *canvas = harness_find_type (editor.window, MAYFLY_TYPE_CANVAS);
  double progress = mayfly_preview_get_progress (editor.preview);

  gtk_widget_grab_focus (GTK_WIDGET (canvas));
  harness_key ("7");
  HARNESS_WAIT_UNTIL (mayfly_canvas_get_view (canvas).camera.pitch == 90);
  HARNESS_WAIT_UNTIL (mayfly_preview_get_progress (editor.preview) > progress);
  g_assert_true (shown (editor) == before);
  g_assert_true (mayfly_chart_is_outdated (editor.chart));

  mayfly_document_set_number (document, zone, "rate", 0.5);
  HARNESS_WAIT_UNTIL (shown (editor)->counts.population == 300);
  g_assert_false (gtk_widget_get_mapped (notice));
  harness_close_all ();
}

static void
test_a_paused_level_opens_at_time_zero (void)
{
  g_assert_cmpstr (gtk_editable_get_text (harness_find (open_editor (RISING).panel, "Time")), ==, "0");
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/timeline/scrubbing-goes-both-ways", test_scrubbing_goes_both_ways);
  g_test_add_func ("/timeline/the-pointer-zooms-and-marks-a-loop", test_the_pointer_zooms_and_marks_a_loop);
  g_test_add_func ("/timeline/a-click-opens-a-story", test_a_click_opens_a_story);
  g_test_add_func ("/timeline/a-wrong-time-or-seed-is-refused", test_a_wrong_time_or_seed_is_refused);
  g_test_add_func ("/timeline/the-length-is-kept-in-the-level", test_the_length_is_kept_in_the_level);
  g_test_add_func ("/timeline/the-forecast-warns-and-finds-the-worst-seed",
                   test_the_forecast_warns_and_finds_the_worst_seed);
  g_test_add_func ("/timeline/a-long-seek-shows-progress-and-stops", test_a_long_seek_shows_progress_and_stops);
  g_test_add_func ("/timeline/a-dragged-slider-changes-the-shapes-at-the-playhead",
                   test_a_dragged_slider_changes_the_shapes_at_the_playhead);
  g_test_add_func ("/timeline/a-paused-level-opens-at-time-zero", test_a_paused_level_opens_at_time_zero);
  g_test_add_func ("/timeline/a-story-leads-to-its-destroyer", test_a_story_leads_to_its_destroyer);
  g_test_add_func ("/timeline/the-chart-keeps-the-curve-from-before-a-drag",
                   test_the_chart_keeps_the_curve_from_before_a_drag);
  g_test_add_func ("/timeline/play-past-the-end-offers-a-loop", test_play_past_the_end_offers_a_loop);
  g_test_add_func ("/timeline/a-slow-edit-keeps-the-last-true-picture", test_a_slow_edit_keeps_the_last_true_picture);
  return harness_run ();
}
