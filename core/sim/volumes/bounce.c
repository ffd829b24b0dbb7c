/* What barriers do to one shape in one tick.
 *
 * Its way is followed from touch to touch, and every piece of it is tested against every barrier, so it cannot pass
 * through one. Positions are rounded to floats before they are tested, so what is outside here is outside in a pose. */

#include "sim/sim.h"
#include "sim/volumes/body.h"

#include <math.h>

/* A shape that slides is slowed as if it touched this often a second. */
#define SLIDING_TOUCHES 10

typedef struct
{
  MfSim *sim;
  uint32_t slot;
  int layer;
  MfBody body;
  double time_left;
  uint32_t hits;

  /* The moving barriers that have pushed it, which count as standing at their new places from then on. */
  uint32_t pushers[MF_MOST_TOUCHES];
  uint32_t pusher_count;
} Bounce;

typedef struct
{
  MfContact contact;
  double part; /* of the way */
  double point[3];
  bool is_push;
} Touch;

static const MfVolume *
barrier_at (const Bounce *bounce, uint32_t number)
{
  return &bounce->sim->barriers.volumes.all.items[number];
}

static const MfNodeExtra *
surface_of (const Bounce *bounce, uint32_t number)
{
  return bounce->sim->definition->extras[barrier_at (bounce, number)->node];
}

static void
round_to_floats (double *point)
{
  for (int axis = 0; axis < 3; axis++)
    point[axis] = (float) point[axis];
}

/* How far from a surface a point must be for rounding to leave it outside. */
static double
skin_at (const double *point, const double *normal)
{
  return 1e-6 + 0x1p-22 * (fabs (point[0] * normal[0]) + fabs (point[1] * normal[1]) + fabs (point[2] * normal[2]));
}

/* Where a point that stood beside a barrier would be if it had gone along for the rest of this tick. */
static bool
carry_along (const Bounce *bounce, uint32_t number, double *point)
{
  const MfVolume *barrier = barrier_at (bounce, number);
  double offset[3], local[3], shift[3];

  for (uint32_t i = 0; i < bounce->pusher_count; i++)
    if (bounce->pushers[i] == number)
      return false;
  if (barrier->travel == 0)
    return false;

  for (int axis = 0; axis < 3; axis++)
    offset[axis] = point[axis] - barrier->before.matrix.row[axis][3];
  for (int axis = 0; axis < 3; axis++)
    local[axis] = mf_dot (barrier->before.inverse[axis], offset);
  for (int axis = 0; axis < 3; axis++)
    shift[axis] = mf_dot (barrier->now.matrix.row[axis], local) + barrier->now.matrix.row[axis][3] - point[axis];

  /* A turn throws far points further than any of the barrier's own, through places where it never was. */
  if (mf_dot (shift, shift) > (double) barrier->travel * barrier->travel)
    return false;
  for (int axis = 0; axis < 3; axis++)
    point[axis] += shift[axis] * bounce->time_left;
  return true;
}

/* The first barrier that the way from the body to @to enters. With @at_once none of them moves meanwhile. */
static bool
find_touch (Bounce *bounce, const double *to, bool at_once, Touch *first)
{
  const MfNumbers *near = &bounce->sim->barriers.near;

  *first = (Touch){ .part = 2 };
  mf_barriers_find_near (bounce->sim, bounce->layer, bounce->body.position, to);
  for (uint32_t i = 0; i < near->count; i++)
    {
      const MfGeometry *geometry = &barrier_at (bounce, near->items[i])->now;
      Touch touch = { .contact.barrier = near->items[i] };
      double from[3];

      memcpy (from, bounce->body.position, sizeof from);
      touch.is_push = !at_once && carry_along (bounce, near->items[i], from);
      if (!mf_geometry_enter (geometry, from, to, &touch.part, touch.contact.normal, &touch.contact.inset)
          || touch.part == 0)
        continue;
      for (int axis = 0; axis < 3; axis++)
        touch.point[axis] = from[axis] + (to[axis] - from[axis]) * touch.part;
      if (touch.part < first->part || (touch.part == first->part && touch.contact.barrier < first->contact.barrier))
        *first = touch;
    }
  return first->part <= 1;
}

static double
height_over (const Touch *touch, const double *point)
{
  return mf_dot (point, touch->contact.normal) - mf_dot (touch->point, touch->contact.normal);
}

/* The way that was tested is straight, and the arc is not. This finds when the arc meets the plane that was touched. */
static double
find_time_of_touch (const Bounce *bounce, const Touch *touch)
{
  double time = touch->part * bounce->time_left;
  double early = 0, late = bounce->time_left;

  for (int round = 0; round < 20 && !touch->is_push; round++)
    {
      double position[3], velocity[3];

      mf_body_fly (&bounce->body, time, position, velocity);

      double height = height_over (touch, position);
      double falling = -mf_dot (velocity, touch->contact.normal);
      if (fabs (height) <= 1e-7 * falling)
        break;
      *(height > 0 ? &early : &late) = time;

      double guess = falling > 0 ? time + height / falling : -1;
      time = guess > early && guess < late ? guess : (early + late) / 2;
    }
  return time;
}

/* Puts the body just off the touched plane, beside @point, unless another barrier is in the way. */
static bool
try_landing (Bounce *bounce, const Touch *touch, const double *point)
{
  double lift = touch->contact.inset + skin_at (point, touch->contact.normal) - height_over (touch, point);
  double landing[3];
  Touch other;

  for (int axis = 0; axis < 3; axis++)
    landing[axis] = point[axis] + touch->contact.normal[axis] * lift;
  round_to_floats (landing);
  if (find_touch (bounce, landing, true, &other)
      && !(touch->is_push && other.contact.barrier == touch->contact.barrier))
    return false;
  memcpy (bounce->body.position, landing, sizeof landing);
  return true;
}

/* Friction is a drag while it slides, and holds it fast at 1. */
static void
obey_contacts (Bounce *bounce)
{
  MfBody *body = &bounce->body;
  double friction = 0;

  mf_body_obey_contacts (body);
  for (uint32_t i = 0; i < body->contact_count; i++)
    friction = MAX (friction, surface_of (bounce, body->contacts[i].barrier)->friction);

  body->drag =
      body->free_drag + (friction < 1 ? SLIDING_TOUCHES * friction / (1 - friction) / bounce->sim->tick_rate : 0);
  for (int axis = 0; friction == 1 && axis < 3; axis++)
    body->velocity[axis] = body->acceleration[axis] = 0;
}

static void
report_hit (Bounce *bounce, uint32_t barrier)
{
  MfSim *sim = bounce->sim;
  const double *position = bounce->body.position;
  const float point[3] = { (float) position[0], (float) position[1], (float) position[2] };

  if (sim->events.kinds & MF_EVENT_HIT)
    mf_events_record_shape (sim, MF_EVENT_HIT, bounce->slot, barrier_at (bounce, barrier)->node, point);
  if (sim->broods.whens != NULL)
    mf_offspring_note_hit (sim, bounce->slot, bounce->hits, point);
  bounce->hits++;
}

/* A touch is resting if it is no harder than the shape's own weight makes it in two ticks. One that would lift it for
 * less than two ticks leaves it lying. */
static void
rebound (Bounce *bounce, const Touch *touch)
{
  MfBody *body = &bounce->body;
  const MfNodeExtra *surface = surface_of (bounce, touch->contact.barrier);
  const double *normal = touch->contact.normal;
  double weight = -mf_dot (body->free_acceleration, normal);
  double inward = -mf_dot (body->velocity, normal);
  bool is_hit = inward > MAX (2 * weight, MF_SLOWEST_SLIDE);
  double outward = inward < 0 ? -inward : is_hit ? inward * surface->bounce : 0;
  bool lies = weight > 0 && outward <= weight;

  for (int axis = 0; axis < 3; axis++)
    body->velocity[axis] = (body->velocity[axis] + normal[axis] * inward) * (is_hit ? 1 - surface->friction : 1)
                           + normal[axis] * (lies ? 0 : outward);
  if (lies)
    mf_body_add_contact (body, touch->contact);
  obey_contacts (bounce);
  if (is_hit)
    report_hit (bounce, touch->contact.barrier);
}

static void
meet (Bounce *bounce, const Touch *touch)
{
  double time = find_time_of_touch (bounce, touch);
  double position[3], velocity[3];

  mf_body_fly (&bounce->body, time, position, velocity);
  if (!try_landing (bounce, touch, position))
    try_landing (bounce, touch, touch->point);
  memcpy (bounce->body.velocity, velocity, sizeof velocity);

  const double *corner = bounce->body.position;
  mf_array_add (&bounce->sim->memory, &bounce->sim->barriers.corners,
                (MfCorner){ bounce->slot, { (float) corner[0], (float) corner[1], (float) corner[2] } });
  bounce->time_left -= time;
  if (touch->is_push)
    bounce->pushers[bounce->pusher_count++] = touch->contact.barrier;
  rebound (bounce, touch);
}

void
mf_contact_find_footing (const MfContact *contact, const double *position, double *below)
{
  double depth = contact->inset + 8 * skin_at (position, contact->normal);

  for (int axis = 0; axis < 3; axis++)
    below[axis] = (float) (position[axis] - contact->normal[axis] * depth);
}

/* Returns whether it has run off a surface, or had one taken away. */
static bool
lose_contacts (Bounce *bounce)
{
  MfBody *body = &bounce->body;
  uint32_t had = body->contact_count;

  for (uint32_t place = had; place-- > 0;)
    {
      const MfContact *contact = &body->contacts[place];
      double footing[3];
      float at[3], below[3];

      mf_contact_find_footing (contact, body->position, footing);
      for (int axis = 0; axis < 3; axis++)
        {
          at[axis] = (float) body->position[axis];
          below[axis] = (float) footing[axis];
        }
      if (!mf_geometry_touches (&barrier_at (bounce, contact->barrier)->now, at, below))
        mf_body_remove_contact (body, place);
    }
  return body->contact_count < had;
}

/* It goes by the course's own speed, which has none of the rounding of positions and so can be foreseen. */
static bool
comes_to_rest (MfBody *body, const MfCourse *course, int32_t tick)
{
  double decay = mf_one_shape_slowing (course->drag * (float) (tick - 1 - course->epoch)).decay;
  const double velocity[3] = { course->velocity[0] * decay, course->velocity[1] * decay, course->velocity[2] * decay };
  bool rests = body->contact_count > 0 && mf_dot (body->acceleration, body->acceleration) == 0
               && course->half_acceleration[0] == 0 && course->half_acceleration[1] == 0
               && course->half_acceleration[2] == 0
               && mf_dot (velocity, velocity) < MF_SLOWEST_SLIDE * MF_SLOWEST_SLIDE;

  if (rests)
    memset (body->velocity, 0, sizeof body->velocity);
  return rests;
}

static MfBody
make_body (const MfArc *arc, const MfStep *step)
{
  MfBody body = { .drag = arc->course.drag, .free_drag = arc->free_drag, .contact_count = arc->contact_count };

  for (int axis = 0; axis < 3; axis++)
    {
      body.position[axis] = step->from[axis];
      body.acceleration[axis] = 2.0 * arc->course.half_acceleration[axis];
      body.free_acceleration[axis] = 2.0 * arc->free_half_acceleration[axis];
    }
  memcpy (body.contacts, arc->contacts, sizeof body.contacts);
  mf_body_aim (&body, step->way);
  return body;
}

static void
start_arc (const Bounce *bounce, MfArc arc, const MfStep *step)
{
  const MfBody *body = &bounce->body;
  MfCourse *course = &arc.course;
  bool moved = step->way[0] != 0 || step->way[1] != 0 || step->way[2] != 0;

  course->epoch = bounce->sim->tick;
  course->drag = (float) body->drag;
  for (int axis = 0; axis < 3; axis++)
    {
      course->start[axis] = (float) body->position[axis];
      course->velocity[axis] = mf_limit_speed (body->velocity[axis]);
      course->half_acceleration[axis] = mf_limit_speed (body->acceleration[axis] / 2);
      course->before[axis] = step->from[axis];
      course->heading[axis] = moved ? mf_limit_speed (step->way[axis]) : course->heading[axis];
    }
  arc.hits = bounce->hits;
  arc.contact_count = body->contact_count;
  memcpy (arc.contacts, body->contacts, sizeof arc.contacts);
  mf_arcs_start (bounce->sim, bounce->slot, &arc);
}

void
mf_barriers_resolve (MfSim *sim, uint32_t slot)
{
  MfStep step;
  MfArc arc = mf_one_shape_arc (sim, slot, &step);
  int layer = sim->definition->nodes[mf_population_at (&sim->population, slot)->zone].layer;
  Bounce bounce = { sim, slot, layer, make_body (&arc, &step), .time_left = 1, .hits = arc.hits };
  MfBody *body = &bounce.body;
  bool slides = arc.contact_count > 0 && mf_bit_set_has (&sim->arcs.sliding, slot);
  bool changed = (slides || sim->barriers.any_has_changed) && lose_contacts (&bounce);

  if (changed)
    obey_contacts (&bounce);
  changed |= slides && comes_to_rest (body, &arc.course, sim->tick);

  for (int touches = 0; touches < MF_MOST_TOUCHES; touches++)
    {
      double end[3], velocity[3];
      Touch touch;

      mf_body_fly (body, bounce.time_left, end, velocity);
      for (int axis = 0; axis < 3; axis++)
        end[axis] = changed ? (float) end[axis] : step.to[axis];
      if (!find_touch (&bounce, end, false, &touch))
        {
          memcpy (body->position, end, sizeof end);
          memcpy (body->velocity, velocity, sizeof velocity);
          break;
        }
      meet (&bounce, &touch);
      changed = true;
    }
  if (changed)
    start_arc (&bounce, arc, &step);
}
