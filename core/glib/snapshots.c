/* The GLib forms of saving and loading a simulation. */

#include <errno.h>
#include <mayfly/tools/document.h>

static GBytes *
hold_snapshot (MfSnapshot *snapshot)
{
  if (snapshot == NULL)
    return NULL;
  return g_bytes_new_with_free_func (snapshot->data, snapshot->size, (GDestroyNotify) mf_snapshot_free, snapshot);
}

GBytes *
mf_sim_save (MfSim *sim)
{
  return hold_snapshot (mf_sim_take_snapshot (sim));
}

GBytes *
mf_sim_save_lasting (MfSim *sim)
{
  return hold_snapshot (mf_sim_take_lasting_snapshot (sim));
}

/* @path is the snapshot's, or NULL. Returns FALSE. */
static gboolean
pass_failure_on (const MfFailure *failure, const char *path, GError **error)
{
  /* A behaviour's name comes from the snapshot, and may be any bytes. */
  g_autofree char *message = g_utf8_make_valid (failure->message, -1);
  g_autofree char *name = path != NULL ? g_filename_display_name (path) : NULL;

  g_set_error_literal (error, MF_ERROR, failure->code, message);
  if (name != NULL)
    g_prefix_error (error, "%s: ", name);
  return FALSE;
}

gboolean
mf_sim_load (MfSim *sim, const void *data, gsize size, GError **error)
{
  MfFailure failure = { 0 };

  return mf_sim_restore (sim, data, size, &failure) || pass_failure_on (&failure, NULL, error);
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
  MfFailure failure = { 0 };
  gsize size;

  if (!g_file_get_contents (path, &data, &size, error))
    return FALSE;
  return mf_sim_restore (sim, data, size, &failure) || pass_failure_on (&failure, path, error);
}

/* Each is one block, with its message. */
static GPtrArray *
copy_losses (const MfProblems *losses)
{
  GPtrArray *copies = g_ptr_array_new_with_free_func (g_free);

  for (size_t i = 0; i < mf_problems_get_count (losses); i++)
    {
      const char *message = mf_problems_get (losses, i)->message;
      size_t length = strlen (message);
      MfProblem *copy = g_malloc (sizeof *copy + length + 1);
      char *text = memcpy (copy + 1, message, length + 1);

      *copy = (MfProblem){ MF_SEVERITY_WARNING, .pointer = text + length, .message = text };
      g_ptr_array_add (copies, copy);
    }
  return copies;
}

gboolean
mf_sim_reload_file (MfSim *sim, MfLevel *level, const char *path, GPtrArray **losses, GError **error)
{
  g_return_val_if_fail (sim != NULL && level != NULL, FALSE);

  g_autofree char *data = NULL;
  MfFailure failure = { 0 };
  MfProblems *list = NULL;
  gsize size = 0;

  if (path != NULL && !g_file_get_contents (path, &data, &size, error))
    return FALSE;
  if (!mf_sim_reload (sim, level, data, size, &list, &failure))
    return pass_failure_on (&failure, path, error);
  if (losses != NULL)
    *losses = copy_losses (list);
  mf_problems_free (list);
  return TRUE;
}
