/* Shows that work on a level grows linearly: 2,000 nodes against 20,000, beside what json-glib alone takes. */

#include "../cpu-time.h"
#include "large-level.h"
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
  MfCompilation *whole;
} Subject;

typedef void (*Task) (const Subject *subject);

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

static void
compile_level (const Subject *subject)
{
  mf_compilation_free (mf_document_compile (subject->root, NULL));
}

static void
edit_level (const Subject *subject)
{
  g_autoptr (JsonNode) zone = json_from_string (
      "{\"id\": \"zone-7\", \"type\": \"sphere_zone\", \"rate\": 3, \"spawn\": {\"lifecycle\": {\"adult\": 2}}}", NULL);
  g_autoptr (MfCompilation) revised = mf_compilation_revise (
      subject->whole, &(MfNodeEdit){ mf_level_find_node (subject->whole->level, "zone-7"), zone }, 1);

  g_assert_nonnull (revised);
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
      clean[i].whole = mf_document_compile_for_edits (clean[i].root, NULL);
      g_assert_cmpuint (clean[i].whole->problems->len, ==, 0);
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
  compare ("peer: a whole compile", compile_level, clean);
  compare ("one edit", edit_level, clean);
  print_row ("MiB of tree and level", memory[0], memory[1]);
  printf ("Refusing 200,000 nodes takes %.2f times as long as checking 20,000.\n",
          best_time (check_level, &too_many) / best_time (check_level, &clean[1]));
  printf ("One edit among 20,000 nodes takes %.3f of a whole compile. The target is 0.1.\n",
          best_time (edit_level, &clean[1]) / best_time (compile_level, &clean[1]));

  for (int i = 0; i < 2; i++)
    {
      mf_compilation_free (clean[i].whole);
      json_node_unref (clean[i].root);
    }
  return 0;
}
