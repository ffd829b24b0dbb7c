/* The pose pass: every row's position, rotation, size and opacity. */

#include "sim/kernels/rows.h"
#include "sim/kernels/table.h"

LANES_INLINE Floats *
lanes_in (const MfFloats *column)
{
  return (Floats *) column->items;
}

/* Where a flag is a constant, inlining leaves the loop only the work that it needs. */
LANES_INLINE void
run_pass (MfPoseCache *cache, gint32 tick, float blend, gboolean blends, gboolean accelerates, gboolean fades)
{
  const Block *blocks = blocks_of (cache);
  const Vectors *all_accelerations = accelerations_of (cache);
  const Fades *all_fades = fades_of (cache);
  Floats *position[] = { lanes_in (&cache->position[0]), lanes_in (&cache->position[1]),
                         lanes_in (&cache->position[2]) };
  Floats *rotation[] = { lanes_in (&cache->rotation[0]), lanes_in (&cache->rotation[1]), lanes_in (&cache->rotation[2]),
                         lanes_in (&cache->rotation[3]) };
  Floats *size = lanes_in (&cache->size);
  Floats *opacity = lanes_in (&cache->opacity);
  gsize count = (cache->count + MF_LANES - 1) / MF_LANES;

  for (gsize i = 0; i < count; i++)
    {
      /* A newborn has no tick before. */
      Floats earlier_by = choose (blocks[i].path.birth < tick, floats (1 - blend), floats (0));
      Moment moment = { ints (tick), blends ? &earlier_by : NULL };
      Pose pose = pose_at (&blocks[i].path, accelerates ? &all_accelerations[i] : NULL, moment);
      Floats presence = presence_at (&blocks[i].growth, moment);

      size[i] = size_at (&blocks[i].growth, fades ? &all_fades[i] : NULL, presence);
      if (fades)
        opacity[i] = opacity_at (&all_fades[i], presence);
      position[0][i] = pose.position.x;
      position[1][i] = pose.position.y;
      position[2][i] = pose.position.z;
      rotation[0][i] = pose.rotation.x;
      rotation[1][i] = pose.rotation.y;
      rotation[2][i] = pose.rotation.z;
      rotation[3][i] = pose.rotation.w;
    }
}

void
compute_poses_kernel (MfPoseCache *cache, gint32 tick, float blend)
{
  gboolean accelerates = accelerations_of (cache) != NULL;
  gboolean fades = fades_of (cache) != NULL;

  if (blend < 1)
    run_pass (cache, tick, blend, TRUE, accelerates, fades);
  else if (accelerates || fades)
    run_pass (cache, tick, 1, FALSE, accelerates, fades);
  else
    run_pass (cache, tick, 1, FALSE, FALSE, FALSE);
}
