/* The population as bytes.
 *
 * Shapes go in order of birth, spawn by spawn, with only what cannot be drawn again from their keys. That is about 20
 * bytes a shape, so a timeline can afford many checkpoints, and it leaves little for a damaged snapshot to get wrong.
 */

#include "sim/state/state.h"

#include "sim/shapes/lifecycle.h"

#define MOST_SATELLITES 1000
#define SMALLEST_SHAPE 6
#define LARGEST_ORIGIN 1e17f
#define PREFETCH_DISTANCE 12

/* Each shape begins with 16 bits: its satellite number, and these, which say what follows. */
enum
{
  NUMBER_MASK = (1 << 10) - 1,
  STARTS_SPAWN = 1 << 10,
  HAS_ESCAPED = 1 << 11,
  HAS_ORIGIN = 1 << 12,
  HAS_TAG = 1 << 13,
  HAS_EARLY_DEATH = 1 << 14,
  HAS_PLACER = 1 << 15,
};

/* What the shapes of one spawn share. */
typedef struct
{
  guint64 key;
  guint64 serial; /* the focal shape's */
  gint32 birth_tick;
  float lead;
  guint16 zone;
  guint16 placer;
} Spawn;

/* Most gaps are small. One that does not fit a byte follows a 255. */
static inline guint64
archive_gap (MfArchive *archive, guint64 gap)
{
  guint8 small = MIN (gap, 255);

  mf_archive_u8 (archive, &small);
  if (G_LIKELY (small < 255))
    return small;
  mf_archive_u64 (archive, &gap);
  return gap;
}

/* Turns the last @spawn into the @next, which when reading is only a place for the values. */
static inline gboolean
archive_spawn (const MfSim *sim, MfArchive *archive, guint16 head, Spawn *spawn, Spawn next)
{
  guint64 serial_gap = archive_gap (archive, next.serial - spawn->serial);
  guint64 tick_gap = archive_gap (archive, next.birth_tick - spawn->birth_tick);

  mf_archive_u64 (archive, &next.key);
  mf_archive_floats (archive, &next.lead, 1, 1);
  mf_archive_u16 (archive, &next.zone);
  if (head & HAS_PLACER)
    mf_archive_u16 (archive, &next.placer);
  else
    next.placer = next.zone;

  if (!mf_archive_expect (archive, serial_gap <= sim->population.counts.spawned - spawn->serial
                                       && tick_gap <= (guint64) (sim->tick - spawn->birth_tick)
                                       && mf_sim_is_spawn_zone (sim, next.zone)
                                       && mf_sim_is_spawn_zone (sim, next.placer)))
    return FALSE;
  next.serial = spawn->serial + serial_gap;
  next.birth_tick = spawn->birth_tick + (gint32) tick_gap;
  *spawn = next;
  return TRUE;
}

/* The parts that most shapes do not have. */
static void
archive_rarities (MfSim *sim, MfArchive *archive, guint16 head, guint32 slot)
{
  MfPopulation *population = &sim->population;
  MfRecord *record = mf_population_at (population, slot);

  if (head & HAS_ESCAPED)
    {
      record->flags |= MF_RECORD_ESCAPED;
      record->escape_tick = mf_archive_int (archive, record->escape_tick, record->birth_tick, sim->tick);
    }
  if (head & HAS_ORIGIN)
    {
      record->flags |= MF_RECORD_PINNED;
      mf_array_extend (&population->origins, slot + 1);
      mf_archive_floats (archive, population->origins.items[slot].point, 3, LARGEST_ORIGIN);
      mf_archive_floats (archive, population->origins.items[slot].heading, 3, 2);
      mf_archive_floats (archive, population->origins.items[slot].swing, 3, 2);
    }
  if (head & HAS_TAG)
    {
      record->flags |= MF_RECORD_TAGGED;
      mf_array_extend (&population->tags, slot + 1);
      mf_archive_u64 (archive, &population->tags.items[slot]);
    }
  if (head & HAS_EARLY_DEATH)
    {
      record->cause = mf_archive_int (archive, record->cause, MF_CAUSE_LIMIT, MF_CAUSE_DESTROYED);
      record->schedule.dying = mf_archive_int (archive, record->schedule.dying, record->birth_tick, sim->tick);
      record->schedule.gone = mf_archive_int (archive, record->schedule.gone, sim->tick + 1, MF_NEVER);
      mf_archive_floats (archive, &record->dying_duration, 1, (float) MF_LARGEST_NUMBER);
    }
}

#define RARITIES (HAS_ESCAPED | HAS_ORIGIN | HAS_TAG | HAS_EARLY_DEATH)

static void
write_shape (MfSim *sim, MfArchive *archive, guint32 slot, Spawn *spawn)
{
  MfRecord *record = mf_population_at (&sim->population, slot);
  Spawn own = { mf_record_spawn_key (record),
                record->serial - record->satellite,
                record->birth_tick,
                record->lead,
                record->zone,
                record->placer };
  guint16 head = record->satellite | (own.serial != spawn->serial ? STARTS_SPAWN : 0)
                 | (record->flags & MF_RECORD_ESCAPED ? HAS_ESCAPED : 0)
                 | (record->flags & MF_RECORD_PINNED ? HAS_ORIGIN : 0)
                 | (mf_population_tag (&sim->population, slot) != 0 ? HAS_TAG : 0)
                 | (record->cause != MF_CAUSE_AGE ? HAS_EARLY_DEATH : 0) | (own.placer != own.zone ? HAS_PLACER : 0);

  mf_archive_u16 (archive, &head);
  mf_archive_u32 (archive, &slot);
  if (head & STARTS_SPAWN)
    archive_spawn (sim, archive, head, spawn, own);
  if (head & RARITIES)
    archive_rarities (sim, archive, head, slot);
  if (record->phase != MF_PHASE_DYING)
    mf_archive_u32 (archive, &record->place);
}

static void
write_shapes (MfSim *sim, MfArchive *archive)
{
  MfPopulation *population = &sim->population;
  MfBirthList list = { 0 };
  Spawn spawn = { 0 };

  for (guint32 slot = population->free_slot; slot != MF_NO_SLOT; slot = mf_population_at (population, slot)->next)
    mf_archive_u32 (archive, &slot);

  mf_population_list (population, &list);
  for (guint32 i = 0; i < list.count; i++)
    {
      __builtin_prefetch (mf_population_at (population, list.items[MIN (i + PREFETCH_DISTANCE, list.count - 1)].slot));
      write_shape (sim, archive, list.items[i].slot, &spawn);
    }
  mf_array_free (&list);
}

/* Every slot is named once. The set of replaced slots, which must end up full anyway, keeps track. */
static inline gboolean
read_slot (MfPopulation *population, MfArchive *archive, guint32 *slot)
{
  mf_archive_u32 (archive, slot);
  if (!mf_archive_expect (archive, *slot < population->records.count && !mf_bit_set_has (&population->replaced, *slot)))
    return FALSE;
  mf_bit_set_add (&population->replaced, *slot);
  return TRUE;
}

typedef struct
{
  Spawn spawn;
  guint32 focal;
  guint64 last_serial;
  guint32 living;
} Reading;

static inline gboolean
read_place_among_living (MfPopulation *population, MfArchive *archive, guint32 slot)
{
  guint32 place = 0;

  mf_archive_u32 (archive, &place);
  if (!mf_archive_expect (archive, place < population->living.count && population->living.items[place] == MF_NO_SLOT))
    return FALSE;
  population->living.items[place] = slot;
  mf_population_at (population, slot)->place = place;
  return TRUE;
}

static inline gboolean
read_shape (MfSim *sim, MfArchive *archive, Reading *reading)
{
  MfPopulation *population = &sim->population;
  Spawn *spawn = &reading->spawn;
  guint16 head = 0;
  guint32 slot = 0;

  mf_archive_u16 (archive, &head);
  if (!read_slot (population, archive, &slot)
      || ((head & STARTS_SPAWN) && !archive_spawn (sim, archive, head, spawn, *spawn)))
    return FALSE;

  guint16 number = head & NUMBER_MASK;
  guint64 serial = spawn->serial + number;
  reading->focal = number == 0 ? slot : head & STARTS_SPAWN ? MF_NO_SLOT : reading->focal;
  if (!mf_archive_expect (archive, spawn->serial > 0 && serial > reading->last_serial
                                       && serial <= population->counts.spawned && number <= MOST_SATELLITES
                                       && (reading->focal == MF_NO_SLOT) == ((head & HAS_ESCAPED) != 0)))
    return FALSE;
  reading->last_serial = serial;

  MfRecord *record = mf_population_at (population, slot);
  *record = (MfRecord){ .key = spawn->key + number * MF_SATELLITE_KEY_STEP,
                        .serial = serial,
                        .birth_tick = spawn->birth_tick,
                        .lead = spawn->lead,
                        .zone = spawn->zone,
                        .placer = spawn->placer,
                        .satellite = number,
                        .flags = MF_RECORD_ALIVE };
  const MfLifecycleRanges *ranges = &sim->recipes.lifecycles[record->zone];
  record->schedule = mf_lifecycle_plan (ranges, mf_lifecycle_draw (ranges, record), record->birth_tick);
  if (head & RARITIES)
    archive_rarities (sim, archive, head, slot);
  record->phase = mf_lifecycle_phase_at (record->schedule, sim->tick);
  if (!mf_archive_expect (archive, record->schedule.gone > sim->tick)
      || (record->phase != MF_PHASE_DYING && !read_place_among_living (population, archive, slot)))
    return FALSE;

  reading->living += record->phase != MF_PHASE_DYING;
  if (reading->focal != MF_NO_SLOT)
    mf_population_join_family (population, slot, reading->focal);
  population->counts.population++;
  population->counts.growing += record->phase == MF_PHASE_GROWING;
  mf_deaths_schedule (&sim->deaths, slot, record->schedule, record->phase);
  mf_volumes_watch (&sim->volumes, population, slot);
  return TRUE;
}

static void
read_shapes (MfSim *sim, MfArchive *archive, guint32 count, guint32 living, guint32 free_slots)
{
  MfPopulation *population = &sim->population;
  guint32 *link = &population->free_slot;
  Reading reading = { .focal = MF_NO_SLOT };

  mf_population_extend (population, count + free_slots);
  for (guint32 i = 0; i < free_slots && read_slot (population, archive, link); i++)
    link = &mf_population_at (population, *link)->next;
  *link = MF_NO_SLOT;

  mf_array_reserve (&population->living, living);
  for (population->living.count = 0; population->living.count < living;)
    population->living.items[population->living.count++] = MF_NO_SLOT;

  for (guint32 i = 0; i < count && read_shape (sim, archive, &reading); i++)
    continue;
  mf_archive_expect (archive, reading.living == living);
}

void
mf_state_archive_shapes (MfSim *sim, MfArchive *archive)
{
  MfPopulation *population = &sim->population;
  MfCounts *counts = &population->counts;
  guint64 gone = 0;

  archive->part = "shapes";
  mf_archive_u64 (archive, &counts->spawned);
  mf_archive_u64 (archive, &counts->dropped);
  for (gsize cause = 0; cause < G_N_ELEMENTS (counts->died); cause++)
    {
      mf_archive_u64 (archive, &counts->died[cause]);
      gone += counts->died[cause];
    }

  guint32 count = mf_archive_count (archive, counts->population, SMALLEST_SHAPE);
  guint32 living = mf_archive_count (archive, population->living.count, SMALLEST_SHAPE);
  guint32 free_slots = mf_archive_count (archive, population->records.count - counts->population, sizeof (guint32));

  if (!archive->reading)
    write_shapes (sim, archive);
  else if (mf_archive_expect (archive, counts->spawned == gone + count && counts->spawned <= G_MAXINT64
                                           && (guint64) count + free_slots <= MF_CAPACITY_MAX))
    read_shapes (sim, archive, count, living, free_slots);
}
