/* One step of a drag in a document of 20,000 nodes, until its level and problems are ready. Its peer is a change of
 * type, after which the whole level is compiled. */

#include "../cpu-time.h"
#include "large-level.h"

#include "document/compiled.h"
#include "document/edits.h"

#include <stdio.h>

#define RUNS 5

/* The CPU time of every thread, since a worker compiles. */
static double
time_edit (MayflyDocument *document, MayflyKey key, const char *path, JsonNode *value)
{
  double start = clock_milliseconds (CLOCK_PROCESS_CPUTIME_ID);

  mayfly_document_set (document, key, path, value);
  while (!mayfly_document_is_compiled (document))
    g_main_context_iteration (NULL, TRUE);
  return clock_milliseconds (CLOCK_PROCESS_CPUTIME_ID) - start;
}

static void
compare (const char *name, const char *id, const char *path, gboolean with_features)
{
  g_autofree char *text = make_level (20000, FALSE);
  g_autoptr (MayflyDocument) document = mayfly_document_new_from_text (text, g_get_tmp_dir (), NULL);
  MayflyKey key = id != NULL ? mayfly_document_find (document, id) : MAYFLY_LEVEL_KEY;
  double whole = G_MAXDOUBLE, edit = G_MAXDOUBLE;

  for (int i = 0; with_features && i < 5000; i++)
    {
      g_autofree char *zone = g_strdup_printf ("zone-%d", i);

      mayfly_document_set_number (document, mayfly_document_look_up (document, zone), "spawn/drag", 0.5);
    }
  mayfly_document_compile_now (document);
  for (int run = 0; run < RUNS; run++)
    {
      double retyped = time_edit (document, mayfly_document_find (document, "group-9"), "type",
                                  json_from_string (run % 2 == 0 ? "\"prop\"" : "\"group\"", NULL));
      double dragged = time_edit (document, key, path, json_node_init_int (json_node_alloc (), run + 3));

      whole = MIN (whole, retyped);
      edit = MIN (edit, dragged);
    }
  printf ("%-34s %10.1f %10.1f %8.3f\n", name, edit, whole, edit / whole);
}

int
main (void)
{
  printf ("CPU milliseconds with 20,000 nodes, best of %d. The target is a ratio of 0.1.\n", RUNS);
  printf ("%-34s %10s %10s %8s\n", "edit", "revised", "whole", "ratio");
  compare ("a zone's rate", "zone-7", "rate", FALSE);
  compare ("the level's rate", NULL, "creation_rate", FALSE);
  compare ("a zone's drag, where all have one", "zone-7", "spawn/drag", TRUE);
  return 0;
}
