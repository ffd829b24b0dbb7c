/* The player, with a real pointer and keyboard. */

#include "harness-document.h"
#include "harness.h"

#include <sys/wait.h>
#include <unistd.h>

#include "app/player-playlist.h"
#include "app/player.h"
#include "viewport/canvas.h"

#define QUIET(members) members "'nodes': [{ 'id': 'z', 'type': 'sphere_zone', 'position': [4, 0, 0] }," LEVER "]"
#define LEVER "{ 'id': 'lever', 'type': 'prop', 'use': { 'start': [{ 'target': 'z', 'spawn_count': 5 }] } }"
#define BUSY                                                                                                           \
  "'prewarm': 30, 'creation_rate': 2, 'nodes': [{ 'id': 'z', 'type': 'sphere_zone', 'rate': 8,"                        \
  "'spawn': { 'speed': 1, 'lifecycle': { 'growing': 1, 'adult': [1, 3], 'dying': 1 } } }]"

static MayflyPlayer *
play (const char *path, const char *second_path)
{
  const char *paths[] = { path, second_path, NULL };
  MayflyPlayer *player = mayfly_player_new (GTK_APPLICATION (harness_get_application ()), paths, NULL);

  harness_present (player);
  HARNESS_WAIT_UNTIL (mayfly_player_get_frame (player) != NULL);
  return player;
}

static MayflyFrame *
shown (MayflyPlayer *player)
{
  return mayfly_player_get_frame (player);
}

static gboolean
shows (MayflyPlayer *player, const char *name)
{
  return g_str_equal (mf_level_get_name (shown (player)->level), name);
}

static void
pause_game (MayflyPlayer *player)
{
  harness_key ("p");
  HARNESS_WAIT_UNTIL (gtk_toggle_button_get_active (harness_find (player, "Pause")));
}

static gboolean
has_text (GtkWidget *widget, gconstpointer part)
{
  return GTK_IS_LABEL (widget) && strstr (gtk_label_get_text (GTK_LABEL (widget)), part) != NULL;
}

static void
test_keys_clicks_and_sliders_act (void)
{
  g_autofree char *path = harness_write_level ("acts.level.json", QUIET (""));
  MayflyPlayer *player = play (path, NULL);
  MayflyCanvas *canvas = harness_find_type (player, MAYFLY_TYPE_CANVAS);
  graphene_point_t point;

  harness_key ("c c c x");
  harness_find (player, "2 shapes");
  g_assert_cmpuint (shown (player)->counts.died[MF_CAUSE_DESTROYED], ==, 1);

  pause_game (player);
  HARNESS_WAIT_UNTIL (mayfly_canvas_is_settled (canvas));
  MayflyView view = mayfly_canvas_get_view (canvas);
  g_assert_true (mayfly_view_project (&view, vec (0, 0, 0), &point));
  harness_click_at (canvas, point.x, point.y);
  harness_key ("p");
  harness_find (player, "7 shapes");

  harness_click (harness_find (player, "Shapes destroyed a second"));
  harness_find (player, "0 shapes");
  harness_click (harness_find (player, "Shapes created a second"));
  HARNESS_WAIT_UNTIL (shown (player)->counts.spawned > 20);

  harness_key ("n");
  HARNESS_WAIT_UNTIL (shown (player)->seed != 1);
  g_assert_cmpuint (shown (player)->counts.spawned, ==, 0);
  g_assert_cmpfloat (gtk_range_get_value (harness_find (player, "Shapes created a second")), ==, 0);
  harness_close_all ();
}

static void
test_a_saved_game_comes_back (void)
{
  g_autofree char *path = harness_write_level ("saves.level.json", BUSY);
  MayflyPlayer *player = play (path, NULL);

  g_assert_cmpint (shown (player)->tick, >=, 30 * 50);
  harness_key ("l");
  harness_find (player, "This level has no saved game yet");
  pause_game (player);
  harness_key ("c s");
  harness_find (player, "Game saved");

  g_autoptr (MayflyFrame) saved = mayfly_frame_ref (shown (player));
  harness_key ("n");
  HARNESS_WAIT_UNTIL (shown (player)->seed != 1);

  /* A new game is at the prewarm time, as the runtime's own is. */
  g_autoptr (MfSim) sim = mf_sim_new (saved->level, NULL);
  mf_sim_restart (sim, shown (player)->seed);
  g_assert_cmpint (shown (player)->tick, ==, mf_sim_get_tick (sim));
  g_assert_cmpuint (shown (player)->counts.population, ==, mf_sim_get_counts (sim).population);

  harness_key ("l");
  HARNESS_WAIT_UNTIL (shown (player)->seed == 1);
  g_assert_cmpint (shown (player)->tick, ==, saved->tick);
  g_assert_cmpuint (shown (player)->counts.spawned, ==, saved->counts.spawned);
  g_assert_cmpuint (shown (player)->counts.dying, ==, saved->counts.dying);

  g_free (harness_write_level ("saves.level.json", QUIET ("'name': 'Changed',")));
  HARNESS_WAIT_UNTIL (shows (player, "Changed"));
  harness_key ("c");
  HARNESS_WAIT_UNTIL (shown (player)->counts.spawned == saved->counts.spawned + 1);
  harness_key ("l");
  HARNESS_WAIT_UNTIL (shown (player)->counts.spawned == saved->counts.spawned);
  g_assert_true (shows (player, "Changed"));
  g_assert_cmpuint (shown (player)->counts.population, ==, saved->counts.population);

  g_free (harness_write_level ("saves.level.json", QUIET ("'name': 'Faster', 'tick_rate': 60,")));
  HARNESS_WAIT_UNTIL (shows (player, "Faster"));
  harness_key ("c l");
  HARNESS_WAIT_UNTIL (harness_search (player, has_text, "the level has changed") != NULL);
  g_assert_cmpuint (shown (player)->counts.population, ==, 1);
  harness_close_all ();
}

static void
test_a_game_goes_on_when_a_prefab_changes (void)
{
#define PREFAB(id, size) "'nodes': [{ 'id': '" id "', 'type': 'box_zone', 'spawn': { 'size': " size " } }]"
  g_free (harness_write_level ("part.level.json", PREFAB ("z", "1")));
  g_autofree char *path = harness_write_level (
      "whole.level.json", "'nodes': [{ 'id': 'i', 'type': 'instance', 'file': 'part.level.json' }]");
  MayflyPlayer *player = play (path, NULL);

  harness_key ("c");
  harness_find (player, "1 shape");
  g_free (harness_write_level ("part.level.json", PREFAB ("z", "2")));
  harness_find (player, "Level reloaded");
  harness_key ("c");
  harness_find (player, "2 shapes");
  g_assert_cmpfloat (shown (player)->poses.size[0] + shown (player)->poses.size[1], ==, 3);

  g_free (harness_write_level ("part.level.json", PREFAB ("other", "2")));
  HARNESS_WAIT_UNTIL (harness_search (player, has_text, "z” are removed") != NULL);
  harness_find (player, "0 shapes");
  harness_close_all ();
}

static void
test_levels_switch_and_reload (void)
{
  g_autofree char *first = harness_write_level ("first.level.json", QUIET ("'name': 'First',"));
  g_autofree char *second = harness_write_level ("second.level.json", QUIET ("'name': 'Second', 'seed': 9,"));
  MayflyPlayer *player = play (first, second);

  harness_key ("7 2");
  HARNESS_WAIT_UNTIL (shows (player, "Second"));
  g_assert_cmpuint (shown (player)->seed, ==, 9);

  g_free (harness_write ("second.level.json", "{ \"format\": \"mayfly-le"));
  HARNESS_WAIT_UNTIL (harness_search (player, has_text, "second.level.json") != NULL);
  harness_key ("c");
  harness_find (player, "1 shape");
  g_assert_true (shows (player, "Second"));

  g_free (harness_write_level ("second.level.json", QUIET ("'name': 'Mended',")));
  HARNESS_WAIT_UNTIL (shows (player, "Mended"));
  harness_key ("1");
  HARNESS_WAIT_UNTIL (shows (player, "First"));
  harness_close_all ();
}

static void
test_an_endless_prewarm_can_be_left (void)
{
  g_autofree char *slow =
      harness_write_level ("slow.level.json", "'prewarm': 1000000, 'nodes': [{ 'id': 'z', 'type': 'box_zone',"
                                              "'rate': 100000, 'spawn': { 'lifecycle': { 'adult': 0.02 } } }]");
  g_autofree char *quick = harness_write_level ("quick.level.json", QUIET ("'name': 'Quick',"));
  MayflyPlayer *player = play (quick, slow);

  harness_key ("2");
  harness_find (player, "Prewarming…");
  harness_key ("1 c");
  harness_find (player, "1 shape");
  harness_key ("2");
  harness_find (player, "Prewarming…");
  harness_close_all ();
}

static void
test_a_missing_sound_is_named (void)
{
  g_autofree char *path = harness_write_level (
      "rings.level.json", "'nodes': [{ 'id': 'bell', 'type': 'prop', 'use': {"
                          "'on': [{ 'time': 0.1 }], 'start': [{ 'sound': { 'file': 'ring.wav' } }] } }]");
  MayflyPlayer *player = play (path, NULL);

  HARNESS_WAIT_UNTIL (harness_search (player, has_text, "ring.wav") != NULL);
  harness_close_all ();
}

static void
test_a_bad_level_is_refused (void)
{
  g_autofree char *good = harness_write_level ("good.level.json", BUSY);
  g_autofree char *bad = harness_write_level ("bad.level.json", "'tick_rate': 0");
  const char *argv[] = { g_test_get_filename (G_TEST_BUILT, "editor", "mayfly", NULL), "--play", good, bad, NULL };
  g_autofree char *message = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, &message, &status, NULL));
  g_assert_nonnull (strstr (message, "bad.level.json"));
  g_assert_nonnull (strstr (message, "/tick_rate"));
  g_assert_true (WIFEXITED (status));
  g_assert_cmpint (WEXITSTATUS (status), ==, 1);
}

static void
test_sounds_are_found_through_a_linked_folder (void)
{
  g_autofree char *real = harness_write_level ("project/levels/pond.level.json", QUIET (""));
  g_autofree char *folder = g_path_get_dirname (real);
  g_autofree char *shortcut = harness_path ("shortcut");
  g_autofree char *path = g_build_filename (shortcut, "pond.level.json", NULL);

  g_free (harness_write ("project/sounds/bell.wav", "bell"));
  g_assert_no_errno (symlink (folder, shortcut));

  MayflyPlaylist *playlist = mayfly_playlist_new ((const char *[]){ path, NULL }, NULL, NULL, NULL);
  g_autofree char *found = mayfly_playlist_resolve_sound (playlist, "../sounds/bell.wav");
  g_autofree char *contents = harness_read (found);

  g_assert_cmpstr (contents, ==, "bell");
  mayfly_playlist_free (playlist);
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/player/keys-clicks-and-sliders-act", test_keys_clicks_and_sliders_act);
  g_test_add_func ("/player/a-saved-game-comes-back", test_a_saved_game_comes_back);
  g_test_add_func ("/player/levels-switch-and-reload", test_levels_switch_and_reload);
  g_test_add_func ("/player/a-game-goes-on-when-a-prefab-changes", test_a_game_goes_on_when_a_prefab_changes);
  g_test_add_func ("/player/an-endless-prewarm-can-be-left", test_an_endless_prewarm_can_be_left);
  g_test_add_func ("/player/a-missing-sound-is-named", test_a_missing_sound_is_named);
  g_test_add_func ("/player/a-bad-level-is-refused", test_a_bad_level_is_refused);
  g_test_add_func ("/player/sounds-are-found-through-a-linked-folder", test_sounds_are_found_through_a_linked_folder);
  return harness_run ();
}
