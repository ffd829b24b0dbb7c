/* Questions about a single shape, answered by the same code as for many. This is compiled with one lane only. */

#include "sim/kernels/draw.h"
#include "sim/kernels/rows.h"

static void
gather (Batch *batch, const MfSim *sim, uint32_t slot)
{
  batch_init (batch, sim, slot);
  batch_set (batch, 0, sim, slot);
}

static Pose
draw_pose (const Batch *batch, const MfSim *sim, float *position_before)
{
  Path path;
  Vectors acceleration_lanes;
  Vectors *half_acceleration = sim->recipes.any_accelerates ? &acceleration_lanes : NULL;

  draw_paths (batch, &path, half_acceleration);
  if (position_before != NULL)
    get_vector (position_at (&path, half_acceleration, ints (sim->tick - 1)), 0, position_before);
  return pose_at (&path, half_acceleration, (Moment){ ints (sim->tick) });
}

MfOrigin
mf_one_shape_origin (const MfSim *sim, uint32_t slot)
{
  Batch batch;
  MfOrigin origin;

  gather (&batch, sim, slot);
  Origins drawn = draw_origins (&batch);
  get_vector (drawn.point, 0, origin.point);
  get_vector (drawn.heading, 0, origin.heading);
  get_vector (drawn.swing, 0, origin.swing);
  return origin;
}

void
mf_one_shape_locate (const MfSim *sim, uint32_t slot, float *before, float *now)
{
  Batch batch;

  gather (&batch, sim, slot);
  get_vector (draw_pose (&batch, sim, before).position, 0, now);
}

void
mf_one_shape_describe (const MfSim *sim, uint32_t slot, MfShape *shape)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfSpawnDefinition *spawn = sim->definition->nodes[record->zone].spawn;
  Batch batch;
  Looks looks;
  Fades fades;

  gather (&batch, sim, slot);
  Pose pose = draw_pose (&batch, sim, NULL);
  get_vector (pose.position, 0, shape->position);
  get_vector ((Vectors){ pose.rotation.x, pose.rotation.y, pose.rotation.z }, 0, shape->rotation);
  shape->rotation[3] = pose.rotation.w[0];

  draw_looks (&batch, &looks);
  shape->shape = pick_from (spawn->shapes, looks.shape_choice[0]);
  shape->material = pick_from (spawn->materials, looks.material_choice[0]);
  for (int part = 0; part < MF_MAX_PARTS; part++)
    shape->color[part] = unpack_color (looks.color[part][0]);
  shape->full_size = looks.full_size[0];

  Growth growth = { .size = looks.full_size };
  set_presence (&growth, &fades, 0,
                mf_lifecycle_presence (&sim->recipes.lifecycles[record->zone], record, sim->tick_rate),
                spawn->lifecycle.style);
  Floats presence = presence_at (&growth, (Moment){ ints (sim->tick) });
  shape->size = size_at (&growth, &fades, presence)[0];
  shape->opacity = opacity_at (&fades, presence)[0];
}
