/* Questions about a single shape, answered by the same code as for many. This is compiled with one lane only. */

#include "sim/kernels/appearance.h"
#include "sim/kernels/draw.h"
#include "sim/kernels/nearness.h"

static void
gather (Batch *batch, const MfSim *sim, uint32_t slot)
{
  batch_init (batch, sim, slot);
  batch_set (batch, sim, &slot, 1);
}

/* In a level without flights the flight is one that adds nothing. */
static void
draw_motion (const MfSim *sim, const Batch *batch, Motion *motion)
{
  *motion = (Motion){ 0 };
  draw_motions (sim, batch, motion);
}

static void
gather_motion (const MfSim *sim, uint32_t slot, Motion *motion)
{
  Batch batch;

  gather (&batch, sim, slot);
  draw_motion (sim, &batch, motion);
}

static Flyer
whole_flyer_of (const Motion *motion)
{
  return (Flyer){ &motion->path, &motion->half_acceleration, &motion->flight };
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
mf_one_shape_find_head_start (const MfSim *sim, uint32_t slot, float *from, float *to)
{
  Batch batch;
  Path path;

  gather (&batch, sim, slot);
  get_vector (draw_launch (&batch, &path).point, 0, from);
  get_vector (path.start, 0, to);
}

void
mf_one_shape_locate (const MfSim *sim, uint32_t slot, float *position)
{
  Motion motion;

  gather_motion (sim, slot, &motion);
  get_vector (locate (sim, flyer_of (sim, &motion), ints (sim->tick), sim->carriers.now), 0, position);
}

static Vectors
velocity_at (const MfSim *sim, const Motion *motion, Moment moment)
{
  return flight_at (sim, whole_flyer_of (motion), moment, rotation_at (&motion->path, moment)).velocity;
}

/* Subtracting two positions loses most of a step's digits. The velocity halfway keeps them, and serves wherever it
 * agrees with that difference to within its rounding. */
LANES_INLINE MfStep
make_step (const Motion *motion, Vectors from, Vectors to, Vectors halfway)
{
  Vectors way = subtract (to, from);
  Floats rounding = 0x1p-21f * (taxicab_length (to) + taxicab_length (motion->path.start));
  MfStep step;

  get_vector (from, 0, step.from);
  get_vector (to, 0, step.to);
  get_vector (choose_vectors (taxicab_length (subtract (halfway, way)) <= rounding, halfway, way), 0, step.way);
  return step;
}

static MfStep
find_step (const MfSim *sim, const Motion *motion)
{
  const Floats half = floats (0.5f);

  return make_step (motion, locate (sim, flyer_of (sim, motion), ints (sim->tick - 1), sim->carriers.before),
                    locate (sim, flyer_of (sim, motion), ints (sim->tick), sim->carriers.now),
                    velocity_at (sim, motion, (Moment){ ints (sim->tick), &half }));
}

/* A focal shape on an arc only travels, so nothing need be drawn. Adding 0 is all that the rest of a flight does. */
static MfStep
find_step_on_course (const MfSim *sim, const MfCourse *course)
{
  const Floats half = floats (0.5f);
  const Vectors none = { 0 };
  Motion motion = {
    .path = { .epoch = ints (course->epoch), .start = vectors (course->start), .velocity = vectors (course->velocity) },
    .half_acceleration = vectors (course->half_acceleration),
    .flight.drag = floats (course->drag),
  };
  Flyer flyer = whole_flyer_of (&motion);

  return make_step (&motion, add (travel_at (sim, flyer, (Moment){ ints (sim->tick - 1) }).position, none),
                    add (travel_at (sim, flyer, (Moment){ ints (sim->tick) }).position, none),
                    add (travel_at (sim, flyer, (Moment){ ints (sim->tick), &half }).velocity, none));
}

MfStep
mf_one_shape_step (const MfSim *sim, uint32_t slot)
{
  Motion motion;

  gather_motion (sim, slot, &motion);
  return find_step (sim, &motion);
}

MfArc
mf_one_shape_arc (const MfSim *sim, uint32_t slot, MfStep *step)
{
  const MfArc *known = mf_arcs_find (sim, slot);

  if (known != NULL)
    {
      *step = find_step_on_course (sim, &known->course);
      return *known;
    }

  MfArc arc = { 0 };
  Motion motion;
  gather_motion (sim, slot, &motion);
  get_vector (motion.half_acceleration, 0, arc.course.half_acceleration);
  get_vector (motion.half_acceleration, 0, arc.free_half_acceleration);
  arc.course.drag = arc.free_drag = motion.flight.drag[0];
  *step = find_step (sim, &motion);
  return arc;
}

MfSlowing
mf_one_shape_slowing (float x)
{
  if (x == 0)
    return (MfSlowing){ 1, 1, 1 };

  Slowing slowing = slow_by (floats (x));
  return (MfSlowing){ slowing.decay[0], slowing.coast[0], slowing.push[0] };
}

void
mf_one_shape_draw_colors (const MfSim *sim, uint32_t slot, uint32_t *colors)
{
  Batch batch;
  Looks looks;

  gather (&batch, sim, slot);
  draw_looks (&batch, &looks);
  memcpy (colors, looks.color, sizeof looks.color);
}

void
mf_one_shape_find_exact_color (const MfSim *sim, uint32_t slot, float progress, float *channels)
{
  int zone = mf_population_at (&sim->population, slot)->zone;
  const MfCurves *curves = sim->recipes.curves != NULL ? &sim->recipes.curves[zone] : &(MfCurves){ 0 };
  uint32_t drawn[MF_MAX_PARTS];

  mf_one_shape_draw_colors (sim, slot, drawn);
  get_vector (curves->color.count > 0 ? curve_at (&curves->color, floats (progress))
                                      : vectors ((const float[]){ 1, 1, 1 }),
              0, channels);
  for (int i = 0; i < 3 && (curves->color.count == 0 || curves->keeps_color); i++)
    channels[i] *= (float) (drawn[0] >> 8 * i & 255) / 255;
}

/* A carrier's share is what it moved the shape in the last tick. */
void
mf_one_shape_find_velocity (const MfSim *sim, uint32_t slot, float *metres_a_tick)
{
  Motion motion;

  gather_motion (sim, slot, &motion);

  Vectors velocity = velocity_at (sim, &motion, (Moment){ ints (sim->tick) });
  Carry carry = find_carry (&motion.flight, sim->carriers.now);
  if (carry.moved[0])
    velocity = add (rotate (carry.turn, velocity),
                    subtract (locate (sim, flyer_of (sim, &motion), ints (sim->tick), sim->carriers.now),
                              locate (sim, flyer_of (sim, &motion), ints (sim->tick), sim->carriers.before)));
  get_vector (velocity, 0, metres_a_tick);
}

/* Makes @batch that of the shape as it was in the tick that ends at *@tick. Returns whether that changed it. */
static bool
rewind_batch (const MfSim *sim, uint32_t slot, Batch *batch, int32_t *tick)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfCourse *course = mf_arcs_look_back (sim, slot, tick);
  int32_t flags = record->flags & ~(course == NULL ? MF_RECORD_BOUNCED : 0)
                  & ~(*tick <= record->escape_tick ? MF_RECORD_ESCAPED : 0);
  bool changes = flags != batch->flags[0] || (course != NULL && course->epoch != batch->course.epoch[0]);

  batch->flags[0] = flags;
  if (course != NULL)
    set_lane (&batch->course, 0, course, sizeof *course);
  return changes;
}

void
mf_one_shape_trace (const MfSim *sim, uint32_t slot, const MfStance *stances, double newest, double oldest,
                    float *points, unsigned count)
{
  Batch batch;
  Motion motion;

  gather (&batch, sim, slot);
  draw_motion (sim, &batch, &motion);

  Flyer flyer = whole_flyer_of (&motion);
  for (unsigned i = 0; i < count; i++)
    {
      double ago = count > 1 ? newest + (oldest - newest) * i / (count - 1) : newest;
      int32_t wanted = sim->tick - (int32_t) ago, tick = wanted;
      Vectors position;

      if (rewind_batch (sim, slot, &batch, &tick))
        draw_motion (sim, &batch, &motion);

      Floats earlier_by = floats (tick == wanted ? (float) (ago - (int32_t) ago) : 1);
      locate_flights (sim, &flyer, &(Moment){ ints (tick), &earlier_by }, stances, &position);
      get_vector (position, 0, &points[3 * i]);
    }
}

void
mf_one_shape_describe (const MfSim *sim, uint32_t slot, MfShape *shape)
{
  const MfRecord *record = mf_population_at (&sim->population, slot);
  const MfSpawnDefinition *spawn = sim->definition->nodes[record->zone].spawn;
  Batch batch;
  Motion motion;
  Looks looks;
  Fades fades;

  gather (&batch, sim, slot);
  draw_motion (sim, &batch, &motion);
  draw_looks (&batch, &looks);
  memcpy (motion.flight.color, looks.color, sizeof looks.color);

  Growth growth = { .size = looks.full_size };
  set_presence (&growth, &fades, 0,
                mf_lifecycle_presence (&sim->recipes.lifecycles[record->zone], record, sim->tick_rate),
                spawn->lifecycle.style);

  Appearance appearance =
      appearance_at (sim, whole_flyer_of (&motion), &growth, &fades, (Moment){ ints (sim->tick) }, sim->carriers.now);
  get_vector (appearance.pose.position, 0, shape->position);
  memcpy (shape->rotation, &appearance.pose.rotation, sizeof shape->rotation);
  shape->shape = pick_from (spawn->shapes, looks.shape_choice[0]);
  shape->material = pick_from (spawn->materials, looks.material_choice[0]);
  for (int part = 0; part < MF_MAX_PARTS; part++)
    shape->color[part] = unpack_color ((sim->recipes.curves != NULL ? appearance.color : looks.color)[part][0]);
  shape->full_size = looks.full_size[0];
  shape->size = appearance.size[0];
  shape->opacity = appearance.opacity[0];
}
