/* Snapshots: the state, between a header that says what it belongs to and a SHA-256 of all before it. */

#include "config.h"

#include "sim/state/snapshot.h"
#include "sim/state/state.h"

#include <glib/gi18n-lib.h>
#include <mayfly/tools/document.h>

#define SNAPSHOT_VERSION 1

static const char magic[8] = "MFSNAP\r\n";

typedef struct
{
  char magic[sizeof magic];
  guint32 version;
  guint32 revision;
  guint64 size; /* of the whole snapshot, so that one that is cut short can be told from one that is altered */
  guint64 fingerprint;
  guint32 level_seed;
  guint32 capacity;
} Header;

#define HEADER_SIZE 40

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

static void
compute_checksum (const guint8 *data, gsize size, guint8 *digest)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize digest_size = MF_SNAPSHOT_CHECKSUM_SIZE;

  g_checksum_update (checksum, data, (gssize) size);
  g_checksum_get_digest (checksum, digest, &digest_size);
}

GBytes *
mf_snapshot_wrap (MfSim *sim, const void *state, gsize state_size)
{
  Header header = {
    .version = SNAPSHOT_VERSION,
    .revision = MF_SIMULATION_REVISION,
    .size = HEADER_SIZE + state_size + MF_SNAPSHOT_CHECKSUM_SIZE,
    .fingerprint = mf_state_fingerprint (sim),
    .level_seed = sim->definition->seed,
    .capacity = sim->options.capacity,
  };
  MfArchive archive = { 0 };
  guint8 digest[MF_SNAPSHOT_CHECKSUM_SIZE];

  memcpy (header.magic, magic, sizeof magic);
  archive_header (&archive, &header);
  mf_archive_bytes (&archive, (void *) state, state_size);
  compute_checksum (archive.data, archive.used, digest);
  mf_archive_bytes (&archive, digest, sizeof digest);
  return mf_archive_finish (&archive);
}

GBytes *
mf_sim_save (MfSim *sim)
{
  g_return_val_if_fail (mf_sim_is_between_ticks (sim), NULL);

  g_autoptr (GBytes) state = mf_state_to_bytes (sim);
  return mf_snapshot_wrap (sim, g_bytes_get_data (state, NULL), g_bytes_get_size (state));
}

static gboolean
is_intact (const guint8 *data, gsize size)
{
  guint8 digest[MF_SNAPSHOT_CHECKSUM_SIZE];

  compute_checksum (data, size - sizeof digest, digest);
  return memcmp (digest, data + size - sizeof digest, sizeof digest) == 0;
}

static gboolean
check_wrapping (MfSim *sim, const guint8 *data, gsize size, Header *header, GError **error)
{
  MfArchive archive = mf_archive_for_reading (data, size);

  archive_header (&archive, header);
  if (size == 0)
    g_set_error (error, MF_ERROR, MF_ERROR_SNAPSHOT_DAMAGED, _ ("The snapshot is empty"));
  else if (memcmp (data, magic, MIN (size, sizeof magic)) != 0)
    g_set_error (error, MF_ERROR, MF_ERROR_SNAPSHOT_DAMAGED, _ ("This is not a Mayfly snapshot"));
  else if (size < HEADER_SIZE + MF_SNAPSHOT_CHECKSUM_SIZE || (size < header->size && !is_intact (data, size)))
    g_set_error (error, MF_ERROR, MF_ERROR_SNAPSHOT_DAMAGED, _ ("The snapshot is damaged: it is cut short"));
  else if (size != header->size || !is_intact (data, size))
    g_set_error (error, MF_ERROR, MF_ERROR_SNAPSHOT_DAMAGED,
                 _ ("The snapshot is damaged: its checksum does not match"));
  else if (header->version != SNAPSHOT_VERSION)
    g_set_error (error, MF_ERROR, MF_ERROR_VERSION, _ ("The snapshot is of version %u, which needs a newer Mayfly"),
                 header->version);
  else if (header->revision != MF_SIMULATION_REVISION)
    g_set_error (error, MF_ERROR, MF_ERROR_VERSION,
                 _ ("The snapshot is of simulation revision %u, but this Mayfly runs revision %u"), header->revision,
                 MF_SIMULATION_REVISION);
  else if (header->fingerprint != mf_state_fingerprint (sim) || header->level_seed != sim->definition->seed)
    g_set_error (error, MF_ERROR, MF_ERROR_SNAPSHOT_FOREIGN,
                 _ ("The snapshot is of a different level, or of this one before it was changed"));
  else
    return TRUE;
  return FALSE;
}

static gboolean
read_state (MfSim *sim, const guint8 *state, gsize size, guint32 capacity, GError **error)
{
  MfArchive archive = mf_archive_for_reading (state, size);

  mf_archive_expect (&archive, capacity <= MF_CAPACITY_MAX);
  const char *missing = mf_state_archive (sim, &archive);
  if (missing != NULL)
    {
      g_autofree char *name = g_utf8_make_valid (missing, -1);

      g_set_error (error, MF_ERROR, MF_ERROR_SNAPSHOT_FOREIGN,
                   _ ("The snapshot needs the behaviour “%s”, which is not registered or has another size"), name);
      return FALSE;
    }
  if (!mf_archive_expect (&archive, archive.used == size))
    {
      /* Translators: %s is an English word for a part of the file, such as "shapes" */
      g_set_error (error, MF_ERROR, MF_ERROR_SNAPSHOT_DAMAGED, _ ("The snapshot is damaged in its part “%s”"),
                   archive.fault);
      return FALSE;
    }
  sim->options.capacity = capacity;
  return TRUE;
}

gboolean
mf_sim_load (MfSim *sim, const void *data, gsize size, GError **error)
{
  g_return_val_if_fail (mf_sim_is_between_ticks (sim), FALSE);
  g_return_val_if_fail (data != NULL || size == 0, FALSE);

  Header header = { 0 };
  if (!check_wrapping (sim, data, size, &header, error))
    return FALSE;

  /* Tried on a spare simulation first, so that a fault half-way leaves the running game as it is. */
  const guint8 *state = (const guint8 *) data + HEADER_SIZE;
  gsize state_size = size - HEADER_SIZE - MF_SNAPSHOT_CHECKSUM_SIZE;
  g_autoptr (MfSim) trial = mf_sim_new (sim->level, &(MfSimOptions){ 0 });

  mf_behaviours_copy_registered (trial, sim);
  return read_state (trial, state, state_size, header.capacity, error)
         && read_state (sim, state, state_size, header.capacity, error);
}

gboolean
mf_sim_save_file (MfSim *sim, const char *path, GError **error)
{
  g_return_val_if_fail (mf_sim_is_between_ticks (sim) && path != NULL, FALSE);

  g_autoptr (GBytes) snapshot = mf_sim_save (sim);
  return mf_write_file (path, g_bytes_get_data (snapshot, NULL), g_bytes_get_size (snapshot), error);
}

gboolean
mf_sim_load_file (MfSim *sim, const char *path, GError **error)
{
  g_return_val_if_fail (mf_sim_is_between_ticks (sim) && path != NULL, FALSE);

  g_autofree char *data = NULL;
  gsize size;
  if (!g_file_get_contents (path, &data, &size, error))
    return FALSE;
  if (mf_sim_load (sim, data, size, error))
    return TRUE;

  g_autofree char *name = g_filename_display_name (path);
  g_prefix_error (error, "%s: ", name);
  return FALSE;
}
