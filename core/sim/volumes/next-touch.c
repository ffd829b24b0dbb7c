/* For how long still barriers can do nothing to a shape that is on an arc.
 *
 * Every volume is convex, so a shape cannot touch one while it stays above a plane that has the volume below it. Its
 * height over a plane is no less than a parabola, whose root is known. Time is in ticks from this one. */

#include "sim/sim.h"

#include <math.h>

/* The kernels' positions may be off by this part of the largest number in them, with much to spare. */
#define ROUNDING 1e-5

/* The parts of a parabola: at 0, its slope there, and the slope's rise. */
enum
{
  PLACE,
  SPEED,
  PULL,
  PARTS,
};

typedef struct
{
  double is[PARTS][3];
  double doubt[PARTS][3]; /* none along an axis on which it does not move */
  double drag;
} Way;

static Way
find_way (const MfCourse *course, int32_t tick)
{
  double time = tick - course->epoch;
  MfSlowing slowing = mf_one_shape_slowing ((float) (course->drag * time));
  Way way = { .drag = course->drag };

  for (int axis = 0; axis < 3; axis++)
    {
      double start = course->start[axis], speed = course->velocity[axis], pull = 2.0 * course->half_acceleration[axis];

      way.is[PLACE][axis] = start + (speed * slowing.coast + pull / 2 * time * slowing.push) * time;
      way.is[SPEED][axis] = speed * slowing.decay + pull * time * slowing.coast;
      way.is[PULL][axis] = pull;
      if (speed == 0 && pull == 0)
        continue;
      way.doubt[PLACE][axis] = ROUNDING * (fabs (start) + (fabs (speed) + fabs (pull) * time) * time) + 1e-30;
      way.doubt[SPEED][axis] = ROUNDING * (fabs (speed) + 2 * fabs (pull) * time);
      way.doubt[PULL][axis] = ROUNDING * 2 * fabs (pull);
    }
  return way;
}

static double
doubt_along (const Way *way, int part, const double *up)
{
  const double *doubt = way->doubt[part];

  return fabs (up[0]) * doubt[0] + fabs (up[1]) * doubt[1] + fabs (up[2]) * doubt[2];
}

/* The time for which it surely stays above a plane. The @height over that rises by @sense times @up a metre. */
static double
time_above (const Way *way, double height, const double *up, double sense)
{
  if (height <= 0 || (height -= doubt_along (way, PLACE, up)) <= 0)
    return 0;

  double speed = sense * mf_dot (way->is[SPEED], up);
  double speed_doubt = doubt_along (way, SPEED, up);
  double pull = sense * mf_dot (way->is[PULL], up) - way->drag * (speed + speed_doubt);
  double fall = MAX (-pull, 0) + doubt_along (way, PULL, up);

  speed -= speed_doubt;

  double arrival = sqrt (speed * speed + 2 * fall * height);
  if (speed < 0)
    return 2 * height / (arrival - speed);
  return fall > 0 ? (speed + arrival) / fall : INFINITY;
}

static double
time_outside_branch (const Way *way, const MfVolumeBranch *branch)
{
  static const double axes[3][3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  double time = 0;

  for (int axis = 0; axis < 3; axis++)
    {
      double over = way->is[PLACE][axis] - branch->high[axis], under = branch->low[axis] - way->is[PLACE][axis];
      double beside = time_above (way, MAX (over, under), axes[axis], over > under ? 1 : -1);

      time = MAX (time, beside);
    }
  return time;
}

/* Gives a point in the volume's own frame, and what doubles may have lost of each coordinate. */
static void
find_local (const MfGeometry *geometry, const double *point, double *local, double *lost)
{
  for (int axis = 0; axis < 3; axis++)
    {
      local[axis] = 0;
      lost[axis] = 1e-14;
      for (int other = 0; other < 3; other++)
        {
          double term = geometry->inverse[axis][other] * (point[other] - geometry->matrix.row[other][3]);

          local[axis] += term;
          lost[axis] += 1e-14 * fabs (term);
        }
    }
}

/* The planes are its flat faces, and the one that touches its round side towards the shape. */
static double
time_outside (const Way *way, const MfGeometry *geometry)
{
  double local[3], lost[3], across[3], up[3];
  double time = 0;

  find_local (geometry, way->is[PLACE], local, lost);
  for (int axis = 0; axis < 3; axis++)
    {
      bool is_round = mf_geometry_is_round (geometry->kind, axis);
      double height = is_round ? 0 : fabs (local[axis]) - 0.5 - lost[axis];
      double beside = time_above (way, height, geometry->inverse[axis], local[axis] < 0 ? -1 : 1);

      across[axis] = is_round ? local[axis] : 0;
      time = MAX (time, beside);
    }
  if (mf_dot (across, across) <= 1)
    return time;

  double distance = sqrt (mf_dot (across, across));
  const double (*inverse)[3] = geometry->inverse;
  for (int axis = 0; axis < 3; axis++)
    up[axis] = (across[0] * inverse[0][axis] + across[1] * inverse[1][axis] + across[2] * inverse[2][axis]) / distance;

  /* A line that grazes what is round loses half its digits. */
  double beside = time_above (way, distance * (1 - 1e-7) - 1 - (lost[0] + lost[1] + lost[2]), up, 1);
  return MAX (time, beside);
}

/* The time for which the point below a sliding shape stays in a box inside its barrier. Only on the level is that point
 * known to its last bit. */
static double
time_supported (const Way *way, const MfGeometry *geometry, const MfContact *contact)
{
  double below[3], local[3], lost[3];
  double time = INFINITY;

  if (doubt_along (way, PLACE, contact->normal) > 0)
    return 0;
  mf_contact_find_footing (contact, way->is[PLACE], below);
  find_local (geometry, below, local, lost);
  for (int axis = 0; axis < 3; axis++)
    for (int sense = -1; sense <= 1; sense += 2)
      {
        double half = !mf_geometry_is_round (geometry->kind, axis) ? 0.5
                      : geometry->kind == MF_VOLUME_SPHERE         ? 0.57
                                                                   : 0.7;
        double within = time_above (way, half + sense * local[axis] - lost[axis], geometry->inverse[axis], sense);

        time = MIN (time, within);
      }
  return time;
}

static double
time_sliding (const MfSim *sim, const Way *way, const MfArc *arc)
{
  double speed = sqrt (mf_dot (way->is[SPEED], way->is[SPEED])) * 0.99;
  double time = INFINITY;

  /* Speed falls to no less than half in 0.69 / drag. */
  if (mf_dot (way->is[PULL], way->is[PULL]) == 0 && (way->drag > 0 || speed <= MF_SLOWEST_SLIDE))
    {
      time = 0;
      for (int halvings = 0; halvings < 32 && speed > 2 * MF_SLOWEST_SLIDE; halvings++, speed /= 2)
        time += 0.69 / way->drag;
      time += speed > MF_SLOWEST_SLIDE ? (1 - MF_SLOWEST_SLIDE / speed) / way->drag : 0;
    }
  for (uint32_t i = 0; i < arc->contact_count; i++)
    {
      const MfContact *contact = &arc->contacts[i];
      double supported = time_supported (way, &sim->barriers.volumes.all.items[contact->barrier].now, contact);

      time = MIN (time, supported);
    }
  return time;
}

int32_t
mf_barriers_find_next_touch (const MfSim *sim, uint32_t slot, const MfArc *arc)
{
  const MfVolumes *volumes = &sim->barriers.volumes;
  int layer = sim->definition->nodes[mf_population_at (&sim->population, slot)->zone].layer;
  Way way = find_way (&arc->course, sim->tick);
  double time = mf_bit_set_has (&sim->arcs.sliding, slot) ? time_sliding (sim, &way, arc) : INFINITY;

  time = MIN (time, MF_WHEEL_TICKS - 3);
  for (uint32_t i = 0; i < volumes->still.count && time >= 1;)
    {
      const MfVolumeBranch *branch = &volumes->still.items[i];
      bool is_far = branch->volume < 0 && time_outside_branch (&way, branch) >= time;

      if (branch->volume >= 0 && mf_volume_concerns (&volumes->all.items[branch->volume], layer, MF_PHASE_ADULT))
        {
          double outside = time_outside (&way, &volumes->all.items[branch->volume].now);

          time = MIN (time, outside);
        }
      i = is_far ? branch->end : i + 1;
    }
  return sim->tick + 1 + (int32_t) (time * (1 - 1e-6));
}
