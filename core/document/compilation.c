/* A compiled tree as an editor needs it: the level, its problems, and each node's JSON. */

#include "document/trees.h"
#include "level/compiler/compiler.h"

static void
hand_over (const MfProblemList *all, gboolean hints, GPtrArray **array)
{
  MfProblemList some = { .memory = all->memory };

  for (guint i = 0; i < all->findings.count; i++)
    if ((all->findings.items[i]->problem.severity == MF_SEVERITY_HINT) == hints)
      mf_array_add (some.memory, &some.findings, all->findings.items[i]);
  mf_hand_over_problems (&some, NULL, array, NULL);
}

MfCompilation *
mf_document_compile (JsonNode *root, const char *folder)
{
  g_return_val_if_fail (root != NULL, NULL);

  MfCompilation *compilation = g_new0 (MfCompilation, 1);
  MF_TOOL_SCRATCH (scratch);
  MfJson json = mf_json_from_node (&scratch, root);
  MfProblemList problems = { .memory = &scratch, .wants_hints = TRUE };
  MfCompiler compiler = { &problems, folder };

  compilation->level = mf_compile (&compiler, &json, NULL);
  if (compilation->level == NULL)
    g_error ("There is not enough memory to compile the level");
  hand_over (&problems, FALSE, &compilation->problems);
  hand_over (&problems, TRUE, &compilation->hints);
  compilation->has_errors = problems.has_errors;
  compilation->nodes = g_new (JsonNode *, compiler.node_count);
  for (int i = 0; i < compiler.node_count; i++)
    compilation->nodes[i] = compiler.sources[i]->place.json->origin;
  return compilation;
}

void
mf_compilation_free (MfCompilation *compilation)
{
  if (compilation == NULL)
    return;
  mf_level_unref (compilation->level);
  g_ptr_array_unref (compilation->problems);
  g_ptr_array_unref (compilation->hints);
  g_free (compilation->nodes);
  g_free (compilation);
}

const char *
mf_document_get_first_spawn_zone (JsonNode *root)
{
  MF_TOOL_SCRATCH (scratch);
  MfJson json = mf_json_from_node (&scratch, root);

  return mf_find_first_spawn_zone (&json);
}
