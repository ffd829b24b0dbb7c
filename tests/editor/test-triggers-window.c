/* The triggers panel and its sounds, in a real window. */

#include "canvas-harness.h"
#include "harness-fields.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "panels/triggers/triggers-panel.h"
#include "preview/sound-file.h"
#include "preview/speaker.h"

#define THREE_WAITS "'use': { 'start': [{ 'wait': 1 }, { 'wait': 2 }, { 'wait': 3 }] }"

/* Beside the level are sounds/gate.wav, which lasts 1.2 s, and broken.wav. */
static MayflyWindow *
open_with_lever (const char *lever_members)
{
  g_autofree char *example = g_test_build_filename (G_TEST_DIST, "data", "examples", "sounds", "gate.wav", NULL);
  g_autofree char *sound = harness_write ("sounds/gate.wav", "");
  g_autofree char *members = g_strdup_printf ("'nodes': [{ 'id': 'lever', 'type': 'prop', %s },"
                                              "{ 'id': 'gate', 'type': 'prop', 'name': 'Gate' },"
                                              "{ 'id': 'jet', 'type': 'sphere_zone' }]",
                                              lever_members);
  g_autofree char *text = harness_level (members);
  g_autofree char *path = harness_write ("lever.level.json", text);
  g_autofree char *wav = NULL;
  gsize size;

  g_free (harness_write ("broken.wav", "This is no sound."));
  g_assert_true (g_file_get_contents (example, &wav, &size, NULL) && g_file_set_contents (sound, wav, size, NULL));

  MayflyWindow *window = harness_open_file (path);
  harness_reveal (window, "lever", "use/start");
  return window;
}

static gboolean
is_running (gpointer card)
{
  return gtk_widget_has_css_class (card, "running");
}

static void
seek (MayflyWindow *window, double time)
{
  mayfly_preview_set_playing (mayfly_window_get_preview (window), FALSE);
  mayfly_preview_seek (mayfly_window_get_preview (window), time);
  harness_wait_for_preview (window);
}

static void
test_builds_uses_and_saves_a_sequence (void)
{
  MayflyWindow *window = open_with_lever ("'name': 'Lever'");
  MayflyPreview *preview = mayfly_window_get_preview (window);

  harness_pick (harness_find (window, "Add to Start"), "Movement");
  harness_pick (harness_find (window, "use/start/0/target"), "Gate");
  harness_type_into (harness_find (window, "By Y"), "3");
  harness_pick (harness_find (window, "Add to Start"), "Spawn");
  harness_type_into (harness_find (window, "use/start/1/spawn_count"), "7");
  harness_pick (harness_find (harness_find (window, "use/start/1"), "Add a Part"), "Wait");
  harness_find (window, "Spawn 7 from jet\nWait 1 s");

  harness_click (harness_find (harness_find_type (window, MAYFLY_TYPE_TRIGGERS_PANEL), "Use"));
  HARNESS_WAIT_UNTIL (mayfly_preview_get_frame (preview)->counts.spawned == 7);

  seek (window, 0.5);
  g_assert_true (is_running (harness_find (window, "use/start")) && is_running (harness_find (window, "use/start/0")));
  seek (window, 1.5);
  g_assert_cmpfloat (mayfly_preview_get_frame (preview)->nodes[1].matrix[13], ==, 3);
  g_assert_true (!is_running (harness_find (window, "use/start/0"))
                 && is_running (harness_find (window, "use/start/1")));
  seek (window, 2.5);
  g_assert_true (!is_running (harness_find (window, "use/start"))
                 && !is_running (harness_find (window, "use/start/1")));

  harness_key ("ctrl+s");
  HARNESS_WAIT_UNTIL (!mayfly_document_get_modified (mayfly_window_get_document (window)));
  g_autofree char *path = g_strdup (mayfly_document_get_path (mayfly_window_get_document (window)));
  harness_close_all ();
  window = harness_open_file (path);
  g_assert_true (harness_holds (window, "lever", "use",
                                "{ 'start': [{ 'target': 'gate', 'movement': { 'by': [0, 3, 0], 'duration': 1 } },"
                                "{ 'target': 'jet', 'wait': 1, 'spawn_count': 7 }] }"));
  g_assert_true (harness_holds (window, "gate", "position", NULL));
  harness_close_all ();
}

static void
test_keys_move_and_remove_cards (void)
{
  MayflyWindow *window = open_with_lever (THREE_WAITS);

  harness_click (harness_find (window, "use/start/0"));
  harness_key ("alt+Down alt+Down alt+Down");
  HARNESS_WAIT_UNTIL (harness_holds (window, "lever", "use/start", "[{ 'wait': 2 }, { 'wait': 3 }, { 'wait': 1 }]"));

  /* The card that was open still is. */
  harness_find (window, "use/start/2/wait");
  g_assert_null (harness_search (window, harness_is_named, "use/start/0/wait"));

  harness_key ("ctrl+d alt+Up alt+Up Delete Delete");
  HARNESS_WAIT_UNTIL (harness_holds (window, "lever", "use/start", "[{ 'wait': 2 }, { 'wait': 1 }]"));
  harness_key ("ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z");
  HARNESS_WAIT_UNTIL (!mayfly_document_get_modified (mayfly_window_get_document (window)));
  g_assert_true (harness_holds (window, "lever", "use/start", "[{ 'wait': 1 }, { 'wait': 2 }, { 'wait': 3 }]"));
  harness_close_all ();
}

static void
drag_onto (MayflyWindow *window, const char *card, const char *place, double y)
{
  gpointer from = harness_find (window, card);
  graphene_point_t to;

  g_assert_true (gtk_widget_compute_point (harness_find (window, place), from, &GRAPHENE_POINT_INIT (120, y), &to));
  harness_press_at (from, 60, 12);

  /* GTK starts a drag only once the button has been down for a moment. */
  for (int i = 0; !(gtk_widget_get_state_flags (harness_find (window, "use/start")) & GTK_STATE_FLAG_DROP_ACTIVE); i++)
    {
      g_assert_cmpint (i, <, 500);
      harness_move (from, 90 + i % 20, 12);
    }
  harness_glide (from, 90, 12, to.x, to.y);
  harness_release (GDK_BUTTON_PRIMARY);
}

static void
test_cards_drag_within_and_between_lists (void)
{
  MayflyWindow *window = open_with_lever (THREE_WAITS);

  drag_onto (window, "use/start/2", "use/start/0", 4);
  HARNESS_WAIT_UNTIL (harness_holds (window, "lever", "use/start", "[{ 'wait': 3 }, { 'wait': 1 }, { 'wait': 2 }]"));
  harness_settle ();
  drag_onto (window, "use/start/1", "use/failure", 12);
  HARNESS_WAIT_UNTIL (harness_holds (window, "lever", "use/failure", "[{ 'wait': 1 }]"));
  g_assert_true (harness_holds (window, "lever", "use/start", "[{ 'wait': 3 }, { 'wait': 2 }]"));

  g_assert_true (mayfly_document_undo (mayfly_window_get_document (window)));
  g_assert_true (harness_holds (window, "lever", "use", "{ 'start': [{ 'wait': 3 }, { 'wait': 1 }, { 'wait': 2 }] }"));
  harness_close_all ();
}

static void
test_a_place_replaces_a_step (void)
{
  MayflyWindow *window = open_with_lever ("'use': { 'end': [{ 'movement': { 'by': [1, 1, 1] }, 'wait': 1 }] }");

  harness_type_into (harness_find (harness_reveal (window, "lever", "use/end/0/movement/to"), "To Z"), "5");
  harness_click (harness_find (window, "Remove Wait"));
  HARNESS_WAIT_UNTIL (harness_holds (window, "lever", "use/end", "[{ 'movement': { 'to': [0, 0, 5] } }]"));
  harness_close_all ();
}

static void
test_sets_causes_and_a_condition (void)
{
  MayflyWindow *window = open_with_lever ("'name': 'Lever'");

  harness_pick (harness_find (window, "Add to Used When"), "At a Time");
  harness_type_into (harness_find (window, "use/on/0/every"), "6");
  harness_type_into (harness_reveal (window, "lever", "use/condition/chance"), "1/4");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (
      harness_holds (window, "lever", "use", "{ 'on': [{ 'time': 1, 'every': 6 }], 'condition': { 'chance': 0.25 } }"));
  harness_find (window, "At 1 s, then every 6 s");
  harness_click (harness_find (window, "Condition"));
  harness_find (window, "Only 25% of the time");
  harness_close_all ();
}

static void
test_a_target_is_picked_on_the_canvas (void)
{
  Editor editor =
      open_nodes ("{ 'id': 'lever', 'type': 'prop', 'use': { 'start': [{ 'animation': { 'color_to': '#ff0000' } }] } },"
                  "{ 'id': 'gate', 'type': 'prop', 'position': [3, 0, 0] },"
                  "{ 'id': 'lid', 'type': 'kill_zone', 'position': [-3, 0, 0] }");
  const char *prompt = "Click a node for “Target”";
  gpointer row = harness_reveal (editor.window, "lever", "use/start/0/target");

  harness_pick (row, "Pick on the Canvas");
  harness_find (editor.viewport, prompt);
  harness_key ("Escape");
  HARNESS_WAIT_UNTIL (harness_search (editor.viewport, harness_is_named, prompt) == NULL);

  harness_pick (row, "Pick on the Canvas");
  click_world (&editor, vec (-3, 0, 0));
  g_assert_false (mayfly_document_get_modified (editor.document));
  click_world (&editor, vec (3, 0, 0));
  HARNESS_WAIT_UNTIL (harness_holds (editor.window, "lever", "use/start/0/target", "'gate'"));
  g_assert_true (is_selected (&editor, "lever"));
  g_assert_null (harness_search (editor.viewport, harness_is_named, prompt));
  harness_close_all ();
}

static void
test_a_long_picker_starts_at_its_target (void)
{
  g_autoptr (GString) nodes = g_string_new (
      "'nodes': [{ 'id': 'lever', 'type': 'prop', 'use': { 'start': [{ 'target': 'n60', 'enable': true }] } }");

  for (int i = 0; i < 70; i++)
    g_string_append_printf (nodes, ", { 'id': 'n%d', 'type': 'group' }", i);

  MayflyWindow *window = harness_open_level (g_string_append_c (nodes, ']')->str);
  gpointer row = harness_reveal (window, "lever", "use/start/0/target");

  harness_click (harness_find (row, "n60"));
  harness_find_type (row, GTK_TYPE_POPOVER);
  harness_key ("Down Down Return");
  HARNESS_WAIT_UNTIL (harness_holds (window, "lever", "use/start/0/target", "'n61'"));
  harness_close_all ();
}

static void
test_only_a_card_that_acts_on_a_target_shows_one (void)
{
  MayflyWindow *window = open_with_lever (THREE_WAITS);

  harness_reveal (window, "lever", "use/start/0/wait");
  g_assert_null (harness_search (window, harness_is_named, "use/start/0/target"));
  harness_pick (harness_find (window, "Add a Part"), "Enable");
  harness_find (window, "use/start/0/target");
  harness_close_all ();
}

static void
test_a_copy_is_among_the_nodes_with_triggers (void)
{
  MayflyWindow *window = harness_open_level ("'nodes': [{ 'id': 'bell', 'type': 'prop', " THREE_WAITS " },"
                                             "{ 'id': 'north', 'type': 'instance', 'source': 'bell' }]");

  harness_click (harness_find (window, "Triggers"));
  harness_pick (harness_find (window, "Nodes with Triggers"), "bell (north)");
  g_assert_cmpuint (mayfly_selection_get_primary (mayfly_window_get_selection (window)), ==,
                    harness_node (window, "north/bell"));
  harness_close_all ();
}

static void
test_a_colour_has_a_swatch (void)
{
  MayflyWindow *window =
      open_with_lever ("'use': { 'start': [{ 'animation': { 'color_to': '#ff8000' } }, { 'wait': 1 }] }");

  harness_find (harness_find (window, "use/start/0"), "swatch");
  g_assert_null (harness_search (harness_find (window, "use/start/1"), harness_is_named, "swatch"));
  harness_close_all ();
}

static void
test_any_of_a_long_list_is_reached (void)
{
  g_autoptr (GString) use = g_string_new ("'use': { 'start': [");

  for (int i = 0; i < 100000; i++)
    g_string_append_printf (use, "{ 'wait': %d },", i);
  g_string_append (use, "7] }");

  MayflyWindow *window = open_with_lever (use->str);
  gpointer row = harness_reveal (window, "lever", "use/start/76543/wait");

  g_assert_cmpstr (gtk_editable_get_text (harness_find_type (row, GTK_TYPE_ENTRY)), ==, "76543");
  harness_find (harness_reveal (window, "lever", "use/start/100000"), "Has a problem");
  harness_close_all ();
}

static void
test_several_nodes_say_which_is_edited (void)
{
  const char *note = "2 nodes are selected. Edits here change only “lever”.";
  MayflyWindow *window = open_with_lever (THREE_WAITS);
  MayflyKey keys[] = { harness_node (window, "gate"), harness_node (window, "lever") };

  mayfly_selection_set (mayfly_window_get_selection (window), keys, 2);
  harness_find (window, note);
  mayfly_selection_select (mayfly_window_get_selection (window), keys[1]);
  g_assert_null (harness_search (window, harness_is_named, note));
  harness_close_all ();
}

/* Some builds of GTK have none. Any other error is for the test to find. */
static gboolean
skip_without_media_back_end (void)
{
  g_autoptr (GtkMediaStream) stream = gtk_media_file_new ();
  gboolean missing = g_str_equal (G_OBJECT_TYPE_NAME (stream), "GtkNoMediaFile");

  if (missing)
    g_test_skip ("GTK has no media back end");
  return missing;
}

static void
test_a_sound_brings_its_duration (void)
{
  if (skip_without_media_back_end ())
    return;

  MayflyWindow *window = open_with_lever ("'name': 'Lever'");
  g_autofree char *broken = harness_path ("broken.wav");

  harness_pick (harness_find (window, "Add to Start"), "Sound");
  harness_pick (harness_find (window, "use/start/0/sound/file"), "sounds/gate.wav");
  HARNESS_WAIT_UNTIL (
      harness_holds (window, "lever", "use/start/0/sound", "{ 'file': 'sounds/gate.wav', 'duration': 1.2 }"));

  harness_pick (harness_find (window, "use/start/0/sound/file"), "Choose a File…");
  harness_choose_file (broken);
  harness_find (window, "“broken.wav” cannot be played. It is not a sound that this system can decode.");
  g_assert_true (harness_holds (window, "lever", "use/start/0/sound", "{ 'file': 'broken.wav' }"));
  harness_close_all ();
}

/* Two seconds of silence, in frames of 128 kbit/s at 44.1 kHz, with no header that counts them. */
static char *
write_plain_mp3 (void)
{
  guint8 frames[77][417] = { 0 };
  char *path = harness_path ("plain.mp3");

  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    memcpy (frames[i], (guint8[]){ 0xff, 0xfb, 0x90 }, 3);
  g_assert_true (g_file_set_contents (path, (char *) frames, sizeof frames, NULL));
  return path;
}

static void
keep_result (GObject *source, GAsyncResult *result, void *kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static GtkMediaStream *
start_sound (const char *path, double gain)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  mayfly_sound_file_open_async (path, gain, NULL, keep_result, &result);
  HARNESS_WAIT_UNTIL (result != NULL);

  GtkMediaStream *stream = mayfly_sound_file_open_finish (result, &error);
  g_assert_no_error (error);
  return stream;
}

static void
test_a_sound_of_unknown_length_plays (void)
{
  if (skip_without_media_back_end ())
    return;

  g_autofree char *path = write_plain_mp3 ();
  GtkMediaStream *stream = start_sound (path, 1);

  HARNESS_WAIT_UNTIL (gtk_media_stream_get_ended (stream));
  mayfly_sound_file_close (stream);

  MayflyWindow *window = open_with_lever ("'use': { 'start': [{ 'sound': { 'file': '', 'duration': 5 } }] }");
  gpointer row = harness_reveal (window, "lever", "use/start/0/sound/file");

  harness_pick (row, "plain.mp3");
  harness_find (row, "This file does not say how long it is. Enter its duration for the trigger to wait for it.");
  g_assert_true (harness_holds (window, "lever", "use/start/0/sound", "{ 'file': 'plain.mp3' }"));
  harness_close_all ();
}

/* The back end's gain is the cube of a stream's volume. */
static void
test_loudness_is_a_linear_gain (void)
{
  static const double gains[][2] = { { 0, 0 }, { 0.5, 0.5 }, { 1, 1 }, { 4, 1 } };
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", "examples", "sounds", "gate.wav", NULL);

  if (skip_without_media_back_end ())
    return;
  for (guint i = 0; i < G_N_ELEMENTS (gains); i++)
    {
      GtkMediaStream *stream = start_sound (path, gains[i][0]);
      double volume = gtk_media_stream_get_volume (stream);

      g_assert_cmpfloat_with_epsilon (volume * volume * volume, gains[i][1], 1e-9);
      mayfly_sound_file_close (stream);
    }
}

static void
test_an_undecodable_sound_is_a_problem_until_mended (void)
{
  if (skip_without_media_back_end ())
    return;

  MayflyWindow *window = open_with_lever ("'use': { 'end': [{ 'sound': { 'file': 'sounds/gate.wav', 'duration': 1 } },"
                                          "{ 'sound': { 'file': 'broken.wav', 'duration': 1 } }] }");
  MayflyDocument *document = mayfly_window_get_document (window);
  g_autofree char *good = harness_path ("sounds/gate.wav"), *broken = harness_path ("broken.wav");
  guint count;

  harness_find (window, "1 problem");

  const MayflyProblem *problem = mayfly_document_get_problems (document, &count);
  g_assert_cmpint (problem->severity, ==, MF_SEVERITY_WARNING);
  g_assert_cmpuint (problem->key, ==, harness_node (window, "lever"));
  g_assert_cmpstr (problem->path, ==, "use/end/1/sound/file");
  g_assert_cmpstr (problem->message, ==,
                   "“broken.wav” cannot be played. It is not a sound that this system can decode.");
  g_assert_false (mayfly_document_get_modified (document));

  g_assert_no_errno (unlink (broken));
  g_assert_no_errno (link (good, broken));
  mayfly_document_set_number (document, MAYFLY_LEVEL_KEY, "seed", 2);
  harness_find (window, "No problems");
  harness_close_all ();
}

static void
count (guint *counter)
{
  (*counter)++;
}

static void
play_past (MayflyWindow *window, double time)
{
  MayflyPreview *preview = mayfly_window_get_preview (window);

  seek (window, 0);
  mayfly_preview_set_playing (preview, TRUE);
  HARNESS_WAIT_UNTIL (mayfly_preview_get_frame (preview)->time > time);
}

static void
test_sounds_play_only_in_play (void)
{
  if (skip_without_media_back_end ())
    return;

  MayflyWindow *window =
      open_with_lever ("'use': { 'on': [{ 'time': 0.1 }], 'start': [{ 'sound': { 'file': 'sounds/gate.wav' } }] }");
  MayflyPreview *preview = mayfly_window_get_preview (window);
  g_autoptr (MayflySpeaker) speaker = mayfly_speaker_new_for_preview (preview, mayfly_window_get_document (window));
  guint started = 0;

  g_signal_connect_swapped (speaker, "started", G_CALLBACK (count), &started);
  seek (window, 0.2);
  mayfly_preview_set_playing (preview, TRUE);
  HARNESS_WAIT_UNTIL (mayfly_preview_get_frame (preview)->time > 0.6);
  g_assert_cmpuint (started, ==, 0);

  play_past (window, 0.2);
  HARNESS_WAIT_UNTIL (started == 1);

  g_object_set (speaker, "muted", TRUE, NULL);
  play_past (window, 0.6);
  g_assert_cmpuint (started, ==, 1);
  harness_close_all ();
}

static void
test_a_missing_sound_is_told_unless_muted (void)
{
  const char *warning = "“gone.wav” cannot be played. There is no such file.";
  MayflyWindow *window =
      open_with_lever ("'use': { 'on': [{ 'time': 0.1 }], 'start': [{ 'sound': { 'file': 'gone.wav' } }] }");
  gpointer mute = harness_find (harness_find_type (window, MAYFLY_TYPE_TRIGGERS_PANEL), "Mute Sounds");

  harness_click (mute);
  play_past (window, 0.6);
  g_assert_null (harness_search (window, harness_is_named, warning));
  harness_click (mute);
  play_past (window, 0.2);
  harness_find (window, warning);
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/triggers/builds-uses-and-saves-a-sequence", test_builds_uses_and_saves_a_sequence);
  g_test_add_func ("/triggers/keys-move-and-remove-cards", test_keys_move_and_remove_cards);
  g_test_add_func ("/triggers/cards-drag-within-and-between-lists", test_cards_drag_within_and_between_lists);
  g_test_add_func ("/triggers/a-place-replaces-a-step", test_a_place_replaces_a_step);
  g_test_add_func ("/triggers/sets-causes-and-a-condition", test_sets_causes_and_a_condition);
  g_test_add_func ("/triggers/a-target-is-picked-on-the-canvas", test_a_target_is_picked_on_the_canvas);
  g_test_add_func ("/triggers/a-long-picker-starts-at-its-target", test_a_long_picker_starts_at_its_target);
  g_test_add_func ("/triggers/only-a-card-that-acts-on-a-target-shows-one",
                   test_only_a_card_that_acts_on_a_target_shows_one);
  g_test_add_func ("/triggers/a-copy-is-among-the-nodes-with-triggers", test_a_copy_is_among_the_nodes_with_triggers);
  g_test_add_func ("/triggers/a-colour-has-a-swatch", test_a_colour_has_a_swatch);
  g_test_add_func ("/triggers/any-of-a-long-list-is-reached", test_any_of_a_long_list_is_reached);
  g_test_add_func ("/triggers/a-sound-brings-its-duration", test_a_sound_brings_its_duration);
  g_test_add_func ("/triggers/several-nodes-say-which-is-edited", test_several_nodes_say_which_is_edited);
  g_test_add_func ("/triggers/a-sound-of-unknown-length-plays", test_a_sound_of_unknown_length_plays);
  g_test_add_func ("/triggers/loudness-is-a-linear-gain", test_loudness_is_a_linear_gain);
  g_test_add_func ("/triggers/an-undecodable-sound-is-a-problem-until-mended",
                   test_an_undecodable_sound_is_a_problem_until_mended);
  g_test_add_func ("/triggers/sounds-play-only-in-play", test_sounds_play_only_in_play);
  g_test_add_func ("/triggers/a-missing-sound-is-told-unless-muted", test_a_missing_sound_is_told_unless_muted);
  return harness_run ();
}
