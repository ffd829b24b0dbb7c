/* The whole state as bytes, and its hash. */

#include "sim/state/state.h"

#include "level/level.h"
const char *
mf_state_archive (MfSim *sim, MfArchive *archive)
{
  uint32_t seed = sim->options.seed;

  archive->part = "clock";
  mf_archive_u32 (archive, &seed);
  int32_t tick = mf_archive_int (archive, sim->tick, 0, MF_TICK_MAX);
  if (archive->reading)
    mf_sim_reset (sim, seed, tick);

  mf_nodes_archive (&sim->nodes, archive, tick);
  if (archive->reading)
    mf_sim_follow_nodes (sim);
  archive->part = "volumes";
  mf_volumes_archive (&sim->volumes, archive);
  mf_birth_notes_archive (sim, archive);
  mf_cues_archive (sim, archive);
  mf_uses_archive (sim, archive);
  mf_spawning_archive (sim, archive);
  mf_state_archive_shapes (sim, archive);
  mf_offsets_archive (sim, archive);

  const char *missing = mf_behaviours_archive (sim, archive);
  mf_state_archive_sections (sim, archive);
  return missing;
}

bool
mf_state_write (MfSim *sim, MfArchive *archive)
{
  if (!sim->memory.exhausted)
    mf_state_archive (sim, archive);
  return !sim->memory.exhausted && !archive->memory->exhausted;
}

static uint64_t
hash_word (uint64_t hash, const void *word)
{
  uint32_t bits;

  memcpy (&bits, word, sizeof bits);
  return mf_random_at (hash, bits);
}

/* Rows are in no fixed order, so their hashes are added up. */
static uint64_t
hash_poses (const MfPoses *poses)
{
  const float *columns[] = { poses->position[0], poses->position[1], poses->position[2],
                             poses->rotation[0], poses->rotation[1], poses->rotation[2],
                             poses->rotation[3], poses->size,        poses->opacity };
  uint64_t sum = 0;

  for (uint32_t row = 0; row < poses->count; row++)
    {
      uint64_t hash = mf_random_at (poses->id[row], (uint32_t) poses->shape[row] << 16 | poses->material[row]);

      for (size_t column = 0; column < MF_N_ELEMENTS (columns); column++)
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

uint64_t
mf_state_fingerprint (MfSim *sim)
{
  if (sim->fingerprint == 0)
    sim->fingerprint = mf_level_get_fingerprint (sim->level);
  return sim->fingerprint;
}

uint64_t
mf_sim_get_hash (MfSim *sim)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim), 0);

  MF_STANDARD_ARITHMETIC;
  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  MfArchive archive = { .memory = &scratch };
  uint64_t fingerprint = mf_state_fingerprint (sim);

  if (!mf_state_write (sim, &archive))
    return 0;

  uint64_t hash =
      mf_random_at (mf_random_at (fingerprint, MF_SIMULATION_REVISION), mf_hash_bytes (archive.data, archive.used));
  hash = mf_random_at (hash, hash_poses (mf_sim_get_poses (sim, 1)));
  return sim->memory.exhausted ? 0 : hash;
}
