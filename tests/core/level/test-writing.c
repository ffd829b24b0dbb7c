/* The file writer and the export, on a real file system. */

#include "levels.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static gboolean disk_is_full;

/* Takes the place of the C library's, to fail as a full disk can: after the data has seemingly been written. */
int
fsync (int fd)
{
  if (!disk_is_full)
    return (int) syscall (SYS_fsync, fd);
  errno = ENOSPC;
  return -1;
}

static void
assert_written (const char *path, const char *text)
{
  g_autoptr (GError) error = NULL;

  mf_write_file (path, text, strlen (text), &error);
  g_assert_no_error (error);
}

static void
test_links_and_mode_are_kept (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *real = scratch_write (scratch, "deep/real", "old");
  mode_t old_mask = umask (077);
  GStatBuf status;

  g_assert_no_errno (g_chmod (real, 0664));
  g_assert_no_errno (symlink ("real", scratch_path (scratch, "deep/near")));
  g_assert_no_errno (symlink ("deep/near", scratch_path (scratch, "far")));
  assert_written (scratch_path (scratch, "far"), "new");
  umask (old_mask);

  g_assert_cmpstr (scratch_read (scratch, "deep/real"), ==, "new");
  g_assert_no_errno (g_stat (real, &status));
  g_assert_cmpint (status.st_mode & 07777, ==, 0664);
  g_assert_cmpstr (scratch_list (scratch, "deep"), ==, "near real");
}

static void
test_dangling_link_is_followed (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();

  g_assert_no_errno (symlink ("future", scratch_path (scratch, "link")));
  assert_written (scratch_path (scratch, "link"), "new");
  g_assert_cmpstr (scratch_read (scratch, "future"), ==, "new");
}

static void
test_the_longest_name_is_written (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  long most = pathconf (scratch_path (scratch, ""), _PC_NAME_MAX);
  g_autofree char *longest = g_strnfill (most, 'x'), *too_long = g_strnfill (most + 1, 'x');
  g_autoptr (GError) error = NULL;

  assert_written (scratch_path (scratch, longest), "old");
  assert_written (scratch_path (scratch, longest), "new");
  g_assert_cmpstr (scratch_read (scratch, longest), ==, "new");

  g_assert_false (mf_write_file (scratch_path (scratch, too_long), "new", 3, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NAMETOOLONG);
  assert_contains (error->message, g_strerror (ENAMETOOLONG));
  g_assert_cmpstr (scratch_list (scratch, ""), ==, longest);
}

static void
test_read_only_file_is_refused (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "locked", "old");
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_chmod (path, 0444));
  g_assert_false (mf_write_file (path, "new", 3, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_ACCES);
  g_assert_cmpstr (scratch_read (scratch, "locked"), ==, "old");
}

static void
test_full_disk_keeps_the_old_file (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "level", "old");
  g_autoptr (GError) error = NULL;

  disk_is_full = TRUE;
  mf_write_file (path, "new", 3, &error);
  disk_is_full = FALSE;

  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOSPC);
  g_assert_cmpstr (scratch_read (scratch, "level"), ==, "old");
  g_assert_cmpstr (scratch_list (scratch, ""), ==, "level");
}

static void
test_size_limit_keeps_the_old_file (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (scratch, "level", "old");
  g_autoptr (GError) error = NULL;
  struct rlimit limit;

  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4, limit.rlim_max }));
  gboolean written = mf_write_file (path, "too long", 8, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));

  g_assert_false (written);
  assert_contains (error->message, path);
  g_assert_cmpstr (scratch_read (scratch, "level"), ==, "old");
  g_assert_cmpstr (scratch_list (scratch, ""), ==, "level");
}

/* Exports the level @text, saved as src/level.json. */
static gboolean
export_text (Scratch *scratch, const char *text, const char *target, GError **error)
{
  g_autoptr (JsonNode) root = read_tree (text);
  g_autofree char *saved = mf_document_print (root);

  g_assert_no_errno (g_mkdir_with_parents (scratch_path (scratch, "out"), 0777));
  return mf_document_export (root, scratch_write (scratch, "src/level.json", saved), scratch_path (scratch, target),
                             error);
}

#define SOUND(file) "{'sound': {'file': '" file "'}}"
#define SOUNDS(triggers) PROP ("'use': {'start': [" triggers "]}")

static const char *
exported_sound (Scratch *scratch, guint trigger)
{
  g_autoptr (MfLevel) level = load_file_in_both (scratch_path (scratch, "out/game.json"), 0, NULL, NULL);
  const MfUseDefinition *use = mf_level_get_definition (level)->nodes[0].use;
  g_autofree char *name = g_build_filename ("out", use->lists[MF_USE_START].items[trigger].sound.file, NULL);

  return scratch_read (scratch, name);
}

static void
test_export_writes_defaults_out (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();

  g_assert_true (export_text (scratch,
                              ZONE ("'editor': {'locked': true}, 'g:a': 1, 'spawn': {'size': 2, 'speed': [6, 4]}, "
                                    "'use': {'end': [{'wait': 1}]}"),
                              "out/game.json", NULL));

  const char *text = scratch_read (scratch, "out/game.json");

  assert_contains (text, "\"main_zone\": \"z\"");
  assert_contains (text, "\"tick_rate\": 50");
  assert_contains (text, "\"size\": [2, 2]");
  assert_contains (text, "\"speed\": [4, 6]");
  assert_contains (text, "\"orbit_radius\": [1, 1]");
  assert_contains (text, "\"target\": \"z\"");
  assert_contains (text, "\"g:a\": 1");
  g_assert_null (strstr (text, "editor"));
  g_assert_null (strstr (text, "movement"));
  g_assert_cmpstr (scratch_list (scratch, "out"), ==, "game.json");
}

static void
test_sounds_of_one_name_stay_apart (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *level = SOUNDS (SOUND ("a/hit.ogg") "," SOUND ("../hit.ogg") "," SOUND ("a/../a/hit.ogg") "," SOUND (
      "lost/hit.ogg") "," SOUND (".."));

  scratch_write (scratch, "src/a/hit.ogg", "near");
  scratch_write (scratch, "hit.ogg", "far");
  for (int run = 0; run < 2; run++)
    {
      g_assert_true (export_text (scratch, level, "out/game.json", NULL));
      g_assert_cmpstr (exported_sound (scratch, 0), ==, "near");
      g_assert_cmpstr (exported_sound (scratch, 1), ==, "far");
      g_assert_cmpstr (exported_sound (scratch, 2), ==, "near");
      g_assert_cmpstr (scratch_list (scratch, "out/game.sounds"), ==, "hit-2.ogg hit.ogg");
      g_assert_cmpstr (scratch_list (scratch, ""), ==, "hit.ogg out src");
    }
}

static void
test_export_follows_no_link_out (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GError) error = NULL;

  scratch_write (scratch, "src/hit.ogg", "sound");
  scratch_write (scratch, "elsewhere/precious", "old");
  scratch_write (scratch, "out/game.sounds/other", "");
  g_assert_no_errno (symlink ("../../elsewhere/precious", scratch_path (scratch, "out/game.sounds/hit.ogg")));
  g_assert_no_errno (symlink ("../elsewhere", scratch_path (scratch, "out/linked.sounds")));

  g_assert_true (export_text (scratch, SOUNDS (SOUND ("hit.ogg")), "out/game.json", NULL));
  g_assert_cmpstr (exported_sound (scratch, 0), ==, "sound");
  g_assert_false (export_text (scratch, SOUNDS (SOUND ("hit.ogg")), "out/linked.json", &error));
  assert_contains (error->message, "is a link");
  g_assert_cmpstr (scratch_read (scratch, "elsewhere/precious"), ==, "old");
  g_assert_cmpstr (scratch_list (scratch, "elsewhere"), ==, "precious");
}

static void
test_export_overwrites_no_source (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *level = SOUNDS (SOUND ("hit.ogg") "," SOUND ("../out/game.sounds/hit.ogg"));
  const char *const sources[] = { "src/level.json", "out/../src/level.json", "link", "src/hit.ogg" };

  scratch_write (scratch, "src/hit.ogg", "first");
  scratch_write (scratch, "out/game.sounds/hit.ogg", "second");
  g_assert_no_errno (symlink ("src/level.json", scratch_path (scratch, "link")));
  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (export_text (scratch, level, sources[i], &error));
      assert_contains (error->message, "overwrite the source");
    }
  g_assert_true (export_text (scratch, level, "out/game.json", NULL));
  g_assert_cmpstr (exported_sound (scratch, 0), ==, "first");
  g_assert_cmpstr (exported_sound (scratch, 1), ==, "second");
}

static void
test_failed_export_leaves_nothing (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GError) error = NULL;

  scratch_write (scratch, "src/hit.ogg", "sound");
  g_assert_false (export_text (scratch, SOUNDS (SOUND ("hit.ogg") ", {'wait': -1}"), "out/game.json", &error));
  g_assert_error (error, MF_ERROR, MF_ERROR_INVALID);
  g_assert_cmpstr (scratch_list (scratch, "out"), ==, "");

  g_assert_no_errno (g_chmod (scratch_write (scratch, "out/game.json", "old"), 0444));
  g_assert_false (export_text (scratch, SOUNDS (SOUND ("hit.ogg")), "out/game.json", NULL));
  g_assert_cmpstr (scratch_list (scratch, "out"), ==, "game.json");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/writing/links-and-mode-are-kept", test_links_and_mode_are_kept);
  g_test_add_func ("/writing/dangling-link-is-followed", test_dangling_link_is_followed);
  g_test_add_func ("/writing/the-longest-name-is-written", test_the_longest_name_is_written);
  g_test_add_func ("/writing/read-only-file-is-refused", test_read_only_file_is_refused);
  g_test_add_func ("/writing/full-disk-keeps-the-old-file", test_full_disk_keeps_the_old_file);
  g_test_add_func ("/writing/size-limit-keeps-the-old-file", test_size_limit_keeps_the_old_file);
  g_test_add_func ("/export/writes-defaults-out", test_export_writes_defaults_out);
  g_test_add_func ("/export/sounds-of-one-name-stay-apart", test_sounds_of_one_name_stay_apart);
  g_test_add_func ("/export/follows-no-link-out", test_export_follows_no_link_out);
  g_test_add_func ("/export/overwrites-no-source", test_export_overwrites_no_source);
  g_test_add_func ("/export/failure-leaves-nothing", test_failed_export_leaves_nothing);
  return g_test_run ();
}
