/* From a tree to a level: numbering the nodes, settling their ids, and the order of the compiler's passes. */

#include "config.h"

#include "level/compiler.h"
#include "level/values.h"

#include <glib/gi18n-lib.h>

/* Enough for hundreds of dangling references in an ordinary level, and a few milliseconds' work in any. */
#define ID_GUESSES 100000

typedef struct
{
  GPtrArray *sources; /* of MfNodeSource */
  gboolean too_many;
} Tree;

static void
collect_nodes (MfCompiler *compiler, Tree *tree, const MfPlace *list, int depth)
{
  for (guint i = 0; i < mf_json_get_length (list->json) && !tree->too_many; i++)
    {
      MfPlace place = mf_place_element (list, i);

      if (!JSON_NODE_HOLDS_OBJECT (place.json))
        mf_report_wrong_form (compiler, mf_node_field (), &place);
      else if (depth > MF_MAX_TREE_DEPTH)
        mf_report_error (compiler->problems, &place, MF_ERROR_LIMIT,
                         _ ("The tree of nodes is past the depth limit of 64."));
      else if (tree->sources->len == MF_MAX_NODES)
        {
          mf_report_error (compiler->problems, &place, MF_ERROR_LIMIT,
                           _ ("The level is past the limit of 20,000 nodes."));
          tree->too_many = TRUE;
        }
      else
        {
          MfNodeSource *source = g_new0 (MfNodeSource, 1);

          source->place = place;
          source->place.is_node = TRUE;
          source->place.node = (int) tree->sources->len;
          source->children = mf_place_member (&source->place, "children");
          g_ptr_array_add (tree->sources, source);
          collect_nodes (compiler, tree, &source->children, depth + 1);
        }
    }
}

static const char *
written_id (JsonNode *node)
{
  const char *id = mf_json_get_text (mf_json_get_member (node, "id"));

  return id != NULL && id[0] != '\0' ? id : NULL;
}

/* Gives each node its type and its place in the tree, and its id if it is the first to claim it. */
static void
declare_nodes (MfCompiler *compiler)
{
  for (int i = 0; i < compiler->node_count; i++)
    {
      MfNodeSource *source = compiler->sources[i];
      MfNodeDefinition *node = &compiler->nodes[i];
      const MfPlace *owner = source->place.parent->parent;
      const char *id = written_id (source->place.json);

      source->typed = mf_read_node_type (source->place.json, &node->type);
      node->parent = owner->is_node ? owner->node : MF_NO_NODE;
      for (int ancestor = i; ancestor != MF_NO_NODE; ancestor = compiler->nodes[ancestor].parent)
        compiler->nodes[ancestor].subtree_end = i + 1;
      if (id != NULL && mf_level_find_node (compiler->level, id) == MF_NO_NODE)
        {
          node->id = mf_level_keep_text (compiler->level, id);
          g_hash_table_insert (compiler->level->nodes_by_id, (char *) node->id, node);
        }
    }
}

static void
report_unusable_id (MfCompiler *compiler, int node, const char *substitute)
{
  MfPlace place = mf_place_member (&compiler->sources[node]->place, "id");
  const char *id = written_id (place.parent->json);
  MfFinding *finding;

  if (id != NULL)
    {
      int first = mf_level_find_node (compiler->level, id);
      g_autofree char *pointer = mf_place_get_pointer (&compiler->sources[first]->place);

      finding = mf_report_error (compiler->problems, &place, MF_ERROR_INVALID,
                                 _ ("Duplicate id “%s”: %s has it already, and ids must be unique."),
                                 mf_excerpt (id).text, pointer);
    }
  else if (place.json != NULL)
    finding = mf_report_error (compiler->problems, &place, MF_ERROR_INVALID,
                               _ ("Found %s; expected an id: a text in quotes that is not empty."),
                               mf_excerpt_json (place.json).text);
  else
    finding = mf_report_error (compiler->problems, &place, MF_ERROR_INVALID,
                               _ ("The member “id” is missing; every node needs a unique one."));
  mf_offer_value (finding, &place, mf_json_new_text (substitute));
}

/* Runs after references are resolved, so that none finds an id that the file does not have. The serial number never
 * starts again, which keeps thousands of copies of one id linear. */
static void
replace_unusable_ids (MfCompiler *compiler)
{
  guint serial = 2;

  for (int i = 0; i < compiler->node_count; i++)
    {
      MfNodeDefinition *node = &compiler->nodes[i];

      while (node->id == NULL)
        {
          g_autofree char *id =
              g_strdup_printf ("%s-%u", written_id (compiler->sources[i]->place.json) ?: "node", serial++);

          if (mf_level_find_node (compiler->level, id) != MF_NO_NODE)
            continue;
          node->id = mf_level_keep_text (compiler->level, id);
          g_hash_table_insert (compiler->level->nodes_by_id, (char *) node->id, node);
          report_unusable_id (compiler, i, id);
        }
      node->name = node->name ?: node->id;
    }
}

static void
compile_node (MfCompiler *compiler, int number)
{
  MfNodeDefinition *node = &compiler->nodes[number];

  compiler->node = number;
  mf_compile_members (compiler, mf_node_field (), &compiler->sources[number]->place, node);

  /* A node of unknown type has had every member checked, but plays as a group. */
  if (!compiler->sources[number]->typed)
    {
      node->spawn = NULL;
      node->rate = 0;
      node->members = (MfNumberList){ 0 };
    }
}

/* Version 1 has no optional features, so every name is unknown. */
static void
check_required_features (MfCompiler *compiler, const MfPlace *root)
{
  MfPlace list = mf_place_member (root, "requires");

  for (guint i = 0; i < mf_json_get_length (list.json); i++)
    {
      MfPlace feature = mf_place_element (&list, i);
      const char *name = mf_json_get_text (feature.json);

      if (name != NULL)
        mf_report_error (compiler->problems, &feature, MF_ERROR_VERSION,
                         _ ("The level requires the unknown feature “%s”; a newer Mayfly is needed."),
                         mf_excerpt (name).text);
    }
}

MfLevel *
mf_compile (JsonNode *root, const char *folder, MfProblemList *problems, JsonNode ***nodes)
{
  MfLevel *level = mf_level_new ();
  MfLevelDefinition *definition = &level->definition;
  MfCompiler compiler = { level, problems, folder, .node = MF_NO_NODE, .guesses_left = ID_GUESSES };
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  MfPlace place = { .json = root };
  MfPlace roots = mf_place_member (&place, "nodes");

  collect_nodes (&compiler, &(Tree){ sources }, &roots, 1);
  compiler.sources = (MfNodeSource **) sources->pdata;
  definition->node_count = compiler.node_count = (int) sources->len;
  definition->nodes = compiler.nodes = mf_level_allocate (level, sources->len, sizeof (MfNodeDefinition));
  declare_nodes (&compiler);

  definition->main_zone = MF_NO_NODE;
  mf_compile_members (&compiler, mf_level_field (), &place, definition);
  check_required_features (&compiler, &place);
  for (int i = 0; i < compiler.node_count; i++)
    {
      compile_node (&compiler, i);
      if (definition->main_zone == MF_NO_NODE && compiler.nodes[i].spawn != NULL)
        definition->main_zone = i;
    }
  replace_unusable_ids (&compiler);
  mf_link_composites (&compiler);
  mf_check_immortal_shapes (&compiler);

  if (nodes != NULL)
    {
      *nodes = g_new (JsonNode *, compiler.node_count);
      for (int i = 0; i < compiler.node_count; i++)
        (*nodes)[i] = compiler.sources[i]->place.json;
    }
  return level;
}
