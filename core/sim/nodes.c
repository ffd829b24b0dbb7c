/* The tree of nodes as it stands. */

#include "sim/nodes.h"

#include "math/random.h"
#include "math/ticks.h"

/* Steps of `by` add up, so a value may pass the format's bound, but not this. */
#define LARGEST_VALUE 1e15

static bool
spins (const MfNodeDefinition *node)
{
  return mf_dot (node->spin, node->spin) > 0;
}

bool
mf_nodes_init (MfNodes *nodes, MfMemory *memory, const MfLevelDefinition *definition)
{
  nodes->memory = memory;
  nodes->definition = definition;
  nodes->items = mf_memory_new (nodes->memory, MfNode, definition->node_count);
  nodes->activity = mf_memory_new (nodes->memory, uint64_t, definition->node_count);
  if (memory->exhausted)
    return false;
  for (int node = 0; node < definition->node_count; node++)
    {
      nodes->items[node].id_hash = mf_hash_text (definition->nodes[node].id);
      if (spins (&definition->nodes[node]))
        mf_array_add (nodes->memory, &nodes->spinning, node);
    }
  return !memory->exhausted;
}

uint8_t
mf_trigger_changes (const MfTrigger *trigger)
{
  const uint32_t moving = MF_PART_MOVE_TO | MF_PART_MOVE_BY | MF_PART_ROTATE_BY | MF_PART_SCALE_TO | MF_PART_COLOR_TO;

  return (trigger->parts & moving ? MF_NODE_MOVES : 0) | (trigger->parts & MF_PART_ENABLE ? MF_NODE_TOGGLES : 0);
}

void
mf_nodes_expect_changes (MfNodes *nodes, int node, uint8_t changes)
{
  if ((nodes->items[node].changes & changes) == changes)
    return;
  for (int below = node; below < nodes->definition->nodes[node].subtree_end; below++)
    nodes->items[below].changes |= changes;
}

static void
expect_triggers (MfNodes *nodes, const MfUseDefinition *use)
{
  for (size_t list = 0; list < MF_N_ELEMENTS (use->lists); list++)
    for (unsigned i = 0; i < use->lists[list].count; i++)
      mf_nodes_expect_changes (nodes, use->lists[list].items[i].target,
                               mf_trigger_changes (&use->lists[list].items[i]));
}

static void
reset_node (MfNode *node, const MfNodeDefinition *definition)
{
  *node = (MfNode){
    .id_hash = node->id_hash,
    .enabled = definition->enabled,
    .values[MF_PROPERTY_COLOR] = { definition->color.red, definition->color.green, definition->color.blue },
    .tweens = { -1, -1, -1, -1 },
    .changed_tick = -1,
  };

  /* Adding 0 turns -0 into 0, as a snapshot does. */
  for (int axis = 0; axis < 3; axis++)
    {
      node->values[MF_PROPERTY_POSITION][axis] = definition->position[axis] + 0.0;
      node->values[MF_PROPERTY_ROTATION][axis] = definition->rotation[axis] + 0.0;
      node->values[MF_PROPERTY_SCALE][axis] = definition->scale[axis] + 0.0;
    }
}

void
mf_nodes_forget_derived (MfNodes *nodes)
{
  nodes->world_stamp++;
  nodes->active_stamp += 2;
}

void
mf_nodes_reset (MfNodes *nodes)
{
  const MfLevelDefinition *definition = nodes->definition;

  nodes->tweens.count = 0;
  mf_nodes_forget_derived (nodes);
  for (int node = 0; node < definition->node_count; node++)
    reset_node (&nodes->items[node], &definition->nodes[node]);

  for (uint32_t i = 0; i < nodes->spinning.count; i++)
    mf_nodes_expect_changes (nodes, (int) nodes->spinning.items[i], MF_NODE_MOVES);
  for (int node = 0; node < definition->node_count; node++)
    if (definition->nodes[node].use != NULL)
      expect_triggers (nodes, definition->nodes[node].use);
}

void
mf_nodes_set_enabled (MfNodes *nodes, int node, bool enabled)
{
  nodes->items[node].enabled = enabled != false;
  nodes->active_stamp += 2;
}

bool
mf_nodes_find_activity (MfNodes *nodes, int node)
{
  int parent = nodes->definition->nodes[node].parent;
  bool active = nodes->items[node].enabled && (parent == MF_NO_NODE || mf_nodes_is_active (nodes, parent));

  nodes->activity[node] = nodes->active_stamp + active;
  return active;
}

double
mf_ease (MfEasing easing, double t)
{
  switch (easing)
    {
    case MF_EASING_LINEAR:
      return t;
    case MF_EASING_IN:
      return t * t;
    case MF_EASING_OUT:
      return 1 - (1 - t) * (1 - t);
    case MF_EASING_SMOOTHSTEP:
      break;
    }
  return t * t * (3 - 2 * t);
}

static void
interpolate (const double *from, const double *to, double progress, double *value)
{
  for (int axis = 0; axis < 3; axis++)
    value[axis] = progress >= 1 ? to[axis] : from[axis] + (to[axis] - from[axis]) * progress;
}

static void
show_progress (MfNodes *nodes, const MfTween *tween, int32_t tick, double progress)
{
  MfNode *node = &nodes->items[tween->node];

  if (node->changed_tick != tick)
    memcpy (node->earlier_values, node->values, sizeof node->values);
  node->changed_tick = tick;
  interpolate (tween->from, tween->to, progress, node->values[tween->property]);
  nodes->world_stamp++;
}

static void
add_tween (MfNodes *nodes, const MfTween *tween)
{
  if (mf_array_add (nodes->memory, &nodes->tweens, *tween))
    nodes->items[tween->node].tweens[tween->property] = (int) nodes->tweens.count - 1;
}

static void
remove_tween (MfNodes *nodes, int place)
{
  MfTween removed = nodes->tweens.items[place];
  MfTween last = nodes->tweens.items[--nodes->tweens.count];

  nodes->tweens.items[place] = last;
  nodes->items[last.node].tweens[last.property] = place;
  nodes->items[removed.node].tweens[removed.property] = -1;
}

void
mf_nodes_start_tween (MfNodes *nodes, MfTween tween)
{
  const MfNode *node = &nodes->items[tween.node];

  if (node->tweens[tween.property] >= 0)
    remove_tween (nodes, node->tweens[tween.property]);
  for (int axis = 0; axis < 3; axis++)
    {
      tween.from[axis] = node->values[tween.property][axis];
      tween.to[axis] = CLAMP (tween.to[axis], -LARGEST_VALUE, LARGEST_VALUE) + 0.0;
    }

  if (tween.ticks == 0)
    show_progress (nodes, &tween, tween.start_tick, 1);
  else
    add_tween (nodes, &tween);
}

void
mf_nodes_advance (MfNodes *nodes, int32_t tick)
{
  for (uint32_t i = 0; i < nodes->spinning.count; i++)
    if (mf_nodes_is_active (nodes, (int) nodes->spinning.items[i]))
      {
        nodes->items[nodes->spinning.items[i]].spin_ticks++;
        nodes->world_stamp++;
      }

  for (int i = (int) nodes->tweens.count - 1; i >= 0; i--)
    {
      const MfTween *tween = &nodes->tweens.items[i];
      int32_t elapsed = tick - tween->start_tick;

      show_progress (nodes, tween, tick, mf_ease (tween->easing, (double) elapsed / tween->ticks));
      if (elapsed >= tween->ticks)
        remove_tween (nodes, i);
    }
}

/* Any signs are a half turn about an axis, or none, and perhaps an inversion. */
static void
apply_signs (MfWorld *world, const double *scale, const MfWorld *parent)
{
  bool inverts = (scale[0] < 0) ^ (scale[1] < 0) ^ (scale[2] < 0);
  bool x = (scale[0] < 0) == inverts, y = (scale[1] < 0) == inverts, z = (scale[2] < 0) == inverts;
  MfQuaternion half_turn = x && y ? MF_QUATERNION_IDENTITY : (MfQuaternion){ x, y, z, 0 };

  world->signed_axes = mf_quaternion_multiply (world->axes, half_turn);
  world->inverted = inverts ^ (parent != NULL && parent->inverted);
  if (parent != NULL)
    world->signed_axes = mf_quaternion_multiply (parent->signed_axes, world->signed_axes);
}

static MfLocal
make_local (const MfNodes *nodes, int node, double values[][3], double spin_ticks)
{
  MfQuaternion spin =
      mf_quaternion_from_spin (nodes->definition->nodes[node].spin, spin_ticks / nodes->definition->tick_rate);
  MfLocal own = { .rotation = mf_quaternion_multiply (mf_quaternion_from_angles (values[MF_PROPERTY_ROTATION]), spin) };

  memcpy (own.position, values[MF_PROPERTY_POSITION], sizeof own.position);
  memcpy (own.scale, values[MF_PROPERTY_SCALE], sizeof own.scale);
  return own;
}

static MfWorld
place_in_parent (const MfNodes *nodes, MfLocal own, const MfWorld *parent)
{
  const double *scale = own.scale;
  MfQuaternion rotation = own.rotation;
  MfWorld local = {
    mf_matrix_compose (own.position, rotation, scale),
    rotation,
    scale[0] == 0 || scale[1] == 0 || scale[2] == 0,
  };

  if (nodes->definition->exact_emission)
    apply_signs (&local, scale, parent);
  if (parent == NULL)
    return local;
  return (MfWorld){
    mf_matrix_multiply (&parent->matrix, &local.matrix),
    mf_quaternion_multiply (parent->axes, rotation),
    parent->flat || local.flat,
    local.inverted,
    local.signed_axes,
  };
}

const MfWorld *
mf_nodes_get_world (MfNodes *nodes, int node)
{
  MfNode *state = &nodes->items[node];
  int parent = nodes->definition->nodes[node].parent;
  bool known = state->changes & MF_NODE_MOVES ? state->world_stamp == nodes->world_stamp : state->world_stamp != 0;

  if (!known)
    {
      state->world = place_in_parent (nodes, make_local (nodes, node, state->values, state->spin_ticks),
                                      parent != MF_NO_NODE ? mf_nodes_get_world (nodes, parent) : NULL);
      state->world_stamp = nodes->world_stamp;
    }
  return &state->world;
}

static void
blend_value (const MfNode *node, MfProperty property, int32_t tick, double blend, double *value)
{
  interpolate (node->earlier_values[property], node->values[property], node->changed_tick == tick ? blend : 1, value);
}

MfLocal
mf_nodes_blend_local (MfNodes *nodes, int node, int32_t tick, double blend)
{
  const MfNode *state = &nodes->items[node];
  double values[MF_PROPERTY_COUNT][3];

  for (int property = 0; property < MF_PROPERTY_COUNT; property++)
    blend_value (state, property, tick, blend, values[property]);

  bool spun = state->spin_ticks > 0 && mf_nodes_is_active (nodes, node);
  return make_local (nodes, node, values, state->spin_ticks - (spun ? 1 - blend : 0));
}

MfWorld
mf_nodes_blend_world (MfNodes *nodes, int node, int32_t tick, double blend)
{
  int parent = nodes->definition->nodes[node].parent;

  if (blend >= 1 || !(nodes->items[node].changes & MF_NODE_MOVES))
    return *mf_nodes_get_world (nodes, node);

  MfLocal own = mf_nodes_blend_local (nodes, node, tick, blend);
  if (parent == MF_NO_NODE)
    return place_in_parent (nodes, own, NULL);

  MfWorld above = mf_nodes_blend_world (nodes, parent, tick, blend);
  return place_in_parent (nodes, own, &above);
}

static uint8_t
to_channel (double value)
{
  return (uint8_t) (CLAMP (value, 0, 255) + 0.5);
}

MfColor
mf_nodes_blend_color (const MfNodes *nodes, int node, int32_t tick, double blend)
{
  double color[3];

  blend_value (&nodes->items[node], MF_PROPERTY_COLOR, tick, blend, color);
  return (MfColor){ to_channel (color[0]), to_channel (color[1]), to_channel (color[2]), 255 };
}

static void
archive_tween (MfNodes *nodes, MfArchive *archive, MfTween *tween, int32_t tick)
{
  tween->node = mf_archive_int (archive, tween->node, 0, nodes->definition->node_count - 1);
  tween->property = mf_archive_int (archive, tween->property, 0, MF_PROPERTY_COUNT - 1);
  tween->easing = mf_archive_int (archive, tween->easing, 0, MF_EASING_OUT);
  tween->start_tick = mf_archive_int (archive, tween->start_tick, 0, tick);
  tween->ticks = mf_archive_int (archive, tween->ticks, tick - tween->start_tick + 1, MF_NEVER);
  mf_archive_doubles (archive, tween->from, 3, 2 * LARGEST_VALUE);
  mf_archive_doubles (archive, tween->to, 3, LARGEST_VALUE);
}

void
mf_nodes_archive (MfNodes *nodes, MfArchive *archive, int32_t tick)
{
  archive->part = "nodes";
  for (int i = 0; i < nodes->definition->node_count; i++)
    {
      MfNode *node = &nodes->items[i];
      uint8_t changes = node->changes;

      mf_archive_u8 (archive, &changes);
      mf_nodes_expect_changes (nodes, i, changes & (MF_NODE_MOVES | MF_NODE_TOGGLES));
      mf_archive_expect (archive, node->changes == changes);
      if (node->changes & MF_NODE_TOGGLES)
        node->enabled = mf_archive_boolean (archive, node->enabled);
      if (!(node->changes & MF_NODE_MOVES))
        continue;
      node->spin_ticks = mf_archive_int (archive, node->spin_ticks, 0, tick);
      for (int property = 0; property < MF_PROPERTY_COUNT; property++)
        mf_archive_doubles (archive, node->values[property], 3, 2 * LARGEST_VALUE);
    }

  archive->part = "movements";
  uint32_t count = mf_archive_count (archive, nodes->tweens.count, 1);
  for (uint32_t i = 0; i < count; i++)
    {
      MfTween tween = archive->reading ? (MfTween){ 0 } : nodes->tweens.items[i];

      archive_tween (nodes, archive, &tween, tick);
      if (archive->fault != NULL)
        return;

      const MfNode *node = &nodes->items[tween.node];
      if (archive->reading
          && mf_archive_expect (archive, (node->changes & MF_NODE_MOVES) && node->tweens[tween.property] < 0))
        add_tween (nodes, &tween);
    }
}
