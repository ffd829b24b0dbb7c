/* The inspector, in a real window. */

#include "harness-fields.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "panels/fields/field-row.h"
#include "panels/fields/subject-title.h"
#include "panels/inspector/inspector.h"
#include "widgets/envelope.h"
#include "widgets/ramp-track.h"

#define GROWING "spawn/lifecycle/growing"
#define ADULT "spawn/lifecycle/adult"
#define OPACITY "spawn/over_life/opacity"
#define GRADIENT "spawn/over_life/color"
#define LEVEL                                                                                                          \
  "'nodes': ["                                                                                                         \
  "{ 'id': 'a', 'type': 'sphere_zone', 'position': [1, 2, 3], 'rate': 20,"                                             \
  "  'spawn': { 'speed': [1, 2], 'lifecycle': { 'growing': [0.5, 1], 'adult': [2, 7], 'dying': [0.5, 1] } } },"        \
  "{ 'id': 'b', 'type': 'box_zone', 'position': [4, 2, 6], 'spawn': { 'speed': [3, 8] } },"                            \
  "{ 'id': 'mix', 'type': 'composite_zone', 'members': ['a'] },"                                                       \
  "{ 'id': 'lid', 'type': 'kill_zone', 'position': [0, 9, 0], 'layers': [1] },"                                        \
  "{ 'id': 'pen', 'type': 'life_zone', 'position': [0, -9, 0] },"                                                      \
  "{ 'id': 'box', 'type': 'prop' }, { 'id': 'all', 'type': 'group' }]"

static MayflyWindow *window;

static MayflyDocument *
document (void)
{
  return mayfly_window_get_document (window);
}

static GtkWidget *
inspector (void)
{
  return harness_find_type (window, MAYFLY_TYPE_INSPECTOR);
}

static void
also_select (const char *id)
{
  mayfly_selection_toggle (mayfly_window_get_selection (window), harness_node (window, id));
  harness_settle ();
}

static gboolean
shows (const char *name)
{
  return harness_search (inspector (), harness_is_named, name) != NULL;
}

static void
assert_steps_to_undo (int steps)
{
  for (int i = 0; i < steps; i++)
    g_assert_true (mayfly_document_undo (document ()));
  g_assert_null (mayfly_document_get_undo_label (document ()));
}

/* @type is -1 for the level. */
static void
assert_rows (const MfField *object, const char *prefix, int type)
{
  static const char *const elsewhere[] = { "$schema",  "format", "version", "requires", "nodes",
                                           "children", "editor", "use",     NULL };

  for (const MfField *field = object->members; field->key != NULL; field++)
    {
      g_autofree char *path = g_strconcat (prefix, field->key, NULL);
      g_autofree char *inner = g_strconcat (path, "/", NULL);
      gboolean applies = type < 0 || mf_field_applies (field, type);

      if (g_strv_contains (elsewhere, path))
        continue;
      if (field->type == MF_FIELD_OBJECT && applies)
        assert_rows (field, inner, type);
      else if (shows (path) != applies)
        g_test_fail_printf ("The row of %s is wrong for type %d", path, type);
    }
}

static void
test_every_field_has_a_row (void)
{
  static const char *const ids[] = { "a", "b", "mix", "lid", "pen", "box", "all", NULL };

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      MayflyKey key = harness_node (window, ids[i]);

      mayfly_selection_select (mayfly_window_get_selection (window), key);
      gtk_widget_activate_action (inspector (), "inspector.unfold-all", NULL);
      harness_settle ();
      assert_rows (mayfly_key_get_field (key, ""), "",
                   ids[i] != NULL ? (int) mayfly_document_get_node_type (document (), key) : -1);
    }
  assert_steps_to_undo (0);
}

/* The life of zone "a" lasts up to 9 s, so its axis is 12 s long, and the slider of growing has all of it. */
#define AXIS_SECONDS 12.0

static gpointer
life_slider (int phase)
{
  return mayfly_envelope_get_slider (harness_find_type (inspector (), MAYFLY_TYPE_ENVELOPE), phase);
}

static void
hold_and_glide (gpointer slider, double from, double to)
{
  harness_press_at (slider, harness_slider_x (slider, from), 9);
  harness_glide (slider, harness_slider_x (slider, from), 9, harness_slider_x (slider, to), 9);
}

static void
test_a_drag_is_live_and_one_step (void)
{
  harness_reveal (window, "a", GROWING);
  gpointer slider = life_slider (0);

  harness_find (inspector (), "Lives 3 to 9 s.");
  harness_find (inspector (),
                "The population settles near 120. That leaves out kill zones and life zones; the chart has them.");

  hold_and_glide (slider, 0.5 / AXIS_SECONDS, 1.02);
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", GROWING, "[12, 12]"));
  harness_wait_for_preview (window);
  const MfLevel *shown = mayfly_preview_get_frame (mayfly_window_get_preview (window))->level;
  g_assert_cmpfloat (mf_level_get_definition (shown)->nodes[0].spawn->lifecycle.growing.min, ==, 12);

  /* The end that was pushed along comes back. */
  harness_move (slider, -5, 9);
  harness_release (GDK_BUTTON_PRIMARY);
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", GROWING, "[0, 1]") && !mayfly_document_in_transaction (document ()));
  harness_find (inspector (), "Lives 2.5 to 9 s.");
  assert_steps_to_undo (1);
  g_assert_true (harness_holds (window, "a", GROWING, "[0.5, 1]"));
}

static void
test_escape_cancels_a_drag (void)
{
  harness_reveal (window, "a", GROWING);
  gpointer slider = life_slider (0);

  hold_and_glide (slider, 1 / AXIS_SECONDS, 1.02);
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", GROWING, "[0.5, 12]"));
  harness_key ("Escape");
  harness_move (slider, harness_slider_x (slider, 0.8), 9);
  harness_release (GDK_BUTTON_PRIMARY);
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", GROWING, "[0.5, 1]"));
  assert_steps_to_undo (0);
}

static double
seconds_at_handle (const char *name, double axis_seconds)
{
  GtkWidget *envelope = harness_find_type (inspector (), MAYFLY_TYPE_ENVELOPE);
  graphene_rect_t bounds;

  g_assert_true (gtk_widget_compute_bounds (harness_find (envelope, name), envelope, &bounds));
  return bounds.origin.x / (gtk_widget_get_width (envelope) - bounds.size.width) * axis_seconds;
}

static void
test_a_life_has_one_axis (void)
{
  harness_reveal (window, "a", GROWING);
  g_assert_cmpfloat_with_epsilon (seconds_at_handle ("Growing, maximum", AXIS_SECONDS), 1, 0.1);
  g_assert_cmpfloat_with_epsilon (seconds_at_handle ("Adult, minimum", AXIS_SECONDS), 1 + 2, 0.1);
  g_assert_cmpfloat_with_epsilon (seconds_at_handle ("Adult, maximum", AXIS_SECONDS), 1 + 7, 0.1);
  g_assert_cmpfloat_with_epsilon (seconds_at_handle ("Dying, maximum", AXIS_SECONDS), 1 + 7 + 1, 0.1);

  /* The adult's slider has the last 11 s. Once the life is 3 s long at most, the axis is 4 s long. */
  harness_slide (life_slider (1), 7 / 11.0, 1 / 11.0);
  HARNESS_WAIT_UNTIL (!mayfly_document_in_transaction (document ())
                      && mayfly_document_read (document (), harness_node (window, "a"), ADULT).numbers[1] < 1.2);
  harness_settle ();
  g_assert_cmpfloat_with_epsilon (seconds_at_handle ("Growing, maximum", 4), 1, 0.05);
}

static void
test_sections_at_their_defaults_are_folded (void)
{
  mayfly_document_set_number (document (), harness_node (window, "b"), "spawn/trail/seconds", 1);
  also_select ("a");
  g_assert_true (shows ("spawn/speed") && !shows ("spawn/trail/seconds") && !shows ("spawn/drag"));

  mayfly_selection_select (mayfly_window_get_selection (window), harness_node (window, "b"));
  harness_click (harness_find (inspector (), "Reset Length"));
  HARNESS_WAIT_UNTIL (!shows ("Reset Length"));
  g_assert_true (shows ("spawn/trail/seconds"));

  harness_click (harness_find (inspector (), "Motion"));
  HARNESS_WAIT_UNTIL (!shows ("spawn/speed"));
  mayfly_selection_select (mayfly_window_get_selection (window), harness_node (window, "a"));
  harness_settle ();
  g_assert_true (!shows ("spawn/speed") && !shows ("spawn/trail/seconds"));
}

static void
test_a_curve_is_drawn_with_pointer_and_keys (void)
{
  gpointer row = harness_reveal (window, "a", OPACITY);

  harness_pick (row, "Fade Out");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", OPACITY, "[[0, 1], [1, 0]]"));

  GtkWidget *track = harness_find_type (row, MAYFLY_TYPE_RAMP_TRACK);
  double middle = gtk_widget_get_width (track) / 2.0;

  harness_scroll_to (track);
  harness_drag (track, middle, 20, middle, -10);
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", OPACITY, "[[0, 1], [0.5, 1], [1, 0]]"));
  harness_find (row, "Custom");
  harness_key ("Right Down");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", OPACITY, "[[0, 1], [0.51, 0.98], [1, 0]]"));
  harness_key ("Tab Delete");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", OPACITY, "[[0, 1], [0.51, 0.98]]"));
  harness_key ("Insert");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", OPACITY, "[[0, 1], [0.255, 0.99], [0.51, 0.98]]"));

  /* The last key stays, and so does the node. */
  harness_key ("Delete Delete Delete Up End");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", OPACITY, "[[1, 1]]"));
}

static void
test_a_gradient_takes_typed_keys (void)
{
  gpointer row = harness_reveal (window, "a", GRADIENT);

  harness_pick (row, "White to Black");
  GtkWidget *track = harness_find_type (row, MAYFLY_TYPE_RAMP_TRACK);

  harness_click (track);
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", GRADIENT, "[[0, '#ffffff'], [0.5, '#808080'], [1, '#000000']]"));
  harness_type_into (harness_find (row, "Colour of the Key"), "orange");
  harness_type_into (harness_find (row, "Progress of the Key"), "100/4");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", GRADIENT, "[[0, '#ffffff'], [0.25, '#ffa500'], [1, '#000000']]"));
  assert_steps_to_undo (4);
  g_assert_false (shows ("Colour of the Key"));
}

static void
test_a_colour_is_typed_and_then_varied (void)
{
  gpointer row = harness_reveal (window, "a", "spawn/color");

  harness_type_into (row, "ff0000");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (
      harness_holds (window, "a", "spawn/color", "{ 'hue': [0, 0], 'saturation': [1, 1], 'value': [1, 1] }"));
  harness_key ("Tab Tab Page_Up");
  HARNESS_WAIT_UNTIL (
      harness_holds (window, "a", "spawn/color", "{ 'hue': [0.95, 0.05], 'saturation': [0.9, 1], 'value': [0.9, 1] }"));
  g_assert_cmpstr (gtk_editable_get_text (harness_find_type (row, GTK_TYPE_ENTRY)), ==, "#ff0000");
  assert_steps_to_undo (2);
}

static void
test_min_takes_max_along_past_the_span (void)
{
  harness_type_into (harness_reveal (window, "a", GROWING), "7,5");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", GROWING, "[7.5, 7.5]"));
  harness_key ("ctrl+z");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", GROWING, "[0.5, 1]"));
  assert_steps_to_undo (0);
}

static void
test_half_typed_goes_to_its_own_node (void)
{
  harness_type_into (harness_reveal (window, "a", "rate"), "10/4");
  harness_type_into (harness_reveal (window, "b", "name"), "Crate");
  g_assert_true (harness_holds (window, "a", "rate", "2.5"));
  g_assert_true (harness_holds (window, "b", "rate", NULL));

  harness_key ("ctrl+s");
  g_autofree char *path = harness_path ("inspected.level.json");
  HARNESS_WAIT_UNTIL (harness_holds (window, "b", "name", "'Crate'") && !mayfly_document_get_modified (document ()));
  g_autofree char *saved = harness_read (path);
  g_assert_nonnull (strstr (saved, "\"name\": \"Crate\""));
}

static void
test_bad_text_changes_nothing (void)
{
  harness_type_into (harness_reveal (window, "a", "rate"), "<b>");
  harness_key ("Tab");
  harness_find (inspector (), "“<b>” is not a number.");
  harness_type_into (harness_reveal (window, "a", "id"), "b");
  harness_key ("Return");
  harness_find (inspector (), "Another node has the id “b”.");
  harness_type_into (harness_reveal (window, "box", "color"), "#12");
  harness_key ("Return");
  harness_find (inspector (), "“#12” is not a colour. Write one as #rrggbb.");
  mayfly_document_flush (document ());
  assert_steps_to_undo (0);
}

static void
test_a_new_id_is_warned_of_and_followed (void)
{
  const char *warning = "A new id rerolls this node’s random draws. References in the level follow it; those in your "
                        "game’s code do not.";

  mayfly_document_set_text (document (), harness_node (window, "a"), "name", "North Jet");
  mayfly_selection_select (mayfly_window_get_selection (window), harness_node (window, "a"));
  harness_find (inspector (), "a");

  gpointer row = harness_reveal (window, "a", "id");

  g_assert_false (shows (warning));
  harness_click (harness_find (row, "Make an Id From the Name"));
  harness_find (row, warning);
  g_assert_true (harness_holds (window, "mix", "members", "['a']"));
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, "mix", "members", "['north-jet']") && !shows (warning));
  assert_steps_to_undo (2);
}

static void
test_mixed_values_change_only_where_touched (void)
{
  gpointer position = harness_reveal (window, "a", "position");

  also_select ("b");
  g_assert_cmpstr (gtk_entry_get_placeholder_text (harness_find (position, "Position X")), ==, "Mixed");
  g_assert_cmpstr (gtk_editable_get_text (harness_find (position, "Position X")), ==, "");
  g_assert_cmpstr (gtk_editable_get_text (harness_find (position, "Position Y")), ==, "2");
  harness_type_into (harness_find (position, "Position X"), "1");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, "b", "position", "[1, 2, 6]"));
  g_assert_true (harness_holds (window, "a", "position", "[1, 2, 3]"));

  gpointer slider = harness_find_type (harness_reveal (window, "a", "spawn/speed"), MAYFLY_TYPE_RANGE_SLIDER);
  also_select ("b");
  harness_slide (slider, 0.1, 1.02);
  HARNESS_WAIT_UNTIL (harness_holds (window, "b", "spawn/speed", "[3, 20]"));
  g_assert_true (harness_holds (window, "a", "spawn/speed", "[1, 20]"));

  also_select ("box");
  g_assert_true (shows ("position") && !shows ("spawn/speed") && !shows ("color") && !shows ("id"));
  assert_steps_to_undo (2);
}

static void
test_reset_shows_only_off_the_default (void)
{
  gpointer row = harness_reveal (window, "a", "rate");

  g_assert_false (shows ("Reset Layer"));
  harness_click (harness_find (row, "Reset Rate"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", "rate", NULL) && !shows ("Reset Rate"));
}

static gboolean
ends_in_view (GtkWidget *widget)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (widget, inspector (), &bounds)
         && bounds.origin.y + bounds.size.height <= gtk_widget_get_height (inspector ());
}

static void
test_unfolding_scrolls_to_the_section (void)
{
  also_select ("a");
  harness_click (harness_find (inspector (), "Satellites"));
  HARNESS_WAIT_UNTIL (ends_in_view (harness_find (inspector (), "Uniform Lifecycles")));
}

static void
test_the_title_says_the_type_once (void)
{
  also_select ("lid");
  GtkWidget *title = harness_find_type (inspector (), MAYFLY_TYPE_SUBJECT_TITLE);
  GtkLabel *kind = harness_find (title, "Kill Zone");

  mayfly_document_set_text (document (), harness_node (window, "lid"), "name", "Kill Zone 2");
  HARNESS_WAIT_UNTIL (*gtk_label_get_text (kind) == '\0');
}

static void
test_filter_opens_what_matches (void)
{
  harness_reveal (window, "a", "rate");
  harness_key ("ctrl+f");
  harness_type ("orbit");
  HARNESS_WAIT_UNTIL (shows ("spawn/satellites/orbit_radius") && !shows ("rate"));
  harness_key ("Escape");
  HARNESS_WAIT_UNTIL (!shows ("spawn/satellites/orbit_radius") && shows ("rate"));
  harness_key ("ctrl+f");
  harness_type ("gravity");
  HARNESS_WAIT_UNTIL (shows ("spawn/acceleration") && !shows ("spawn/speed"));
}

static void
test_shapes_have_weights_and_own_names (void)
{
  gpointer row = harness_reveal (window, "a", "spawn/shapes");

  harness_click (harness_find (row, "Remove Shapes 3"));
  harness_type_into (harness_find (row, "Weight of Shapes 1"), "3");
  harness_key ("Return");
  harness_find (row, "75%");
  harness_click (harness_find (row, "Add to Shapes"));
  harness_find_type (row, GTK_TYPE_POPOVER);
  harness_type ("game:loot");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", "spawn/shapes", "['cube', 'cube', 'cube', 'sphere', 'game:loot']"));
}

static void
test_members_keep_their_order (void)
{
  gpointer row = harness_reveal (window, "mix", "members");

  harness_pick (row, "b");
  harness_pick (row, "a");
  HARNESS_WAIT_UNTIL (harness_holds (window, "mix", "members", "['a', 'b', 'a']"));
  harness_click (harness_find (row, "Move Members 2 Up"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "mix", "members", "['b', 'a', 'a']"));
}

static void
test_a_new_type_keeps_what_it_has_too (void)
{
  harness_pick (harness_reveal (window, "a", "type"), "Box Zone");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", "type", "'box_zone'"));
  g_assert_true (harness_holds (window, "a", "rate", "20"));
  harness_pick (harness_find (inspector (), "type"), "Prop");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", "", "{ 'id': 'a', 'type': 'prop', 'position': [1, 2, 3] }"));
  assert_steps_to_undo (2);
}

static void
test_choices_work_from_the_keyboard (void)
{
  harness_reveal (window, "a", "spawn/direction");
  harness_key ("Return");
  harness_find_type (inspector (), GTK_TYPE_POPOVER);
  harness_key ("Down Down Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", "spawn/direction", "'outward'"));

  harness_reveal (window, "a", "surface_only");
  harness_key ("space");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", "surface_only", "true"));
}

static void
test_a_layer_switches_alone (void)
{
  gpointer row = harness_reveal (window, "pen", "layers");

  harness_click (harness_find (row, "None"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "pen", "layers", "[]"));
  also_select ("lid");
  harness_click (harness_find (row, "Layer 31"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "pen", "layers", "[31]"));
  g_assert_true (harness_holds (window, "lid", "layers", "[1, 31]"));
}

static void
test_bad_properties_wait_to_be_mended (void)
{
  harness_reveal (window, "box", "properties");
  harness_key ("ctrl+a");
  harness_type ("{\"loot\": [1, 2]");
  harness_reveal (window, "all", "properties");
  assert_steps_to_undo (0);

  harness_reveal (window, "box", "properties");
  harness_key ("ctrl+End");
  harness_type ("}");
  harness_key ("ctrl+Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, "box", "properties", "{ 'loot': [1, 2] }"));
}

static void
test_spawn_settings_paste_into_every_zone (void)
{
  harness_reveal (window, "b", "rate");
  gdk_clipboard_set_text (gtk_widget_get_clipboard (inspector ()), "[1, 2]");
  harness_pick (harness_find (inspector (), "Inspector Menu"), "Paste Spawn Settings");
  harness_find (window, "The clipboard holds no spawn settings");

  harness_pick (harness_find (inspector (), "Inspector Menu"), "Copy Spawn Settings");
  harness_reveal (window, "a", "rate");
  also_select ("mix");
  also_select ("box");
  harness_pick (harness_find (inspector (), "Inspector Menu"), "Paste Spawn Settings");
  HARNESS_WAIT_UNTIL (harness_holds (window, "a", "spawn", "{ 'speed': [3, 8] }"));
  g_assert_true (harness_holds (window, "mix", "spawn", "{ 'speed': [3, 8] }"));
  g_assert_true (harness_holds (window, "box", "spawn", NULL));
  assert_steps_to_undo (1);
}

static void
test_a_problem_leads_to_its_field (void)
{
  mayfly_document_set (document (), harness_node (window, "a"), "spawn/satellites/orbit_radius",
                       mf_document_read_fragment (NULL, "[1, true]", NULL));
  mayfly_document_compile_now (document ());

  const MayflyProblem *problem = mayfly_document_find_problem (document (), harness_node (window, "a"), "");
  mayfly_selection_reveal (mayfly_window_get_selection (window), problem->key, "spawn/satellites/orbit_radius/1");

  gpointer row = harness_find (inspector (), "spawn/satellites/orbit_radius");
  GtkWidget *viewport = gtk_widget_get_ancestor (row, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  harness_find (row, problem->message);
  g_assert_cmpstr (gtk_image_get_icon_name (harness_find (inspector (), "Has a problem")), ==, "dialog-error-symbolic");
  g_assert_true (
      harness_is_named (gtk_widget_get_parent (gtk_root_get_focus (GTK_ROOT (window))), "Orbit Radius, maximum"));
  HARNESS_WAIT_UNTIL (gtk_widget_compute_bounds (row, viewport, &bounds) && bounds.origin.y >= 0
                      && bounds.origin.y + bounds.size.height <= gtk_widget_get_height (viewport));
}

static void
run_in_window (gconstpointer test)
{
  g_autofree char *text = harness_level (LEVEL);
  g_autofree char *path = harness_write ("inspected.level.json", text);

  window = harness_open_file (path);
  gpointer panel = inspector ();
  gpointer level = document ();

  g_object_add_weak_pointer (panel, &panel);
  g_object_add_weak_pointer (level, &level);
  ((GTestFunc) test) ();
  harness_close_all ();
  HARNESS_WAIT_UNTIL (panel == NULL);
  HARNESS_WAIT_UNTIL (level == NULL);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestFunc run;
  } tests[] = {
    { "/inspector/every-field-has-a-row", test_every_field_has_a_row },
    { "/inspector/a-drag-is-live-and-one-step", test_a_drag_is_live_and_one_step },
    { "/inspector/escape-cancels-a-drag", test_escape_cancels_a_drag },
    { "/inspector/a-life-has-one-axis", test_a_life_has_one_axis },
    { "/inspector/sections-at-their-defaults-are-folded", test_sections_at_their_defaults_are_folded },
    { "/inspector/a-curve-is-drawn-with-pointer-and-keys", test_a_curve_is_drawn_with_pointer_and_keys },
    { "/inspector/a-gradient-takes-typed-keys", test_a_gradient_takes_typed_keys },
    { "/inspector/a-colour-is-typed-and-then-varied", test_a_colour_is_typed_and_then_varied },
    { "/inspector/min-takes-max-along-past-the-span", test_min_takes_max_along_past_the_span },
    { "/inspector/half-typed-goes-to-its-own-node", test_half_typed_goes_to_its_own_node },
    { "/inspector/bad-text-changes-nothing", test_bad_text_changes_nothing },
    { "/inspector/a-new-id-is-warned-of-and-followed", test_a_new_id_is_warned_of_and_followed },
    { "/inspector/mixed-values-change-only-where-touched", test_mixed_values_change_only_where_touched },
    { "/inspector/reset-shows-only-off-the-default", test_reset_shows_only_off_the_default },
    { "/inspector/unfolding-scrolls-to-the-section", test_unfolding_scrolls_to_the_section },
    { "/inspector/the-title-says-the-type-once", test_the_title_says_the_type_once },
    { "/inspector/filter-opens-what-matches", test_filter_opens_what_matches },
    { "/inspector/shapes-have-weights-and-own-names", test_shapes_have_weights_and_own_names },
    { "/inspector/members-keep-their-order", test_members_keep_their_order },
    { "/inspector/a-new-type-keeps-what-it-has-too", test_a_new_type_keeps_what_it_has_too },
    { "/inspector/choices-work-from-the-keyboard", test_choices_work_from_the_keyboard },
    { "/inspector/a-layer-switches-alone", test_a_layer_switches_alone },
    { "/inspector/bad-properties-wait-to-be-mended", test_bad_properties_wait_to_be_mended },
    { "/inspector/spawn-settings-paste-into-every-zone", test_spawn_settings_paste_into_every_zone },
    { "/inspector/a-problem-leads-to-its-field", test_a_problem_leads_to_its_field },
  };

  harness_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add_data_func (tests[i].name, tests[i].run, run_in_window);
  return harness_run ();
}
