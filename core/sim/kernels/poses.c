/* The pose pass: every row's position, rotation, size and opacity. */

#include "sim/kernels/appearance.h"

#define PREFETCH_BYTES 4096

/* This many rows fit no cache, so their columns need not be read in just to be overwritten. */
#define STREAMING_ROWS 400000

/* The processor's own prefetching stops at the end of each page. Asking past the end of an array does no harm. */
LANES_INLINE void
prefetch_ahead (const void *block, size_t size)
{
#pragma GCC unroll 32
  for (size_t offset = 0; offset < size; offset += 64)
    __builtin_prefetch ((const void *) ((uintptr_t) block + PREFETCH_BYTES + offset));
}

/* Only a whole cache line at a time is worth writing past the cache. */
LANES_INLINE void
store (Floats *place, Floats value, bool streams)
{
#if MF_LANES == 16
  if (streams)
    {
      _mm512_stream_ps ((float *) place, value);
      return;
    }
#endif
  *place = value;
}

LANES_INLINE void
store_pose (Floats *columns, size_t stride, Pose pose, bool streams)
{
  store (&columns[(MF_COLUMN_POSITION + 0) * stride], pose.position.x, streams);
  store (&columns[(MF_COLUMN_POSITION + 1) * stride], pose.position.y, streams);
  store (&columns[(MF_COLUMN_POSITION + 2) * stride], pose.position.z, streams);
  store (&columns[(MF_COLUMN_ROTATION + 0) * stride], pose.rotation.x, streams);
  store (&columns[(MF_COLUMN_ROTATION + 1) * stride], pose.rotation.y, streams);
  store (&columns[(MF_COLUMN_ROTATION + 2) * stride], pose.rotation.z, streams);
  store (&columns[(MF_COLUMN_ROTATION + 3) * stride], pose.rotation.w, streams);
}

/* A newborn has no tick before. */
LANES_INLINE Floats
earlier_by_blend (const Block *block, int32_t tick, float blend)
{
  return choose (block->path.birth < tick, floats (1 - blend), floats (0));
}

typedef struct
{
  size_t first, end;
} BlockRange;

/* Where a flag is a constant, inlining leaves the loop only the work that it needs. */
LANES_INLINE void
run_pass (MfPoseCache *cache, BlockRange range, int32_t tick, float blend, bool blends, bool accelerates, bool fades,
          bool streams)
{
  const Block *blocks = blocks_of (cache);
  const Vectors *all_accelerations = accelerations_of (cache);
  const Fades *all_fades = fades_of (cache);
  Floats *computed = (Floats *) cache->computed.items;

  size_t stride = cache->stride / MF_LANES;

  for (size_t i = range.first; i < range.end; i++)
    {
      prefetch_ahead (&blocks[i], sizeof (Block));

      Floats earlier_by = earlier_by_blend (&blocks[i], tick, blend);
      Moment moment = { ints (tick), blends ? &earlier_by : NULL };
      Pose pose = pose_at (&blocks[i].path, accelerates ? &all_accelerations[i] : NULL, moment);
      Floats presence = smoothstep (growth_at (&blocks[i].growth, moment));
      Floats *columns = computed + i;

      store (&columns[MF_COLUMN_SIZE * stride], size_at (&blocks[i].growth, fades ? &all_fades[i] : NULL, presence),
             streams);
      if (fades)
        store (&columns[MF_COLUMN_OPACITY * stride], opacity_at (&all_fades[i], presence), streams);
      store_pose (columns, stride, pose, streams);
    }
}

LANES_INLINE void
run_flight_pass (MfSim *sim, BlockRange range, float blend, bool blends, const MfStance *stances)
{
  MfPoseCache *cache = &sim->poses;
  const Block *blocks = blocks_of (cache);
  size_t stride = cache->stride / MF_LANES;

  for (size_t i = range.first; i < range.end; i++)
    {
      Flyer flyer = { &blocks[i].path, &accelerations_of (cache)[i], &flights_of (cache)[i] };
      Floats earlier_by = earlier_by_blend (&blocks[i], sim->tick, blend);
      Floats *columns = (Floats *) cache->computed.items + i;

      prefetch_ahead (&blocks[i], sizeof (Block));
      prefetch_ahead (flyer.half_acceleration, sizeof (Vectors));
      prefetch_ahead (flyer.flight, offsetof (Flight, color));

      Appearance appearance =
          appearance_at (sim, flyer, &blocks[i].growth, sim->recipes.any_fades ? &fades_of (cache)[i] : NULL,
                         (Moment){ ints (sim->tick), blends ? &earlier_by : NULL }, stances);
      store_pose (columns, stride, appearance.pose, false);
      columns[MF_COLUMN_SIZE * stride] = appearance.size;
      columns[MF_COLUMN_OPACITY * stride] = appearance.opacity;
      if (sim->recipes.curves == NULL)
        continue;
#pragma GCC unroll 3
      for (int part = 0; part < MF_MAX_PARTS; part++)
        memcpy (&cache->color[part].items[i * MF_LANES], &appearance.color[part], sizeof (Bits));
    }
}

void
compute_poses_kernel (MfSim *sim, uint32_t first, uint32_t end, const void *data)
{
  const MfPoseMoment *moment = data;
  BlockRange range = { first / MF_LANES, (end + MF_LANES - 1) / MF_LANES };
  float blend = moment->blend;
  MfPoseCache *cache = &sim->poses;
  int32_t tick = sim->tick;
  bool accelerates = sim->recipes.any_accelerates;
  bool fades = fades_of (cache) != NULL;
  bool streams = cache->count >= STREAMING_ROWS;

  if (sim->recipes.flies && blend < 1)
    run_flight_pass (sim, range, blend, true, moment->stances);
  else if (sim->recipes.flies)
    run_flight_pass (sim, range, 1, false, moment->stances);
  else if (blend < 1)
    run_pass (cache, range, tick, blend, true, accelerates, fades, streams);
  else if (accelerates || fades || streams)
    run_pass (cache, range, tick, 1, false, accelerates, fades, streams);
  else
    run_pass (cache, range, tick, 1, false, false, false, false);
#if MF_LANES == 16
  _mm_sfence ();
#endif
}
