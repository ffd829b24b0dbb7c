/* A compiled level: its memory, and what a game may ask of it. */

#include "level/level.h"

#include "level/table.h"

#include <math.h>

#define FIRST_CUSTOM MF_SHAPE_FIRST_CUSTOM
G_STATIC_ASSERT ((int) MF_MATERIAL_FIRST_CUSTOM == (int) FIRST_CUSTOM);

static MfCustomNames
custom_names_new (void)
{
  return (MfCustomNames){ g_ptr_array_new (), g_hash_table_new (g_str_hash, g_str_equal) };
}

static void
custom_names_clear (MfCustomNames *custom)
{
  g_ptr_array_unref (custom->names);
  g_hash_table_unref (custom->numbers);
}

MfLevel *
mf_level_new (void)
{
  MfLevel *level = g_atomic_rc_box_new0 (MfLevel);

  level->nodes_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  level->shapes = custom_names_new ();
  level->materials = custom_names_new ();
  level->texts = g_string_chunk_new (1024);
  level->blocks = g_ptr_array_new_with_free_func (g_free);
  return level;
}

static void
level_clear (void *data)
{
  MfLevel *level = data;

  g_hash_table_unref (level->nodes_by_id);
  custom_names_clear (&level->shapes);
  custom_names_clear (&level->materials);
  g_string_chunk_free (level->texts);
  g_ptr_array_unref (level->blocks);
}

MfLevel *
mf_level_ref (MfLevel *level)
{
  return g_atomic_rc_box_acquire (level);
}

void
mf_level_unref (MfLevel *level)
{
  g_atomic_rc_box_release_full (level, level_clear);
}

void *
mf_level_allocate (MfLevel *level, gsize count, gsize size)
{
  void *block = g_malloc0_n (count, size);

  if (block != NULL)
    g_ptr_array_add (level->blocks, block);
  return block;
}

const char *
mf_level_keep_text (MfLevel *level, const char *text)
{
  return text != NULL ? g_string_chunk_insert (level->texts, text) : NULL;
}

int
mf_level_add_custom_name (MfLevel *level, MfCustomNames *custom, const char *name)
{
  int number = GPOINTER_TO_INT (g_hash_table_lookup (custom->numbers, name));

  if (number != 0)
    return number;
  number = FIRST_CUSTOM + (int) custom->names->len;
  if (number > G_MAXUINT16)
    return -1;

  char *kept = (char *) mf_level_keep_text (level, name);

  g_ptr_array_add (custom->names, kept);
  g_hash_table_insert (custom->numbers, kept, GINT_TO_POINTER (number));
  return number;
}

const MfLevelDefinition *
mf_level_get_definition (const MfLevel *level)
{
  g_return_val_if_fail (level != NULL, NULL);

  return &level->definition;
}

const char *
mf_level_get_name (const MfLevel *level)
{
  g_return_val_if_fail (level != NULL, NULL);

  return level->definition.name;
}

int
mf_level_get_tick_rate (const MfLevel *level)
{
  g_return_val_if_fail (level != NULL, 0);

  return level->definition.tick_rate;
}

const char *
mf_level_get_properties (const MfLevel *level)
{
  g_return_val_if_fail (level != NULL, NULL);

  return level->definition.properties;
}

gint64
mf_level_tick_at (const MfLevel *level, double seconds)
{
  g_return_val_if_fail (level != NULL, 0);

  double tick = ceil (seconds * level->definition.tick_rate - 0.001);

  if (tick > MF_TICK_MAX)
    return (gint64) MF_TICK_MAX + 1;
  return tick > 0 ? (gint64) tick : 0;
}

int
mf_level_get_node_count (const MfLevel *level)
{
  g_return_val_if_fail (level != NULL, 0);

  return level->definition.node_count;
}

int
mf_level_find_node (const MfLevel *level, const char *id)
{
  g_return_val_if_fail (level != NULL && id != NULL, MF_NO_NODE);

  const MfNodeDefinition *node = g_hash_table_lookup (level->nodes_by_id, id);

  return node != NULL ? (int) (node - level->definition.nodes) : MF_NO_NODE;
}

static gboolean
has_node (const MfLevel *level, int node)
{
  return level != NULL && node >= 0 && node < level->definition.node_count;
}

const char *
mf_level_get_node_id (const MfLevel *level, int node)
{
  g_return_val_if_fail (has_node (level, node), NULL);

  return level->definition.nodes[node].id;
}

const char *
mf_level_get_node_name (const MfLevel *level, int node)
{
  g_return_val_if_fail (has_node (level, node), NULL);

  return level->definition.nodes[node].name;
}

MfNodeType
mf_level_get_node_type (const MfLevel *level, int node)
{
  g_return_val_if_fail (has_node (level, node), MF_NODE_GROUP);

  return level->definition.nodes[node].type;
}

const char *
mf_level_get_node_properties (const MfLevel *level, int node)
{
  g_return_val_if_fail (has_node (level, node), NULL);

  return level->definition.nodes[node].properties;
}

static const char *
find_name (const MfChoice *built_in, const MfCustomNames *custom, int number)
{
  for (int i = 0; built_in[i].keyword != NULL; i++)
    if (i == number)
      return built_in[i].keyword;

  g_return_val_if_fail (number >= FIRST_CUSTOM && number - FIRST_CUSTOM < (int) custom->names->len, NULL);

  return custom->names->pdata[number - FIRST_CUSTOM];
}

const char *
mf_level_get_shape_name (const MfLevel *level, int shape)
{
  g_return_val_if_fail (level != NULL, NULL);

  return find_name (mf_shape_choices, &level->shapes, shape);
}

const char *
mf_level_get_material_name (const MfLevel *level, int material)
{
  g_return_val_if_fail (level != NULL, NULL);

  return find_name (mf_material_choices, &level->materials, material);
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
