/* Snapshots: the state, between a header that says what it belongs to and a SHA-256 of all before it. */

#include "sim/state/snapshot.h"

#include "base/messages.h"
#include "sim/state/state.h"

#define SNAPSHOT_VERSION 1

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

MfSnapshot *
mf_snapshot_wrap (MfSim *sim, const void *state, size_t state_size)
{
  Header header = {
    .version = SNAPSHOT_VERSION,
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

void
mf_snapshot_free (MfSnapshot *snapshot)
{
  if (snapshot != NULL)
    mf_memory_clear ((MfMemory *) ((char *) snapshot - offsetof (Owner, snapshot)));
}

MfSnapshot *
mf_sim_take_snapshot (MfSim *sim)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim), NULL);

  MF_STANDARD_ARITHMETIC;
  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  MfArchive archive = { .memory = &scratch };

  return mf_state_write (sim, &archive) ? mf_snapshot_wrap (sim, archive.data, archive.used) : NULL;
}

static bool
is_intact (const uint8_t *data, size_t size)
{
  uint8_t digest[MF_SNAPSHOT_CHECKSUM_SIZE];

  mf_sha256 (data, size - sizeof digest, digest);
  return memcmp (digest, data + size - sizeof digest, sizeof digest) == 0;
}

static bool
check_wrapping (MfSim *sim, const uint8_t *data, size_t size, Header *header, MfFailure *failure)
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
  else if (header->version != SNAPSHOT_VERSION)
    mf_fail (failure, MF_ERROR_VERSION, _ ("The snapshot is of version %u, which needs a newer Mayfly"),
             header->version);
  else if (header->revision != MF_SIMULATION_REVISION)
    mf_fail (failure, MF_ERROR_VERSION,
             _ ("The snapshot is of simulation revision %u, but this Mayfly runs revision %u"), header->revision,
             MF_SIMULATION_REVISION);
  else if (header->fingerprint != mf_state_fingerprint (sim) || header->level_seed != sim->definition->seed)
    mf_fail (failure, MF_ERROR_SNAPSHOT_FOREIGN,
             _ ("The snapshot is of a different level, or of this one before it was changed"));
  else
    return true;
  return false;
}

static bool
read_state (MfSim *sim, const uint8_t *state, size_t size, uint32_t capacity, MfFailure *failure)
{
  MfArchive archive = mf_archive_for_reading (&sim->memory, state, size);

  mf_archive_expect (&archive, capacity <= MF_CAPACITY_MAX);
  const char *missing = mf_state_archive (sim, &archive);
  if (sim->memory.exhausted)
    return mf_fail_for_memory (failure);
  if (missing != NULL)
    {

      mf_fail (failure, MF_ERROR_SNAPSHOT_FOREIGN,
               _ ("The snapshot needs the behaviour “%s”, which is not registered or has another size"), missing);
      return false;
    }
  if (!mf_archive_expect (&archive, archive.used == size))
    {
      /* Translators: %s is an English word for a part of the file, such as "shapes" */
      mf_fail (failure, MF_ERROR_SNAPSHOT_DAMAGED, _ ("The snapshot is damaged in its part “%s”"), archive.fault);
      return false;
    }
  sim->options.capacity = capacity;
  return true;
}

MfBool
mf_sim_restore (MfSim *sim, const void *data, size_t size, MfFailure *failure)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim), false);
  mf_return_val_if_fail (data != NULL || size == 0, false);

  MF_STANDARD_ARITHMETIC;
  Header header = { 0 };
  if (!check_wrapping (sim, data, size, &header, failure))
    return false;

  /* Tried on a spare simulation first, so that a fault half-way leaves the running game as it is. */
  const uint8_t *state = (const uint8_t *) data + HEADER_SIZE;
  size_t state_size = size - HEADER_SIZE - MF_SNAPSHOT_CHECKSUM_SIZE;
  MfSim *trial = mf_sim_new (sim->level, &(MfSimOptions){ 0 });

  if (trial == NULL)
    return mf_fail_for_memory (failure);
  mf_behaviours_copy_registered (trial, sim);

  bool sound = trial->memory.exhausted ? mf_fail_for_memory (failure)
                                       : read_state (trial, state, state_size, header.capacity, failure);
  mf_sim_free (trial);
  return sound && read_state (sim, state, state_size, header.capacity, failure);
}
