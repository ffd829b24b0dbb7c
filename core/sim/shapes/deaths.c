/* How shapes age and die. */

#include "sim/sim.h"

#define PREFETCH_DISTANCE 16

#define RANK_AGE 0
#define RANK_GAME (1u << 16)

/* What is done to a shape, and by whom. */
typedef struct
{
  MfCause cause;
  int zone;
  double duration;
} Death;

void
mf_deaths_init (MfSim *sim)
{
  MfDeaths *deaths = &sim->deaths;

  deaths->maturing.memory = deaths->dying.memory = deaths->going.memory = &sim->memory;
  deaths->ends_wait = sim->definition->population_limit > 0;
  deaths->are_noted = mf_sim_has (sim, MF_FEATURE_LIMITS) || mf_sim_has (sim, MF_FEATURE_OFFSPRING)
                      || mf_sim_has (sim, MF_FEATURE_BARRIERS);
}

void
mf_deaths_empty (MfDeaths *deaths)
{
  mf_wheel_empty (&deaths->maturing);
  mf_wheel_empty (&deaths->dying);
  mf_wheel_empty (&deaths->going);
  deaths->destructions = 0;
}

static inline void
stop_living (MfPopulation *population, uint32_t slot, MfCause cause)
{
  MfRecord *record = mf_population_at (population, slot);

  mf_population_leave_living (population, slot);
  population->counts.growing -= record->phase == MF_PHASE_GROWING;
  record->phase = MF_PHASE_DYING;
  record->cause = cause;
}

static inline MF_ALWAYS_INLINE void
release_satellites (MfSim *sim, uint32_t focal)
{
  MfPopulation *population = &sim->population;

  for (uint32_t slot = mf_population_at (population, focal)->next; slot != focal;)
    {
      MfRecord *satellite = mf_population_at (population, slot);

      satellite->flags |= MF_RECORD_ESCAPED;
      satellite->escape_tick = sim->tick;
      mf_bit_set_add (&population->replaced, slot);
      mf_sim_watch (sim, slot);
      slot = satellite->next;
    }
}

/* Tells the features that a shape starts to die, is gone, or both. */
static void
note_death (MfSim *sim, uint32_t slot, bool starts, bool ends, int by)
{
  if (starts && sim->limits.by_zone != NULL)
    mf_limits_note_dying (sim, mf_population_at (&sim->population, slot));
  if (sim->broods.whens != NULL)
    mf_offspring_note_death (sim, slot, starts << MF_WHEN_DYING | ends << MF_WHEN_GONE, by);
  if (ends)
    mf_arcs_forget (sim, slot);
}

/* A shape that was already dying keeps the cause that started it. */
static inline MF_ALWAYS_INLINE void
remove_shape (MfSim *sim, uint32_t slot, Death death)
{
  MfPopulation *population = &sim->population;
  MfRecord *record = mf_population_at (population, slot);

  bool was_living = record->phase != MF_PHASE_DYING;

  if (was_living)
    stop_living (population, slot, death.cause);
  population->counts.population--;
  population->counts.died[record->cause]++;
  sim->tallies.by_zone[record->zone].died[record->cause]++;
  mf_events_report_shape (sim, MF_EVENT_GONE, slot, death.zone);
  if (MF_UNLIKELY (sim->deaths.are_noted))
    note_death (sim, slot, was_living, true, death.zone);

  if (record->satellite == 0)
    release_satellites (sim, slot);
  else if (!(record->flags & MF_RECORD_ESCAPED))
    mf_population_leave_family (population, slot);
  mf_population_free_slot (population, slot);
}

/* The shape's own slow death no longer counts, but one that would have it vanish still does. */
static void
replace_natural_death (MfSim *sim, uint32_t slot, double duration)
{
  MfRecord *record = mf_population_at (&sim->population, slot);
  int32_t planned = record->schedule.gone;
  bool vanishes = record->schedule.dying == planned;
  int32_t gone = mf_tick_after (sim->tick, mf_ticks (duration, sim->tick_rate));

  record->schedule.gone = vanishes ? MIN (planned, gone) : gone;
  record->schedule.dying = sim->tick;
  record->dying_duration = (float) duration;

  /* Volumes looked ahead only as far as its planned end. */
  if (record->schedule.gone > planned)
    mf_sim_watch (sim, slot);
}

static inline MF_ALWAYS_INLINE void
start_dying (MfSim *sim, uint32_t slot, Death death)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);

  stop_living (&sim->population, slot, death.cause);
  if (death.cause != MF_CAUSE_AGE)
    replace_natural_death (sim, slot, death.duration);
  if ((death.cause != MF_CAUSE_AGE || sim->deaths.ends_wait) && record->schedule.gone != MF_NEVER)
    mf_wheel_add (&sim->deaths.going, record->schedule.gone, slot);
  mf_bit_set_add (&sim->population.aged, slot);
  mf_events_report_shape (sim, MF_EVENT_DYING, slot, death.zone);
  if (MF_UNLIKELY (sim->deaths.are_noted))
    note_death (sim, slot, true, false, MF_NO_NODE);
}

static inline bool
is_instant (const MfSim *sim, double duration)
{
  return mf_ticks (duration, sim->tick_rate) == 0;
}

static inline void
die_now (MfSim *sim, uint32_t slot, Death death)
{
  if (is_instant (sim, death.duration))
    remove_shape (sim, slot, death);
  else
    start_dying (sim, slot, death);
}

/* The records are scattered, so each is sent for a few turns before it is looked at. */
static inline MfRecord *
fetch_due (const MfNumbers *due, MfRecord *records, uint32_t turn)
{
  const MfRecord *later = &records[due->items[turn + MF_WHEEL_LOOK_AHEAD]];

  __builtin_prefetch (&later->serial);
  __builtin_prefetch (&later->flags);
  return &records[due->items[turn]];
}

void
mf_deaths_mature (MfSim *sim)
{
  MfPopulation *population = &sim->population;
  MfRecord *records = population->records.items;
  MfWheel *wheel = &sim->deaths.maturing;
  MfBitSet aged = population->aged;
  int32_t tick = sim->tick;
  uint32_t grown = 0;

  mf_wheel_drain (wheel, tick, &sim->deaths.due);
  const MfNumbers due = sim->deaths.due;
  for (uint32_t i = 0; i < due.count; i++)
    {
      MfRecord *record = fetch_due (&due, records, i);

      if (record->phase == MF_PHASE_GROWING && mf_wheel_is_due (wheel, tick, record->schedule.grown, due.items[i]))
        {
          record->phase = MF_PHASE_ADULT;
          mf_bit_set_add (&aged, due.items[i]);
          grown++;
          if (MF_UNLIKELY (sim->broods.whens != NULL))
            mf_offspring_note_grown (sim, due.items[i]);
        }
    }
  population->counts.growing -= grown;
}

static inline void
enqueue (MfSim *sim, MfBirthList *queue, uint32_t slot, uint32_t rank)
{
  mf_array_add (&sim->memory, queue, (MfBirthEntry){ mf_population_at (&sim->population, slot)->serial, slot, rank });
}

/* Fills the queue of kills, for those that are @going, or else of marks. */
static inline void
queue_due (MfSim *sim, MfWheel *wheel, MfBirthList *queue, bool going)
{
  MfRecord *records = sim->population.records.items;
  int32_t tick = sim->tick;
  uint32_t count = 0;

  mf_wheel_drain (wheel, tick, &sim->deaths.due);
  const MfNumbers due = sim->deaths.due;
  if (!mf_array_reserve (&sim->memory, queue, due.count))
    return;
  MfBirthEntry *entries = queue->items;

  for (uint32_t i = 0; i < due.count; i++)
    {
      const MfRecord *record = fetch_due (&due, records, i);
      bool waiting = going ? record->flags & MF_RECORD_ALIVE : record->phase != MF_PHASE_DYING;
      int32_t planned = going ? record->schedule.gone : record->schedule.dying;

      /* Whether an entry is out of date is too random for a branch. */
      entries[count] = (MfBirthEntry){ record->serial, due.items[i], RANK_AGE };
      count += mf_wheel_is_due (wheel, tick, planned & -waiting, due.items[i]);
    }
  queue->count = count;
}

void
mf_deaths_queue_aged (MfSim *sim)
{
  MfDeaths *deaths = &sim->deaths;
  const MfRecord *records = sim->population.records.items;

  queue_due (sim, &deaths->going, &deaths->kills, true);

  /* A removal changes the shape's family too. */
  for (uint32_t i = 0; i < deaths->kills.count; i++)
    __builtin_prefetch (&records[records[deaths->kills.items[i].slot].next].previous);
  queue_due (sim, &deaths->dying, &deaths->marks, false);
}

static MfBirthList *
queue_for (MfSim *sim, double duration)
{
  return is_instant (sim, duration) ? &sim->deaths.kills : &sim->deaths.marks;
}

void
mf_deaths_queue_by_zone (MfSim *sim, uint32_t slot, int zone)
{
  enqueue (sim, queue_for (sim, sim->definition->nodes[zone].dying_duration), slot, 1 + zone);
}

void
mf_deaths_request (MfSim *sim, uint32_t slot, double duration)
{
  if (sim->stage != MF_STAGE_UPDATING)
    {
      die_now (sim, slot, (Death){ MF_CAUSE_DESTROYED, MF_NO_NODE, duration });
      return;
    }
  if (mf_array_add (&sim->memory, &sim->deaths.game_durations, duration))
    enqueue (sim, queue_for (sim, duration), slot, RANK_GAME + sim->deaths.game_durations.count - 1);
}

/* Moves past all entries of one shape in a sorted queue, and gives the death that ranks first among them. */
static inline Death
take_first_ranking (const MfSim *sim, const MfBirthList *queue, uint32_t *place)
{
  uint64_t serial = queue->items[*place].serial;
  uint32_t rank = queue->items[*place].detail;

  while (++*place < queue->count && MF_UNLIKELY (queue->items[*place].serial == serial))
    rank = MIN (rank, queue->items[*place].detail);

  if (MF_LIKELY (rank == RANK_AGE))
    return (Death){ MF_CAUSE_AGE, MF_NO_NODE };
  if (rank < RANK_GAME)
    return (Death){ MF_CAUSE_ZONE, (int) rank - 1, sim->definition->nodes[rank - 1].dying_duration };
  return (Death){ MF_CAUSE_DESTROYED, MF_NO_NODE, sim->deaths.game_durations.items[rank - RANK_GAME] };
}

void
mf_deaths_apply_queues (MfSim *sim)
{
  MfDeaths *deaths = &sim->deaths;

  mf_birth_list_sort (&sim->memory, &deaths->kills, &deaths->spare);
  for (uint32_t place = 0; place < deaths->kills.count;)
    {
      uint32_t slot = deaths->kills.items[place].slot;

      remove_shape (sim, slot, take_first_ranking (sim, &deaths->kills, &place));
    }

  mf_birth_list_sort (&sim->memory, &deaths->marks, &deaths->spare);
  for (uint32_t place = 0; place < deaths->marks.count;)
    {
      uint32_t slot = deaths->marks.items[place].slot;
      Death death = take_first_ranking (sim, &deaths->marks, &place);

      /* One that was just killed is left in the dying phase too. */
      if (mf_population_at (&sim->population, slot)->phase != MF_PHASE_DYING)
        start_dying (sim, slot, death);
    }

  deaths->kills.count = deaths->marks.count = deaths->game_durations.count = 0;
}

static inline uint32_t
pick_ahead (const MfSim *sim, uint64_t stream, uint32_t ahead)
{
  const MfNumbers *living = &sim->population.living;
  uint64_t bits = mf_random_at (stream, sim->deaths.destructions + ahead);

  return living->items[mf_random_below (bits, living->count - ahead)];
}

uint32_t
mf_deaths_pick (MfSim *sim)
{
  uint32_t slot = pick_ahead (sim, mf_sim_stream (sim, MF_STREAM_DESTRUCTION, 0), 0);

  sim->deaths.destructions++;
  return slot;
}

void
mf_deaths_destroy (MfSim *sim, uint64_t count, MfCause cause)
{

  Death death = { cause, MF_NO_NODE, sim->definition->destroy_duration };
  uint64_t stream = mf_sim_stream (sim, MF_STREAM_DESTRUCTION, 0);

  for (count = MIN (count, sim->population.living.count); count > 0; count--)
    {
      if (count > PREFETCH_DISTANCE)
        {
          const MfRecord *later = mf_population_at (&sim->population, pick_ahead (sim, stream, PREFETCH_DISTANCE));

          __builtin_prefetch (&later->schedule.dying);
          __builtin_prefetch (&later->flags);
        }
      die_now (sim, pick_ahead (sim, stream, 0), death);
      sim->deaths.destructions++;
    }
}

void
mf_deaths_destroy_shape (MfSim *sim, uint32_t slot, MfCause cause)
{
  die_now (sim, slot, (Death){ cause, MF_NO_NODE, sim->definition->destroy_duration });
}

void
mf_deaths_destroy_below (MfSim *sim, uint32_t count, int node)
{
  const MfNumbers *living = &sim->population.living;
  uint64_t stream = mf_sim_stream (sim, MF_STREAM_DESTRUCTION, 0);
  MfNumbers *below = &sim->deaths.due;

  below->count = 0;
  for (uint32_t i = 0; i < living->count; i++)
    {
      int zone = mf_retired_heir (&sim->retired, mf_population_at (&sim->population, living->items[i])->zone);

      if (zone >= node && zone < sim->definition->nodes[node].subtree_end)
        mf_array_add (&sim->memory, below, living->items[i]);
    }
  for (; count > 0 && below->count > 0; count--)
    {
      uint32_t *picked =
          &below->items[mf_random_below (mf_random_at (stream, sim->deaths.destructions++), below->count)];

      mf_deaths_destroy_shape (sim, *picked, MF_CAUSE_DESTROYED);
      *picked = below->items[--below->count];
    }
}
