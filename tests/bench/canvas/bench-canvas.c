/* The whole editor against a bare loop of cubes; a paused editor; and selecting and dragging in a large level against
 * a small one. */

#include "../cpu-time.h"
#include "bare-loop.h"
#include "document/compiled.h"
#include "harness.h"
#include "viewport/manipulation.h"
#include "viewport/viewport.h"

#define ROUNDS 3
#define ROUND_SECONDS 2.0
#define GESTURE_STEPS 30

typedef struct
{
  double seconds;
  double cpu_seconds;  /* of all threads */
  double main_seconds; /* of the main thread */
} Clock;

static void
note_picture (guint64 *count)
{
  ++*count;
}

/* How many pictures it has drawn since this was first asked. */
static guint64
count_pictures (MayflyCanvas *canvas)
{
  guint64 *count = g_object_get_data (G_OBJECT (canvas), "pictures");

  if (count == NULL)
    {
      count = g_new0 (guint64, 1);
      g_object_set_data_full (G_OBJECT (canvas), "pictures", count, g_free);
      g_signal_connect_swapped (canvas, "sketch", G_CALLBACK (note_picture), count);
    }
  return *count;
}

static Clock
read_clock (void)
{
  return (Clock){ g_get_monotonic_time () / 1e6, clock_milliseconds (CLOCK_PROCESS_CPUTIME_ID) / 1e3,
                  cpu_milliseconds () / 1e3 };
}

static Clock
time_since (Clock start, double count)
{
  Clock now = read_clock ();

  return (Clock){ (now.seconds - start.seconds) / count, (now.cpu_seconds - start.cpu_seconds) / count,
                  (now.main_seconds - start.main_seconds) / count };
}

static void
keep_best (Clock *best, Clock other)
{
  *best = (Clock){ MIN (best->seconds, other.seconds), MIN (best->cpu_seconds, other.cpu_seconds),
                   MIN (best->main_seconds, other.main_seconds) };
}

static void
run_for (double seconds)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);

  g_timeout_add_once (seconds * 1000, (GSourceOnceFunc) g_main_loop_quit, loop);
  g_main_loop_run (loop);
}

static MayflyCanvas *
settle (MayflyWindow *window)
{
  MayflyCanvas *canvas = harness_find_type (window, MAYFLY_TYPE_CANVAS);

  harness_wait_for_preview (window);
  HARNESS_WAIT_UNTIL (mayfly_canvas_is_settled (canvas));
  return canvas;
}

/* Playing */

/* Shapes of all six kinds and three materials, which live for 10 s. */
static MayflyWindow *
open_swarm (int population)
{
  g_autofree char *members = g_strdup_printf (
      "'nodes': [{ 'id': 'cloud', 'type': 'sphere_zone', 'scale': [30, 30, 30], 'rate': %d, 'spawn': {"
      "  'shapes': ['cube', 'sphere', 'capsule', 'cube_sphere', 'capsule_cross', 'cube_cluster'],"
      "  'materials': ['matte', 'shiny', 'metallic'], 'direction': 'random', 'speed': [0.5, 1.5],"
      "  'angular_speed': [20, 90], 'size': [0.6, 1.2], 'lifecycle': { 'growing': 1, 'adult': 8, 'dying': 1 } } }]",
      population / 10);
  MayflyWindow *window = harness_open_level (members);

  mayfly_preview_seek (mayfly_window_get_preview (window), 12);
  return window;
}

static Clock
time_editor (MayflyPreview *preview, MayflyCanvas *canvas)
{
  mayfly_preview_set_playing (preview, TRUE);
  run_for (1);

  guint64 before = count_pictures (canvas);
  Clock start = read_clock ();

  run_for (ROUND_SECONDS);
  mayfly_preview_set_playing (preview, FALSE);
  return time_since (start, count_pictures (canvas) - before);
}

static Clock
time_bare_loop (MayflyCanvas *canvas)
{
  MayflyView view = mayfly_canvas_get_view (canvas);
  guint64 count = 0;
  GtkWidget *window = bare_loop_new (mayfly_canvas_get_frame (canvas), &view, &count);

  gtk_window_present (GTK_WINDOW (window));
  HARNESS_WAIT_UNTIL (count >= 3);

  guint64 before = count;
  Clock start = read_clock ();

  run_for (ROUND_SECONDS);

  Clock frame = time_since (start, count - before);

  gtk_window_destroy (GTK_WINDOW (window));
  return frame;
}

static void
measure_pause (MayflyCanvas *canvas)
{
  run_for (2);

  guint64 before = count_pictures (canvas);
  Clock start = read_clock ();

  run_for (ROUND_SECONDS);

  Clock spent = time_since (start, 1);

  g_print ("  then paused: %" G_GUINT64_FORMAT " pictures, %.2f%% of a core (target: none)\n",
           count_pictures (canvas) - before, 100 * spent.cpu_seconds / spent.seconds);
}

static void
measure_playing (int population, double target)
{
  MayflyWindow *window = open_swarm (population);
  MayflyCanvas *canvas = settle (window);
  MayflyView view = mayfly_canvas_get_view (canvas);
  Clock editor = { INFINITY, INFINITY, INFINITY }, bare = editor;

  for (int round = 0; round < ROUNDS; round++)
    {
      keep_best (&editor, time_editor (mayfly_window_get_preview (window), canvas));
      keep_best (&bare, time_bare_loop (settle (window)));
    }

  g_print ("playing %u shapes on %.0f×%.0f, %.1f pixels a metre\n", mayfly_canvas_get_frame (canvas)->counts.population,
           view.width, view.height, 1 / mayfly_view_pixel_size (&view, view.camera.target));
  g_print ("  editor %.1f frames a second (%.1f ms of CPU each), bare loop %.1f (%.1f ms): %.2f× (target: %.1f×)\n",
           1 / editor.seconds, editor.cpu_seconds * 1000, 1 / bare.seconds, bare.cpu_seconds * 1000,
           bare.seconds / editor.seconds, target);
  if (mayfly_canvas_get_thinning (canvas) > 0)
    g_print ("  not comparable: the editor left shapes out to keep up\n");
  measure_pause (canvas);
  harness_close_all ();
}

/* Selecting and dragging */

/* Zones of three kinds, two metres apart in a square. */
static MayflyWindow *
open_field (int count)
{
  static const char *const types[] = { "box_zone", "kill_zone", "sphere_zone" };
  g_autoptr (GString) members = g_string_new ("'nodes': [");
  int side = ceil (sqrt (count));

  for (int i = 0; i < count; i++)
    g_string_append_printf (members, "%s{ 'id': 'node-%d', 'type': '%s', 'position': [%d, 0, %d] }", i > 0 ? ", " : "",
                            i, types[i % 3], i % side * 2 - side, i / side * 2 - side);
  g_string_append (members, "]");
  return harness_open_level (members->str);
}

static void
wait_for_picture (MayflyCanvas *canvas, guint64 after)
{
  while (count_pictures (canvas) <= after)
    g_main_context_iteration (NULL, TRUE);
}

static Clock
time_selecting (MayflyWindow *window, MayflyCanvas *canvas)
{
  guint count;
  const MayflyKey *keys = mayfly_document_get_nodes (mayfly_window_get_document (window), &count);
  Clock start = read_clock ();

  for (int step = 0; step < GESTURE_STEPS; step++)
    {
      guint64 before = count_pictures (canvas);

      mayfly_selection_select (mayfly_window_get_selection (window), keys[count / 2 - step % 10]);
      wait_for_picture (canvas, before);
    }
  return time_since (start, GESTURE_STEPS);
}

/* From each move of the pointer until the canvas shows it. */
static Clock
time_dragging (MayflyWindow *window, MayflyCanvas *canvas)
{
  MayflyStage *stage = mayfly_stage_new (mayfly_window_get_selection (window));
  MayflyView view = mayfly_canvas_get_view (canvas);
  guint count;
  const MayflyPlacement *subjects = mayfly_stage_get_subjects (stage, NULL, &count);
  MayflyGizmo gizmo = mayfly_gizmo_new (&view, MAYFLY_TOOL_MOVE, FALSE, subjects, count);
  graphene_point_t grip;

  mayfly_view_project (&gizmo.view, gizmo.origin, &grip);

  MayflyDrag drag = mayfly_drag_begin (&gizmo, mayfly_gizmo_find (&gizmo, MAYFLY_HANDLE_MOVE_FREE, 0, 0), grip);
  MayflyManipulation *manipulation = mayfly_manipulation_begin (mayfly_window_get_document (window), stage, &drag);
  Clock start = read_clock ();

  for (int step = 1; step <= GESTURE_STEPS; step++)
    {
      guint64 before = count_pictures (canvas);

      mayfly_manipulation_update (manipulation, GRAPHENE_POINT_INIT (grip.x + 4 * step, grip.y), NULL,
                                  (MayflySnap){ 0 });
      wait_for_picture (canvas, before);
    }

  Clock step = time_since (start, GESTURE_STEPS);

  mayfly_manipulation_end (manipulation, FALSE);
  mayfly_stage_free (stage);
  return step;
}

static void
measure_gestures (void)
{
  static const int counts[] = { 50, 5000 };
  Clock selecting[2], dragging[2];

  for (int size = 0; size < 2; size++)
    {
      MayflyWindow *window = open_field (counts[size]);

      selecting[size] = dragging[size] = (Clock){ INFINITY, INFINITY, INFINITY };
      for (int round = 0; round < ROUNDS; round++)
        {
          keep_best (&selecting[size], time_selecting (window, settle (window)));
          keep_best (&dragging[size], time_dragging (window, settle (window)));
        }
      harness_close_all ();
    }

  for (int gesture = 0; gesture < 2; gesture++)
    {
      const Clock *cost = gesture == 0 ? selecting : dragging;

      g_print ("%s, until it is drawn\n", gesture == 0 ? "selecting a node" : "a step of a drag");
      for (int size = 0; size < 2; size++)
        g_print ("  among %4d nodes: %.1f ms (CPU: %.1f ms on the main thread, %.1f ms in all)\n", counts[size],
                 cost[size].seconds * 1000, cost[size].main_seconds * 1000, cost[size].cpu_seconds * 1000);
      g_print ("  %.2f× (target: about 1×)\n", cost[1].seconds / cost[0].seconds);
    }
}

static void
bench_ten_thousand (void)
{
  measure_playing (10000, 0.7);
}

static void
bench_hundred_thousand (void)
{
  measure_playing (100000, 1);
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/canvas/playing-10000", bench_ten_thousand);
  g_test_add_func ("/canvas/playing-100000", bench_hundred_thousand);
  g_test_add_func ("/canvas/gestures", measure_gestures);
  return harness_run ();
}
