/* A compiled tree as an editor needs it: the level, its problems, and each node's JSON. */

#include "document/trees.h"
#include "level/compiler/compiler.h"

MfCompilation *
mf_document_compile (JsonNode *root, const char *folder)
{
  g_return_val_if_fail (root != NULL, NULL);

  MfCompilation *compilation = g_new0 (MfCompilation, 1);
  MF_TOOL_SCRATCH (scratch);
  MfJson json = mf_json_from_node (&scratch, root);
  MfProblemList problems = { .memory = &scratch };
  MfCompiler compiler = { &problems, folder };

  compilation->level = mf_compile (&compiler, &json, NULL);
  if (compilation->level == NULL)
    g_error ("There is not enough memory to compile the level");
  mf_hand_over_problems (&problems, NULL, &compilation->problems, NULL);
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
