/* The outliner and the keys, with a real pointer and keyboard. */

#include "harness-document.h"
#include "harness-fields.h"

#include "document/edits.h"
#include "document/visibility.h"
#include "panels/outliner/outliner-row.h"
#include "panels/outliner/outliner.h"

#define TREE                                                                                                           \
  "'nodes': [{ 'id': 'a', 'type': 'sphere_zone' }, { 'id': 'b', 'type': 'prop', 'position': [3, 0, 0] }, "             \
  "{ 'id': 'g', 'type': 'group', 'position': [1, 0, 0], 'children': [{ 'id': 'c', 'type': 'kill_zone' }] }]"

static MayflyWindow *window;
static MayflyDocument *document;
static MayflySelection *selection;
static GtkWidget *outliner;

static void
open_level (const char *members)
{
  window = harness_open_level (members);
  document = mayfly_window_get_document (window);
  selection = mayfly_window_get_selection (window);
  outliner = harness_find_type (window, MAYFLY_TYPE_OUTLINER);
}

static gpointer
find_row (const char *id)
{
  return mayfly_outliner_row_find (harness_find_type (outliner, GTK_TYPE_LIST_VIEW), harness_node (window, id));
}

static void
click_row (const char *id)
{
  harness_click_at (find_row (id), 70, 12);
}

/* Whether just these nodes, named by one letter each, are selected. */
static gboolean
is_selected (const char *ids)
{
  guint count;

  mayfly_selection_get_keys (selection, &count);
  for (const char *id = ids; *id != '\0'; id++)
    if (!mayfly_selection_contains (selection, harness_node (window, (char[]){ *id, '\0' })))
      return FALSE;
  return count == strlen (ids);
}

static gboolean
is_in_state (const char *action, const char *expected)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (window), action);
  g_autofree char *text = g_variant_print (state, FALSE);

  return g_str_equal (text, expected);
}

static void
test_clicks_select_several (void)
{
  open_level (TREE);
  click_row ("a");
  HARNESS_WAIT_UNTIL (is_selected ("a"));
  harness_xdotool ("keydown shift");
  click_row ("g");
  harness_xdotool ("keyup shift keydown ctrl");
  HARNESS_WAIT_UNTIL (is_selected ("abg"));
  click_row ("b");
  harness_xdotool ("keyup ctrl");
  HARNESS_WAIT_UNTIL (is_selected ("ag"));

  harness_key ("Delete");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "b"));
  harness_key ("ctrl+z");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "a b g(c)") && is_selected ("ag"));
  click_row (NULL);
  HARNESS_WAIT_UNTIL (is_selected (""));
  harness_close_all ();
}

static void
test_typing_a_name_fires_no_shortcut (void)
{
  open_level (TREE);
  click_row ("b");
  harness_key ("F2");
  harness_type ("x");
  harness_key ("Home Delete ctrl+d");
  harness_type ("<b>& where, A.");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "a <b>& where, A. g(c)"));
  harness_find (outliner, "<b>& where, A.");
  g_assert_true (is_in_state ("tool", "'move'") && is_in_state ("play", "false") && is_in_state ("hidden", "false"));
  g_assert_true (harness_holds (window, "b", "id", "'b'"));

  harness_key ("F2 y Escape e");
  HARNESS_WAIT_UNTIL (is_in_state ("tool", "'rotate'"));
  harness_key ("F2 z");
  click_row ("a");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "a z g(c)") && is_selected ("a"));
  harness_close_all ();
}

static void
test_search_shows_matches_and_their_ancestors (void)
{
  open_level (TREE);
  click_row ("g");
  harness_key ("Left");
  HARNESS_WAIT_UNTIL (find_row ("c") == NULL);

  harness_key ("ctrl+f");
  harness_type ("KILL");
  HARNESS_WAIT_UNTIL (find_row ("a") == NULL && find_row ("g") != NULL && find_row ("c") != NULL);
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (is_selected ("c"));
  harness_key ("ctrl+f Escape");
  HARNESS_WAIT_UNTIL (find_row ("a") != NULL && find_row ("c") != NULL);
  harness_close_all ();
}

static void
test_buttons_mark_a_node (void)
{
  static const char *const buttons[] = { [MAYFLY_MARK_HIDDEN] = "Hide",
                                         [MAYFLY_MARK_LOCKED] = "Lock",
                                         [MAYFLY_MARK_SOLO] = "Solo",
                                         [MAYFLY_MARK_DISABLED] = "Disable" };

  open_level (TREE);
  harness_move (find_row ("g"), 70, 12);
  for (MayflyMark mark = 0; mark < G_N_ELEMENTS (buttons); mark++)
    {
      harness_click (harness_find (find_row ("g"), buttons[mark]));
      HARNESS_WAIT_UNTIL (mayfly_document_get_mark (document, harness_node (window, "g"), mark));
    }
  g_assert_true (is_selected (""));
  g_assert_true (harness_holds (window, "g", "enabled", "false"));
  harness_close_all ();
}

static gboolean
is_badge (GtkWidget *widget, gconstpointer data)
{
  return gtk_widget_has_css_class (widget, "badge");
}

static void
test_problem_shows_on_its_node_or_a_folded_ancestor (void)
{
  open_level (TREE);
  mayfly_document_set_text (document, harness_node (window, "c"), "volume", "teapot");
  HARNESS_WAIT_UNTIL (harness_search (find_row ("c"), is_badge, NULL) != NULL);
  g_assert_null (harness_search (find_row ("g"), is_badge, NULL));
  harness_click_at (find_row ("g"), 8, 12);
  HARNESS_WAIT_UNTIL (harness_search (find_row ("g"), is_badge, NULL) != NULL);
  harness_close_all ();
}

/* `part` is how far down the row of `onto` to let go. Returns whether the row showed that it would take the drop. */
static gboolean
drag_row (const char *id, const char *onto, double part)
{
  GtkWidget *from = find_row (id), *to = find_row (onto);
  double y = part * gtk_widget_get_height (to);

  harness_press_at (from, 70, 12);
  HARNESS_WAIT_UNTIL ((harness_glide (from, 70, 12, 100, 12), is_selected (id)));
  harness_glide (to, 100, y, 80, y);

  g_auto (GStrv) styles = gtk_widget_get_css_classes (gtk_widget_get_parent (to));
  g_autofree char *joined = g_strjoinv (" ", styles);
  harness_release (GDK_BUTTON_PRIMARY);
  return strstr (joined, "drop-") != NULL;
}

static void
test_dragging_reorders_and_reparents (void)
{
  open_level (TREE);
  g_assert_true (drag_row ("b", "a", 0.1));
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "b a g(c)"));
  harness_settle ();
  g_assert_false (drag_row ("g", "c", 0.5));
  g_assert_true (drag_row ("b", "g", 0.5));
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "a g(c b)"));
  g_assert_true (harness_holds (window, "b", "position", "[2, 0, 0]"));

  mayfly_document_set_component (document, harness_node (window, "a"), "scale", 0, 3);
  mayfly_document_set_component (document, harness_node (window, "c"), "rotation", 1, 45);
  harness_settle ();
  g_assert_true (drag_row ("c", "a", 0.5));
  harness_find (window, "Under this parent only the nearest position, rotation and scale could be kept");
  harness_close_all ();
}

static void
test_nodes_travel_between_windows (void)
{
  open_level (TREE);
  MayflyDocument *source = document;

  click_row ("g");
  harness_key ("ctrl+x");
  HARNESS_WAIT_UNTIL (harness_tree_is (source, "a b"));
  open_level ("");
  harness_key ("ctrl+v");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "g(c)") && is_selected ("g"));

  harness_key ("ctrl+v");
  HARNESS_WAIT_UNTIL (mayfly_document_get_index (document, mayfly_selection_get_primary (selection)) == 1);
  g_assert_cmpuint (mayfly_document_get_parent (document, mayfly_selection_get_primary (selection)), ==,
                    MAYFLY_LEVEL_KEY);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (outliner), "a shopping list");
  harness_key ("ctrl+v");
  harness_find (window, "The clipboard holds no nodes of a level");
  harness_close_all ();
}

static void
test_level_is_built_by_keyboard_alone (void)
{
  open_level ("");
  harness_key ("shift+a Return");
  HARNESS_WAIT_UNTIL (is_in_state ("play", "true"));
  harness_key ("space ctrl+d shift+a Down Down Down Down Return");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "Sphere Zone Sphere Zone 2 Kill Zone"));
  harness_key ("alt+Up ctrl+g");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "Sphere Zone Group(Kill Zone) Sphere Zone 2"));
  harness_key ("alt+1 End alt+Right");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "Sphere Zone Group(Kill Zone Sphere Zone 2)"));
  harness_key ("Up alt+Left");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "Sphere Zone Group(Sphere Zone 2) Kill Zone"));
  harness_key ("alt+Up alt+Up alt+Down space");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "Sphere Zone Kill Zone Group(Sphere Zone 2)")
                      && is_in_state ("play", "true"));
  harness_key ("space Delete Down");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "Sphere Zone Group(Sphere Zone 2)")
                      && mayfly_selection_get_primary (selection) != MAYFLY_LEVEL_KEY);
  harness_close_all ();
}

static void
set_layout (const char *layout)
{
  const char *command[] = { "setxkbmap", layout, NULL };
  int status;

  g_assert_true (
      g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  harness_settle ();
}

/* By key code: 26 is where a US keyboard has E, 25 W, 40 D and 52 Z. */
static void
test_keys_work_under_a_cyrillic_layout (void)
{
  static const char *const layouts[] = { "ru", "ru,us" };

  open_level (TREE);
  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      guint count;

      set_layout (layouts[i]);
      mayfly_selection_select (selection, harness_node (window, "b"));
      harness_key ("26 ctrl+40");
      HARNESS_WAIT_UNTIL (is_in_state ("tool", "'rotate'") && mayfly_document_get_nodes (document, &count)
                          && count == 5);
      harness_key ("25 ctrl+52");
      HARNESS_WAIT_UNTIL (is_in_state ("tool", "'move'") && harness_tree_is (document, "a b g(c)"));
    }

  mayfly_selection_select (selection, harness_node (window, "b"));
  harness_key ("F2 26 Return");
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "a у g(c)"));
  g_assert_true (is_in_state ("tool", "'move'"));
  set_layout ("us");
  harness_close_all ();
}

static void
test_selection_far_down_comes_into_view (void)
{
  g_autoptr (GString) nodes = g_string_new ("'nodes': [{ 'id': 'g', 'type': 'group', 'children': [");

  for (int i = 0; i < 5000; i++)
    g_string_append_printf (nodes, "%s{ 'id': 'n%d', 'type': 'group' }", i > 0 ? ", " : "", i);
  open_level (g_string_append (nodes, "] }]")->str);
  harness_click_at (find_row ("g"), 8, 12);
  HARNESS_WAIT_UNTIL (find_row ("n0") == NULL);

  mayfly_selection_select (selection, harness_node (window, "n4321"));
  harness_settle ();

  GtkListView *list = harness_find_type (outliner, GTK_TYPE_LIST_VIEW);
  graphene_rect_t bounds;
  g_assert_true (gtk_widget_compute_bounds (find_row ("n4321"), GTK_WIDGET (list), &bounds));
  g_assert_true (mayfly_outliner_row_pick (list, 70, bounds.origin.y + 12) == find_row ("n4321"));
  harness_close_all ();
}

static void
test_prefab_is_saved_added_and_overridden (void)
{
  g_autofree char *path = harness_path ("jet.level.json");

  open_level ("'nodes': [{ 'id': 'a', 'type': 'sphere_zone', 'rate': 5 }]");
  click_row ("a");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save-as-prefab", NULL);
  harness_choose_file (path);
  HARNESS_WAIT_UNTIL (mayfly_document_find (document, "a") == MAYFLY_NO_KEY);

  MayflyKey first = mayfly_selection_get_primary (selection);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.add-from-file", NULL);
  harness_choose_file (path);
  HARNESS_WAIT_UNTIL (mayfly_selection_get_primary (selection) != first);

  g_autofree char *copy =
      g_strconcat (mayfly_document_get_id (document, mayfly_selection_get_primary (selection)), "/a", NULL);
  g_autofree char *other = g_strconcat (mayfly_document_get_id (document, first), "/a", NULL);
  gpointer row = harness_reveal (window, copy, "rate");

  HARNESS_WAIT_UNTIL (find_row (copy) != NULL);
  harness_type_into (row, "9");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (gtk_widget_has_css_class (row, "overridden"));
  g_assert_true (harness_holds (window, other, "rate", "5"));
  harness_click (harness_find (row, "Apply to Source"));
  HARNESS_WAIT_UNTIL (harness_holds (window, other, "rate", "9"));
  g_assert_false (gtk_widget_has_css_class (row, "overridden"));
  harness_close_all ();
}

static void
test_the_menu_groups_nodes_where_the_first_stands (void)
{
  open_level (TREE);
  click_row ("b");
  harness_xdotool ("keydown ctrl");
  click_row ("g");
  harness_xdotool ("keyup ctrl");
  harness_press (3);
  g_assert_null (harness_search (outliner, harness_is_named, "Put in a Group")); /* it would take the release */
  harness_release (3);
  harness_click (harness_find (outliner, "Put in a Group"));
  HARNESS_WAIT_UNTIL (harness_tree_is (document, "a Group(b g(c))"));
  g_assert_true (harness_holds (window, mayfly_document_get_id (document, mayfly_selection_get_primary (selection)),
                                "position", "[3, 0, 0]"));
  g_assert_true (harness_holds (window, "g", "position", "[-2, 0, 0]"));
  harness_close_all ();
}

static void
test_add_menu_scrolls_in_a_small_window (void)
{
  open_level (TREE);
  gtk_window_set_default_size (GTK_WINDOW (window), 1000, 560);
  HARNESS_WAIT_UNTIL (gtk_widget_get_height (GTK_WIDGET (window)) <= 560);
  harness_key ("shift+a");

  GtkWidget *scroller = gtk_widget_get_ancestor (harness_find (window, "Types of Node"), GTK_TYPE_SCROLLED_WINDOW);
  GtkAdjustment *position = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));

  g_assert_cmpint (gtk_widget_get_height (scroller), <, gtk_widget_get_height (GTK_WIDGET (window)));
  harness_key ("End");
  HARNESS_WAIT_UNTIL (gtk_adjustment_get_value (position) > 0);
  harness_key ("Escape");
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/outliner/clicks-select-several", test_clicks_select_several);
  g_test_add_func ("/outliner/search-shows-matches-and-their-ancestors", test_search_shows_matches_and_their_ancestors);
  g_test_add_func ("/outliner/buttons-mark-a-node", test_buttons_mark_a_node);
  g_test_add_func ("/outliner/problem-shows-on-its-node-or-a-folded-ancestor",
                   test_problem_shows_on_its_node_or_a_folded_ancestor);
  g_test_add_func ("/outliner/dragging-reorders-and-reparents", test_dragging_reorders_and_reparents);
  g_test_add_func ("/outliner/nodes-travel-between-windows", test_nodes_travel_between_windows);
  g_test_add_func ("/outliner/selection-far-down-comes-into-view", test_selection_far_down_comes_into_view);
  g_test_add_func ("/outliner/prefab-is-saved-added-and-overridden", test_prefab_is_saved_added_and_overridden);
  g_test_add_func ("/outliner/the-menu-groups-nodes-where-the-first-stands",
                   test_the_menu_groups_nodes_where_the_first_stands);
  g_test_add_func ("/outliner/add-menu-scrolls-in-a-small-window", test_add_menu_scrolls_in_a_small_window);
  g_test_add_func ("/keys/typing-a-name-fires-no-shortcut", test_typing_a_name_fires_no_shortcut);
  g_test_add_func ("/keys/level-is-built-by-keyboard-alone", test_level_is_built_by_keyboard_alone);
  g_test_add_func ("/keys/work-under-a-cyrillic-layout", test_keys_work_under_a_cyrillic_layout);
  return harness_run ();
}
