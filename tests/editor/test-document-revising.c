/* A document that is compiled after each edit is as one that is opened with them all. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "document/structure.h"

#define YARD                                                                                                           \
  "'nodes': [{ 'id': 'g', 'type': 'group', 'children': [{ 'id': 'z', 'type': 'box_zone', 'rate': 2 },"                 \
  "  { 'id': 'bell', 'type': 'prop', 'use': { 'start': [{ 'sound': { 'file': 'a.wav' } }] } }] },"                     \
  "{ 'id': 'p', 'type': 'prop', 'nmae': 1 }, { 'id': 'model', 'type': 'prop' },"                                       \
  "{ 'id': 'i', 'type': 'instance', 'source': 'model' }], 'main_zone': 'z'"

static char *
describe (MayflyDocument *document)
{
  mayfly_document_compile_now (document);

  MfLevel *level = mayfly_document_get_level (document);
  const GPtrArray *sounds = mayfly_document_get_sound_paths (document);
  const MayflyProblem *problem;
  GString *out = g_string_new (NULL);

  g_string_append_printf (out, "%g", mf_level_get_definition (level)->creation_rate);
  for (int node = 0; node < mf_level_get_node_count (level); node++)
    {
      MayflyKey key = mayfly_document_get_node_key (document, NULL, node);

      g_assert_cmpint (mayfly_document_get_node_number (document, NULL, key), ==, node);
      g_string_append_printf (out, "\n%s %g %g", mayfly_document_get_id (document, key),
                              mayfly_document_read (document, key, "scale").numbers[0],
                              mf_level_get_definition (level)->nodes[node].scale[0]);
    }
  for (guint i = 0; (problem = mayfly_document_get_advice (document, i)) != NULL; i++)
    g_string_append_printf (out, "\n%s %s %s", mayfly_document_get_id (document, problem->key) ?: "", problem->path,
                            problem->message);
  for (guint i = 0; i < sounds->len; i++)
    g_string_append_printf (out, "\n%s", (char *) sounds->pdata[i]);
  return g_string_free (out, FALSE);
}

static void
edit_at_random (MayflyDocument *document, GRand *random)
{
  static const char *const ids[] = { "g", "z", "bell", "p", "model", "i", "i/model" };
  MayflyKey key = harness_key_of (document, ids[g_rand_int_range (random, 0, G_N_ELEMENTS (ids))]);
  int number = g_rand_int_range (random, 1, 4);

  switch (g_rand_int_range (random, 0, 12))
    {
    case 0:
      mayfly_document_add_node (document, MF_NODE_PROP, MAYFLY_LEVEL_KEY, 0, NULL);
      break;
    case 1:
      mayfly_document_set_number (document, MAYFLY_LEVEL_KEY, "creation_rate", number);
      break;
    case 2:
      mayfly_document_set (document, key, "use",
                           json_from_string ("{\"end\": [{\"sound\": {\"file\": \"b.wav\"}}]}", NULL));
      break;
    case 3:
      mayfly_document_reset (document, key, "use");
      break;
    case 4:
    case 5:
      mayfly_document_undo (document);
      break;
    default:
      mayfly_document_set_component (document, key, "scale", 0, number);
    }
}

static void
test_random_edits_agree_with_opening (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (17);
  g_autoptr (MayflyDocument) document = harness_document (YARD);
  int revised = 0;

  for (int step = 0; step < 300; step++)
    {
      g_autoptr (MfLevel) before = mf_level_ref (mayfly_document_get_level (document));

      for (int count = g_rand_int_range (random, 1, 3); count > 0; count--)
        edit_at_random (document, random);
      while (step % 2 == 0 && !mayfly_document_is_compiled (document))
        g_main_context_iteration (NULL, TRUE);

      g_autofree char *found = describe (document), *text = harness_print (document);
      g_autoptr (MayflyDocument) opened =
          mayfly_document_new_from_text (text, mayfly_document_get_folder (document), NULL);
      g_autofree char *expected = describe (opened);
      MfLevel *after = mayfly_document_get_level (document);

      g_assert_cmpstr (found, ==, expected);

      /* Only a revision shares its texts. */
      revised += before != after && mf_level_get_node_id (before, 0) == mf_level_get_node_id (after, 0);
    }
  g_assert_cmpint (revised, >, 60);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/document-revising/random-edits-agree-with-opening", test_random_edits_agree_with_opening);
  return g_test_run ();
}
