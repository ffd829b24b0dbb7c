/* Making the copies. Those of an instance are first made as their source stands, with the copies inside it, and then
 * patched and renamed. So an override and the references in it go by the ids that the source has. */

#include "level/instances/instances.h"
#include "level/json/merge.h"
#include "level/spelling.h"

/* Ids in references grow with each instance that they are in, which no measure beforehand has counted. */
#define MOST_ID_BYTES (4.0 * MF_MAX_FILE_SIZE)

typedef struct
{
  MfCompiler *compiler;
  MfMemory *memory;
  MfNodeList nodes;
  double id_bytes;
} Copier;

/* The copies of one instance, which are the latest nodes. */
typedef struct
{
  Copier *copier;
  const MfSheet *sheet; /* where the instance is written */
  const MfNodeSource *instance;
  const char *prefix;
  unsigned first;
  MfNames ids; /* as the source has them */
  MfNumbers nodes_by_id;
} Copies;

static void add_nodes (Copier *copier, const MfSheet *sheet, int first, int end, int parent, bool as_copies);

static void
add_detour (Copier *copier, MfNodeSource *copy, const MfPlace *place)
{
  MfDetour *detour = mf_memory_new (copier->memory, MfDetour, 1);

  if (detour == NULL)
    return;
  *detour = (MfDetour){ place, copy->place.detour };
  copy->place.detour = detour;
}

static MfNodeSource *
make_copy (Copier *copier, const MfSheet *sheet, const MfNodeSource *written)
{
  const MfJson as_group[] = {
    { .name = "children" },  { MF_JSON_TEXT, .name = "type", .text = "group" },
    { .name = "source" },    { .name = "file" },
    { .name = "overrides" },
  };
  MfNodeSource *copy = mf_memory_new (copier->memory, MfNodeSource, 1);
  bool is_instance = written->type == MF_NODE_INSTANCE;

  if (copy == NULL)
    return NULL;
  *copy = (MfNodeSource){ written->place, .typed = written->typed, .type = is_instance ? MF_NODE_GROUP : written->type,
                          .original = written };
  copy->json =
      mf_json_with_members (copier->memory, written->place.json, as_group, is_instance ? MF_N_ELEMENTS (as_group) : 1);
  copy->json = mf_rebase_paths (copier->memory, sheet, mf_node_field (), &copy->json);
  copy->place.json = &copy->json;
  add_detour (copier, copy, &written->place);
  return copy;
}

/* Returns the patch without what it may not touch. */
static MfJson
check_patch (Copies *copies, const MfNodeSource *copy, const MfPlace *place)
{
  static const MfJson fixed[] = { { .name = "id" },     { .name = "type" }, { .name = "children" },
                                  { .name = "source" }, { .name = "file" }, { .name = "overrides" } };
  MfProblemList *problems = copies->copier->compiler->problems;
  unsigned count = copy->original->type == MF_NODE_INSTANCE ? MF_N_ELEMENTS (fixed) : 3;

  for (unsigned i = 0; i < count; i++)
    {
      MfPlace member = { place, fixed[i].name, .json = mf_json_find_member (place->json, fixed[i].name) };

      if (member.json == NULL)
        continue;
      if (i < 3)
        mf_report_error (problems, &member, MF_ERROR_INVALID, _ ("An override cannot change a node’s “%s”."),
                         member.name);
      else
        mf_report_error (problems, &member, MF_ERROR_INVALID,
                         _ ("An override cannot change the “%s” of an instance in the source. To change one of its "
                            "copies, override “%s/ID”."),
                         member.name, mf_excerpt (place->name).text);
      mf_offer_removal (problems, &member);
    }
  return mf_json_with_members (copies->copier->memory, place->json, fixed, count);
}

static void
report_lost_patch (Copies *copies, const MfPlace *place)
{
  MfCompiler *compiler = copies->copier->compiler;
  MfGuess guess = { .typed = place->name };

  for (unsigned i = 0; i < copies->ids.texts.count && compiler->guesses_left > 0; i++, compiler->guesses_left--)
    if (mf_json_find_member (place->parent->json, copies->ids.texts.items[i]) == NULL)
      mf_guess_consider (&guess, copies->ids.texts.items[i]);
  mf_report_warning (compiler->problems, place, _ ("The source has no node “%s”, so this override does nothing."),
                     mf_excerpt (place->name).text);
  if (guess.best != NULL)
    mf_offer_name (compiler->problems, place, guess.best);
  else
    mf_offer_removal (compiler->problems, place);
}

static void
apply_patches (Copies *copies)
{
  Copier *copier = copies->copier;
  MfPlace *overrides = mf_memory_new (copier->memory, MfPlace, 1);

  if (overrides == NULL)
    return;
  *overrides = mf_place_member (&copies->instance->place, "overrides");
  if (overrides->json != NULL && overrides->json->type != MF_JSON_OBJECT)
    mf_report_wrong_form (copier->compiler, mf_node_field (), overrides);

  MfPlace *places = mf_memory_new (copier->memory, MfPlace, mf_json_count_members (overrides->json));

  for (unsigned i = 0; places != NULL && i < mf_json_count_members (overrides->json); i++)
    {
      MfPlace place = places[i] = mf_place_nth_member (overrides, i);
      int number = mf_names_find (&copies->ids, place.name);

      if (place.json->type == MF_JSON_NULL || mf_get_repeated_name (place.name) != NULL)
        continue;
      if (place.json->type != MF_JSON_OBJECT)
        mf_report_wrong_form (copier->compiler, mf_node_field (), &place);
      else if ((unsigned) number >= copies->nodes_by_id.count)
        report_lost_patch (copies, &place);
      else
        {
          MfNodeSource *copy = copier->nodes.items[copies->nodes_by_id.items[number]];
          MfJson patch = check_patch (copies, copy, &place);

          patch = mf_rebase_paths (copier->memory, copies->sheet, mf_node_field (), &patch);
          copy->unpatched = copy->json;
          copy->json = mf_json_merge (copier->memory, &copy->unpatched, &patch);
          add_detour (copier, copy, &places[i]);
        }
    }
}

static const char *
name_copy (const char *id, void *user_data)
{
  Copies *copies = user_data;
  Copier *copier = copies->copier;

  if (mf_names_find (&copies->ids, id) < 0 || copier->id_bytes > MOST_ID_BYTES)
    return NULL;

  size_t prefix_length = strlen (copies->prefix), length = strlen (id);
  char *name = mf_memory_take (copier->memory, prefix_length + length + 2, 1);

  copier->id_bytes += (double) (prefix_length + length);
  if (name == NULL)
    return NULL;
  memcpy (name, copies->prefix, prefix_length);
  name[prefix_length] = '/';
  memcpy (name + prefix_length + 1, id, length + 1);
  return name;
}

static void
rename_copy (Copies *copies, MfNodeSource *copy)
{
  MfMemory *memory = copies->copier->memory;
  const char *id = mf_get_written_id (&copy->json);
  MfJson renamed = { MF_JSON_TEXT, .name = "id", .text = id != NULL ? name_copy (id, copies) : NULL };

  copy->instance = copies->instance;
  copy->source_id = id;
  copy->json = mf_map_texts (memory, mf_node_field (), &copy->json, MF_FIELD_REFERENCE, name_copy, copies);
  if (renamed.text != NULL)
    copy->json = mf_json_with_members (memory, &copy->json, &renamed, 1);
}

static void
add_copies (Copier *copier, const MfSheet *sheet, int instance, int number)
{
  static const MfJson at_origin[] = { { .name = "position" }, { .name = "enabled" } };
  const MfLink *link = &sheet->links[instance];
  const MfNodeSource *source = sheet->nodes.items[instance];
  Copies copies = { copier, sheet, source, mf_get_written_id (source->place.json), copier->nodes.count };

  add_nodes (copier, link->sheet, link->first, link->end, number, true);
  for (unsigned i = copies.first; i < copier->nodes.count; i++)
    {
      MfNodeSource *copy = copier->nodes.items[i];
      const char *id = mf_get_written_id (&copy->json);

      copy->unpatched = (MfJson){ 0 };
      if (i == copies.first && !link->is_from_file)
        copy->json = mf_json_with_members (copier->memory, &copy->json, at_origin, MF_N_ELEMENTS (at_origin));
      if (id != NULL && mf_names_find (&copies.ids, id) < 0 && mf_array_add (copier->memory, &copies.nodes_by_id, i))
        mf_names_add (copier->memory, &copies.ids, id);
    }
  if (copier->memory->exhausted)
    return;
  apply_patches (&copies);
  for (unsigned i = copies.first; i < copier->nodes.count; i++)
    rename_copy (&copies, copier->nodes.items[i]);
  mf_memory_free (copier->memory, copies.nodes_by_id.items);
  mf_memory_free (copier->memory, copies.ids.texts.items);
  mf_memory_free (copier->memory, copies.ids.table.items);
}

static void
add_nodes (Copier *copier, const MfSheet *sheet, int first, int end, int parent, bool as_copies)
{
  for (int i = first; i < end && !copier->memory->exhausted; i = sheet->nodes.items[i]->end)
    {
      MfNodeSource *written = sheet->nodes.items[i];
      MfNodeSource *node = as_copies ? make_copy (copier, sheet, written) : written;
      int number = (int) copier->nodes.count;

      if (node == NULL || !mf_array_add (copier->memory, &copier->nodes, node))
        return;
      node->parent = parent;
      node->number = number;
      if (sheet->links[i].sheet != NULL)
        add_copies (copier, sheet, i, number);
      add_nodes (copier, sheet, i + 1, written->end, number, as_copies);
    }
}

static bool
has_instance (MfNodeList nodes)
{
  for (unsigned i = 0; i < nodes.count; i++)
    if (nodes.items[i]->type == MF_NODE_INSTANCE)
      return true;
  return false;
}

/* The problems so far were found before their nodes had the numbers that they keep. */
static void
renumber_problems (MfCompiler *compiler)
{
  for (unsigned i = 0; i < compiler->problems->findings.count; i++)
    {
      MfFinding *finding = compiler->problems->findings.items[i];

      if (finding->node != MF_NO_NODE)
        finding->node = compiler->written.items[finding->node]->number;
    }
  for (int i = 0; i < compiler->node_count; i++)
    compiler->sources[i]->place.node = i;
}

void
mf_expand_instances (MfCompiler *compiler)
{
  MfExpansion *expansion = has_instance (compiler->written) ? mf_memory_new (compiler->scratch, MfExpansion, 1) : NULL;
  Copier copier = { compiler, compiler->scratch };

  if (expansion == NULL)
    return;
  *expansion = (MfExpansion){ compiler, { compiler->root, compiler->roots, .folder = "", compiler->written } };
  compiler->expansion = expansion;
  compiler->problems->merges_repeats = true;
  mf_sheet_index (compiler, &expansion->level);
  if (compiler->scratch->exhausted || !mf_link_instances (expansion))
    return;

  add_nodes (&copier, &expansion->level, 0, (int) compiler->written.count, MF_NO_NODE, false);
  compiler->sources = copier.nodes.items;
  compiler->node_count = (int) copier.nodes.count;
  renumber_problems (compiler);
  if (copier.id_bytes > MOST_ID_BYTES)
    mf_report_error (compiler->problems, &compiler->roots, MF_ERROR_LIMIT,
                     _ ("With the ids of its copies, the level is past the size limit of 64 MiB."));
}
