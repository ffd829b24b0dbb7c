/* A compiled tree as an editor needs it: the level, its problems, and each node's JSON. */

#include "level/compiler.h"
#include "level/values.h"

MfCompilation *
mf_document_compile (JsonNode *root, const char *folder)
{
  g_return_val_if_fail (root != NULL, NULL);

  MfCompilation *compilation = g_new0 (MfCompilation, 1);
  MfProblemList problems;

  mf_problem_list_init (&problems);
  compilation->level = mf_compile (root, folder, &problems, &compilation->nodes);
  compilation->problems = problems.items;
  compilation->has_errors = problems.has_errors;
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

static JsonNode *
find_spawn_zone (JsonNode *list)
{
  for (guint i = 0; i < mf_json_get_length (list); i++)
    {
      JsonNode *node = mf_json_get_element (list, i);
      MfNodeType type;

      if (!mf_read_node_type (node, &type) || !(MF_TYPE_BIT (type) & MF_TYPES_SPAWN_ZONE))
        node = find_spawn_zone (mf_json_get_member (node, "children"));
      if (node != NULL)
        return node;
    }
  return NULL;
}

const char *
mf_document_get_first_spawn_zone (JsonNode *root)
{
  return mf_json_get_text (mf_json_get_member (find_spawn_zone (mf_json_get_member (root, "nodes")), "id"));
}
