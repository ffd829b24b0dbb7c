/* Snapshots: the state, between a header that says what it belongs to and a SHA-256 of all before it. */

#include "sim/state/snapshot.h"

#include "base/messages.h"
#include "level/level.h"
#include "sim/state/state.h"

#define PLAIN_VERSION 1
#define LASTING_VERSION 2 /* it carries its level */

static const char magic[8] = "MFSNAP\r\n";

typedef struct
{
  char magic[sizeof magic];
  uint32_t version;
  uint32_t revision;
  uint64_t size; /* of the whole snapshot, so that one that is cut short can be told from one that is altered */
  uint64_t fingerprint;
  uint32_t level_seed;
  uint32_t capacity;
} Header;

#define HEADER_SIZE 40

typedef struct
{
  MfMemory memory;
  MfSnapshot snapshot;
} Owner;

static void
archive_header (MfArchive *archive, Header *header)
{
  mf_archive_bytes (archive, header->magic, sizeof header->magic);
  mf_archive_u32 (archive, &header->version);
  mf_archive_u32 (archive, &header->revision);
  mf_archive_u64 (archive, &header->size);
  mf_archive_u64 (archive, &header->fingerprint);
  mf_archive_u32 (archive, &header->level_seed);
  mf_archive_u32 (archive, &header->capacity);
}

static MfSnapshot *
wrap_as (MfSim *sim, uint32_t version, const void *state, size_t state_size)
{
  Header header = {
    .version = version,
    .revision = MF_SIMULATION_REVISION,
    .size = HEADER_SIZE + state_size + MF_SNAPSHOT_CHECKSUM_SIZE,
    .fingerprint = mf_state_fingerprint (sim),
    .level_seed = sim->definition->seed,
    .capacity = sim->options.capacity,
  };
  Owner *owner = mf_memory_new_owner (&sim->memory.allocator, sizeof *owner);

  if (owner == NULL)
    return NULL;

  MfArchive archive = { .memory = &owner->memory,
                        .data = mf_memory_resize (&owner->memory, NULL, header.size, 1),
                        .size = header.size };
  if (archive.data == NULL)
    {
      mf_memory_clear (&owner->memory);
      return NULL;
    }

  memcpy (header.magic, magic, sizeof magic);
  archive_header (&archive, &header);
  mf_archive_bytes (&archive, (void *) state, state_size);
  mf_sha256 (archive.data, archive.used, archive.data + archive.used);
  owner->snapshot = (MfSnapshot){ archive.data, header.size };
  return &owner->snapshot;
}

MfSnapshot *
mf_snapshot_wrap (MfSim *sim, const void *state, size_t state_size)
{
  return wrap_as (sim, PLAIN_VERSION, state, state_size);
}

void
mf_snapshot_free (MfSnapshot *snapshot)
{
  if (snapshot != NULL)
    mf_memory_clear ((MfMemory *) ((char *) snapshot - offsetof (Owner, snapshot)));
}

static MfSnapshot *
take_as (MfSim *sim, uint32_t version)
{
  MF_STANDARD_ARITHMETIC;
  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  MfArchive archive = { .memory = &scratch };

  if (version == LASTING_VERSION)
    mf_carried_level_write (sim, &archive);
  return mf_state_write (sim, &archive) ? wrap_as (sim, version, archive.data, archive.used) : NULL;
}

MfSnapshot *
mf_sim_take_snapshot (MfSim *sim)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim), NULL);

  return take_as (sim, mf_retired_any (sim) ? LASTING_VERSION : PLAIN_VERSION);
}

MfSnapshot *
mf_sim_take_lasting_snapshot (MfSim *sim)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim), NULL);

  return take_as (sim, LASTING_VERSION);
}

static bool
is_intact (const uint8_t *data, size_t size)
{
  uint8_t digest[MF_SNAPSHOT_CHECKSUM_SIZE];

  mf_sha256 (data, size - sizeof digest, digest);
  return memcmp (digest, data + size - sizeof digest, sizeof digest) == 0;
}

static bool
check_wrapping (const uint8_t *data, size_t size, Header *header, MfFailure *failure)
{
  MfArchive archive = mf_archive_for_reading (NULL, data, size);

  archive_header (&archive, header);
  if (size == 0)
    mf_fail (failure, MF_ERROR_SNAPSHOT_DAMAGED, _ ("The snapshot is empty"));
  else if (memcmp (data, magic, MIN (size, sizeof magic)) != 0)
    mf_fail (failure, MF_ERROR_SNAPSHOT_DAMAGED, _ ("This is not a Mayfly snapshot"));
  else if (size < HEADER_SIZE + MF_SNAPSHOT_CHECKSUM_SIZE || (size < header->size && !is_intact (data, size)))
    mf_fail (failure, MF_ERROR_SNAPSHOT_DAMAGED, _ ("The snapshot is damaged: it is cut short"));
  else if (size != header->size || !is_intact (data, size))
    mf_fail (failure, MF_ERROR_SNAPSHOT_DAMAGED, _ ("The snapshot is damaged: its checksum does not match"));
  else if (header->version != PLAIN_VERSION && header->version != LASTING_VERSION)
    mf_fail (failure, MF_ERROR_VERSION, _ ("The snapshot is of version %u, which needs a newer Mayfly"),
             header->version);
  else if (header->revision != MF_SIMULATION_REVISION)
    mf_fail (failure, MF_ERROR_VERSION,
             _ ("The snapshot is of simulation revision %u, but this Mayfly runs revision %u"), header->revision,
             MF_SIMULATION_REVISION);
  else
    return true;
  return false;
}

static bool
fail_as_damaged (MfFailure *failure, const char *part)
{
  /* Translators: %s is an English word for a part of the file, such as "shapes" */
  return mf_fail (failure, MF_ERROR_SNAPSHOT_DAMAGED, _ ("The snapshot is damaged in its part “%s”"), part);
}

bool
mf_state_read (MfSim *sim, const MfSavedState *state, MfFailure *failure)
{
  MfArchive archive = mf_archive_for_reading (&sim->memory, state->data, state->size);

  mf_archive_expect (&archive, state->capacity <= MF_CAPACITY_MAX);
  const char *missing = mf_state_archive (sim, &archive);
  if (sim->memory.exhausted)
    return mf_fail_for_memory (failure);
  if (missing != NULL)
    {

      mf_fail (failure, MF_ERROR_SNAPSHOT_FOREIGN,
               _ ("The snapshot needs the behaviour “%s”, which is not registered or has another size"), missing);
      return false;
    }
  if (!mf_archive_expect (&archive, archive.used == state->size))
    return fail_as_damaged (failure, archive.fault);
  sim->options.capacity = state->capacity;
  return true;
}

static MfSavedState
find_contents (const uint8_t *data, const Header *header)
{
  return (MfSavedState){ data + HEADER_SIZE, header->size - HEADER_SIZE - MF_SNAPSHOT_CHECKSUM_SIZE, header->capacity };
}

static MfSim *
start_spare (const MfSim *like, const MfPlan *plan, const MfSavedState *state, MfFailure *failure)
{
  MfSim *spare = mf_sim_new_spare (like, plan);

  if (spare != NULL ? mf_state_read (spare, state, failure) : mf_fail_for_memory (failure))
    return spare;
  mf_sim_free (spare);
  return NULL;
}

static MfSim *
start_in_carried_level (const MfSim *like, MfSavedState state, MfFailure *failure)
{
  MF_SCRATCH MfMemory scratch = { like->memory.allocator };
  MfArchive archive = mf_archive_for_reading (&scratch, state.data, state.size);
  MfPlan plan;

  if (!mf_carried_level_read (&archive, &plan))
    {
      scratch.exhausted ? mf_fail_for_memory (failure) : fail_as_damaged (failure, "level");
      return NULL;
    }
  state.data += archive.used;
  state.size -= archive.used;

  MfSim *spare = start_spare (like, &plan, &state, failure);
  mf_level_unref (plan.level);
  return spare;
}

MfSim *
mf_snapshot_start (MfSim *sim, MfLevel *level, const void *data, size_t size, bool *is_guess, MfFailure *failure)
{
  Header header = { 0 };
  MfFailure cause = { 0 };

  if (!check_wrapping (data, size, &header, failure))
    return NULL;

  MfSavedState state = find_contents (data, &header);
  MfPlan plan = mf_plan_for (header.fingerprint == mf_state_fingerprint (sim) ? sim->level : level);
  MfSim *spare = header.version == LASTING_VERSION ? start_in_carried_level (sim, state, &cause)
                                                   : start_spare (sim, &plan, &state, &cause);

  *is_guess = header.version == PLAIN_VERSION && header.fingerprint != mf_level_get_fingerprint (plan.level);
  if (spare != NULL)
    spare->fingerprint = header.fingerprint;
  else if (*is_guess && cause.code == MF_ERROR_SNAPSHOT_DAMAGED)
    mf_fail (failure, MF_ERROR_SNAPSHOT_FOREIGN,
             _ ("The snapshot does not carry its level, and this one differs too much to read it with"));
  else if (failure != NULL)
    *failure = cause;
  return spare;
}

MfBool
mf_sim_restore (MfSim *sim, const void *data, size_t size, MfFailure *failure)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim), false);
  mf_return_val_if_fail (data != NULL || size == 0, false);

  MF_STANDARD_ARITHMETIC;
  Header header = { 0 };
  if (!check_wrapping (data, size, &header, failure))
    return false;
  if (header.fingerprint != mf_state_fingerprint (sim) || header.level_seed != sim->definition->seed)
    return mf_fail (failure, MF_ERROR_SNAPSHOT_FOREIGN,
                    _ ("The snapshot is of a different level, or of this one before it was changed"));
  if (header.version == LASTING_VERSION)
    return mf_sim_reload (sim, sim->level, data, size, NULL, failure);

  MfSavedState state = find_contents (data, &header);
  MfPlan plan = mf_plan_for (sim->level);
  if (mf_retired_any (sim))
    return mf_sim_replace (sim, &plan, &state, failure);

  /* Tried on a spare simulation first, so that a fault half-way leaves the running game as it is. */
  MfSim *trial = start_spare (sim, &plan, &state, failure);
  bool sound = trial != NULL;

  mf_sim_free (trial);
  return sound && mf_state_read (sim, &state, failure);
}
