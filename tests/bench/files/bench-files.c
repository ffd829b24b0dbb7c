/* Shows that work on a level grows linearly: 2,000 nodes against 20,000, beside what json-glib alone takes. */

#include "../cpu-time.h"
#include "scratch.h"

#include <malloc.h>
#include <mayfly/mayfly-tools.h>
#include <stdio.h>

#define RUNS 5

typedef struct
{
  char *text;
  const char *path;
  JsonNode *root;
} Subject;

typedef void (*Task) (const Subject *subject);

/* Zones, each with a composite that shares it with the one before, and props whose triggers name them. With
 * @misspelt, every node has an unknown member and every reference dangles. */
static char *
make_level (int node_count, gboolean misspelt)
{
  GString *text = g_string_new ("{\"format\": \"mayfly-level\", \"version\": 1, \"nodes\": [\n");
  const char *zone = misspelt ? "zoen" : "zone";
  const char *position = misspelt ? "postion" : "position";

  for (int i = 0; i < node_count / 4; i++)
    g_string_append_printf (
        text,
        "%s{\"id\": \"group-%d\", \"type\": \"group\", \"%s\": [%d.5, 0, 1], \"children\": [\n"
        "  {\"id\": \"zone-%d\", \"type\": \"sphere_zone\", \"%s\": [0, 0.1, 0], \"rate\": 2, \"spawn\": {\"speed\": "
        "[4, 6], \"lifecycle\": {\"growing\": [0.5, 2], \"adult\": [1, 5], \"dying\": 1}}},\n"
        "  {\"id\": \"mix-%d\", \"type\": \"composite_zone\", \"%s\": [1, 0, 0], \"members\": [\"%s-%d\", "
        "\"%s-%d\"]},\n"
        "  {\"id\": \"lever-%d\", \"type\": \"prop\", \"%s\": [2, 0, 0], \"use\": {\"start\": [{\"target\": \"%s-%d\", "
        "\"spawn_count\": 5}]}}]}\n",
        i > 0 ? "," : "", i, position, i, i, position, i, position, zone, i, zone, MAX (i - 1, 0), i, position, zone,
        i);
  return g_string_free (g_string_append (text, "]}\n"), FALSE);
}

static void
parse_with_json_glib (const Subject *subject)
{
  json_node_unref (json_from_string (subject->text, NULL));
}

static void
open_level (const Subject *subject)
{
  json_node_unref (mf_document_read (subject->path, NULL, NULL));
}

static void
check_level (const Subject *subject)
{
  g_autoptr (GPtrArray) problems = NULL;
  MfLevel *level = mf_level_load (subject->path, &problems, NULL);

  g_assert_true ((level != NULL) == (problems->len == 0));
  g_clear_pointer (&level, mf_level_unref);
}

static void
save_level (const Subject *subject)
{
  g_autofree char *text = mf_document_print (subject->root);
  g_autofree char *path = g_strconcat (subject->path, ".saved", NULL);

  g_assert_true (mf_write_file (path, text, strlen (text), NULL));
}

/* An edit costs a new compilation; changing the tree is next to nothing beside that. */
static void
edit_level (const Subject *subject)
{
  JsonArray *nodes = json_object_get_array_member (json_node_get_object (subject->root), "nodes");

  json_object_set_string_member (json_array_get_object_element (nodes, 0), "name", "Edited");
  mf_compilation_free (mf_document_compile (subject->root, NULL));
}

static gboolean
go_on (const MfField *field, JsonNode *json, const char *pointer, void *user_data)
{
  return TRUE;
}

/* The least that any work on the whole tree can cost. */
static void
walk_tree (const Subject *subject)
{
  mf_field_walk (mf_level_field (), subject->root, go_on, NULL);
}

static double
best_time (Task task, const Subject *subject)
{
  double best = G_MAXDOUBLE;

  for (int run = 0; run < RUNS; run++)
    {
      double start = cpu_milliseconds ();

      task (subject);

      double elapsed = cpu_milliseconds () - start;

      best = MIN (best, elapsed);
    }
  return best;
}

static void
print_row (const char *name, double small, double large)
{
  printf ("%-34s %10.1f %10.1f %8.1f\n", name, small, large, large / small);
}

static void
compare (const char *name, Task task, const Subject *subjects)
{
  print_row (name, best_time (task, &subjects[0]), best_time (task, &subjects[1]));
}

static double
allocated_mebibytes (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (double) (heap.uordblks + heap.hblkhd) / (1 << 20);
}

static Subject
make_subject (Scratch *scratch, const char *name, int node_count, gboolean misspelt)
{
  char *text = make_level (node_count, misspelt);

  g_ptr_array_add (scratch->texts, text);
  return (Subject){ text, scratch_write (scratch, name, text) };
}

int
main (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  Subject clean[] = { make_subject (scratch, "a", 2000, FALSE), make_subject (scratch, "b", 20000, FALSE) };
  Subject broken[] = { make_subject (scratch, "c", 2000, TRUE), make_subject (scratch, "d", 20000, TRUE) };
  Subject too_many = make_subject (scratch, "e", 200000, FALSE);
  double memory[2];

  for (int i = 0; i < 2; i++)
    {
      double before = allocated_mebibytes ();

      clean[i].root = mf_document_read (clean[i].path, NULL, NULL);

      g_autoptr (MfCompilation) compilation = mf_document_compile (clean[i].root, NULL);

      g_assert_cmpuint (compilation->problems->len, ==, 0);
      memory[i] = allocated_mebibytes () - before;
    }

  printf ("CPU milliseconds, best of %d. A ratio of 10 is linear.\n", RUNS);
  printf ("%-34s %10s %10s %8s\n", "nodes", "2,000", "20,000", "ratio");
  compare ("peer: json-glib's parser alone", parse_with_json_glib, clean);
  compare ("open", open_level, clean);
  compare ("check", check_level, clean);
  compare ("check, with problems in every node", check_level, broken);
  compare ("peer: a bare walk of the tree", walk_tree, clean);
  compare ("save", save_level, clean);
  compare ("one edit", edit_level, clean);
  print_row ("MiB of tree and level", memory[0], memory[1]);
  printf ("Refusing 200,000 nodes takes %.2f times as long as checking 20,000.\n",
          best_time (check_level, &too_many) / best_time (check_level, &clean[1]));

  json_node_unref (clean[0].root);
  json_node_unref (clean[1].root);
  return 0;
}
