/* Offspring, routes and counts as references between nodes. */

#include "harness-document.h"

#include "document/edits.h"
#include "document/links.h"
#include "document/structure.h"
#include "panels/triggers/trigger-words.h"

#define ARENA                                                                                                          \
  "'nodes': [{ 'id': 'foes', 'type': 'box_zone', 'position': [1, 2, 3],"                                               \
  "  'spawn': { 'route': 'road', 'offspring': [{ 'zone': 'coins', 'count': 3 }, { 'zone': 'foes' }] } },"              \
  "{ 'id': 'coins', 'name': 'Coins', 'type': 'box_zone' },"                                                            \
  "{ 'id': 'road', 'type': 'route', 'points': [[0, 0, 0], [1, 0, 0]] },"                                               \
  "{ 'id': 'gate', 'type': 'prop', 'use': {"                                                                           \
  "  'on': [{ 'population_below': 1, 'of': 'coins' }, { 'cleared': 'coins' }, { 'enter': 'coins', 'count': 10 },"      \
  "         { 'time': 1 }],"                                                                                           \
  "  'condition': { 'min_population': 2, 'of': 'coins', 'chance': 0.5 },"                                              \
  "  'start': [{ 'destroy_count': 4, 'destroy_of': 'coins', 'wait': 1 }] } }]"

static void
test_what_counted_a_deleted_zone_goes_with_it (void)
{
  g_autoptr (MayflyDocument) document = harness_document (ARENA);
  const MayflyKey keys[] = { harness_key_of (document, "coins"), harness_key_of (document, "road") };

  mayfly_document_delete_nodes (document, keys, G_N_ELEMENTS (keys));
  g_assert_true (harness_document_holds (document, "foes", "spawn", "{ 'offspring': [{ 'zone': 'foes' }] }"));
  g_assert_true (harness_document_holds (
      document, "gate", "use", "{ 'on': [{ 'time': 1 }], 'condition': { 'chance': 0.5 }, 'start': [{ 'wait': 1 }] }"));
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);
}

static void
test_a_copy_follows_the_copied_route (void)
{
  g_autoptr (MayflyDocument) document = harness_document (ARENA);
  const MayflyKey keys[] = { harness_key_of (document, "foes"), harness_key_of (document, "road") };
  g_autofree char *text = mayfly_document_copy_nodes (document, keys, G_N_ELEMENTS (keys));
  g_autoptr (GArray) copies = mayfly_document_paste_nodes (document, text, MAYFLY_LEVEL_KEY, -1, NULL);
  MayflyKey foes = g_array_index (copies, MayflyKey, 0), road = g_array_index (copies, MayflyKey, 1);

  g_assert_cmpstr (mayfly_document_read (document, foes, "spawn/route").text, ==,
                   mayfly_document_get_id (document, road));
  g_assert_cmpstr (mayfly_document_read (document, foes, "spawn/offspring/0/zone").text, ==, "coins");
  g_assert_cmpstr (mayfly_document_read (document, foes, "spawn/offspring/1/zone").text, ==,
                   mayfly_document_get_id (document, foes));
}

static void
test_adding_offspring_is_one_step_up_to_the_eighth (void)
{
  g_autoptr (MayflyDocument) document = harness_document (ARENA);
  g_autofree char *before = harness_print (document);
  g_autoptr (GError) error = NULL;
  MayflyKey foes = harness_key_of (document, "foes"), added = mayfly_document_add_offspring (document, foes, NULL);

  g_assert_cmpstr (mayfly_document_read (document, foes, "spawn/offspring/2/zone").text, ==,
                   mayfly_document_get_id (document, added));
  g_assert_cmpfloat (mayfly_document_read (document, added, "rate").numbers[0], ==, 0);
  g_assert_cmpuint (harness_count_problems (document, MF_SEVERITY_ERROR), ==, 0);

  mayfly_document_undo (document);

  g_autofree char *after = harness_print (document);

  g_assert_cmpstr (after, ==, before);
  for (int count = 2; count < 8; count++)
    g_assert_cmpuint (mayfly_document_add_offspring (document, foes, NULL), !=, MAYFLY_NO_KEY);
  g_assert_cmpuint (mayfly_document_add_offspring (document, foes, &error), ==, MAYFLY_NO_KEY);
  g_assert_error (error, MF_ERROR, MF_ERROR_LIMIT);
}

static void
test_a_new_route_starts_at_its_zone (void)
{
  g_autoptr (MayflyDocument) document = harness_document (ARENA);
  MayflyKey route = mayfly_document_add_node (document, MF_NODE_ROUTE, MAYFLY_LEVEL_KEY, -1, NULL);

  mayfly_document_set_value (document, route, "scale", &(MfValue){ { 5, 5, 5 } });
  mayfly_document_start_route_at (document, route, harness_key_of (document, "foes"));
  for (int axis = 0; axis < 3; axis++)
    g_assert_cmpfloat (mayfly_document_read (document, route, "position").numbers[axis]
                           + 5 * mayfly_document_read (document, route, "points/0").numbers[axis],
                       ==, axis + 1);
}

static void
test_cards_say_what_they_count (void)
{
  static const char *const causes[] = { "When the population of Coins falls below 1",
                                        "When the last shape of Coins is gone",
                                        "Each time 10 shapes have entered Coins" };
  g_autoptr (MayflyDocument) document = harness_document (ARENA);
  MayflyKey gate = harness_key_of (document, "gate");
  g_autofree char *trigger = mayfly_trigger_words_for_trigger (document, gate, "use/start/0");

  g_assert_cmpstr (trigger, ==, "Destroy 4 from Coins\nWait 1 s");
  for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
    {
      g_autofree char *path = g_strdup_printf ("use/on/%u", i);
      g_autofree char *words = mayfly_trigger_words_for_source (document, gate, path);

      g_assert_cmpstr (words, ==, causes[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/links/what-counted-a-deleted-zone-goes-with-it", test_what_counted_a_deleted_zone_goes_with_it);
  g_test_add_func ("/links/a-copy-follows-the-copied-route", test_a_copy_follows_the_copied_route);
  g_test_add_func ("/links/adding-offspring-is-one-step-up-to-the-eighth",
                   test_adding_offspring_is_one_step_up_to_the_eighth);
  g_test_add_func ("/links/a-new-route-starts-at-its-zone", test_a_new_route_starts_at_its_zone);
  g_test_add_func ("/links/cards-say-what-they-count", test_cards_say_what_they_count);
  return g_test_run ();
}
