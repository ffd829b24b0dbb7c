/* Changing a node's id. */

#include "harness-document.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "document/ids.h"

/* Each id that is to change starts with "old". */
#define EVERY_REFERENCE                                                                                                \
  "'main_zone': 'old-jet', 'nodes': ["                                                                                 \
  "{ 'id': 'old-jet', 'type': 'box_zone', 'spawn': { 'route': 'old-road', 'offspring': [{ 'zone': 'old-jet' }] } },"   \
  "{ 'id': 'old-road', 'type': 'route', 'points': [[0, 0, 0], [1, 0, 0]] },"                                           \
  "{ 'id': 'mix', 'type': 'composite_zone', 'members': ['old-jet', 'old-copy/old-jet'] },"                             \
  "{ 'id': 'old-copy', 'type': 'instance', 'source': 'old-jet',"                                                       \
  "  'overrides': { 'old-jet': { 'use': { 'start': [{ 'use_node': 'old-bell' }] } } } },"                              \
  "{ 'id': 'old-bell', 'type': 'prop', 'use': {"                                                                       \
  "  'on': [{ 'enter': 'old-jet' }, { 'population_above': 1, 'of': 'old-jet' }, { 'cleared': 'old-copy' }],"           \
  "  'condition': { 'min_population': 1, 'of': 'old-jet', 'node_enabled': 'old-road' },"                               \
  "  'start': [{ 'target': 'old-copy/old-jet', 'rate': 1, 'destroy_count': 1, 'destroy_of': 'old-jet',"                \
  "              'use_node': 'old-bell' }] } }]"

static gboolean
note_reference (const MfField *field, JsonNode *json, const char *pointer, void *fields)
{
  if (field->type == MF_FIELD_REFERENCE)
    g_hash_table_add (fields, (void *) field);
  return TRUE;
}

static void
assert_references_are_among (const MfField *field, GHashTable *given)
{
  g_assert_true (field->type != MF_FIELD_REFERENCE || g_hash_table_contains (given, field));
  if (field->item != NULL && !g_str_equal (field->key, "children"))
    assert_references_are_among (field->item, given);
  for (const MfField *member = field->members; member != NULL && member->key != NULL; member++)
    assert_references_are_among (member, given);
}

/* Also fails if the table has a reference that the level lacks. */
static void
test_every_reference_follows_in_one_step (void)
{
  static const char *const names[] = { "jet", "road", "copy", "bell" };
  g_autoptr (MayflyDocument) document = harness_document (EVERY_REFERENCE);
  g_autoptr (JsonNode) json = mayfly_document_to_json (document);
  g_autoptr (GHashTable) given = g_hash_table_new (NULL, NULL);
  g_autofree char *before = harness_print (document);
  g_autoptr (GString) expected = g_string_new (before);

  mf_field_walk (mf_level_field (), json, note_reference, given);
  assert_references_are_among (mf_level_field (), given);
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *from = g_strconcat ("old-", names[i], NULL), *to = g_strconcat ("new-", names[i], NULL);

      mayfly_document_set_text (document, harness_key_of (document, from), "id", to);
      g_string_replace (expected, from, to, 0);

      g_autofree char *changed = harness_print (document);

      g_assert_cmpstr (changed, ==, expected->str);
    }
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    mayfly_document_undo (document);

  g_autofree char *after = harness_print (document);

  g_assert_cmpstr (after, ==, before);
}

static void
test_an_override_keeps_naming_the_prefabs_node (void)
{
  g_free (harness_write_level ("torch.level.json",
                               "'nodes': [{ 'id': 'stick', 'type': 'prop' }, { 'id': 'flame', 'type': 'prop' }]"));

  g_autofree char *path = harness_write_level (
      "hall.level.json", "'nodes': [{ 'id': 'flame', 'type': 'prop' }, { 'id': 'gate', 'type': 'prop' },"
                         "{ 'id': 'torch', 'type': 'instance', 'file': 'torch.level.json', 'overrides': { 'stick': {"
                         "  'use': { 'start': [{ 'target': 'flame', 'use_node': 'gate' }] } } } }]");
  g_autoptr (MayflyDocument) document = mayfly_document_open (path, NULL);

  mayfly_document_set_text (document, harness_key_of (document, "flame"), "id", "fire");
  mayfly_document_set_text (document, harness_key_of (document, "gate"), "id", "door");
  g_assert_true (harness_document_holds (document, "torch", "overrides/stick/use/start/0",
                                         "{ 'target': 'flame', 'use_node': 'door' }"));
}

#define NAMED                                                                                                           \
  "'nodes': [{ 'id': 'a', 'type': 'prop', 'name': ' North Gate! ' }, { 'id': 'b', 'type': 'prop', 'name': 'Żółw' }," \
  "{ 'id': 'north-gate', 'type': 'prop', 'name': 'North Gate' }, { 'id': 'c', 'type': 'prop', 'name': '…' },"         \
  "{ 'id': 'i', 'type': 'instance', 'source': 'a' }, { 'id': 'i/local', 'type': 'prop' }]"

static void
test_a_bad_id_is_refused_with_its_reason (void)
{
  static const char *const cases[][2] = {
    { "a", NULL },
    { "a gate", NULL },
    { "", "This cannot be empty." },
    { "b", "Another node has the id “b”." },
    { "x/y", "A slash is kept for the ids of linked copies." },
    { "gate ", "An id cannot start or end with a space, or hold a tab or a line break." },
    { "x\ty", "An id cannot start or end with a space, or hold a tab or a line break." },
    { "local", "A linked copy would get the id “i/local”, which another node has." },
  };
  g_autoptr (MayflyDocument) document = harness_document (NAMED);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *reason = mayfly_document_check_id (document, harness_key_of (document, "a"), cases[i][0]);

      g_assert_cmpstr (reason, ==, cases[i][1]);
    }
}

static void
test_a_name_suggests_a_free_id (void)
{
  static const char *const cases[][2] = {
    { "a", "north-gate-2" }, { "b", "żółw" }, { "north-gate", NULL }, { "c", NULL }, { "i", NULL }
  };
  g_autoptr (MayflyDocument) document = harness_document (NAMED);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *id = mayfly_document_suggest_id (document, harness_key_of (document, cases[i][0]));

      g_assert_cmpstr (id, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/ids/every-reference-follows-in-one-step", test_every_reference_follows_in_one_step);
  g_test_add_func ("/ids/an-override-keeps-naming-the-prefabs-node", test_an_override_keeps_naming_the_prefabs_node);
  g_test_add_func ("/ids/a-bad-id-is-refused-with-its-reason", test_a_bad_id_is_refused_with_its_reason);
  g_test_add_func ("/ids/a-name-suggests-a-free-id", test_a_name_suggests_a_free_id);
  return g_test_run ();
}
