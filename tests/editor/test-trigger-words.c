/* What a folded card says. */

#include "harness-document.h"

#include "document/compiled.h"
#include "panels/triggers/trigger-words.h"

#define OTHER_NODES                                                                                                    \
  "{ 'id': 'gate', 'type': 'prop', 'name': 'Gate' }, { 'id': 'jet', 'type': 'sphere_zone', 'name': 'Jet' },"           \
  "{ 'id': 'north', 'type': 'instance', 'name': 'North', 'source': 'jet' },"                                           \
  "{ 'id': 'ramp', 'type': 'group', 'rotation': [0, 0, 90], 'children': [{ 'id': 'cart', 'type': 'prop' }] }"

typedef char *(*WordsFunc) (MayflyDocument *document, MayflyKey key, const char *path);

static char *
get_words (WordsFunc func, const char *use, const char *path)
{
  g_autofree char *members = g_strdup_printf (
      "'nodes': [{ 'id': 'lever', 'type': 'prop', 'name': 'Lever', 'use': { %s } }, " OTHER_NODES "]", use);
  g_autoptr (MayflyDocument) document = harness_document (members);

  mayfly_document_compile_now (document);
  return func (document, harness_key_of (document, "lever"), path);
}

static char *
words_for_trigger (const char *members)
{
  g_autofree char *use = g_strdup_printf ("'start': [{ %s }]", members);

  return get_words (mayfly_trigger_words_for_trigger, use, "use/start/0");
}

static char *
words_for_condition (const char *members)
{
  g_autofree char *use = g_strdup_printf ("'condition': { %s }", members);

  return get_words (mayfly_trigger_words_for_condition, use, "use/condition");
}

static const char *const triggers[][2] = {
  { "", "Do nothing" },
  { "'target': 'gate', 'movement': { 'by': [0, 3, 0], 'duration': 1 }", "Move Gate up 3 m in 1 s" },
  { "'movement': { 'by': [0, -0.25, 0] }", "Move Lever down 0.25 m" },
  { "'target': 'cart', 'movement': { 'by': [0, 3, 0] }", "Move cart 3 m along Y" },
  { "'target': 'gone', 'movement': { 'by': [0, 0, -2], 'duration': 2 }", "Move gone -2 m along Z in 2 s" },
  { "'movement': { 'by': [1, 2, 0] }", "Move Lever by (1, 2, 0) m" },
  { "'movement': { 'to': [0, 3, 0], 'duration': 0.5 }", "Move Lever to (0, 3, 0) in 0.5 s" },
  { "'movement': {}", "Move Lever nowhere" },
  { "'animation': { 'rotate_by': [0, 0, -40], 'duration': 0.3 }", "Turn Lever -40° about Z in 0.3 s" },
  { "'animation': { 'rotate_by': [10, 20, 0] }", "Turn Lever by (10, 20, 0)°" },
  { "'animation': { 'scale_to': [1, 2, 1] }", "Scale Lever to (1, 2, 1)" },
  { "'animation': { 'scale_to': [2, 2, 2], 'color_to': '#ff8800', 'duration': 1 }",
    "Scale Lever to 2 in 1 s\nColour Lever #ff8800 in 1 s" },
  { "'animation': { 'name': '100%s' }", "Play the clip “100%s” on Lever" },
  { "'animation': { 'duration': 2 }", "Animate Lever for 2 s" },
  { "'sound': { 'file': 'sounds/gate.wav', 'duration': 1.2 }", "Play gate.wav (1.2 s)" },
  { "'sound': { 'file': 'gate.wav', 'volume': 0.5 }", "Play gate.wav at 50%" },
  { "'sound': {}", "Play a sound" },
  { "'wait': 2.5", "Wait 2.5 s" },
  { "'target': 'jet', 'spawn_count': 7, 'rate': 2", "Set the rate of Jet to 2\nSpawn 7 from Jet" },
  { "'target': 'north/jet', 'spawn_count': 7", "Spawn 7 from Jet (North)" },
  { "'destroy_count': 3, 'destroy_of': 'jet'", "Destroy 3 from Jet" },
  { "'enable': false, 'use_node': 'gate'", "Disable Lever\nUse Gate" },
  { "'set_flag': 'a', 'clear_flag': 'b', 'emit': 'c'", "Clear “b”\nSet “a”\nEmit “c”" },
};

static const char *const conditions[][2] = {
  { "", "Always succeeds" },
  { "'chance': 1", "Always succeeds" },
  { "'chance': 0.125", "Only 12.5% of the time" },
  { "'min_population': 5", "Only if the population is at least 5" },
  { "'max_population': 0, 'of': 'jet'", "Only if the population of Jet is at most 0" },
  { "'node_enabled': 'gate', 'flag': 'key'", "Only if Gate is enabled\nOnly if “key” is set" },
};

/* Also fails if the table has a member that no case gives, so a new part cannot go unsaid. */
static void
assert_cases (const char *const (*cases)[2], guint count, char *(*func) (const char *), const char *path)
{
  g_autoptr (GString) given = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *words = func (cases[i][0]);

      g_assert_cmpstr (words, ==, cases[i][1]);
      g_string_append (given, cases[i][0]);
    }
  for (const MfField *member = mf_field_find (mf_node_field (), path)->members; member->key != NULL; member++)
    {
      g_autofree char *quoted = g_strdup_printf ("'%s':", member->key);

      g_assert_nonnull (strstr (given->str, quoted));
    }
}

static void
test_a_trigger_says_its_values (void)
{
  assert_cases (triggers, G_N_ELEMENTS (triggers), words_for_trigger, "use/start/0");
}

static void
test_a_condition_says_its_tests (void)
{
  assert_cases (conditions, G_N_ELEMENTS (conditions), words_for_condition, "use/condition");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/trigger-words/a-trigger-says-its-values", test_a_trigger_says_its_values);
  g_test_add_func ("/trigger-words/a-condition-says-its-tests", test_a_condition_says_its_tests);
  return g_test_run ();
}
