/* Snapshots in files, with the C library alone. libmayfly has forms that also keep a file's links, mode and owner. */

#include "base/files.h"
#include "base/messages.h"
#include "sim/sim.h"

#include <errno.h>
#include <stdio.h>

static bool
write_whole (const char *path, const MfSnapshot *snapshot)
{
  FILE *stream = fopen (path, "wb");

  if (stream == NULL)
    return false;

  bool written = fwrite (snapshot->data, 1, snapshot->size, stream) == snapshot->size;
  return fclose (stream) == 0 && written;
}

MfBool
mf_sim_store_file (MfSim *sim, const char *path, MfFailure *failure)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim) && path != NULL, false);

  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  size_t size = strlen (path) + sizeof ".part";
  char *beside = mf_memory_take (&scratch, size, 1);
  MfSnapshot *snapshot = beside != NULL ? mf_sim_take_snapshot (sim) : NULL;

  if (snapshot == NULL)
    return mf_fail_for_memory (failure);
  (void) snprintf (beside, size, "%s.part", path);

  bool stored = write_whole (beside, snapshot) && mf_move_file (beside, path);
  if (!stored)
    {
      mf_fail (failure, MF_ERROR_FILE, _ ("Could not write “%s”: %s"), path, strerror (errno));
      (void) remove (beside);
    }
  mf_snapshot_free (snapshot);
  return stored;
}

MfBool
mf_sim_restore_file (MfSim *sim, const char *path, MfFailure *failure)
{
  mf_return_val_if_fail (mf_sim_is_between_ticks (sim) && path != NULL, false);

  MF_SCRATCH MfMemory scratch = { sim->memory.allocator };
  MfFileBytes bytes = mf_read_file (&scratch, path, SIZE_MAX);

  if (scratch.exhausted)
    return mf_fail_for_memory (failure);
  if (bytes.error != 0)
    return mf_fail (failure, MF_ERROR_FILE, _ ("Could not read “%s”: %s"), path, strerror (bytes.error));
  return mf_sim_restore (sim, bytes.data, bytes.size, failure);
}
