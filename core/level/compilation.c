/* A compiled tree as an editor needs it: the level, its problems, and the way between node numbers and JSON. */

#include "level/compiler.h"
#include "level/values.h"

typedef struct
{
  MfCompilation compilation;
  GHashTable *slots; /* from a node's JSON to its slot in `nodes` */
  guint *indices;    /* by node number, its place in its list; the tree may be gone by the time that is asked */
} Compilation;

/* Finds the place of each child of @parent in @list, which may also hold what got no number. */
static void
index_children (Compilation *self, int parent, JsonNode *list)
{
  const MfLevelDefinition *level = mf_level_get_definition (self->compilation.level);
  int end = parent == MF_NO_NODE ? level->node_count : level->nodes[parent].subtree_end;
  int child = parent + 1;

  for (guint i = 0; child < end; i++)
    if (mf_json_get_element (list, i) == self->compilation.nodes[child])
      {
        self->indices[child] = i;
        child = level->nodes[child].subtree_end;
      }
}

MfCompilation *
mf_document_compile (JsonNode *root, const char *folder)
{
  g_return_val_if_fail (root != NULL, NULL);

  Compilation *self = g_new0 (Compilation, 1);
  MfCompilation *compilation = &self->compilation;
  MfProblemList problems;

  mf_problem_list_init (&problems);
  compilation->level = mf_compile (root, folder, &problems, &compilation->nodes);
  compilation->problems = problems.items;
  compilation->has_errors = problems.has_errors;

  int count = mf_level_get_node_count (compilation->level);

  self->slots = g_hash_table_new (NULL, NULL);
  self->indices = g_new (guint, count);
  index_children (self, MF_NO_NODE, mf_json_get_member (root, "nodes"));
  for (int i = 0; i < count; i++)
    {
      index_children (self, i, mf_json_get_member (compilation->nodes[i], "children"));
      g_hash_table_insert (self->slots, compilation->nodes[i], &compilation->nodes[i]);
    }
  return compilation;
}

void
mf_compilation_free (MfCompilation *compilation)
{
  Compilation *self = (Compilation *) compilation;

  if (self == NULL)
    return;
  mf_level_unref (compilation->level);
  g_ptr_array_unref (compilation->problems);
  g_free (compilation->nodes);
  g_hash_table_unref (self->slots);
  g_free (self->indices);
  g_free (self);
}

int
mf_compilation_find_node (const MfCompilation *compilation, JsonNode *json)
{
  g_return_val_if_fail (compilation != NULL, MF_NO_NODE);

  JsonNode **slot = g_hash_table_lookup (((const Compilation *) compilation)->slots, json);

  return slot != NULL ? (int) (slot - compilation->nodes) : MF_NO_NODE;
}

char *
mf_compilation_get_pointer (const MfCompilation *compilation, int node)
{
  g_return_val_if_fail (compilation != NULL && node >= 0 && node < mf_level_get_node_count (compilation->level), NULL);

  guint index = ((const Compilation *) compilation)->indices[node];
  int parent = mf_level_get_definition (compilation->level)->nodes[node].parent;

  if (parent == MF_NO_NODE)
    return g_strdup_printf ("/nodes/%u", index);

  g_autofree char *above = mf_compilation_get_pointer (compilation, parent);

  return g_strdup_printf ("%s/children/%u", above, index);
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
