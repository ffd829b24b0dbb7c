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
  float head_start;
  uint16_t zone;
  uint8_t serial_gap;
  uint8_t tick_gap;
  uint8_t key_gap;
} StoredSpawn;

#define LONG_GAP 255

/* Where the columns are in the archive's data. */
typedef struct
{
  size_t slots, heads, places;
} Columns;

static Columns
archive_columns (MfArchive *archive, size_t count, size_t living, size_t free_slots)
{
  Columns columns;

  columns.slots = mf_archive_skip (archive, (count + free_slots) * sizeof (uint32_t));
  columns.heads = mf_archive_skip (archive, count * sizeof (uint16_t));
  columns.places = mf_archive_skip (archive, living * sizeof (uint32_t));
  return columns;
}

static inline void
put (uint8_t *column, size_t row, size_t width, uint32_t value)
{
  memcpy (column + row * width, &value, width);
}

static inline uint32_t
get (const uint8_t *column, size_t row, size_t width)
{
  uint32_t value = 0;

  memcpy (&value, column + row * width, width);
  return value;
}

/* Most gaps fit the byte that is @stored for them. The others follow in full. */
static inline uint64_t
archive_long_gap (MfArchive *archive, uint8_t stored, uint64_t gap)
{
  if (MF_LIKELY (stored < LONG_GAP))
    return stored;
  mf_archive_u64 (archive, &gap);
  return gap;
}

static void
write_spawn (MfArchive *archive, const MfSpawn *last, MfSpawn *spawn)
{
  uint64_t serial_gap = spawn->serial - last->serial;
  uint64_t tick_gap = spawn->birth_tick - last->birth_tick;
  uint64_t key_gap = mf_random_number_of (spawn->key) - mf_random_number_of (last->key);
  StoredSpawn stored = { spawn->head_start, spawn->zone, MIN (serial_gap, LONG_GAP), MIN (tick_gap, LONG_GAP),
                         MIN (key_gap, LONG_GAP) };
  mf_archive_bytes (archive, &stored, sizeof stored);
  archive_long_gap (archive, stored.serial_gap, serial_gap);
  archive_long_gap (archive, stored.tick_gap, tick_gap);
  archive_long_gap (archive, stored.key_gap, key_gap);
  if (spawn->placer != spawn->zone)
    mf_archive_u16 (archive, &spawn->placer);
}

/* Turns the last @spawn into the next. */
static inline bool
read_spawn (const MfSim *sim, MfArchive *archive, unsigned head, MfSpawn *spawn, uint64_t *key_number)
{
  StoredSpawn stored = { 0 };

  mf_archive_bytes (archive, &stored, sizeof stored);
  uint64_t serial_gap = archive_long_gap (archive, stored.serial_gap, 0);
  uint64_t tick_gap = archive_long_gap (archive, stored.tick_gap, 0);

  spawn->head_start = stored.head_start;
  *key_number += archive_long_gap (archive, stored.key_gap, 0);
  spawn->key = mf_random_at (0, *key_number);
  spawn->zone = spawn->placer = stored.zone;
  if (MF_UNLIKELY (head & HAS_PLACER))
    {
      mf_archive_u16 (archive, &spawn->placer);
      mf_archive_expect (archive, mf_sim_is_spawn_zone (sim, spawn->placer));
    }
  if (!mf_archive_expect (archive, serial_gap > 0 && serial_gap <= sim->population.counts.spawned - spawn->serial
                                       && tick_gap <= (uint64_t) (sim->tick - spawn->birth_tick)
                                       && spawn->head_start >= 0 && spawn->head_start <= 1
                                       && mf_sim_is_spawn_zone (sim, spawn->zone)))
    return false;
  spawn->serial += serial_gap;
  spawn->birth_tick += (int32_t) tick_gap;
  return true;
}

/* The parts that most shapes do not have. */
static void
archive_rarities (MfSim *sim, MfArchive *archive, unsigned head, uint32_t slot)
{
  MfPopulation *population = &sim->population;
  MfRecord *record = mf_population_at (population, slot);

  if (head & HAS_ESCAPED)
    {
      record->flags |= MF_RECORD_ESCAPED;
      record->escape_tick = mf_archive_int (archive, record->escape_tick, record->birth_tick, sim->tick);
    }
  if ((head & HAS_ORIGIN)
      && mf_archive_expect (archive, mf_array_extend (&sim->memory, &population->origins, slot + 1)))
    {
      record->flags |= MF_RECORD_PINNED;
      mf_archive_floats (archive, population->origins.items[slot].point, 3, LARGEST_ORIGIN);
      mf_archive_floats (archive, population->origins.items[slot].heading, 3, 2);
      mf_archive_floats (archive, population->origins.items[slot].swing, 3, 2);
    }
  if ((head & HAS_TAG) && mf_archive_expect (archive, mf_array_extend (&sim->memory, &population->tags, slot + 1)))
    {
      record->flags |= MF_RECORD_TAGGED;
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
static unsigned
write_shape (MfSim *sim, MfArchive *archive, uint32_t slot, MfSpawn *last)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  uint64_t spawn_serial = record->serial - record->satellite;
  unsigned head =
      record->satellite | (spawn_serial != last->serial ? STARTS_SPAWN : 0)
      | (record->flags & MF_RECORD_ESCAPED ? HAS_ESCAPED : 0) | (record->flags & MF_RECORD_PINNED ? HAS_ORIGIN : 0)
      | (mf_population_tag (&sim->population, slot) != 0 ? HAS_TAG : 0)
      | (record->cause != MF_CAUSE_AGE ? HAS_EARLY_DEATH : 0) | (record->placer != record->zone ? HAS_PLACER : 0);

  if (head & STARTS_SPAWN)
    {
      MfSpawn spawn = { mf_record_spawn_key (record), spawn_serial, record->birth_tick,
                        record->head_start,           record->zone, record->placer };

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
  uint32_t row = 0;

  mf_population_list (population, archive->memory, &list);
  if (archive->memory->exhausted)
    return;
  for (uint32_t living = 0; row < list.count; row++)
    {
      uint32_t slot = list.items[row].slot;
      const MfRecord *record = mf_population_at (population, slot);

      __builtin_prefetch (
          mf_population_at (population, list.items[MIN (row + PREFETCH_DISTANCE, list.count - 1)].slot));
      unsigned head = write_shape (sim, archive, slot, &spawn);
      put (archive->data + columns.slots, row, sizeof (uint32_t), slot);
      put (archive->data + columns.heads, row, sizeof (uint16_t), head);
      if (record->phase != MF_PHASE_DYING)
        put (archive->data + columns.places, living++, sizeof (uint32_t), record->place);
    }
  for (uint32_t slot = population->free_slot; slot != MF_NO_SLOT; slot = mf_population_at (population, slot)->next)
    put (archive->data + columns.slots, row++, sizeof (uint32_t), slot);
  mf_memory_free (archive->memory, list.items);
}

/* Every slot is named once. The set of replaced slots, which must end up full anyway, keeps track. */
static bool
read_slots (MfPopulation *population, const uint8_t *slots, uint32_t count, uint32_t free_slots)
{
  uint32_t total = count + free_slots;

  if (!mf_population_make_slots (population, total))
    return false;
  for (uint32_t row = 0; row < total; row++)
    {
      uint32_t slot = get (slots, row, sizeof slot);

      if (slot >= total || mf_bit_set_has (&population->replaced, slot))
        return false;
      mf_bit_set_add (&population->replaced, slot);
    }
  for (uint32_t row = total; row > count; row--)
    mf_population_free_slot (population, get (slots, row - 1, sizeof (uint32_t)));
  return true;
}

typedef struct
{
  MfSpawn spawn;
  uint64_t key_number; /* mf_random_number_of() its key */
  uint32_t focal;
  uint64_t last_serial;
  const uint8_t *places;
  uint32_t living;
} Reading;

static inline bool
read_place (MfPopulation *population, Reading *reading, uint32_t slot)
{
  if (reading->living == population->living.count)
    return false;

  uint32_t place = get (reading->places, reading->living++, sizeof place);
  if (place >= population->living.count || population->living.items[place] != MF_NO_SLOT)
    return false;
  population->living.items[place] = slot;
  mf_population_at (population, slot)->place = place;
  return true;
}

static inline bool
read_shape (MfSim *sim, MfArchive *archive, Reading *reading, unsigned head, uint32_t slot)
{
  MfPopulation *population = &sim->population;
  MfRecord *record = mf_population_at (population, slot);
  MfSpawn *spawn = &reading->spawn;
  unsigned number = head & NUMBER_MASK;

  if ((head & STARTS_SPAWN) && !read_spawn (sim, archive, head, spawn, &reading->key_number))
    return false;

  uint64_t serial = spawn->serial + number;
  reading->focal = number == 0 ? slot : head & STARTS_SPAWN ? MF_NO_SLOT : reading->focal;
  if (spawn->serial == 0 || serial <= reading->last_serial
      || (reading->focal == MF_NO_SLOT) != ((head & HAS_ESCAPED) != 0))
    return false;
  if (!(head & HAS_ORIGIN) && sim->recipes.any_zone_moves && mf_origins_may_move (sim, spawn->zone, spawn->placer))
    return false;
  reading->last_serial = serial;

  const MfLifecycleRanges *ranges = &sim->recipes.lifecycles[spawn->zone];
  mf_record_init (record, spawn, number);
  record->schedule = mf_lifecycle_plan (ranges, mf_lifecycle_draw (ranges, record), record->birth_tick);
  if (head & RARITIES)
    archive_rarities (sim, archive, head, slot);
  record->phase = mf_lifecycle_phase_at (record->schedule, sim->tick);
  if (record->schedule.gone <= sim->tick
      || (record->phase != MF_PHASE_DYING && !read_place (population, reading, slot)))
    return false;

  if (reading->focal != MF_NO_SLOT)
    mf_population_join_family (population, slot, reading->focal);
  population->counts.growing += record->phase == MF_PHASE_GROWING;
  mf_deaths_schedule (&sim->deaths, slot, record->schedule, record->phase);
  mf_sim_watch (sim, slot);
  sim->tallies.by_zone[record->zone].born++;
  return true;
}

static bool
read_shapes (MfSim *sim, MfArchive *archive, Columns columns, uint32_t count, uint32_t living)
{
  MfPopulation *population = &sim->population;
  const uint8_t *slots = archive->data + columns.slots;
  const uint8_t *heads = archive->data + columns.heads;
  Reading reading = { .key_number = mf_random_number_of (0),
                      .focal = MF_NO_SLOT,
                      .places = archive->data + columns.places };

  population->living.count = living;
  for (uint32_t place = 0; place < living; place++)
    population->living.items[place] = MF_NO_SLOT;

  for (uint32_t row = 0; row < count; row++)
    {
      const MfRecord *later =
          mf_population_at (population, get (slots, MIN (row + PREFETCH_DISTANCE, count - 1), sizeof (uint32_t)));

      __builtin_prefetch (&later->key, 1);
      __builtin_prefetch (&later->phase, 1);
      if (!read_shape (sim, archive, &reading, get (heads, row, sizeof (uint16_t)),
                       get (slots, row, sizeof (uint32_t))))
        return false;
    }
  population->counts.population = count;
  return reading.living == living && reading.last_serial <= population->counts.spawned;
}

void
mf_state_archive_shapes (MfSim *sim, MfArchive *archive)
{
  MfPopulation *population = &sim->population;
  MfCounts *counts = &population->counts;
  uint64_t gone = 0;

  archive->part = "shapes";
  mf_archive_u64 (archive, &counts->spawned);
  mf_archive_u64 (archive, &counts->dropped);
  for (size_t cause = 0; cause < MF_N_ELEMENTS (counts->died); cause++)
    {
      mf_archive_u64 (archive, &counts->died[cause]);
      gone += counts->died[cause];
    }

  uint32_t count = mf_archive_count (archive, counts->population, SMALLEST_SHAPE);
  uint32_t living = mf_archive_count (archive, population->living.count, SMALLEST_SHAPE);
  uint32_t free_slots = mf_archive_count (archive, population->records.count - counts->population, sizeof (uint32_t));
  Columns columns = archive_columns (archive, count, living, free_slots);

  if (!archive->reading)
    write_shapes (sim, archive, columns);
  else if (mf_archive_expect (archive, counts->spawned == gone + count && counts->spawned <= INT64_MAX
                                           && living <= count && (uint64_t) count + free_slots <= MF_CAPACITY_MAX))
    mf_archive_expect (archive, read_slots (population, archive->data + columns.slots, count, free_slots)
                                    && read_shapes (sim, archive, columns, count, living));
}
