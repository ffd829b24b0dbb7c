/* Fuzzes the snapshot loader. An input is tried as a snapshot, and then as changes to the state inside a real one, with
 * the checksum made right. Whatever loads must run, and must save and load again. */

#include "fuzzer.h"

#include "sim/state/snapshot.h"

#include "sim/state/state.h"
#include <mayfly/mayfly.h>

/* An altered rate must not make a run slow. */
#define CAPACITY 300

static gboolean
sway (MfSim *sim, MfShapeId shape, void *data, void *user_data)
{
  guint8 *ticks = data;

  mf_sim_set_offset (sim, shape, (const float[]){ 0, 0, ++*ticks });
  return *ticks < 200;
}

static MfSim *
start_game (void)
{
  g_autoptr (MfLevel) level = mf_level_load (FIXTURE_LEVEL, NULL, NULL);
  MfSim *sim = mf_sim_new (level, &(MfSimOptions){ .capacity = CAPACITY });
  MfTrigger trigger = mf_trigger_default ();

  trigger.wait = 9;
  trigger.emit = "ring";
  mf_sim_run_sequence (sim, 0, &trigger, 1, NULL, NULL);
  mf_sim_attach_to_zone (sim, 0, mf_sim_register_behaviour (sim, "sway", 1, sway, NULL), NULL);
  mf_sim_run_to (sim, 110);
  mf_sim_set_tag (sim, mf_sim_spawn (sim, MF_NO_NODE), 1);
  mf_sim_destroy_random (sim);
  mf_sim_use (sim, 0);
  return sim;
}

static gboolean
load (MfSim *sim, GBytes *snapshot)
{
  return mf_sim_load (sim, g_bytes_get_data (snapshot, NULL), g_bytes_get_size (snapshot), NULL);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static MfSim *sim;
  static MfMemory memory;
  static MfArchive original = { .memory = &memory };

  if (sim == NULL)
    {
      sim = start_game ();
      mf_state_write (sim, &original);
    }
  mf_sim_load (sim, data, size, NULL);

  /* Each three bytes are a place and the byte to put there. */
  gsize state_size = original.used;
  g_autofree guint8 *state = g_memdup2 (original.data, state_size);
  for (size_t i = 0; i + 3 <= size; i += 3)
    state[(data[i] | data[i + 1] << 8) % state_size] = data[i + 2];

  MfSnapshot *altered = mf_snapshot_wrap (sim, state, state_size);
  gboolean loaded = mf_sim_restore (sim, altered->data, altered->size, NULL);

  mf_snapshot_free (altered);
  if (!loaded)
    return 0;

  mf_sim_run_to (sim, mf_sim_get_tick (sim) + 5);
  guint64 hash = mf_sim_get_hash (sim);
  g_autoptr (GBytes) again = mf_sim_save (sim);
  g_assert_true (load (sim, again));
  g_assert_cmphex (mf_sim_get_hash (sim), ==, hash);
  return 0;
}
