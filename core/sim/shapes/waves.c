/* When the spawns of waves are due. Repeats are found by searching, never by counting through them, since there may be
 * billions in a tick. */

#include "sim/sim.h"

#define LARGEST_COUNT 1000000

/* A double counts this far exactly. */
#define MOST_REPEATS (UINT64_C (1) << 52)

/* The first number from @low up to @high at which @holds, an expression of the name @at that stays true once it is. Its
 * cost is the logarithm of how far that is. */
#define SEARCH(low, high, at, holds)                                                                                   \
  ({                                                                                                                   \
    uint64_t below = (low), above = (high);                                                                            \
    for (uint64_t stride = 1; below < above; stride = MIN (2 * stride, MOST_REPEATS))                                  \
      {                                                                                                                \
        uint64_t at = below + MIN (stride - 1, (above - below) / 2); /* NOLINT(bugprone-macro-parentheses) */          \
        if (holds)                                                                                                     \
          above = (at);                                                                                                \
        else                                                                                                           \
          below = (at) + 1;                                                                                            \
      }                                                                                                                \
    below;                                                                                                             \
  })

/* One wave, with what all that follows needs. */
typedef struct
{
  MfWave is;
  double tick_rate;
  uint64_t repeats;
} Wave;

static Wave
get_wave (const MfSim *sim, int zone, uint32_t number)
{
  MfWave is = sim->definition->extras[zone]->waves.items[number];
  uint64_t repeats = is.every == 0 ? 1 : is.times > 0 ? is.times : MOST_REPEATS;

  /* Once it has dwindled to nothing it is over. */
  if (is.more < 0)
    repeats = MIN (repeats, (uint64_t) ((is.count - (int64_t) is.more - 1) / -(int64_t) is.more));
  else if (is.more == 0 && is.count == 0)
    repeats = 0;
  return (Wave){ is, sim->tick_rate, repeats };
}

static uint32_t
count_of (const Wave *wave, uint64_t repeat)
{
  return (uint32_t) CLAMP (wave->is.count + (double) wave->is.more * (double) repeat, 0, LARGEST_COUNT);
}

static int32_t
tick_of (const Wave *wave, uint64_t repeat, double delay)
{
  return (int32_t) MAX (mf_ticks (wave->is.at + (double) repeat * wave->is.every + delay, wave->tick_rate), 1);
}

static int32_t
tick_of_spawn (const Wave *wave, uint64_t repeat, uint64_t index, uint32_t count)
{
  return tick_of (wave, repeat, (double) index * wave->is.over / count);
}

/* How many spawns of a repeat are due by @tick. No fewer than @known are. */
static uint32_t
count_due (const Wave *wave, uint64_t repeat, uint32_t known, int32_t tick)
{
  uint32_t count = count_of (wave, repeat);

  if (wave->is.over == 0)
    return tick_of (wave, repeat, 0) <= tick ? count : 0;
  return (uint32_t) SEARCH (MIN (known, count), count, index, tick_of_spawn (wave, repeat, index, count) > tick);
}

/* The first repeat whose time runs past @tick. */
static uint64_t
find_running_repeat (const Wave *wave, int32_t tick)
{
  return SEARCH (0, wave->repeats, repeat, tick_of (wave, repeat, wave->is.over) > tick);
}

static bool
spend_visit (MfSim *sim)
{
  if (sim->spawning.repeats_left == 0)
    return false;
  sim->spawning.repeats_left--;
  return true;
}

/* Puts a cursor at the first spawn after @tick or, if too many repeats overlap to find that now, at the next tick. */
static void
move_past (MfSim *sim, const Wave *wave, MfWaveCursor *cursor, int32_t tick)
{
  uint64_t first = find_running_repeat (wave, tick);
  int32_t next = MF_NEVER;

  for (uint64_t repeat = first; repeat < wave->repeats && next > tick + 1 && tick_of (wave, repeat, 0) < next; repeat++)
    {
      uint32_t count = count_of (wave, repeat);
      uint32_t due = count_due (wave, repeat, 0, tick);

      if (!spend_visit (sim))
        next = tick + 1;
      else if (due < count)
        next = MIN (next, tick_of_spawn (wave, repeat, due, count));
    }
  *cursor = (MfWaveCursor){ next, cursor->wave, first, count_due (wave, first, 0, tick) };
}

static bool
comes_before (const MfWaveCursor *a, const MfWaveCursor *b)
{
  return a->tick != b->tick ? a->tick < b->tick : a->wave < b->wave;
}

static void
sift_down (MfWaveCursor *heap, uint32_t count, uint32_t place)
{
  for (uint32_t child; (child = 2 * place + 1) < count; place = child)
    {
      child += child + 1 < count && comes_before (&heap[child + 1], &heap[child]);
      if (!comes_before (&heap[child], &heap[place]))
        return;
      mf_array_swap (&heap[child], &heap[place]);
    }
}

static uint32_t
count_waves (const MfSim *sim, const MfSpawner *spawner)
{
  return sim->definition->extras[spawner->node]->waves.count;
}

bool
mf_waves_init (MfSim *sim)
{
  for (uint32_t i = 0; mf_sim_has (sim, MF_FEATURE_WAVES) && i < sim->spawning.spawners.count; i++)
    {
      MfSpawner *spawner = &sim->spawning.spawners.items[i];

      sim->spawning.wave_count += count_waves (sim, spawner);
      if (count_waves (sim, spawner) > 0)
        spawner->waves.cursors = mf_memory_new (&sim->memory, MfWaveCursor, count_waves (sim, spawner));
    }
  return !sim->memory.exhausted;
}

void
mf_waves_reset (MfSim *sim)
{
  mf_spawning_begin_tick (sim);
  for (uint32_t i = 0; i < sim->spawning.spawners.count; i++)
    {
      MfSpawner *spawner = &sim->spawning.spawners.items[i];
      MfWaveCursor *cursors = spawner->waves.cursors;

      spawner->waves.clock = 0;
      for (uint32_t number = cursors != NULL ? count_waves (sim, spawner) : 0; number-- > 0;)
        {
          Wave wave = get_wave (sim, spawner->node, number);

          cursors[number].wave = number;
          move_past (sim, &wave, &cursors[number], 0);
          sift_down (cursors, count_waves (sim, spawner), number);
        }
    }
}

static bool
are_same_waves (const MfWave *a, const MfWave *b)
{
  return a->at == b->at && a->over == b->over && a->every == b->every && a->count == b->count && a->times == b->times
         && a->more == b->more;
}

bool
mf_waves_take_over (MfSim *sim, int zone, const MfSim *source, int old_zone)
{
  MfWaveList list = sim->definition->extras[zone]->waves;
  MfWaves *waves = &mf_spawning_get (&sim->spawning, zone)->waves;
  const MfWaves *old = old_zone != MF_NO_NODE ? &mf_spawning_get (&source->spawning, old_zone)->waves : NULL;
  MfWaveList old_list = old != NULL ? source->definition->extras[old_zone]->waves : (MfWaveList){ 0 };
  bool keeps_debts = true;

  waves->clock = old_list.count > 0 ? old->clock : mf_nodes_is_active (&sim->nodes, zone) ? sim->tick : 0;
  for (uint32_t number = 0; number < list.count; number++)
    {
      Wave wave = get_wave (sim, zone, number);

      waves->cursors[number].wave = number;
      move_past (sim, &wave, &waves->cursors[number], waves->clock);
    }
  for (uint32_t place = 0; place < old_list.count; place++)
    {
      MfWaveCursor cursor = old->cursors[place];
      Wave wave = cursor.wave < list.count ? get_wave (sim, zone, cursor.wave) : (Wave){ 0 };
      bool stays = cursor.wave < list.count && are_same_waves (&wave.is, &old_list.items[cursor.wave]);

      keeps_debts &= stays || cursor.tick > waves->clock;
      if (!stays && cursor.wave < list.count)
        move_past (sim, &wave, &cursor, waves->clock);

      /* With as many waves as before, the heap keeps its order, which the hash sees. */
      if (cursor.wave < list.count)
        waves->cursors[list.count == old_list.count ? place : cursor.wave] = cursor;
    }
  for (uint32_t place = list.count; place-- > 0;)
    sift_down (waves->cursors, list.count, place);
  return keeps_debts;
}

/* The spawns of the repeats from @first up to @end. Their counts rise or fall evenly, until they meet a bound. */
static double
count_in_repeats (const Wave *wave, uint64_t first, uint64_t end)
{
  if (first >= end)
    return 0;

  uint32_t last_count = count_of (wave, end - 1);
  uint64_t level_from = SEARCH (first, end, repeat, count_of (wave, repeat) == last_count);
  double sloping = level_from > first ? (count_of (wave, first) + count_of (wave, level_from - 1)) / 2.0 : 0;

  return sloping * (double) (level_from - first) + (double) last_count * (double) (end - level_from);
}

/* Makes the spawns of a cursor's tick. Returns false if some are left owing. */
static bool
run_cursor (MfSim *sim, MfSpawner *spawner, MfWaveCursor *cursor)
{
  int zone = spawner->node;
  Wave wave = get_wave (sim, zone, cursor->wave);
  uint64_t stream = mf_random_at (mf_spawning_stream (sim, MF_STREAM_WAVE, zone), cursor->wave);
  int32_t tick = cursor->tick;

  for (; cursor->repeat < wave.repeats && tick_of (&wave, cursor->repeat, 0) <= tick;
       cursor->index = count_due (&wave, ++cursor->repeat, 0, tick - 1))
    {
      uint32_t due = count_due (&wave, cursor->repeat, cursor->index, tick);
      MfTurns turns = {
        .zone = zone,
        .stream = mf_random_at (stream, cursor->repeat),
        .first = cursor->index,
        .count = due - MIN (cursor->index, due),
        .staggered = wave.is.over > 0 && tick == spawner->waves.clock,
        .can_be_owed = true,
      };

      if (!spend_visit (sim))
        return false;
      cursor->index += mf_spawning_take_turns (sim, &turns);
      if (cursor->index < due)
        return false;

      if (turns.out_of_room && wave.is.over == 0)
        {
          uint64_t end = SEARCH (cursor->repeat, wave.repeats, repeat, tick_of (&wave, repeat, 0) > tick);

          mf_spawning_drop (sim, zone, (uint64_t) MIN (count_in_repeats (&wave, cursor->repeat + 1, end), 1e15));
          break;
        }
    }
  move_past (sim, &wave, cursor, tick);
  return true;
}

void
mf_waves_run (MfSim *sim, int zone)
{
  MfSpawner *spawner = mf_spawning_get (&sim->spawning, zone);
  MfWaves *waves = &spawner->waves;

  waves->clock++;
  while (waves->cursors[0].tick <= waves->clock && run_cursor (sim, spawner, &waves->cursors[0]))
    sift_down (waves->cursors, count_waves (sim, spawner), 0);
}

bool
mf_waves_are_to_come (const MfSim *sim, int zone)
{
  const MfWaves *waves = &mf_spawning_get (&sim->spawning, zone)->waves;

  return waves->cursors != NULL && waves->cursors[0].tick != MF_NEVER;
}

void
mf_waves_archive (MfSim *sim, MfArchive *archive)
{
  for (uint32_t i = 0; i < sim->spawning.spawners.count; i++)
    {
      MfSpawner *spawner = &sim->spawning.spawners.items[i];
      int32_t count = (int32_t) count_waves (sim, spawner);

      if (count > 0)
        spawner->waves.clock = mf_archive_int (archive, spawner->waves.clock, 0, sim->tick);
      for (int32_t place = 0; place < count; place++)
        {
          MfWaveCursor *cursor = &spawner->waves.cursors[place];

          cursor->tick = mf_archive_int (archive, cursor->tick, 1, MF_NEVER);
          cursor->wave = mf_archive_int (archive, (int32_t) cursor->wave, 0, count - 1);
          mf_archive_u64 (archive, &cursor->repeat);
          cursor->index = mf_archive_int (archive, (int32_t) cursor->index, 0, LARGEST_COUNT);
          mf_archive_expect (archive, cursor->repeat <= MOST_REPEATS);
        }
    }
}
