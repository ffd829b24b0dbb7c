/* A run of a level as a glTF animation. */

#pragma once

#include <mayfly/tools/timeline.h>

G_BEGIN_DECLS

#define MF_MAX_BAKE_SIZE (256 << 20)

/* These bound films too. */
#define MF_MAX_SHOWN_SECONDS 3600
#define MF_MAX_FPS 240
#define MF_DEFAULT_FPS 30

/**
 * mf_sim_run_to_time:
 *
 * Runs to the tick of mf_level_tick_at().
 *
 * Returns: the blend at which poses are those of @seconds
 */
MF_API float mf_sim_run_to_time (MfSim *sim, double seconds);

/**
 * mf_level_bake:
 * @seconds: 0 to %MF_MAX_SHOWN_SECONDS
 * @fps: 1 to %MF_MAX_FPS
 * @progress: (nullable)
 * @losses: (out) (optional) (transfer full): a sentence on each thing in this run that the file does not hold
 *
 * Runs a level from time 0, with its own seed, and records its shapes and props. A first pass only counts the shapes,
 * and refuses a bake as soon as they would take it past %MF_MAX_BAKE_SIZE.
 *
 * Returns: (transfer full): a .glb file; %NULL if it is refused or, with no error, if @progress stopped the work
 */
MF_API GBytes *mf_level_bake (MfLevel *level, double seconds, int fps, MfProgressFunc progress, void *user_data,
                              char ***losses, GError **error);

G_END_DECLS
