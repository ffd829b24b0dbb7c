/* The whole state as bytes, its hash, and checkpoints. */

#include "sim/state/state.h"

#include <mayfly/tools/inspection.h>

struct MfCheckpoint
{
  GBytes *state;
};

const char *
mf_state_archive (MfSim *sim, MfArchive *archive)
{
  guint32 seed = sim->options.seed;

  archive->part = "clock";
  mf_archive_u32 (archive, &seed);
  gint32 tick = mf_archive_int (archive, sim->tick, 0, MF_TICK_MAX);
  if (archive->reading)
    mf_sim_reset (sim, seed, tick);

  mf_nodes_archive (&sim->nodes, archive, tick);
  if (archive->reading)
    {
      mf_nodes_forget_derived (&sim->nodes);
      mf_recipes_place_all (sim);
      mf_volumes_reset (sim);
    }
  mf_volumes_archive (sim, archive);
  mf_cues_archive (sim, archive);
  mf_uses_archive (sim, archive);
  mf_spawning_archive (sim, archive);
  mf_state_archive_shapes (sim, archive);
  mf_offsets_archive (sim, archive);
  return mf_behaviours_archive (sim, archive);
}

GBytes *
mf_state_to_bytes (MfSim *sim)
{
  MfArchive archive = { 0 };

  mf_state_archive (sim, &archive);
  return mf_archive_finish (&archive);
}

static guint64
hash_word (guint64 hash, const void *word)
{
  guint32 bits;

  memcpy (&bits, word, sizeof bits);
  return mf_random_at (hash, bits);
}

/* Rows are in no fixed order, so their hashes are added up. */
static guint64
hash_poses (const MfPoses *poses)
{
  const float *columns[] = { poses->position[0], poses->position[1], poses->position[2],
                             poses->rotation[0], poses->rotation[1], poses->rotation[2],
                             poses->rotation[3], poses->size,        poses->opacity };
  guint64 sum = 0;

  for (guint32 row = 0; row < poses->count; row++)
    {
      guint64 hash = mf_random_at (poses->id[row], (guint32) poses->shape[row] << 16 | poses->material[row]);

      for (gsize column = 0; column < G_N_ELEMENTS (columns); column++)
        hash = hash_word (hash, &columns[column][row]);
      for (int part = 0; part < MF_MAX_PARTS; part++)
        {
          MfColor color = poses->color[part][row];

          hash = mf_random_at (hash, color.red << 16 | color.green << 8 | color.blue);
        }
      sum += hash;
    }
  return sum;
}

guint64
mf_sim_get_hash (MfSim *sim)
{
  g_return_val_if_fail (mf_sim_is_between_ticks (sim), 0);

  g_autoptr (GBytes) state = mf_state_to_bytes (sim);
  guint64 hash = mf_random_at (mf_state_fingerprint (sim), MF_SIMULATION_REVISION);

  hash = mf_random_at (hash, mf_hash_bytes (g_bytes_get_data (state, NULL), g_bytes_get_size (state)));
  return mf_random_at (hash, hash_poses (mf_sim_get_poses (sim, 1)));
}

MfCheckpoint *
mf_checkpoint_new (MfSim *sim)
{
  g_return_val_if_fail (mf_sim_is_between_ticks (sim), NULL);

  MfCheckpoint *checkpoint = g_new (MfCheckpoint, 1);
  checkpoint->state = mf_state_to_bytes (sim);
  return checkpoint;
}

void
mf_checkpoint_free (MfCheckpoint *checkpoint)
{
  if (checkpoint != NULL)
    g_bytes_unref (checkpoint->state);
  g_free (checkpoint);
}

gsize
mf_checkpoint_get_size (const MfCheckpoint *checkpoint)
{
  g_return_val_if_fail (checkpoint != NULL, 0);

  return sizeof *checkpoint + g_bytes_get_size (checkpoint->state);
}

void
mf_checkpoint_restore (const MfCheckpoint *checkpoint, MfSim *sim)
{
  g_return_if_fail (checkpoint != NULL && mf_sim_is_between_ticks (sim));

  MfArchive archive =
      mf_archive_for_reading (g_bytes_get_data (checkpoint->state, NULL), g_bytes_get_size (checkpoint->state));
  mf_state_archive (sim, &archive);
  if (archive.fault != NULL)
    {
      g_critical ("The checkpoint's %s do not fit this simulation", archive.fault);
      mf_sim_reset (sim, sim->options.seed, 0);
    }
}
