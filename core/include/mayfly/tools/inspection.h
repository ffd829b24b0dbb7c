/* Looking into a simulation, and keeping moments of it, as tools do. */

#pragma once

#include <mayfly/mayfly.h>

G_BEGIN_DECLS

/**
 * mf_sim_find_shape:
 * @key: an #MfShape's `key`
 *
 * Finds a shape again in another run, or after an edit. It looks through the whole population.
 *
 * Returns: its handle, or %MF_NO_SHAPE if it is not alive
 */
MF_API MfShapeId mf_sim_find_shape (const MfSim *sim, guint64 key);

/**
 * mf_sim_list_shapes:
 *
 * Returns: (transfer full) (element-type MfShapeId): every shape, in order of birth
 */
MF_API GArray *mf_sim_list_shapes (const MfSim *sim);

/**
 * mf_sim_get_exact_color:
 * @channels: (out): red, green and blue, from 0 to 1
 *
 * Gives the colour of a shape's first part before a gradient's result is rounded to bytes.
 *
 * Returns: %FALSE if the shape is gone
 */
MF_API gboolean mf_sim_get_exact_color (const MfSim *sim, MfShapeId id, float *channels);

/**
 * MfZoneCounts:
 *
 * Of the shapes whose `spawn` came from one zone, without those of the nodes below it.
 */
typedef struct
{
  guint32 population;
  guint64 died[MF_N_CAUSES]; /* since the start, or since the last snapshot or checkpoint that was restored */
} MfZoneCounts;

/**
 * mf_sim_get_zone_counts:
 */
MF_API MfZoneCounts mf_sim_get_zone_counts (const MfSim *sim, int zone);

/**
 * mf_sim_get_zone_clock:
 *
 * Returns: the ticks for which a zone's waves have run; 0 for a zone without any
 */
MF_API gint64 mf_sim_get_zone_clock (const MfSim *sim, int zone);

/**
 * mf_sim_get_route:
 * @count: (out): how many points there are; 0 if @node is no route
 *
 * Returns: (transfer none): the line that shapes follow, in world space and with its corners rounded, as three numbers
 * a point. A closed route ends where it starts.
 */
MF_API const float *mf_sim_get_route (MfSim *sim, int node, guint *count);

/**
 * MfCheckpoint:
 *
 * A moment of a simulation, in memory. It is quicker than a snapshot, because it has no checksum. It is immutable, so
 * threads may share it.
 */
typedef struct MfCheckpoint MfCheckpoint;

MF_API MfCheckpoint *mf_checkpoint_new (MfSim *sim);
MF_API void mf_checkpoint_free (MfCheckpoint *checkpoint);

/**
 * mf_checkpoint_get_size:
 *
 * Returns: the bytes that it holds
 */
MF_API gsize mf_checkpoint_get_size (const MfCheckpoint *checkpoint);

/**
 * mf_checkpoint_restore:
 * @sim: any simulation of the same level, with the same behaviours
 *
 * Takes @sim to the kept moment, seed included, and drops events not yet taken.
 */
MF_API void mf_checkpoint_restore (const MfCheckpoint *checkpoint, MfSim *sim);

/**
 * mf_simd_name:
 *
 * Returns: the code path that new simulations take on this machine, such as "avx2" or "scalar"
 */
MF_API const char *mf_simd_name (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfCheckpoint, mf_checkpoint_free)

G_END_DECLS
