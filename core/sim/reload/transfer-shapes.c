/* Carries over the shapes, each in its slot, so that the game's handles hold. */

#include "sim/reload/transfer.h"

#include "sim/volumes/body.h"

/* After an edit a zone may stand elsewhere, so every shape keeps where it set out from. */
static void
transfer_origin (MfTransfer *transfer, uint32_t slot)
{
  const MfSim *source = transfer->source;
  const MfRecord *old = mf_population_at (&source->population, slot);
  MfPopulation *population = &transfer->draft->population;
  bool was_pinned = (old->flags & MF_RECORD_PINNED) != 0;

  mf_population_at (population, slot)->flags |= MF_RECORD_PINNED;
  population->origins.items[slot] =
      was_pinned ? source->population.origins.items[slot] : mf_one_shape_origin (source, slot);
  if (!transfer->draft->recipes.keeps_frames)
    return;
  if (!source->recipes.keeps_frames)
    population->frames.items[slot] = (MfFrame){ .axes[3] = 1 };
  else
    population->frames.items[slot] =
        was_pinned ? source->population.frames.items[slot] : mf_origins_frame_of (source, old->zone);
}

static void
transfer_record (MfTransfer *transfer, uint32_t slot)
{
  const MfPopulation *before = &transfer->source->population;
  MfPopulation *population = &transfer->draft->population;
  MfRecord *record = mf_population_at (population, slot);

  *record = *mf_population_at (before, slot);
  if (!(record->flags & MF_RECORD_ALIVE))
    return;
  if (transfer->zone_after[record->zone] == MF_NO_NODE)
    {
      population->counts.population--;
      population->counts.died[record->phase == MF_PHASE_DYING ? record->cause : MF_CAUSE_DESTROYED]++;
      mf_population_free_slot (population, slot);
      return;
    }

  record->zone = transfer->zone_after[record->zone];
  if (!transfer->is_unchanged || record->placer >= transfer->source->retired.first)
    record->placer = record->zone;
  record->flags &= ~(MF_RECORD_OFFSET | MF_RECORD_BOUNCED);
  if (!transfer->is_unchanged || (record->flags & MF_RECORD_PINNED) || record->zone >= transfer->draft->retired.first)
    transfer_origin (transfer, slot);
  if (record->flags & MF_RECORD_TAGGED)
    population->tags.items[slot] = before->tags.items[slot];
}

static bool
transfer_records (MfTransfer *transfer)
{
  const MfPopulation *before = &transfer->source->population;
  MfSim *draft = transfer->draft;
  MfPopulation *population = &draft->population;
  uint32_t count = before->records.count;

  if (!mf_population_make_slots (population, count) || !mf_array_extend (&draft->memory, &population->origins, count)
      || !mf_array_extend (&draft->memory, &population->frames, draft->recipes.keeps_frames ? count : 0)
      || !mf_array_extend (&draft->memory, &population->tags, before->tags.count))
    return false;
  population->counts = before->counts;
  population->free_slot = before->free_slot;
  for (uint32_t slot = 0; slot < count; slot++)
    transfer_record (transfer, slot);
  for (uint32_t i = 0; i < before->living.count; i++)
    {
      MfRecord *record = mf_population_at (population, before->living.items[i]);

      if (!(record->flags & MF_RECORD_ALIVE))
        continue;
      record->place = population->living.count;
      population->living.items[population->living.count++] = before->living.items[i];
    }
  return true;
}

/* Lets a shape fly on from where it lies. */
static void
free_from_contacts (MfArc *arc, int32_t tick)
{
  MfCourse *course = &arc->course;
  MfBody body = { .drag = course->drag };
  double position[3], before[3], velocity[3];

  for (int axis = 0; axis < 3; axis++)
    {
      body.position[axis] = course->start[axis];
      body.velocity[axis] = course->velocity[axis];
      body.acceleration[axis] = 2.0 * course->half_acceleration[axis];
    }
  mf_body_fly (&body, MAX (tick - 1 - course->epoch, 0), before, velocity);
  mf_body_fly (&body, tick - course->epoch, position, velocity);
  for (int axis = 0; axis < 3; axis++)
    {
      course->before[axis] = tick > course->epoch ? (float) before[axis] : course->before[axis];
      course->start[axis] = (float) position[axis];
      course->velocity[axis] = mf_limit_speed (velocity[axis]);
      course->half_acceleration[axis] = arc->free_half_acceleration[axis];
    }
  course->epoch = tick;
  course->drag = arc->free_drag;
  arc->contact_count = 0;
}

static void
transfer_contacts (MfTransfer *transfer, MfArc *arc, int layer)
{
  const MfVolumes *before = &transfer->source->barriers.volumes, *after = &transfer->draft->barriers.volumes;

  for (uint32_t i = 0; i < arc->contact_count; i++)
    {
      int barrier = mf_transfer_find_volume (transfer, &before->all.items[arc->contacts[i].barrier], after);

      if (barrier >= 0 && mf_volume_concerns (&after->all.items[barrier], layer, MF_PHASE_ADULT))
        arc->contacts[i].barrier = barrier;
      else
        free_from_contacts (arc, transfer->draft->tick);
    }
}

static void
transfer_arcs (MfTransfer *transfer)
{
  const MfArcs *before = &transfer->source->arcs;
  MfSim *draft = transfer->draft;

  if (!mf_array_extend (&draft->memory, &draft->arcs.past, before->past.count))
    return;
  for (uint32_t i = 0; i < before->past.count; i++)
    draft->arcs.past.items[i] = before->past.items[i];
  for (uint32_t slot = 0; slot < draft->population.records.count; slot++)
    {
      const MfRecord *record = mf_population_at (&draft->population, slot);
      bool has_arc = (record->flags & MF_RECORD_ALIVE) && mf_arcs_find (transfer->source, slot) != NULL;
      MfArcEntry *entry = has_arc ? mf_arcs_make_entry (draft, slot) : NULL;

      if (entry == NULL)
        continue;
      *entry = before->by_slot.items[slot];
      transfer_contacts (transfer, &entry->arc, draft->definition->nodes[record->zone].layer);
    }
}

/* Returns whether its candidates are the old limit's. */
static bool
transfer_limit (MfSim *draft, const MfLimit *old, MfLimit *limit)
{
  if (old == NULL)
    return false;
  limit->picks = old->picks;
  if (old->policy != limit->policy || old->most == 0 || limit->most == 0)
    return false;
  for (uint32_t i = old->first; i < old->candidates.count; i++)
    mf_array_add (&draft->memory, &limit->candidates, old->candidates.items[i]);
  return true;
}

/* A limit that is new, or has another policy, takes the living as its candidates, oldest first. */
static void
transfer_limits (MfTransfer *transfer)
{
  const MfLimits *before = &transfer->source->limits;
  MfSim *draft = transfer->draft;
  MfLimits *limits = &draft->limits;
  bool *is_fresh = mf_memory_new (transfer->scratch, bool, draft->retired.first);
  bool level_is_fresh = !transfer_limit (draft, &before->level, &limits->level) && limits->level.most > 0
                        && limits->level.policy == MF_LIMIT_OLDEST;
  MfBirthList list = { 0 };

  for (uint32_t i = 0; is_fresh != NULL && i < limits->zones.count; i++)
    {
      MfLimit *limit = &limits->zones.items[i];
      int zone = transfer->node_before[limit->zone];

      is_fresh[limit->zone] =
          !transfer_limit (draft, before->by_zone != NULL && zone != MF_NO_NODE ? before->by_zone[zone] : NULL, limit)
          && limit->policy != MF_LIMIT_WAIT;
    }
  mf_population_list (&draft->population, transfer->scratch, &list);
  for (uint32_t i = 0; is_fresh != NULL && i < list.count; i++)
    {
      const MfRecord *record = mf_population_at (&draft->population, list.items[i].slot);
      MfShapeId id = mf_population_id (&draft->population, list.items[i].slot);

      if (record->phase != MF_PHASE_DYING && level_is_fresh)
        mf_array_add (&draft->memory, &limits->level.candidates, id);
      if (record->phase != MF_PHASE_DYING && record->satellite == 0
          && is_fresh[mf_retired_heir (&draft->retired, record->zone)])
        mf_array_add (&draft->memory, &limits->by_zone[record->zone]->candidates, id);
    }
}

static void
transfer_occasions (MfTransfer *transfer)
{
  const MfBroods *before = &transfer->source->broods;
  MfSim *draft = transfer->draft;

  for (uint32_t i = 0; i < before->occasions.count; i++)
    {
      MfOccasion occasion = before->occasions.items[i];
      int zone = transfer->is_unchanged ? occasion.zone : transfer->node_after[occasion.zone];

      occasion.zone = zone;
      if (mf_sim_is_spawn_zone (draft, zone))
        mf_array_add (&draft->memory, &draft->broods.occasions, occasion);
    }
}

void
mf_transfer_shapes (MfTransfer *transfer)
{
  const MfSim *source = transfer->source;
  MfSim *draft = transfer->draft;

  if (!transfer_records (transfer))
    return;
  transfer_arcs (transfer);
  if (draft->limits.by_zone != NULL)
    transfer_limits (transfer);
  transfer_occasions (transfer);
  for (uint32_t i = 0; i < source->offsets.list.count; i++)
    {
      MfOffset offset = source->offsets.list.items[i];

      if (mf_sim_set_offset (draft, offset.shape, offset.shown))
        draft->offsets.list.items[draft->offsets.list.count - 1] = offset;
    }

  mf_behaviours_copy_attached (draft, source, transfer->node_after);
  for (uint32_t i = 0; i < source->behaviours.zone_rules.entries.count; i++)
    {
      int zone = (int) source->behaviours.zone_rules.entries.items[i].slot;

      if (!mf_sim_is_spawn_zone (draft, transfer->node_after[zone]))
        mf_transfer_lose (transfer, zone,
                          _ ("A behaviour of “%s” is dropped: it is no longer a spawn zone of the level."));
    }
}
