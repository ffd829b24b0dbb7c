/* The population as bytes.
 *
 * Shapes go in order of birth, spawn by spawn, with only what cannot be drawn again from their keys. That is about 15
 * bytes a shape, so a timeline can afford many checkpoints, and it leaves little for a damaged snapshot to get wrong.
 *
 * Scrubbing reads this for every shape, so what all shapes have stands first, in columns that need no checks of length:
 * their slots and then the free ones, their heads, and the places of the living. Spawns and rarities follow. */

#include "sim/state/state.h"

#include "sim/shapes/lifecycle.h"

#define SMALLEST_SHAPE 6
#define LARGEST_ORIGIN 1e17f
#define PREFETCH_DISTANCE 12

/* A shape's head has 16 bits: its satellite number, and these, which say what follows. */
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

/* A spawn as it is stored, little-endian. The gaps are from the last spawn: a zone's keys are draws in a row, so the
 * distance between two says as much as a key. */
typedef struct __attribute__ ((packed))
{
  guint32 lead;
  guint16 zone;
  guint8 serial_gap;
  guint8 tick_gap;
  guint8 key_gap;
} StoredSpawn;

#define LONG_GAP 255

/* Where the columns are in the archive's data. */
typedef struct
{
  gsize slots, heads, places;
} Columns;

static Columns
archive_columns (MfArchive *archive, gsize count, gsize living, gsize free_slots)
{
  Columns columns;

  columns.slots = mf_archive_skip (archive, (count + free_slots) * sizeof (guint32));
  columns.heads = mf_archive_skip (archive, count * sizeof (guint16));
  columns.places = mf_archive_skip (archive, living * sizeof (guint32));
  return columns;
}

static inline void
put (guint8 *column, gsize row, gsize width, guint32 value)
{
  value = GUINT32_TO_LE (value);
  memcpy (column + row * width, &value, width);
}

static inline guint32
get (const guint8 *column, gsize row, gsize width)
{
  guint32 value = 0;

  memcpy (&value, column + row * width, width);
  return GUINT32_FROM_LE (value);
}

/* Most gaps fit the byte that is @stored for them. The others follow in full. */
static inline guint64
archive_long_gap (MfArchive *archive, guint8 stored, guint64 gap)
{
  if (G_LIKELY (stored < LONG_GAP))
    return stored;
  mf_archive_u64 (archive, &gap);
  return gap;
}

static void
write_spawn (MfArchive *archive, const MfSpawn *last, MfSpawn *spawn)
{
  guint64 serial_gap = spawn->serial - last->serial;
  guint64 tick_gap = spawn->birth_tick - last->birth_tick;
  guint64 key_gap = mf_random_number_of (spawn->key) - mf_random_number_of (last->key);
  guint32 lead;

  memcpy (&lead, &spawn->lead, sizeof lead);
  StoredSpawn stored = { GUINT32_TO_LE (lead), GUINT16_TO_LE (spawn->zone), MIN (serial_gap, LONG_GAP),
                         MIN (tick_gap, LONG_GAP), MIN (key_gap, LONG_GAP) };
  mf_archive_bytes (archive, &stored, sizeof stored);
  archive_long_gap (archive, stored.serial_gap, serial_gap);
  archive_long_gap (archive, stored.tick_gap, tick_gap);
  archive_long_gap (archive, stored.key_gap, key_gap);
  if (spawn->placer != spawn->zone)
    mf_archive_u16 (archive, &spawn->placer);
}

/* Turns the last @spawn into the next. */
static inline gboolean
read_spawn (const MfSim *sim, MfArchive *archive, guint head, MfSpawn *spawn, guint64 *key_number)
{
  StoredSpawn stored = { 0 };

  mf_archive_bytes (archive, &stored, sizeof stored);
  guint64 serial_gap = archive_long_gap (archive, stored.serial_gap, 0);
  guint64 tick_gap = archive_long_gap (archive, stored.tick_gap, 0);
  guint32 lead = GUINT32_FROM_LE (stored.lead);

  memcpy (&spawn->lead, &lead, sizeof lead);
  *key_number += archive_long_gap (archive, stored.key_gap, 0);
  spawn->key = mf_random_at (0, *key_number);
  spawn->zone = spawn->placer = GUINT16_FROM_LE (stored.zone);
  if (G_UNLIKELY (head & HAS_PLACER))
    {
      mf_archive_u16 (archive, &spawn->placer);
      mf_archive_expect (archive, mf_sim_is_spawn_zone (sim, spawn->placer));
    }
  if (!mf_archive_expect (archive, serial_gap > 0 && serial_gap <= sim->population.counts.spawned - spawn->serial
                                       && tick_gap <= (guint64) (sim->tick - spawn->birth_tick) && spawn->lead >= 0
                                       && spawn->lead <= 1 && mf_sim_is_spawn_zone (sim, spawn->zone)))
    return FALSE;
  spawn->serial += serial_gap;
  spawn->birth_tick += (gint32) tick_gap;
  return TRUE;
}

/* The parts that most shapes do not have. */
static void
archive_rarities (MfSim *sim, MfArchive *archive, guint head, guint32 slot)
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

/* Returns the shape's head. */
static guint
write_shape (MfSim *sim, MfArchive *archive, guint32 slot, MfSpawn *last)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  guint64 spawn_serial = record->serial - record->satellite;
  guint head =
      record->satellite | (spawn_serial != last->serial ? STARTS_SPAWN : 0)
      | (record->flags & MF_RECORD_ESCAPED ? HAS_ESCAPED : 0) | (record->flags & MF_RECORD_PINNED ? HAS_ORIGIN : 0)
      | (mf_population_tag (&sim->population, slot) != 0 ? HAS_TAG : 0)
      | (record->cause != MF_CAUSE_AGE ? HAS_EARLY_DEATH : 0) | (record->placer != record->zone ? HAS_PLACER : 0);

  if (head & STARTS_SPAWN)
    {
      MfSpawn spawn = {
        mf_record_spawn_key (record), spawn_serial, record->birth_tick, record->lead, record->zone, record->placer
      };

      write_spawn (archive, last, &spawn);
      *last = spawn;
    }
  if (head & RARITIES)
    archive_rarities (sim, archive, head, slot);
  return head;
}

static void
write_shapes (MfSim *sim, MfArchive *archive, Columns columns)
{
  MfPopulation *population = &sim->population;
  MfBirthList list = { 0 };
  MfSpawn spawn = { 0 };
  guint32 row = 0;

  mf_population_list (population, &list);
  for (guint32 living = 0; row < list.count; row++)
    {
      guint32 slot = list.items[row].slot;
      const MfRecord *record = mf_population_at (population, slot);

      __builtin_prefetch (
          mf_population_at (population, list.items[MIN (row + PREFETCH_DISTANCE, list.count - 1)].slot));
      guint head = write_shape (sim, archive, slot, &spawn);
      put (archive->data + columns.slots, row, sizeof (guint32), slot);
      put (archive->data + columns.heads, row, sizeof (guint16), head);
      if (record->phase != MF_PHASE_DYING)
        put (archive->data + columns.places, living++, sizeof (guint32), record->place);
    }
  for (guint32 slot = population->free_slot; slot != MF_NO_SLOT; slot = mf_population_at (population, slot)->next)
    put (archive->data + columns.slots, row++, sizeof (guint32), slot);
  mf_array_free (&list);
}

/* Every slot is named once. The set of replaced slots, which must end up full anyway, keeps track. */
static gboolean
read_slots (MfPopulation *population, const guint8 *slots, guint32 count, guint32 free_slots)
{
  guint32 total = count + free_slots;

  mf_population_make_slots (population, total);
  for (guint32 row = 0; row < total; row++)
    {
      guint32 slot = get (slots, row, sizeof slot);

      if (slot >= total || mf_bit_set_has (&population->replaced, slot))
        return FALSE;
      mf_bit_set_add (&population->replaced, slot);
    }
  for (guint32 row = total; row > count; row--)
    mf_population_free_slot (population, get (slots, row - 1, sizeof (guint32)));
  return TRUE;
}

typedef struct
{
  MfSpawn spawn;
  guint64 key_number; /* mf_random_number_of() its key */
  guint32 focal;
  guint64 last_serial;
  const guint8 *places;
  guint32 living;
} Reading;

static inline gboolean
read_place (MfPopulation *population, Reading *reading, guint32 slot)
{
  if (reading->living == population->living.count)
    return FALSE;

  guint32 place = get (reading->places, reading->living++, sizeof place);
  if (place >= population->living.count || population->living.items[place] != MF_NO_SLOT)
    return FALSE;
  population->living.items[place] = slot;
  mf_population_at (population, slot)->place = place;
  return TRUE;
}

static inline gboolean
read_shape (MfSim *sim, MfArchive *archive, Reading *reading, guint head, guint32 slot)
{
  MfPopulation *population = &sim->population;
  MfRecord *record = mf_population_at (population, slot);
  MfSpawn *spawn = &reading->spawn;
  guint number = head & NUMBER_MASK;

  if ((head & STARTS_SPAWN) && !read_spawn (sim, archive, head, spawn, &reading->key_number))
    return FALSE;

  guint64 serial = spawn->serial + number;
  reading->focal = number == 0 ? slot : head & STARTS_SPAWN ? MF_NO_SLOT : reading->focal;
  if (spawn->serial == 0 || serial <= reading->last_serial
      || (reading->focal == MF_NO_SLOT) != ((head & HAS_ESCAPED) != 0))
    return FALSE;
  if (!(head & HAS_ORIGIN) && sim->recipes.any_zone_moves
      && mf_recipes_origin_may_move (sim, spawn->zone, spawn->placer))
    return FALSE;
  reading->last_serial = serial;

  const MfLifecycleRanges *ranges = &sim->recipes.lifecycles[spawn->zone];
  mf_record_init (record, spawn, number);
  record->schedule = mf_lifecycle_plan (ranges, mf_lifecycle_draw (ranges, record), record->birth_tick);
  if (head & RARITIES)
    archive_rarities (sim, archive, head, slot);
  record->phase = mf_lifecycle_phase_at (record->schedule, sim->tick);
  if (record->schedule.gone <= sim->tick
      || (record->phase != MF_PHASE_DYING && !read_place (population, reading, slot)))
    return FALSE;

  if (reading->focal != MF_NO_SLOT)
    mf_population_join_family (population, slot, reading->focal);
  population->counts.growing += record->phase == MF_PHASE_GROWING;
  mf_deaths_schedule (&sim->deaths, slot, record->schedule, record->phase);
  mf_volumes_watch (&sim->volumes, population, slot);
  return TRUE;
}

static gboolean
read_shapes (MfSim *sim, MfArchive *archive, Columns columns, guint32 count, guint32 living)
{
  MfPopulation *population = &sim->population;
  const guint8 *slots = archive->data + columns.slots;
  const guint8 *heads = archive->data + columns.heads;
  Reading reading = { .key_number = mf_random_number_of (0),
                      .focal = MF_NO_SLOT,
                      .places = archive->data + columns.places };

  mf_array_reserve (&population->living, living);
  population->living.count = living;
  for (guint32 place = 0; place < living; place++)
    population->living.items[place] = MF_NO_SLOT;

  for (guint32 row = 0; row < count; row++)
    {
      const MfRecord *later =
          mf_population_at (population, get (slots, MIN (row + PREFETCH_DISTANCE, count - 1), sizeof (guint32)));

      __builtin_prefetch (&later->key, 1);
      __builtin_prefetch (&later->phase, 1);
      if (!read_shape (sim, archive, &reading, get (heads, row, sizeof (guint16)), get (slots, row, sizeof (guint32))))
        return FALSE;
    }
  population->counts.population = count;
  return reading.living == living && reading.last_serial <= population->counts.spawned;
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
  Columns columns = archive_columns (archive, count, living, free_slots);

  if (!archive->reading)
    write_shapes (sim, archive, columns);
  else if (mf_archive_expect (archive, counts->spawned == gone + count && counts->spawned <= G_MAXINT64
                                           && (guint64) count + free_slots <= MF_CAPACITY_MAX))
    mf_archive_expect (archive, read_slots (population, archive->data + columns.slots, count, free_slots)
                                    && read_shapes (sim, archive, columns, count, living));
}
