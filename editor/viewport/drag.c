/* Turns the pointer's path, from a handle, into new poses. */

#include "viewport/drag.h"

#include "viewport/angles.h"

#define LARGEST_NUMBER 1e9
#define LEAST_FACTOR 0.01
#define SNAPPED_DECIMALS 3
/* A ring seen flatter than this is dragged along its tangent, as a wheel is rolled. */
#define FLAT_RING 0.3f

/* Following the pointer */

static gboolean
is_in_sight (const MayflyView *view, MayflyVec point)
{
  float depth = mayfly_view_depth (view, point);

  return depth > view->near && depth < 100 * view->camera.distance + 100;
}

static gboolean
meet_plane (const MayflyView *view, graphene_point_t pointer, MayflyVec origin, MayflyVec normal, MayflyVec *point)
{
  MayflyRay ray = mayfly_view_ray (view, pointer);
  float approach = vec_dot (ray.direction, normal);

  if (fabsf (approach) < 0.01f)
    return FALSE;
  *point = vec_along (ray.origin, ray.direction, vec_dot (vec_sub (origin, ray.origin), normal) / approach);
  return is_in_sight (view, *point);
}

/* The point of the line that is drawn nearest to the pointer. */
static gboolean
meet_line (const MayflyView *view, graphene_point_t pointer, MayflyVec origin, MayflyVec direction, MayflyVec *point)
{
  graphene_point_t a, b;

  mayfly_view_project (view, origin, &a);
  mayfly_view_project (view, vec_along (origin, direction, 20 * mayfly_view_pixel_size (view, origin)), &b);

  float dx = b.x - a.x, dy = b.y - a.y;
  float part = ((pointer.x - a.x) * dx + (pointer.y - a.y) * dy) / fmaxf (dx * dx + dy * dy, 1e-6f);
  MayflyRay ray = mayfly_view_ray (view, GRAPHENE_POINT_INIT (a.x + part * dx, a.y + part * dy));
  MayflyVec across = vec_along (direction, ray.direction, -vec_dot (direction, ray.direction));

  if (vec_length (across) < 0.01f)
    return FALSE;
  *point = vec_along (origin, direction, vec_dot (vec_sub (ray.origin, origin), across) / vec_dot (across, across));
  return is_in_sight (view, *point);
}

static gboolean
is_ring (const MayflyDrag *self)
{
  return self->handle.kind == MAYFLY_HANDLE_RING || self->handle.kind == MAYFLY_HANDLE_VIEW_RING;
}

static gboolean
is_flat_ring (const MayflyDrag *self)
{
  MayflyVec towards_eye = mayfly_view_towards_eye (&self->gizmo.view, self->gizmo.origin);

  return is_ring (self) && fabsf (vec_dot (self->handle.direction, towards_eye)) < FLAT_RING;
}

static gboolean
locate (const MayflyDrag *self, graphene_point_t pointer, MayflyVec *point)
{
  const MayflyView *view = &self->gizmo.view;
  MayflyVec origin = self->gizmo.origin, direction = self->handle.direction;

  if (is_flat_ring (self))
    return meet_plane (view, pointer, origin, view->back, point);
  if (is_ring (self) || self->handle.kind == MAYFLY_HANDLE_MOVE_PLANE || self->handle.kind == MAYFLY_HANDLE_MOVE_FREE)
    return meet_plane (view, pointer, origin, direction, point);
  return meet_line (view, pointer, origin, direction, point);
}

MayflyDrag
mayfly_drag_begin (const MayflyGizmo *gizmo, const MayflyHandle *handle, graphene_point_t pointer)
{
  MayflyDrag self = { .gizmo = *gizmo, .handle = *handle, .start = pointer, .travel = vec (0, 0, 0) };

  if (!locate (&self, pointer, &self.anchor))
    self.anchor = handle->grip;
  return self;
}

void
mayfly_drag_update (MayflyDrag *self, graphene_point_t pointer, MayflySnap snap)
{
  MayflyVec point, axis = self->handle.direction, origin = self->gizmo.origin;

  self->snap = snap;
  self->landed = FALSE;
  if (!locate (self, pointer, &point))
    return;

  self->travel = vec_sub (point, self->anchor);
  if (is_flat_ring (self))
    {
      MayflyVec u, v;

      mayfly_gizmo_get_ring (&self->gizmo, &self->handle, &u, &v);
      self->radians = vec_dot (self->travel, v) / vec_dot (v, v);
    }
  else if (is_ring (self))
    {
      MayflyVec from = vec_sub (self->anchor, origin), to = vec_sub (point, origin);
      double radians = atan2f (vec_dot (vec_cross (from, to), axis), vec_dot (from, to));

      self->radians += remainder (radians - self->radians, 2 * G_PI);
    }
}

void
mayfly_drag_land (MayflyDrag *self, MayflyVec point)
{
  self->snap = (MayflySnap){ 0 };
  self->travel = vec_sub (point, self->gizmo.origin);
  self->landed = TRUE;
}

/* Rounding */

static double
snap_to (double value, double step)
{
  return step > 0 ? round (value / step) * step : value;
}

/* The decimals that tell apart two values which show a pixel apart, where 1 shows as @unit in the world. */
static int
count_decimals (const MayflyDrag *self, float unit)
{
  double decimals = ceil (log10 ((double) unit * MAYFLY_GIZMO_SIZE / self->gizmo.length));

  return fmin (fmax (decimals, self->snap.metres > 0 ? SNAPPED_DECIMALS : 0), 9);
}

/* Dividing by a power of ten gives the double nearest to the short decimal, and adding 0 turns -0 into 0. */
static double
settle (double start, double value, int decimals)
{
  double steps = pow (10, decimals);

  if (!isfinite (value) || fabs (value - start) * steps < 0.5)
    return start;
  return CLAMP (round (value * steps) / steps, -LARGEST_NUMBER, LARGEST_NUMBER) + 0.0;
}

/* Changing a pose */

static void
shift (const MayflyDrag *self, const MayflyPlacement *subject, MayflyVec travel, int more_decimals, MayflyPose *pose)
{
  MayflyVec step = mayfly_affine_solve (&subject->parent, travel);

  for (int axis = 0; axis < 3; axis++)
    {
      float unit = vec_length (subject->parent.axes[axis]), along = vec_get (step, axis);

      if (fabsf (along) * unit > 1e-4f * vec_length (travel))
        pose->position[axis] =
            settle (pose->position[axis], pose->position[axis] + along, count_decimals (self, unit) + more_decimals);
    }
}

/* In world axes the gizmo snaps onto the grid. In local ones it goes by whole steps from where it was. */
static MayflyVec
snapped_travel (const MayflyDrag *self)
{
  const MayflyGizmo *gizmo = &self->gizmo;
  gboolean local = gizmo->local && self->handle.kind != MAYFLY_HANDLE_MOVE_FREE;
  MayflyAffine frame = mayfly_affine_identity ();
  MayflyVec travel = vec (0, 0, 0);

  for (int axis = 0; axis < 3 && local; axis++)
    frame.axes[axis] = gizmo->axes[axis];

  MayflyVec parts = mayfly_affine_solve (&frame, self->travel);

  for (int axis = 0; axis < 3; axis++)
    {
      double from = local ? 0 : vec_get (gizmo->origin, axis);
      gboolean dragged = self->handle.kind == MAYFLY_HANDLE_MOVE_AXIS ? axis == self->handle.axis
                         : self->handle.kind == MAYFLY_HANDLE_MOVE_PLANE
                             ? axis != self->handle.axis
                             : fabsf (vec_get (self->handle.direction, axis)) < 0.999f;

      if (dragged)
        travel = vec_along (travel, frame.axes[axis], snap_to (from + vec_get (parts, axis), self->snap.metres) - from);
    }
  return travel;
}

double
mayfly_drag_get_degrees (const MayflyDrag *self)
{
  return settle (0, snap_to (self->radians / MAYFLY_DEGREE, self->snap.degrees), 1);
}

/* A stretched parent cannot turn its child rigidly, so the turn is that of the axes, which is what shapes fly along. */
static void
turn (const MayflyDrag *self, const MayflyPlacement *subject, MayflyPose *pose)
{
  const MayflyVec *frame = subject->parent_turn.axes;
  MayflyVec axis = self->handle.direction;
  MayflyVec offset = vec_sub (mayfly_placement_get_world (subject).origin, self->gizmo.origin);
  double degrees = mayfly_drag_get_degrees (self), angles[3];
  float handedness = vec_dot (frame[0], vec_cross (frame[1], frame[2]));

  mayfly_angles_turn (pose->rotation, vec_scale (mayfly_affine_solve (&subject->parent_turn, axis), handedness),
                      degrees, angles);
  for (int i = 0; i < 3; i++)
    pose->rotation[i] = settle (pose->rotation[i], angles[i], 2);
  shift (self, subject, vec_sub (vec_turn (offset, axis, degrees * MAYFLY_DEGREE), offset), 0, pose);
}

static void
resize (const MayflyDrag *self, const MayflyPlacement *subject, int axis, double scale, MayflyPose *pose)
{
  pose->scale[axis] =
      settle (pose->scale[axis], scale, count_decimals (self, vec_length (mayfly_placement_get_unit (subject, axis))));
}

/* All three keep their proportions, so a sphere stays a sphere under a stretched parent too. */
static void
resize_evenly (const MayflyDrag *self, const MayflyPlacement *subject, double factor, MayflyPose *pose)
{
  double largest = fmax (fabs (pose->scale[0]), fmax (fabs (pose->scale[1]), fabs (pose->scale[2])));
  int decimals = count_decimals (self, mayfly_affine_reach (&subject->parent));

  for (int axis = 0; axis < 3; axis++)
    {
      /* An axis that is a tenth of the largest needs a decimal more to keep its share. */
      int more = pose->scale[axis] != 0 ? fmin (round (log10 (largest / fabs (pose->scale[axis]))), 6) : 0;

      pose->scale[axis] = settle (pose->scale[axis], pose->scale[axis] * factor, decimals + more);
    }
}

static double
stretch_factor (const MayflyDrag *self)
{
  return 1 + vec_dot (self->travel, self->handle.direction) / self->gizmo.length;
}

/* In world axes, each of the node's own axes takes the length that the stretch would give it. */
static void
stretch (const MayflyDrag *self, const MayflyPlacement *subject, MayflyPose *pose)
{
  MayflyVec direction = self->handle.direction;
  MayflyVec offset = vec_sub (mayfly_placement_get_world (subject).origin, self->gizmo.origin);
  double factor = fmax (stretch_factor (self), 0);

  for (int axis = 0; axis < 3; axis++)
    {
      double share = self->gizmo.local ? axis == self->handle.axis
                                       : pow (vec_dot (mayfly_placement_get_direction (subject, axis), direction), 2);
      double own_factor = sqrt (fmax (1 + share * (factor * factor - 1), 0));

      /* No factor brings back a flat axis, so that one grows by a unit for each of the factor. */
      if (pose->scale[axis] == 0 && share > 0.5)
        resize (self, subject, axis, snap_to (fmax (own_factor - 1, 0), self->snap.metres), pose);
      else if (share > 1e-4)
        resize (self, subject, axis, snap_to (pose->scale[axis] * own_factor, self->snap.metres), pose);
    }
  shift (self, subject, vec_scale (direction, vec_dot (offset, direction) * (factor - 1)), 0, pose);
}

static void
enlarge (const MayflyDrag *self, const MayflyPlacement *subject, MayflyPose *pose)
{
  MayflyVec offset = vec_sub (mayfly_placement_get_world (subject).origin, self->gizmo.origin);
  double factor = fmax (snap_to (stretch_factor (self), self->snap.factor), fmax (self->snap.factor, LEAST_FACTOR));

  resize_evenly (self, subject, factor, pose);
  shift (self, subject, vec_scale (offset, factor - 1), 0, pose);
}

/* The centre goes half as far as the face, which takes a decimal more to say. */
static void
pull_face (const MayflyDrag *self, const MayflyPlacement *subject, MayflyPose *pose)
{
  int axis = self->handle.axis;
  MayflyVec unit = mayfly_placement_get_unit (subject, axis);
  double before = pose->scale[axis];
  double size = fabs (before) + vec_dot (self->travel, self->handle.direction) / vec_length (unit);

  resize (self, subject, axis, copysign (fmax (snap_to (size, self->snap.metres), 0), before), pose);
  shift (self, subject, vec_scale (unit, self->handle.side * (fabs (pose->scale[axis]) - fabs (before)) / 2), 1, pose);
}

static void
pull_radius (const MayflyDrag *self, const MayflyPlacement *subject, MayflyPose *pose)
{
  double largest = fmax (fabs (pose->scale[0]), fmax (fabs (pose->scale[1]), fabs (pose->scale[2])));
  MayflyPlacement round = *subject;

  /* A sphere that has shrunk to a point grows back round. */
  for (int axis = 0; axis < 3; axis++)
    round.pose.scale[axis] = largest > 0 ? pose->scale[axis] / largest : 1;

  MayflyAffine world = mayfly_placement_get_world (&round);
  double per_metre = vec_length (mayfly_affine_solve (&world, self->handle.direction));
  double radius = largest + vec_dot (self->travel, self->handle.direction) * per_metre;

  radius = fmax (snap_to (radius, self->snap.metres), fmax (self->snap.metres, LEAST_FACTOR * largest));
  if (largest > 0)
    resize_evenly (self, subject, radius / largest, pose);
  for (int axis = 0; axis < 3 && largest == 0; axis++)
    pose->scale[axis] = settle (0, radius, count_decimals (self, mayfly_affine_reach (&subject->parent)));
}

MayflyPose
mayfly_drag_apply (const MayflyDrag *self, const MayflyPlacement *subject)
{
  MayflyPose pose = subject->pose;

  switch (self->handle.kind)
    {
    case MAYFLY_HANDLE_MOVE_AXIS:
    case MAYFLY_HANDLE_MOVE_PLANE:
    case MAYFLY_HANDLE_MOVE_FREE:
      /* A decimal more, so that what has landed does not hover. */
      shift (self, subject, self->landed ? self->travel : snapped_travel (self), self->landed, &pose);
      break;
    case MAYFLY_HANDLE_RING:
    case MAYFLY_HANDLE_VIEW_RING:
      turn (self, subject, &pose);
      break;
    case MAYFLY_HANDLE_SCALE_AXIS:
      stretch (self, subject, &pose);
      break;
    case MAYFLY_HANDLE_SCALE_ALL:
      enlarge (self, subject, &pose);
      break;
    case MAYFLY_HANDLE_FACE:
      pull_face (self, subject, &pose);
      break;
    case MAYFLY_HANDLE_RADIUS:
      pull_radius (self, subject, &pose);
      break;
    }
  return pose;
}
