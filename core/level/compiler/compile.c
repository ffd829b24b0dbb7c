/* From a tree to a level: numbering the nodes, settling their ids, and the order of the compiler's passes. */

#include "level/compiler/journal.h"
#include "level/instances/instances.h"
#include "math/environment.h"

/* Enough for hundreds of dangling references in an ordinary level, and a few milliseconds' work in any. */
#define ID_GUESSES 100000

typedef struct
{
  MfNodeList sources;
  bool too_many;
} Tree;

static bool
is_out_of_memory (const MfCompiler *compiler)
{
  return compiler->scratch->exhausted || compiler->level->memory.exhausted;
}

static void
collect_nodes (MfCompiler *compiler, Tree *tree, const MfPlace *list, int depth)
{
  for (unsigned i = 0; i < mf_json_get_length (list->json) && !tree->too_many; i++)
    {
      MfPlace place = mf_place_element (list, i);

      if (!mf_json_is (place.json, MF_JSON_OBJECT))
        mf_report_wrong_form (compiler, mf_node_field (), &place);
      else if (depth > MF_MAX_TREE_DEPTH)
        mf_report_error (compiler->problems, &place, MF_ERROR_LIMIT,
                         _ ("The tree of nodes is past the depth limit of 64."));
      else if (tree->sources.count == MF_MAX_NODES)
        {
          mf_report_error (compiler->problems, &place, MF_ERROR_LIMIT,
                           _ ("The level is past the limit of 20,000 nodes."));
          tree->too_many = true;
        }
      else
        {
          MfNodeSource *source = mf_memory_new (compiler->scratch, MfNodeSource, 1);

          if (source == NULL || !mf_array_add (compiler->scratch, &tree->sources, source))
            return;
          source->place = place;
          source->place.is_node = true;
          source->number = source->place.node = (int) tree->sources.count - 1;
          source->parent = list->parent->is_node ? list->parent->node : MF_NO_NODE;
          source->typed = mf_read_node_type (place.json, &source->type);
          source->children = mf_place_member (&source->place, "children");
          collect_nodes (compiler, tree, &source->children, depth + 1);
          source->end = (int) tree->sources.count;
        }
    }
}

MfNodeList
mf_collect_nodes (MfCompiler *compiler, const MfPlace *list)
{
  Tree tree = { 0 };

  collect_nodes (compiler, &tree, list, 1);
  return tree.sources;
}

const char *
mf_get_written_id (const MfJson *node)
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
      const char *id = mf_get_written_id (source->place.json);

      node->type = source->type != MF_NODE_INSTANCE ? source->type : MF_NODE_GROUP;
      node->parent = source->parent;
      for (int ancestor = i; ancestor != MF_NO_NODE; ancestor = compiler->nodes[ancestor].parent)
        compiler->nodes[ancestor].subtree_end = i + 1;
      if (id != NULL && mf_level_find_node (compiler->level, id) == MF_NO_NODE)
        node->id = mf_level_add_id (compiler->level, id, i);
    }
}

static void
report_unusable_id (MfCompiler *compiler, int node, const char *substitute)
{
  MfPlace place = mf_place_member (&compiler->sources[node]->place, "id");
  const char *id = mf_get_written_id (place.parent->json);
  const MfNodeSource *own = compiler->sources[node];
  const MfNodeSource *first = id != NULL ? compiler->sources[mf_level_find_node (compiler->level, id)] : own;

  if (first->instance != own->instance)
    {
      const MfNodeSource *culprit = own->instance == NULL ? own : first->instance == NULL ? first : own->instance;
      MfPlace clash = mf_place_member (&culprit->place, "id");

      mf_report_error (compiler->problems, &clash, MF_ERROR_INVALID,
                       _ ("Duplicate id “%s”: a copy that an instance makes has it too, and ids must be unique."),
                       mf_excerpt (id).text);
      return;
    }
  if (id != NULL)
    {
      MF_TEXT (pointer, compiler->scratch);

      mf_place_print_pointer (&pointer, &first->place);
      mf_report_error (compiler->problems, &place, MF_ERROR_INVALID,
                       _ ("Duplicate id “%s”: %s has it already, and ids must be unique."), mf_excerpt (id).text,
                       mf_text_get (&pointer));
    }
  else if (place.json != NULL)
    mf_report_error (compiler->problems, &place, MF_ERROR_INVALID,
                     _ ("Found %s; expected an id: a text in quotes that is not empty."),
                     mf_excerpt_json (place.json).text);
  else
    mf_report_error (compiler->problems, &place, MF_ERROR_INVALID,
                     _ ("The member “id” is missing; every node needs a unique one."));
  if (own->instance == NULL)
    mf_offer_value (compiler->problems, &place, mf_json_make_text (mf_text_keep (compiler->scratch, substitute)));
}

/* Runs after references are resolved, so that none finds an id that the file does not have. The serial number never
 * starts again, which keeps thousands of copies of one id linear. */
static void
replace_unusable_ids (MfCompiler *compiler)
{
  unsigned serial = 2;

  for (int i = 0; i < compiler->node_count; i++)
    {
      MfNodeDefinition *node = &compiler->nodes[i];

      while (node->id == NULL && !is_out_of_memory (compiler))
        {
          MF_TEXT (text, compiler->scratch);
          const char *id = mf_text_get (
              mf_text_print (&text, "%s-%u", mf_get_written_id (compiler->sources[i]->place.json) ?: "node", serial++));

          if (mf_level_find_node (compiler->level, id) != MF_NO_NODE)
            continue;
          node->id = mf_level_add_id (compiler->level, id, i);
          report_unusable_id (compiler, i, id);
        }
      node->name = node->name ?: node->id;
    }
}

static void
compile_node (MfCompiler *compiler, int number)
{
  MfNodeDefinition *node = &compiler->nodes[number];
  static const MfNodeExtra plain;
  MfNodeExtra extra;

  memset (&extra, 0, sizeof extra);
  compiler->node = number;
  mf_compile_members (compiler, mf_node_field (), &compiler->sources[number]->place, (MfTarget){ node, &extra });
  if (node->type == MF_NODE_INSTANCE)
    node->type = MF_NODE_GROUP;

  /* A node of unknown type has had every member checked, but plays as a group. */
  if (!compiler->sources[number]->typed)
    {
      node->spawn = NULL;
      node->rate = 0;
      node->members = (MfNumberList){ 0 };
      memset (&extra, 0, sizeof extra);
    }
  compiler->extras[number] = mf_keep_extra (compiler, &extra, &plain, sizeof extra);
}

void
mf_check_required_features (MfCompiler *compiler, const MfPlace *root)
{
  MfPlace list = mf_place_member (root, "requires");

  for (unsigned i = 0; i < mf_json_get_length (list.json); i++)
    {
      MfPlace feature = mf_place_element (&list, i);
      const char *name = mf_json_get_text (feature.json);

      if (name != NULL && mf_feature_find (name) == MF_FEATURE_NONE)
        mf_report_error (compiler->problems, &feature, MF_ERROR_VERSION,
                         _ ("The level requires the unknown feature “%s”; a newer Mayfly is needed."),
                         mf_excerpt (name).text);
    }
}

static void
compile_nodes (MfCompiler *compiler)
{
  MfLevelDefinition *definition = &compiler->level->definition;

  for (int i = 0; i < compiler->node_count && !is_out_of_memory (compiler); i++)
    {
      MfNodeEntry *entry = mf_get_node_entry (compiler, i);
      uint32_t first_mark = entry != NULL ? compiler->journal->marks.count : 0;
      size_t reports = compiler->problems->reports;

      if (compiler->whole == NULL || !mf_reuse_node (compiler, i))
        compile_node (compiler, i);
      if (entry != NULL)
        *entry = (MfNodeEntry){ first_mark, compiler->journal->marks.count, compiler->problems->reports == reports,
                                entry->is_copied };
      if (definition->main_zone == MF_NO_NODE && compiler->nodes[i].spawn != NULL)
        definition->main_zone = i;
    }
}

static void
find_written_nodes (MfCompiler *compiler)
{
  compiler->written = mf_collect_nodes (compiler, &compiler->roots);
  compiler->sources = compiler->written.items;
  compiler->node_count = (int) compiler->written.count;
}

static void
make_room_for_nodes (MfCompiler *compiler)
{
  MfLevelDefinition *definition = &compiler->level->definition;
  MfMemory *memory = &compiler->level->memory;

  definition->node_count = compiler->node_count;
  definition->nodes = compiler->nodes = mf_memory_new (memory, MfNodeDefinition, compiler->node_count);
  definition->extras = compiler->extras = mf_memory_new (memory, const MfNodeExtra *, compiler->node_count);
}

static void
compile_settings (MfCompiler *compiler)
{
  MfLevelDefinition *definition = &compiler->level->definition;

  definition->main_zone = MF_NO_NODE;
  for (int layer = 0; layer < MF_LAYER_COUNT; layer++)
    definition->layer_names[layer] = "";
  mf_compile_members (compiler, mf_level_field (), &compiler->root, (MfTarget){ definition });
  mf_check_required_features (compiler, &compiler->root);
}

typedef void (*Pass) (MfCompiler *compiler);

/* A pass may count on all the memory that those before it asked for. NULL ends them. */
static void
run_passes (MfCompiler *compiler, const Pass *passes)
{
  for (; *passes != NULL && !is_out_of_memory (compiler); passes++)
    (*passes) (compiler);
}

bool
mf_start_level (MfCompiler *compiler, const MfJson *root, const MfAllocator *allocator)
{
  compiler->scratch = compiler->problems->memory;
  compiler->level = mf_level_new (allocator);
  compiler->root = (MfPlace){ .json = root };
  compiler->roots = mf_place_member (&compiler->root, "nodes");
  compiler->node = MF_NO_NODE;
  compiler->guesses_left = ID_GUESSES;
  return compiler->level != NULL;
}

MfLevel *
mf_finish_level (MfCompiler *compiler)
{
  static const Pass passes[] = {
    compile_settings,   mf_compile_prefab_looks, compile_nodes, replace_unusable_ids,
    mf_link_composites, mf_link_looks,           mf_advise,     NULL,
  };

  if (compiler->level != NULL)
    {
      run_passes (compiler, passes);
      if (!is_out_of_memory (compiler))
        return compiler->level;
      mf_level_unref (compiler->level);
    }
  compiler->scratch->exhausted = true;
  return NULL;
}

MfLevel *
mf_compile (MfCompiler *compiler, const MfJson *root, const MfAllocator *allocator)
{
  static const Pass passes[] = {
    find_written_nodes, mf_expand_instances, make_room_for_nodes, declare_nodes, mf_open_journal, NULL,
  };

  MF_STANDARD_ARITHMETIC;
  if (mf_start_level (compiler, root, allocator))
    run_passes (compiler, passes);
  return mf_finish_level (compiler);
}
