/* Keeps arcs, and as many past courses as a trail shows. */

#include "sim/sim.h"

/* A shape that rolls over a ball has a course a tick. Its trail ends after this many. */
#define MOST_PAST_COURSES 64

#define LARGEST_VALUE 1e30f

void
mf_arcs_empty (MfArcs *arcs)
{
  arcs->past.count = arcs->free_past = arcs->sliding.count = arcs->resting.count = 0;
}

static bool
has_arc (const MfSim *sim, uint32_t slot)
{
  return (mf_population_at (&sim->population, slot)->flags & MF_RECORD_BOUNCED) != 0;
}

const MfArc *
mf_arcs_find (const MfSim *sim, uint32_t slot)
{
  return has_arc (sim, slot) ? &sim->arcs.by_slot.items[slot].arc : NULL;
}

bool
mf_arcs_has_contacts (const MfSim *sim, uint32_t slot)
{
  const MfArcs *arcs = &sim->arcs;

  return has_arc (sim, slot) && (mf_bit_set_has (&arcs->resting, slot) || mf_bit_set_has (&arcs->sliding, slot));
}

static void
drop_past (MfArcs *arcs, uint32_t *link)
{
  while (*link != 0)
    {
      uint32_t dropped = *link;

      *link = arcs->past.items[dropped - 1].earlier;
      arcs->past.items[dropped - 1].earlier = arcs->free_past;
      arcs->free_past = dropped;
    }
}

static void
push_past (MfSim *sim, MfArcEntry *entry, const MfCourse *course)
{
  MfArcs *arcs = &sim->arcs;
  uint32_t place = arcs->free_past;

  if (place != 0)
    arcs->free_past = arcs->past.items[place - 1].earlier;
  else if (mf_array_extend (&sim->memory, &arcs->past, arcs->past.count + 1))
    place = arcs->past.count;
  else
    return;
  arcs->past.items[place - 1] = (MfPastCourse){ *course, entry->past };
  entry->past = place;
}

static void
keep_for_trail (MfSim *sim, MfArcEntry *entry, double trail_seconds)
{
  int64_t oldest_shown = sim->tick - mf_ticks (trail_seconds, sim->tick_rate) - 2;
  bool needs_more = true;

  push_past (sim, entry, &entry->arc.course);

  uint32_t *link = &entry->past;
  for (int kept = 0; *link != 0 && needs_more && kept < MOST_PAST_COURSES; kept++)
    {
      needs_more = sim->arcs.past.items[*link - 1].course.epoch > oldest_shown;
      link = &sim->arcs.past.items[*link - 1].earlier;
    }
  entry->past_is_cut |= *link != 0;
  drop_past (&sim->arcs, link);
}

static bool
is_still (const MfCourse *course)
{
  for (int axis = 0; axis < 3; axis++)
    if (course->velocity[axis] != 0 || course->half_acceleration[axis] != 0)
      return false;
  return true;
}

static void
sort_by_contact (MfArcs *arcs, uint32_t slot, const MfArc *arc)
{
  mf_bit_set_remove (&arcs->sliding, slot);
  mf_bit_set_remove (&arcs->resting, slot);
  if (arc != NULL && arc->contact_count > 0)
    mf_bit_set_add (is_still (&arc->course) ? &arcs->resting : &arcs->sliding, slot);
}

MfArcEntry *
mf_arcs_make_entry (MfSim *sim, uint32_t slot)
{
  MfArcs *arcs = &sim->arcs;

  if (!mf_array_extend (&sim->memory, &arcs->by_slot, slot + 1)
      || !mf_bit_set_extend (&sim->memory, &arcs->sliding, slot + 1)
      || !mf_bit_set_extend (&sim->memory, &arcs->resting, slot + 1))
    return NULL;
  mf_population_at (&sim->population, slot)->flags |= MF_RECORD_BOUNCED;
  return memset (&arcs->by_slot.items[slot], 0, sizeof (MfArcEntry));
}

void
mf_arcs_start (MfSim *sim, uint32_t focal, const MfArc *arc)
{
  double trail_seconds = sim->definition->nodes[mf_population_at (&sim->population, focal)->zone].spawn->trail.seconds;
  uint32_t slot = focal;

  do
    {
      bool had_arc = has_arc (sim, slot);
      MfArcEntry *entry = had_arc ? &sim->arcs.by_slot.items[slot] : mf_arcs_make_entry (sim, slot);

      if (entry == NULL)
        return;
      if (had_arc && trail_seconds > 0)
        keep_for_trail (sim, entry, trail_seconds);
      entry->arc = *arc;
      sort_by_contact (&sim->arcs, slot, slot == focal ? arc : NULL);
      mf_bit_set_add (&sim->population.replaced, slot);
      mf_volumes_watch (&sim->volumes, &sim->population, slot);
      slot = mf_population_at (&sim->population, slot)->next;
    }
  while (slot != focal);
}

void
mf_arcs_forget (MfSim *sim, uint32_t slot)
{
  if (!has_arc (sim, slot))
    return;
  drop_past (&sim->arcs, &sim->arcs.by_slot.items[slot].past);
  sort_by_contact (&sim->arcs, slot, NULL);
}

const MfCourse *
mf_arcs_look_back (const MfSim *sim, uint32_t slot, int32_t *tick)
{
  if (!has_arc (sim, slot))
    return NULL;

  const MfArcEntry *entry = &sim->arcs.by_slot.items[slot];
  const MfCourse *course = &entry->arc.course;
  for (uint32_t past = entry->past; past != 0 && course->epoch > *tick; past = sim->arcs.past.items[past - 1].earlier)
    course = &sim->arcs.past.items[past - 1].course;

  if (entry->past_is_cut)
    *tick = MAX (*tick, course->epoch);
  return course->epoch <= *tick ? course : NULL;
}

static void
archive_course (const MfSim *sim, MfArchive *archive, MfCourse *course)
{
  course->epoch = mf_archive_int (archive, course->epoch, 0, sim->tick);
  mf_archive_floats (archive, course->start, 3, LARGEST_VALUE);
  mf_archive_floats (archive, course->velocity, 3, MF_LARGEST_SPEED);
  mf_archive_floats (archive, course->half_acceleration, 3, MF_LARGEST_SPEED);
  mf_archive_floats (archive, &course->drag, 1, LARGEST_VALUE);
  mf_archive_floats (archive, course->before, 3, LARGEST_VALUE);
  mf_archive_floats (archive, course->heading, 3, MF_LARGEST_SPEED);
  mf_archive_expect (archive, course->drag >= 0);
}

static void
archive_arc (const MfSim *sim, MfArchive *archive, MfArc *arc)
{
  archive_course (sim, archive, &arc->course);
  mf_archive_floats (archive, arc->free_half_acceleration, 3, MF_LARGEST_SPEED);
  mf_archive_floats (archive, &arc->free_drag, 1, LARGEST_VALUE);
  mf_archive_expect (archive, arc->free_drag >= 0);
  mf_archive_u32 (archive, &arc->hits);
  arc->contact_count = mf_archive_int (archive, (int32_t) arc->contact_count, 0, MF_MOST_CONTACTS);
  for (uint32_t i = 0; i < arc->contact_count; i++)
    {
      MfContact *contact = &arc->contacts[i];

      contact->barrier =
          mf_archive_int (archive, (int32_t) contact->barrier, 0, (int32_t) sim->barriers.volumes.all.count - 1);
      mf_archive_doubles (archive, contact->normal, 3, 1.001);
      mf_archive_doubles (archive, &contact->inset, 1, MF_LARGEST_SPEED);
    }
}

/* From the oldest on, so that reading can push them. */
static void
archive_past (MfSim *sim, MfArchive *archive, MfArcEntry *entry)
{
  MfCourse courses[MOST_PAST_COURSES];
  int32_t count = 0;

  for (uint32_t past = entry->past; past != 0; past = sim->arcs.past.items[past - 1].earlier)
    courses[count++] = sim->arcs.past.items[past - 1].course;
  entry->past_is_cut = mf_archive_boolean (archive, entry->past_is_cut);
  for (count = mf_archive_int (archive, count, 0, MOST_PAST_COURSES); count-- > 0;)
    {
      MfCourse course = archive->reading ? (MfCourse){ 0 } : courses[count];

      archive_course (sim, archive, &course);
      if (archive->reading)
        push_past (sim, entry, &course);
    }
}

void
mf_arcs_archive (MfSim *sim, MfArchive *archive)
{
  for (uint32_t slot = 0; archive->fault == NULL && slot < sim->population.records.count; slot++)
    {
      const MfRecord *record = mf_population_at (&sim->population, slot);

      if (!(record->flags & MF_RECORD_ALIVE) || !mf_archive_boolean (archive, has_arc (sim, slot)))
        continue;

      MfArcEntry *entry = archive->reading ? mf_arcs_make_entry (sim, slot) : &sim->arcs.by_slot.items[slot];
      if (entry == NULL)
        return;
      archive_arc (sim, archive, &entry->arc);
      archive_past (sim, archive, entry);
      sort_by_contact (&sim->arcs, slot, record->satellite == 0 ? &entry->arc : NULL);
    }
}
