/* The Mayfly runtime for a program that uses GLib: all of <mayfly/runtime.h>, and forms of its calls that report
 * through GError, in the user's language. */

#pragma once

#include <glib.h>
#include <mayfly/runtime.h>

G_BEGIN_DECLS

/**
 * SECTION: With GLib
 */

/**
 * MF_ERROR:
 *
 * The domain of the codes of #MfError. Trouble with a file itself is a `G_FILE_ERROR`.
 */
#define MF_ERROR (mf_error_quark ())
MF_API GQuark mf_error_quark (void);

/**
 * mf_level_load:
 * @problems: (out) (optional): every #MfProblem found, also on failure; free it with g_ptr_array_unref()
 * @error: names the file, the place and the cause of the first error
 *
 * Loads a level or an export.
 *
 * Returns: a new reference, or %NULL if the level has an error
 */
MF_API MfLevel *mf_level_load (const char *path, GPtrArray **problems, GError **error);

/**
 * mf_level_load_data:
 *
 * Like mf_level_load(), from memory. Sound files are not looked for.
 */
MF_API MfLevel *mf_level_load_data (const void *data, gsize size, GPtrArray **problems, GError **error);

/**
 * mf_sim_save:
 *
 * Returns: (transfer full): what mf_sim_take_snapshot() gives
 */
MF_API GBytes *mf_sim_save (MfSim *sim);

/**
 * mf_sim_load:
 *
 * Like mf_sim_restore().
 */
MF_API gboolean mf_sim_load (MfSim *sim, const void *data, gsize size, GError **error);

/**
 * mf_sim_save_file:
 *
 * Writes a snapshot atomically: on failure the old file is whole.
 */
MF_API gboolean mf_sim_save_file (MfSim *sim, const char *path, GError **error);

/**
 * mf_sim_load_file:
 *
 * Like mf_sim_load(), from a file.
 */
MF_API gboolean mf_sim_load_file (MfSim *sim, const char *path, GError **error);

/**
 * mf_sim_save_lasting:
 *
 * Returns: (transfer full): what mf_sim_take_lasting_snapshot() gives
 */
MF_API GBytes *mf_sim_save_lasting (MfSim *sim);

/**
 * mf_sim_reload_file:
 * @path: (nullable): a snapshot; %NULL for the running game
 * @losses: (out) (optional): an #MfProblem for each thing that could not be kept; free it with g_ptr_array_unref()
 *
 * Like mf_sim_reload().
 */
MF_API gboolean mf_sim_reload_file (MfSim *sim, MfLevel *level, const char *path, GPtrArray **losses, GError **error);

/**
 * mf_sim_use_all_cores:
 *
 * Sets a task runner that shares one pool of GLib's threads with every simulation that has it.
 */
MF_API void mf_sim_use_all_cores (MfSim *sim);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfLevel, mf_level_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfSim, mf_sim_free)

G_END_DECLS
