/* Carries over where nodes stand and how they move, and where volumes and carriers stood at their last test. */

#include "sim/reload/transfer.h"

static bool
are_same_values (const double *a, const double *b)
{
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static void
find_rest_values (const MfNodeDefinition *node, double values[MF_PROPERTY_COUNT][3])
{
  memcpy (values[MF_PROPERTY_POSITION], node->position, sizeof node->position);
  memcpy (values[MF_PROPERTY_ROTATION], node->rotation, sizeof node->rotation);
  memcpy (values[MF_PROPERTY_SCALE], node->scale, sizeof node->scale);
  memcpy (values[MF_PROPERTY_COLOR], (double[]){ node->color.red, node->color.green, node->color.blue },
          sizeof *values);
}

/* Returns a bit for each property that the edit has changed. */
static uint8_t
transfer_node (MfTransfer *transfer, int before, int after)
{
  const MfNodeDefinition *definition = &transfer->source->definition->nodes[before];
  const MfNode *old = &transfer->source->nodes.items[before];
  MfNode *node = &transfer->draft->nodes.items[after];
  double rest[MF_PROPERTY_COUNT][3];
  uint8_t edited = 0;
  bool is_overruled = false;

  find_rest_values (definition, rest);
  for (int property = 0; property < MF_PROPERTY_COUNT; property++)
    if (are_same_values (rest[property], node->values[property]))
      memcpy (node->values[property], old->values[property], sizeof *node->values);
    else
      {
        edited |= 1 << property;
        is_overruled |= old->tweens[property] >= 0 || !are_same_values (rest[property], old->values[property]);
      }
  if (is_overruled)
    mf_transfer_lose (transfer, before, _ ("“%s” had been moved or animated, and is now as the edited level has it."));
  if (node->enabled == (definition->enabled != 0))
    node->enabled = old->enabled;
  node->spin_ticks = old->spin_ticks;
  mf_nodes_expect_changes (&transfer->draft->nodes, after, old->changes);
  return edited;
}

bool
mf_transfer_stands_still (const MfTransfer *transfer, int node)
{
  MfNodes *before = &transfer->source->nodes, *after = &transfer->draft->nodes;
  int now = transfer->node_after[node];

  if (now == MF_NO_NODE || mf_nodes_is_active (before, node) != mf_nodes_is_active (after, now))
    return false;

  const MfMatrix *a = &mf_nodes_get_world (before, node)->matrix, *b = &mf_nodes_get_world (after, now)->matrix;

  for (int row = 0; row < 3; row++)
    if (!are_same_values (a->row[row], b->row[row]) || a->row[row][3] != b->row[row][3])
      return false;
  return true;
}

/* They are in order of their nodes, the sensors after all others. */
int
mf_transfer_find_volume (const MfTransfer *transfer, const MfVolume *old, const MfVolumes *volumes)
{
  const MfVolume *all = volumes->all.items;
  int node = transfer->node_after[old->node];
  bool is_sensor = old->role == MF_ROLE_SENSOR;
  uint32_t place = mf_array_bisect (&volumes->all, at,
                                    (all[at].role == MF_ROLE_SENSOR) == is_sensor ? all[at].node < node : is_sensor);

  return place < volumes->all.count && all[place].node == node && all[place].role == old->role
                 && all[place].now.kind == old->now.kind && mf_transfer_stands_still (transfer, old->node)
             ? (int) place
             : -1;
}

static void
transfer_volumes (MfTransfer *transfer, const MfVolumes *before, MfVolumes *after)
{
  for (uint32_t i = 0; i < before->all.count; i++)
    {
      int place = mf_transfer_find_volume (transfer, &before->all.items[i], after);

      if (place >= 0)
        after->all.items[place].now = before->all.items[i].now;
    }
}

/* They stay in order of birth, but the volumes may have changed places. */
static void
transfer_birth_notes (MfTransfer *transfer)
{
  const MfVolumes *before = &transfer->source->volumes;
  MfVolumes *after = &transfer->draft->volumes;

  for (uint32_t i = 0; i < before->notes.count; i++)
    {
      MfBirthNote note = before->notes.items[i];
      int volume = mf_transfer_find_volume (transfer, &before->all.items[note.volume], after);
      uint32_t place = after->notes.count;

      if (volume < 0)
        continue;
      note.volume = volume;
      while (place > 0 && after->notes.items[place - 1].shape == note.shape
             && after->notes.items[place - 1].volume > note.volume)
        place--;
      mf_array_insert (&transfer->draft->memory, &after->notes, place, note);
    }
}

static void
transfer_carriers (MfTransfer *transfer)
{
  const MfCarriers *before = &transfer->source->carriers;
  MfCarriers *after = &transfer->draft->carriers;

  for (uint32_t i = 0; after->now != NULL && i < before->zones.count; i++)
    {
      int zone = (int) before->zones.items[i];
      const int successors[] = { transfer->node_after[zone], transfer->zone_after[zone] };

      if (!mf_transfer_stands_still (transfer, mf_retired_heir (&transfer->source->retired, zone)))
        continue;
      for (size_t k = zone >= transfer->source->retired.first; k < MF_N_ELEMENTS (successors); k++)
        if (successors[k] != MF_NO_NODE)
          {
            after->tested[successors[k]] = before->tested[zone];
            after->before[successors[k]] = before->before[zone];
          }
    }
}

void
mf_transfer_nodes (MfTransfer *transfer)
{
  const MfNodes *before = &transfer->source->nodes;
  MfSim *draft = transfer->draft;
  uint8_t *edited = mf_memory_new (transfer->scratch, uint8_t, draft->retired.first);

  if (edited == NULL)
    return;
  for (int node = 0; node < draft->retired.first; node++)
    if (transfer->node_before[node] != MF_NO_NODE)
      edited[node] = transfer_node (transfer, transfer->node_before[node], node);
  for (uint32_t i = 0; i < before->tweens.count; i++)
    {
      MfTween tween = before->tweens.items[i];

      tween.node = tween.node < transfer->source->retired.first ? transfer->node_after[tween.node] : MF_NO_NODE;
      if (tween.node != MF_NO_NODE && !(edited[tween.node] >> tween.property & 1))
        mf_array_add (&draft->memory, &draft->nodes.tweens, tween);
    }

  mf_sim_follow_nodes (draft);
  transfer_volumes (transfer, &transfer->source->volumes, &draft->volumes);
  transfer_volumes (transfer, &transfer->source->barriers.volumes, &draft->barriers.volumes);
  transfer_birth_notes (transfer);
  transfer_carriers (transfer);
}
