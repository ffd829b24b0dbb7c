/* Saving, exporting, closing and reloading, in a real window. */

#include "harness.h"

#include "document/edits.h"

#define JET "'nodes': [{ 'id': 'jet', 'type': 'sphere_zone', 'rate': 5, 'spawn': { 'lifecycle': { 'adult': 1 } } }]"

static void
test_untitled_level_saves_where_chosen (void)
{
  MayflyWindow *window = harness_open_level (JET);
  MayflyDocument *document = mayfly_window_get_document (window);
  g_autofree char *path = harness_path ("first.level.json");

  harness_key ("shift+a Return");
  HARNESS_WAIT_UNTIL (mayfly_document_get_modified (document));
  harness_click (harness_find (window, "Save"));
  harness_choose_file (path);
  HARNESS_WAIT_UNTIL (!mayfly_document_get_modified (document));
  harness_key ("ctrl+z ctrl+w");
  harness_answer ("Cancel");
  harness_close_all ();
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/files/untitled-level-saves-where-chosen", test_untitled_level_saves_where_chosen);
  return harness_run ();
}
