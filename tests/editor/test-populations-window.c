/* Waves, routes, families and layers, with a real pointer. */

#include "canvas-harness.h"
#include "harness-fields.h"

#include "panels/timeline/chart.h"
#include "panels/timeline/story-card.h"

#define POINT "'type': 'box_zone', 'scale': [0, 0, 0]"

static void
double_click (gpointer widget, double x, double y)
{
  harness_move (widget, x, y);
  harness_xdotool ("click --repeat 2 --delay 40 1");
}

static gboolean
holds (const Editor *editor, const char *id, const char *path, const char *expected)
{
  return harness_document_holds (editor->document, id, path, expected);
}

/* The zone's clock starts at 10 s. Times snap to tenths at the finest. */
static void
test_waves_are_added_and_dragged_on_the_zones_clock (void)
{
  Editor editor =
      open_nodes ("{ 'id': 'z', " POINT ", 'enabled': false, 'waves': [{ 'at': 5, 'count': 3, 'over': 5 }] },"
                  "{ 'id': 'bell', 'type': 'group',"
                  "  'use': { 'on': [{ 'time': 10.02 }], 'start': [{ 'target': 'z', 'enable': true }] } }");
  MayflyChart *chart = harness_find_type (editor.window, MAYFLY_TYPE_CHART);
  MayflyChartData *data = mayfly_preview_get_chart_data (editor.preview);

  HARNESS_WAIT_UNTIL (mayfly_chart_data_get_forecast (data) != NULL);
  harness_settle ();

  double y = gtk_widget_get_height (GTK_WIDGET (chart)) - 24,
         second = mayfly_chart_get_x (chart, 1) - mayfly_chart_get_x (chart, 0);
  double x = mayfly_chart_get_x (chart, 17);

  harness_drag (chart, x, y, x + 3 * second, y);
  HARNESS_WAIT_UNTIL (holds (&editor, "z", "waves", "[{ 'at': 8, 'count': 3, 'over': 5 }]"));
  g_assert_true (is_selected (&editor, "z"));

  x = mayfly_chart_get_x (chart, 23);
  harness_drag (chart, x, y, x + 2 * second, y);
  HARNESS_WAIT_UNTIL (holds (&editor, "z", "waves/0/over", "7"));

  double_click (chart, mayfly_chart_get_x (chart, 40), y);
  HARNESS_WAIT_UNTIL (holds (&editor, "z", "waves/1", "{ 'at': 30, 'count': 3, 'over': 7 }"));
  g_assert_cmpfloat (mayfly_preview_get_time (editor.preview), ==, 0);

  for (int step = 0; step < 3; step++)
    mayfly_document_undo (editor.document);
  g_assert_false (mayfly_document_get_modified (editor.document));
  harness_close_all ();
}

/* The route is twice its size, so half a metre on the ground is a quarter in its own frame. */
static void
test_a_routes_points_are_dragged_added_and_removed (void)
{
  Editor editor = open_nodes ("{ 'id': 'r', 'type': 'route', 'scale': [2, 2, 2], 'position': [0, 0, -2],"
                              "  'points': [[-1.5, 0, 2], [1.5, 0, 2]] }");

  mayfly_selection_select (editor.selection, harness_key_of (editor.document, "r"));
  gtk_widget_activate_action (GTK_WIDGET (editor.window), "win.snap", NULL);

  hold_world (&editor, vec (3, 0, 2), vec (2.45f, 0, 1.05f));
  harness_release (1);
  HARNESS_WAIT_UNTIL (holds (&editor, "r", "points", "[[-1.5, 0, 2], [1.25, 0, 1.5]]"));

  hold_world (&editor, vec (-0.25f, 0, 1.5f), vec (-1, 0, 3));
  harness_release (1);
  HARNESS_WAIT_UNTIL (holds (&editor, "r", "points", "[[-1.5, 0, 2], [-0.5, 0, 2.5], [1.25, 0, 1.5]]"));

  graphene_point_t first = screen_of (&editor, vec (-3, 0, 2));

  double_click (editor.canvas, first.x, first.y);
  HARNESS_WAIT_UNTIL (holds (&editor, "r", "points", "[[-0.5, 0, 2.5], [1.25, 0, 1.5]]"));
  harness_key ("Delete");
  g_assert_true (holds (&editor, "r", "points", "[[-0.5, 0, 2.5], [1.25, 0, 1.5]]"));

  for (int step = 0; step < 3; step++)
    mayfly_document_undo (editor.document);
  g_assert_false (mayfly_document_get_modified (editor.document));
  harness_close_all ();
}

static gboolean
is_label_starting (GtkWidget *widget, gconstpointer start)
{
  return GTK_IS_LABEL (widget) && g_str_has_prefix (gtk_label_get_text (GTK_LABEL (widget)), start);
}

static void
follow_link (GtkWidget *label, const char *uri)
{
  gboolean handled;

  g_signal_emit_by_name (label, "activate-link", uri, &handled);
}

static void
test_a_story_goes_to_offspring_and_back_and_heat_shows (void)
{
  Editor editor = open_nodes ("{ 'id': 'foe', " POINT ", 'waves': [{ 'count': 1 }],"
                              "  'spawn': { 'speed': 1, 'offspring': [{ 'zone': 'coin', 'count': 2 }] } },"
                              "{ 'id': 'coin', 'name': 'A & B', " POINT ", 'position': [4, 0, 0] },"
                              "{ 'id': 'trap', 'type': 'group', 'position': [-4, 0, 0],"
                              "  'use': { 'on': [{ 'time': 3 }], 'start': [{ 'destroy_count': 1 }] } }");
  GtkWidget *label;

  mayfly_preview_seek (editor.preview, 2);
  settled_view (&editor);
  click_world (&editor, vec (0, 0, 2));

  GtkWidget *card = harness_find_type (editor.window, MAYFLY_TYPE_STORY_CARD);

  harness_find (card, "Gone at 3 s: destroyed by trap at 3 s");
  follow_link (harness_find (card, "2 offspring: A & B 1 2"), "offspring1");
  harness_find (card, "Shape from A & B");
  g_assert_cmpfloat (mayfly_preview_get_time (editor.preview), ==, 3);
  follow_link (harness_find (card, "Parent from foe"), "parent");
  harness_find (card, "Age 2.96 s, adult");

  gtk_widget_activate_action (GTK_WIDGET (editor.window), "win.heat-map", "s", "deaths");
  HARNESS_WAIT_UNTIL ((label = harness_search (editor.viewport, is_label_starting, "Where shapes die: up to 1 a run")));
  gtk_widget_activate_action (GTK_WIDGET (editor.window), "win.heat-map", "s", "none");
  g_assert_false (gtk_widget_get_visible (label));
  harness_close_all ();
}

static void
test_the_add_menu_ties_offspring_and_a_route_to_the_selected_zone (void)
{
  Editor editor = open_nodes ("{ 'id': 'z', " POINT ", 'spawn': { 'direction': 'up' } }");
  MayflyKey zone = harness_key_of (editor.document, "z");
  static const char *const choices[][2] = { { "Offspring", "spawn/offspring/0/zone" }, { "Route", "spawn/route" } };

  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      mayfly_selection_select (editor.selection, zone);
      harness_click (harness_find (editor.window, "Add"));

      GtkWidget *menu = harness_find (editor.window, "Types of Node");

      harness_click (harness_find (menu, choices[i][0]));
      HARNESS_WAIT_UNTIL (mayfly_document_get (editor.document, zone, choices[i][1]) != NULL);
      g_assert_true (is_selected (&editor, mayfly_document_read (editor.document, zone, choices[i][1]).text));
      g_assert_false (gtk_widget_get_mapped (menu));
    }
  g_assert_true (holds (&editor, "z", "spawn/direction", NULL));

  /* The route's far end. */
  MayflyView view = settled_view (&editor);

  g_assert_cmpfloat (screen_of (&editor, vec (12, 0, -4)).x, <, view.width);
  harness_close_all ();
}

static void
test_layers_go_by_their_names (void)
{
  MayflyWindow *window = harness_open_level (
      "'layer_names': ['Foes', 'Rain', 'Coins'], 'nodes': [{ 'id': 'k', 'type': 'kill_zone', 'layers': [] },"
      "{ 'id': 'z', " POINT ", 'spawn': { 'offspring': [{ 'zone': 'z' }] } }]");

  harness_pick (harness_reveal (window, "z", "layer"), "Coins");
  HARNESS_WAIT_UNTIL (harness_holds (window, "z", "layer", "2"));
  harness_click (harness_find (harness_reveal (window, "z", "spawn/offspring/0/causes"), "Limit"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "z", "spawn/offspring/0/causes", "['age', 'zone', 'destroyed']"));
  harness_click (harness_find (harness_reveal (window, "k", "layers"), "Coins"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "k", "layers", "[2]"));

  /* A name that is emptied leaves the others their layers. */
  harness_click (harness_reveal (window, NULL, "layer_names/1"));
  harness_key ("ctrl+a BackSpace Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, NULL, "layer_names", "['Foes', '', 'Coins']"));
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/populations/waves-are-added-and-dragged-on-the-zones-clock",
                   test_waves_are_added_and_dragged_on_the_zones_clock);
  g_test_add_func ("/populations/a-routes-points-are-dragged-added-and-removed",
                   test_a_routes_points_are_dragged_added_and_removed);
  g_test_add_func ("/populations/a-story-goes-to-offspring-and-back-and-heat-shows",
                   test_a_story_goes_to_offspring_and_back_and_heat_shows);
  g_test_add_func ("/populations/the-add-menu-ties-offspring-and-a-route-to-the-selected-zone",
                   test_the_add_menu_ties_offspring_and_a_route_to_the_selected_zone);
  g_test_add_func ("/populations/layers-go-by-their-names", test_layers_go_by_their_names);
  return harness_run ();
}
