/* The methods that load, run and save a simulation. */

#include "simulation.h"

#include <inttypes.h>
#include <string.h>

/* Of Godot's Error. */
enum
{
  OK = 0,
  ERR_OUT_OF_MEMORY = 6,
  ERR_INVALID_DATA = 30,
};

static void
forget_drawing (Simulation *self)
{
  drop (self->props);
  self->props = NOTHING;
}

void
close_simulation (Simulation *self)
{
  if (self->sim != NULL)
    mf_sim_free (self->sim);
  mf_problems_free (self->problems);
  mf_problems_free (self->losses);
  forget_drawing (self);
}

/* On failure the running game stays. */
static bool
start (Simulation *self, MfLevel *level, uint32_t seed, bool prewarm)
{
  MfSimOptions options = mf_sim_options_default (level);

  options.seed = seed;
  options.prewarm = prewarm;
  options.events = self->events;

  MfSim *sim = mf_sim_new (level, &options);

  if (sim == NULL)
    {
      self->failure = (MfFailure){ MF_ERROR_MEMORY, "memory has run out" };
      return false;
    }
  if (self->sim != NULL)
    mf_sim_free (self->sim);
  self->sim = sim;
  self->blend = 1;
  forget_drawing (self);
  return true;
}

static Variant
make_error (Simulation *self, bool has_succeeded)
{
  if (has_succeeded)
    self->failure.message[0] = '\0';
  return make_int (has_succeeded ? OK : self->failure.code == MF_ERROR_MEMORY ? ERR_OUT_OF_MEMORY : ERR_INVALID_DATA);
}

static MfLevel *
read_level (Simulation *self, const Argument *text)
{
  mf_problems_free (self->problems);
  return mf_level_read (text->bytes, text->size, NULL, &self->problems, &self->failure);
}

static Variant
load (Simulation *self, const Argument *arguments)
{
  MfLevel *level = read_level (self, &arguments[0]);
  bool has_started = level != NULL && start (self, level, mf_sim_options_default (level).seed, true);

  if (level != NULL)
    mf_level_unref (level);
  return make_error (self, has_started);
}

static Variant
list_problems (const MfProblems *problems)
{
  Variant list = make_empty (TYPE (ARRAY));

  for (size_t i = 0; i < mf_problems_get_count (problems); i++)
    {
      const MfProblem *problem = mf_problems_get (problems, i);
      Variant entry = make_empty (TYPE (DICTIONARY));

      put (&entry, "is_error", make_bool (problem->severity == MF_SEVERITY_ERROR));
      put (&entry, "pointer", make_string (problem->pointer));
      put (&entry, "line", make_int (problem->line));
      put (&entry, "column", make_int (problem->column));
      put (&entry, "message", make_string (problem->message));
      append (&list, entry);
    }
  return list;
}

static Variant
restart (Simulation *self, const Argument *arguments)
{
  int64_t seed = arguments[0].integer;

  if (seed < 0 || seed > UINT32_MAX)
    report ("restart", "a seed is from 0 to %" PRIu32 ", not %" PRId64, UINT32_MAX, seed);
  else if (!start (self, level_of (self), (uint32_t) seed, true))
    report ("restart", "%s", self->failure.message);
  return NOTHING;
}

static Variant
step (Simulation *self, const Argument *arguments)
{
  mf_sim_step (self->sim);
  self->blend = 1;
  return NOTHING;
}

static Variant
advance (Simulation *self, const Argument *arguments)
{
  int ticks = mf_sim_advance (self->sim, arguments[0].numbers[0]);

  self->blend = mf_sim_get_blend (self->sim);
  return make_int (ticks);
}

static Variant
seek (Simulation *self, const Argument *arguments)
{
  double seconds = arguments[0].numbers[0];
  int64_t tick = mf_level_tick_at (level_of (self), seconds);

  if (seconds < 0 || tick > MF_TICK_MAX)
    report ("seek", "a time is from 0 to %d seconds, not %g", MF_TICK_MAX / mf_level_get_tick_rate (level_of (self)),
            seconds);
  else if (tick < mf_sim_get_tick (self->sim) && !start (self, level_of (self), mf_sim_get_seed (self->sim), false))
    report ("seek", "%s", self->failure.message);
  else
    {
      mf_sim_set_events (self->sim, 0);
      mf_sim_run_to (self->sim, tick);
      mf_sim_set_events (self->sim, self->events);
      self->blend = 1;
    }
  return NOTHING;
}

static Variant
set_events (Simulation *self, const Argument *arguments)
{
  uint32_t kinds = (uint32_t) arguments[0].integer & (MF_EVENT_POSITIONS - 1);

  self->events = kinds != 0 ? kinds | MF_EVENT_POSITIONS : 0;
  if (self->sim != NULL)
    mf_sim_set_events (self->sim, self->events);
  return NOTHING;
}

static Variant
hand_over (const char *method, MfSnapshot *snapshot)
{
  uint8_t *bytes;
  Variant array = make_packed (TYPE (PACKED_BYTE_ARRAY), snapshot != NULL ? snapshot->size : 0, &bytes);

  if (snapshot != NULL && bytes != NULL)
    memcpy (bytes, snapshot->data, snapshot->size);
  else
    report (method, "memory has run out");
  if (snapshot != NULL)
    mf_snapshot_free (snapshot);
  return array;
}

/* For the methods that return an Error, which is never OK without a level. */
static bool
has_level (Simulation *self)
{
  if (self->sim == NULL)
    self->failure = (MfFailure){ MF_ERROR_INVALID, "no level is loaded" };
  return self->sim != NULL;
}

static Variant
restore (Simulation *self, const Argument *arguments)
{
  bool has_restored =
      has_level (self) && mf_sim_restore (self->sim, arguments[0].bytes, arguments[0].size, &self->failure);

  if (has_restored)
    self->blend = 1;
  return make_error (self, has_restored);
}

static bool
carry_over (Simulation *self, MfLevel *level, const void *snapshot, size_t size)
{
  mf_problems_free (self->losses);
  forget_drawing (self);
  if (!mf_sim_reload (self->sim, level, snapshot, size, &self->losses, &self->failure))
    return false;
  self->blend = 1;
  return true;
}

static Variant
reload (Simulation *self, const Argument *arguments)
{
  MfLevel *level = has_level (self) ? read_level (self, &arguments[0]) : NULL;
  bool has_reloaded = level != NULL && carry_over (self, level, NULL, 0);

  if (level != NULL)
    mf_level_unref (level);
  return make_error (self, has_reloaded);
}

static Variant
adapt (Simulation *self, const Argument *arguments)
{
  return make_error (self,
                     has_level (self) && carry_over (self, level_of (self), arguments[0].bytes, arguments[0].size));
}

/* clang-format off */
ANSWER (save, hand_over ("save", mf_sim_take_snapshot (self->sim)))
ANSWER (save_lasting, hand_over ("save_lasting", mf_sim_take_lasting_snapshot (self->sim)))
ANSWER (is_loaded, make_bool (self->sim != NULL))
ANSWER (get_failure, make_string (self->failure.message))
ANSWER (get_problems, list_problems (self->problems))
ANSWER (get_losses, list_problems (self->losses))
/* clang-format on */

const Method running_methods[] = {
  { "load", load, TYPE (INT), { { "text", KIND_BYTES } }, .needs_no_level = true },
  { "is_loaded", is_loaded, TYPE (BOOL), .needs_no_level = true },
  { "get_failure", get_failure, TYPE (STRING), .needs_no_level = true },
  { "get_problems", get_problems, TYPE (ARRAY), .needs_no_level = true },
  { "set_events", set_events, TYPE (NIL), { { "kinds", KIND_INT } }, .needs_no_level = true },
  { "restart", restart, TYPE (NIL), { { "seed", KIND_INT } } },
  { "step", step, TYPE (NIL) },
  { "advance", advance, TYPE (INT), { { "seconds", KIND_NUMBER } } },
  { "seek", seek, TYPE (NIL), { { "seconds", KIND_NUMBER } } },
  { "save", save, TYPE (PACKED_BYTE_ARRAY) },
  { "restore", restore, TYPE (INT), { { "snapshot", KIND_BYTES } }, .needs_no_level = true },
  { "save_lasting", save_lasting, TYPE (PACKED_BYTE_ARRAY) },
  { "reload", reload, TYPE (INT), { { "text", KIND_BYTES } }, .needs_no_level = true },
  { "adapt", adapt, TYPE (INT), { { "snapshot", KIND_BYTES } }, .needs_no_level = true },
  { "get_losses", get_losses, TYPE (ARRAY), .needs_no_level = true },
  { 0 },
};
