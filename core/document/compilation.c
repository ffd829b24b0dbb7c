/* A compiled tree as an editor needs it: the level, its problems, and each node's JSON. */

#include "document/trees.h"
#include "level/instances/instances.h"

static void
hand_over (const MfProblemList *all, gboolean hints, GPtrArray **array)
{
  MfProblemList some = { .memory = all->memory };

  for (guint i = 0; i < all->findings.count; i++)
    if ((all->findings.items[i]->problem.severity == MF_SEVERITY_HINT) == hints)
      mf_array_add (some.memory, &some.findings, all->findings.items[i]);
  mf_hand_over_problems (&some, NULL, array, NULL);
}

static MfCopy *
new_copy (const MfNodeSource *source)
{
  if (source->instance == NULL)
    return NULL;

  MfCopy copy = { source->instance->number, g_strdup (source->source_id), mf_json_to_node (&source->json),
                  source->unpatched.type != MF_JSON_NULL ? mf_json_to_node (&source->unpatched) : NULL };

  return g_memdup2 (&copy, sizeof copy);
}

static void
free_copy (MfCopy *copy)
{
  g_free (copy->source_id);
  json_node_unref (copy->json);
  g_clear_pointer (&copy->unpatched, json_node_unref);
  g_free (copy);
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
  compilation->copies = g_new (MfCopy *, compiler.node_count);
  for (int i = 0; i < compiler.node_count; i++)
    {
      MfCopy *copy = compilation->copies[i] = new_copy (compiler.sources[i]);

      compilation->nodes[i] = copy != NULL ? copy->json : compiler.sources[i]->place.json->origin;
    }
  compilation->prefabs = g_new0 (char *, (compiler.expansion != NULL ? compiler.expansion->paths.count : 0) + 1);
  for (guint i = 0; compiler.expansion != NULL && i < compiler.expansion->paths.count; i++)
    compilation->prefabs[i] = g_strdup (compiler.expansion->paths.items[i]);
  return compilation;
}

void
mf_compilation_free (MfCompilation *compilation)
{
  if (compilation == NULL)
    return;
  for (int i = 0; i < mf_level_get_node_count (compilation->level); i++)
    g_clear_pointer (&compilation->copies[i], free_copy);
  g_free (compilation->copies);
  g_strfreev (compilation->prefabs);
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
