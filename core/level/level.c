/* A compiled level: its memory, and what a game may ask of it. */

#include "level/level.h"

#include "level/table/table.h"
#include "math/environment.h"
#include "math/ticks.h"

#define FIRST_CUSTOM MF_SHAPE_FIRST_CUSTOM
MF_STATIC_ASSERT ((int) MF_MATERIAL_FIRST_CUSTOM == (int) FIRST_CUSTOM);

MfLevel *
mf_level_new (const MfAllocator *allocator)
{
  MfLevel *level = mf_memory_new_owner (allocator, sizeof (MfLevel));

  return level != NULL ? mf_level_ref (level) : NULL;
}

MfLevel *
mf_level_ref (MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, NULL);

  __atomic_add_fetch (&level->references, 1, __ATOMIC_RELAXED);
  return level;
}

void
mf_level_unref (MfLevel *level)
{
  mf_return_if_fail (level != NULL);

  if (__atomic_sub_fetch (&level->references, 1, __ATOMIC_ACQ_REL) != 0)
    return;
  if (level->basis != NULL)
    mf_level_unref (level->basis);
  mf_memory_clear (&level->memory);
}

const char *
mf_level_add_id (MfLevel *level, const char *id, int node)
{
  if (!mf_array_reserve (&level->memory, &level->nodes_by_id, level->nodes_by_id.count + 1))
    return "";

  const char *kept = mf_names_keep (&level->memory, &level->ids, id);

  if (kept != NULL)
    level->nodes_by_id.items[level->nodes_by_id.count++] = node;
  return kept ?: "";
}

int
mf_level_add_custom_name (MfLevel *level, MfNames *custom, const char *name)
{
  bool is_full = FIRST_CUSTOM + custom->texts.count > UINT16_MAX;
  int number = is_full ? mf_names_find (custom, name) : mf_names_add (&level->memory, custom, name);

  return number >= 0 ? FIRST_CUSTOM + number : -1;
}

const MfLevelDefinition *
mf_level_get_definition (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, NULL);

  return &level->definition;
}

int
mf_level_find_layer (const MfLevel *level, const char *name)
{
  mf_return_val_if_fail (level != NULL && name != NULL, -1);

  for (int layer = 0; name[0] != '\0' && layer < MF_LAYER_COUNT; layer++)
    if (strcmp (level->definition.layer_names[layer], name) == 0)
      return layer;
  return -1;
}

const char *
mf_level_get_name (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, NULL);

  return level->definition.name;
}

int
mf_level_get_tick_rate (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, 0);

  return level->definition.tick_rate;
}

const char *
mf_level_get_properties (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, NULL);

  return level->definition.properties;
}

int64_t
mf_level_tick_at (const MfLevel *level, double seconds)
{
  mf_return_val_if_fail (level != NULL, 0);

  MF_STANDARD_ARITHMETIC;

  return MIN (mf_ticks (seconds, level->definition.tick_rate), MF_TICK_MAX + 1);
}

int
mf_level_get_node_count (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, 0);

  return level->definition.node_count;
}

int
mf_level_find_node (const MfLevel *level, const char *id)
{
  mf_return_val_if_fail (level != NULL && id != NULL, MF_NO_NODE);

  int number = mf_names_find (&level->ids, id);

  return number >= 0 ? (int) level->nodes_by_id.items[number] : MF_NO_NODE;
}

static bool
has_node (const MfLevel *level, int node)
{
  return level != NULL && node >= 0 && node < level->definition.node_count;
}

const char *
mf_level_get_node_id (const MfLevel *level, int node)
{
  mf_return_val_if_fail (has_node (level, node), NULL);

  return level->definition.nodes[node].id;
}

const char *
mf_level_get_node_name (const MfLevel *level, int node)
{
  mf_return_val_if_fail (has_node (level, node), NULL);

  return level->definition.nodes[node].name;
}

MfNodeType
mf_level_get_node_type (const MfLevel *level, int node)
{
  mf_return_val_if_fail (has_node (level, node), MF_NODE_GROUP);

  return level->definition.nodes[node].type;
}

const char *
mf_level_get_node_properties (const MfLevel *level, int node)
{
  mf_return_val_if_fail (has_node (level, node), NULL);

  return level->definition.nodes[node].properties;
}

static const char *
find_name (const MfChoice *built_in, const MfNames *custom, int number)
{
  for (int i = 0; built_in[i].keyword != NULL; i++)
    if (i == number)
      return built_in[i].keyword;

  mf_return_val_if_fail (number >= FIRST_CUSTOM && number - FIRST_CUSTOM < (int) custom->texts.count, NULL);

  return custom->texts.items[number - FIRST_CUSTOM];
}

const char *
mf_level_get_shape_name (const MfLevel *level, int shape)
{
  mf_return_val_if_fail (level != NULL, NULL);

  return find_name (mf_shape_choices, &level->shapes, shape);
}

const char *
mf_level_get_material_name (const MfLevel *level, int material)
{
  mf_return_val_if_fail (level != NULL, NULL);

  return find_name (mf_material_choices, &level->materials, material);
}

int
mf_level_get_model_count (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, 0);

  return (int) level->definition.models.count;
}

const MfModelEntry *
mf_level_get_model (const MfLevel *level, int index)
{
  mf_return_val_if_fail (index >= 0 && index < mf_level_get_model_count (level), NULL);

  return &level->definition.models.items[index];
}

int
mf_level_get_material_count (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, 0);

  return (int) level->definition.materials.count;
}

const MfMaterialEntry *
mf_level_get_material (const MfLevel *level, int index)
{
  mf_return_val_if_fail (index >= 0 && index < mf_level_get_material_count (level), NULL);

  return &level->definition.materials.items[index];
}

const char *
mf_level_get_folder (const MfLevel *level)
{
  mf_return_val_if_fail (level != NULL, NULL);

  return level->folder;
}

MfTrigger
mf_trigger_default (void)
{
  return (MfTrigger){
    .target = MF_NO_NODE,
    .animation = { .scale_to = { 1, 1, 1 }, .color_to = { 255, 255, 255, 255 }, .name = "" },
    .sound = { .file = "", .volume = 1 },
    .use_node = MF_NO_NODE,
  };
}
