/* The GLib forms of saving and loading a simulation. */

#include <errno.h>
#include <mayfly/tools/document.h>

GBytes *
mf_sim_save (MfSim *sim)
{
  MfSnapshot *snapshot = mf_sim_take_snapshot (sim);

  if (snapshot == NULL)
    return NULL;
  return g_bytes_new_with_free_func (snapshot->data, snapshot->size, (GDestroyNotify) mf_snapshot_free, snapshot);
}

gboolean
mf_sim_load (MfSim *sim, const void *data, gsize size, GError **error)
{
  MfFailure failure = { 0 };

  if (mf_sim_restore (sim, data, size, &failure))
    return TRUE;

  /* A behaviour's name comes from the snapshot, and may be any bytes. */
  g_autofree char *message = g_utf8_make_valid (failure.message, -1);
  g_set_error_literal (error, MF_ERROR, failure.code, message);
  return FALSE;
}

gboolean
mf_sim_save_file (MfSim *sim, const char *path, GError **error)
{
  g_return_val_if_fail (sim != NULL && path != NULL, FALSE);

  g_autoptr (GBytes) snapshot = mf_sim_save (sim);

  if (snapshot != NULL)
    return mf_write_file (path, g_bytes_get_data (snapshot, NULL), g_bytes_get_size (snapshot), error);
  g_set_error_literal (error, MF_ERROR, MF_ERROR_MEMORY, g_strerror (ENOMEM));
  return FALSE;
}

gboolean
mf_sim_load_file (MfSim *sim, const char *path, GError **error)
{
  g_return_val_if_fail (sim != NULL && path != NULL, FALSE);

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
