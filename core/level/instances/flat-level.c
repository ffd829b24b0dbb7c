/* A level with its copies written out, as an export has it. */

#include "level/instances/instances.h"
#include "level/json/merge.h"

static MfJson make_flat_nodes (MfCompiler *compiler, int first, int end);

static MfJson
make_flat_node (MfCompiler *compiler, int number)
{
  const MfNodeSource *source = compiler->sources[number];
  const MfJson members[] = {
    mf_json_named ("children", make_flat_nodes (compiler, number + 1, compiler->nodes[number].subtree_end)),
    { MF_JSON_TEXT, .name = "type", .text = "group" },
    { .name = "source" },
    { .name = "file" },
    { .name = "overrides" },
  };

  return mf_json_with_members (compiler->scratch, source->place.json, members,
                               source->type == MF_NODE_INSTANCE ? MF_N_ELEMENTS (members) : 1);
}

static MfJson
make_flat_nodes (MfCompiler *compiler, int first, int end)
{
  unsigned count = 0;

  for (int i = first; i < end; i = compiler->nodes[i].subtree_end)
    count++;

  MfJson list = mf_json_make_container (compiler->scratch, MF_JSON_ARRAY, count);

  for (unsigned i = 0; i < list.count; i++, first = compiler->nodes[first].subtree_end)
    list.items[i] = make_flat_node (compiler, first);
  return list;
}

static MfJson
make_all_looks (MfCompiler *compiler, int list)
{
  const MfExpansion *expansion = compiler->expansion;
  const MfJson *own = mf_json_get_member (compiler->root.json, mf_look_lists[list]);
  MF_ARRAY (MfJson) all = { 0 };

  for (unsigned i = 0; i < mf_json_get_length (own); i++)
    mf_array_add (compiler->scratch, &all, own->items[i]);
  for (unsigned sheet = 0; sheet < expansion->sheets.count; sheet++)
    for (unsigned i = 0;
         expansion->sheets.items[sheet] != NULL && i < expansion->sheets.items[sheet]->looks[list].count; i++)
      mf_array_add (compiler->scratch, &all, expansion->sheets.items[sheet]->looks[list].items[i]);
  return (MfJson){ own != NULL || all.count > 0 ? MF_JSON_ARRAY : MF_JSON_NULL, all.count, mf_look_lists[list],
                   .items = all.items };
}

MfJson
mf_make_flat_level (MfCompiler *compiler)
{
  if (compiler->expansion == NULL)
    return *compiler->root.json;

  const MfJson members[] = {
    mf_json_named ("nodes", make_flat_nodes (compiler, 0, compiler->node_count)),
    make_all_looks (compiler, 0),
    make_all_looks (compiler, 1),
  };

  return mf_json_with_members (compiler->scratch, compiler->root.json, members, MF_N_ELEMENTS (members));
}
