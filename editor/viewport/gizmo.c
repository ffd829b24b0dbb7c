/* The handles on the selection: where they are, and which one is under the pointer. */

#include "viewport/gizmo.h"

/* In pixels. */
#define REACH 8.0f
#define CENTRE_RADIUS 16.0f
#define BODY_HANDLE_CLEARANCE 23.0f

/* Cosines with the line of sight. */
#define END_ON 0.985f
#define EDGE_ON 0.2f

#define PLANE_START 0.3f
#define PLANE_END 0.52f
#define RING_RADIUS 0.85f
#define RING_STEPS 48

static void
add_handle (MayflyGizmo *self, MayflyHandle handle)
{
  self->handles[self->handle_count++] = handle;
}

static float
facing (const MayflyGizmo *self, MayflyVec direction)
{
  return fabsf (vec_dot (direction, mayfly_view_towards_eye (&self->view, self->origin)));
}

static void
add_axes (MayflyGizmo *self, MayflyHandleKind kind)
{
  for (int axis = 0; axis < 3; axis++)
    if (facing (self, self->axes[axis]) < END_ON)
      add_handle (self, (MayflyHandle){ kind, axis, 0, self->axes[axis],
                                        vec_along (self->origin, self->axes[axis], self->length) });
}

static void
add_planes (MayflyGizmo *self)
{
  for (int axis = 0; axis < 3; axis++)
    {
      MayflyVec u = self->axes[(axis + 1) % 3], v = self->axes[(axis + 2) % 3];
      MayflyVec normal = vec_unit_or (vec_cross (u, v), vec (0, 0, 0));

      if (facing (self, normal) > EDGE_ON)
        add_handle (self, (MayflyHandle){
                              MAYFLY_HANDLE_MOVE_PLANE, axis, 0, normal,
                              vec_along (self->origin, vec_add (u, v), self->length * (PLANE_START + PLANE_END) / 2) });
    }
}

static void
add_ring (MayflyGizmo *self, MayflyHandleKind kind, int axis, MayflyVec direction)
{
  MayflyHandle handle = { kind, axis, 0, direction };
  MayflyVec u, v;

  mayfly_gizmo_get_ring (self, &handle, &u, &v);
  handle.grip = vec_on_ellipse (self->origin, u, v, 0.3f);
  add_handle (self, handle);
}

/* A handle of the body that would crowd the middle is moved out while scaling, and otherwise left out. */
static void
add_body_handle (MayflyGizmo *self, MayflyTool tool, MayflyHandle handle)
{
  float seen = facing (self, handle.direction), pixel = self->length / MAYFLY_GIZMO_SIZE;
  float least = BODY_HANDLE_CLEARANCE * pixel / sqrtf (fmaxf (1 - seen * seen, 1e-6f));
  gboolean crowded = vec_length (vec_sub (handle.grip, self->origin)) < least;

  if (seen >= END_ON || (crowded && tool != MAYFLY_TOOL_SCALE))
    return;
  if (crowded)
    handle.grip = vec_along (self->origin, handle.direction, least);
  add_handle (self, handle);
}

static void
add_faces (MayflyGizmo *self, MayflyTool tool, const MayflyPlacement *subject)
{
  for (int face = 0; face < 6; face++)
    {
      int axis = face / 2, side = face % 2 ? 1 : -1;
      MayflyVec outward = vec_scale (mayfly_placement_get_unit (subject, axis), side);

      if (vec_length (outward) > 1e-5f * mayfly_affine_reach (&subject->parent))
        add_body_handle (self, tool,
                         (MayflyHandle){ MAYFLY_HANDLE_FACE, axis, side, vec_unit_or (outward, outward),
                                         vec_along (self->origin, outward, fabs (subject->pose.scale[axis]) / 2) });
    }
}

/* On the sphere's surface, to the left on screen, where the arrows seldom are. */
static void
add_radius (MayflyGizmo *self, MayflyTool tool, const MayflyPlacement *subject)
{
  MayflyAffine world = mayfly_placement_get_world (subject);
  MayflyVec left = vec_scale (self->view.right, -1);
  MayflyVec farthest =
      vec (vec_dot (world.axes[0], left), vec_dot (world.axes[1], left), vec_dot (world.axes[2], left));
  MayflyVec outward = mayfly_affine_direction (&world, vec_unit_or (farthest, vec (0, 0, 0)));

  add_body_handle (
      self, tool,
      (MayflyHandle){ MAYFLY_HANDLE_RADIUS, 0, 0, vec_unit_or (outward, left), vec_add (self->origin, outward) });
}

MayflyGizmo
mayfly_gizmo_new (const MayflyView *view, MayflyTool tool, gboolean local, const MayflyPlacement *subjects, guint count)
{
  MayflyGizmo self = { .view = *view, .local = local, .origin = vec (0, 0, 0) };

  for (guint i = 0; i < count; i++)
    self.origin = vec_along (self.origin, mayfly_placement_get_world (&subjects[i]).origin, 1.0f / count);
  if (count == 0 || !(mayfly_view_depth (view, self.origin) > view->near))
    return self;

  const MayflyPlacement *last = &subjects[count - 1];
  MayflyVec towards_eye = mayfly_view_towards_eye (view, self.origin);

  self.length = MAYFLY_GIZMO_SIZE * mayfly_view_pixel_size (view, self.origin);
  for (int axis = 0; axis < 3; axis++)
    self.axes[axis] = !local                       ? vec_axis (axis)
                      : tool == MAYFLY_TOOL_ROTATE ? mayfly_placement_get_turn (last).axes[axis]
                                                   : mayfly_placement_get_direction (last, axis);

  switch (tool)
    {
    case MAYFLY_TOOL_MOVE:
      add_planes (&self);
      add_axes (&self, MAYFLY_HANDLE_MOVE_AXIS);
      add_handle (&self,
                  (MayflyHandle){ MAYFLY_HANDLE_MOVE_FREE, 0, 0,
                                  facing (&self, vec_axis (1)) > EDGE_ON ? vec_axis (1) : view->back, self.origin });
      break;
    case MAYFLY_TOOL_ROTATE:
      add_ring (&self, MAYFLY_HANDLE_VIEW_RING, 0, towards_eye);
      for (int axis = 0; axis < 3; axis++)
        add_ring (&self, MAYFLY_HANDLE_RING, axis, self.axes[axis]);
      break;
    case MAYFLY_TOOL_SCALE:
      add_axes (&self, MAYFLY_HANDLE_SCALE_AXIS);
      add_handle (&self, (MayflyHandle){ MAYFLY_HANDLE_SCALE_ALL, 0, 0, view->right, self.origin });
      break;
    }

  if (count == 1 && last->body == MAYFLY_BODY_BOX)
    add_faces (&self, tool, last);
  else if (count == 1 && last->body == MAYFLY_BODY_SPHERE)
    add_radius (&self, tool, last);
  return self;
}

void
mayfly_gizmo_get_plane (const MayflyGizmo *self, const MayflyHandle *handle, MayflyVec *corners)
{
  for (int i = 0; i < 4; i++)
    corners[i] = vec_along (vec_along (self->origin, self->axes[(handle->axis + 1) % 3],
                                       self->length * (i == 1 || i == 2 ? PLANE_END : PLANE_START)),
                            self->axes[(handle->axis + 2) % 3], self->length * (i >= 2 ? PLANE_END : PLANE_START));
}

float
mayfly_gizmo_get_ring (const MayflyGizmo *self, const MayflyHandle *handle, MayflyVec *u, MayflyVec *v)
{
  MayflyVec axis = handle->direction, towards_eye = mayfly_view_towards_eye (&self->view, self->origin);
  float radius = self->length * (handle->kind == MAYFLY_HANDLE_VIEW_RING ? 1.05f : RING_RADIUS);
  gboolean whole = facing (self, axis) > 0.95f;
  MayflyVec nearest = vec_unit_or (vec_along (towards_eye, axis, -vec_dot (towards_eye, axis)), axis);

  *u = vec_scale (whole ? vec_perpendicular (axis) : nearest, radius);
  *v = vec_cross (axis, *u);
  return whole ? G_PI : 0.54f * G_PI;
}

static float
distance_to_line (const MayflyView *view, graphene_point_t pointer, MayflyVec from, MayflyVec to)
{
  graphene_point_t a, b;

  if (!mayfly_view_project (view, from, &a) || !mayfly_view_project (view, to, &b))
    return INFINITY;

  float dx = b.x - a.x, dy = b.y - a.y;
  float part = ((pointer.x - a.x) * dx + (pointer.y - a.y) * dy) / fmaxf (dx * dx + dy * dy, 1e-6f);

  part = CLAMP (part, 0, 1);
  return hypotf (a.x + part * dx - pointer.x, a.y + part * dy - pointer.y);
}

static float
distance_to_plane (const MayflyGizmo *self, const MayflyHandle *handle, graphene_point_t pointer)
{
  MayflyVec corners[4];
  float nearest = INFINITY;

  /* The square is small enough that its edges and diagonals cover it. */
  mayfly_gizmo_get_plane (self, handle, corners);
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < i; j++)
      nearest = fminf (nearest, distance_to_line (&self->view, pointer, corners[i], corners[j]));
  return nearest + 1;
}

static float
distance_to_ring (const MayflyGizmo *self, const MayflyHandle *handle, graphene_point_t pointer)
{
  MayflyVec u, v;
  float span = mayfly_gizmo_get_ring (self, handle, &u, &v), step = 2 * span / RING_STEPS, nearest = INFINITY;

  for (int i = 0; i < RING_STEPS; i++)
    nearest =
        fminf (nearest, distance_to_line (&self->view, pointer, vec_on_ellipse (self->origin, u, v, i * step - span),
                                          vec_on_ellipse (self->origin, u, v, (i + 1) * step - span)));
  return nearest;
}

/* Knobs count as nearer than they are, so that they win over a line that runs through them. */
static float
distance_to_handle (const MayflyGizmo *self, const MayflyHandle *handle, graphene_point_t pointer)
{
  float to_grip = distance_to_line (&self->view, pointer, handle->grip, handle->grip);

  switch (handle->kind)
    {
    case MAYFLY_HANDLE_MOVE_AXIS:
    case MAYFLY_HANDLE_SCALE_AXIS:
      return distance_to_line (&self->view, pointer, self->origin, handle->grip);
    case MAYFLY_HANDLE_MOVE_PLANE:
      return distance_to_plane (self, handle, pointer);
    case MAYFLY_HANDLE_RING:
    case MAYFLY_HANDLE_VIEW_RING:
      return distance_to_ring (self, handle, pointer);
    case MAYFLY_HANDLE_MOVE_FREE:
    case MAYFLY_HANDLE_SCALE_ALL:
      return to_grip <= CENTRE_RADIUS ? -REACH : INFINITY;
    default:
      return to_grip <= REACH ? to_grip - 0.75f * REACH : INFINITY;
    }
}

const MayflyHandle *
mayfly_gizmo_hit (const MayflyGizmo *self, graphene_point_t pointer)
{
  const MayflyHandle *hit = NULL;
  float nearest = REACH;

  for (int i = 0; i < self->handle_count; i++)
    {
      float distance = distance_to_handle (self, &self->handles[i], pointer);

      if (distance < nearest)
        {
          nearest = distance;
          hit = &self->handles[i];
        }
    }
  return hit;
}

const MayflyHandle *
mayfly_gizmo_find (const MayflyGizmo *self, MayflyHandleKind kind, int axis, int side)
{
  for (int i = 0; i < self->handle_count; i++)
    if (self->handles[i].kind == kind && self->handles[i].axis == axis && self->handles[i].side == side)
      return &self->handles[i];
  return NULL;
}

static void
add_point (const MayflyGizmo *self, GArray *points, MayflyVec point)
{
  graphene_point_t place;

  if (mayfly_view_project (&self->view, point, &place))
    g_array_append_val (points, place);
}

void
mayfly_gizmo_trace (const MayflyGizmo *self, GArray *points)
{
  for (const MayflyHandle *handle = self->handles; handle < self->handles + self->handle_count; handle++)
    if (handle->kind == MAYFLY_HANDLE_MOVE_AXIS || handle->kind == MAYFLY_HANDLE_SCALE_AXIS)
      for (int step = 2; step <= 6; step++)
        add_point (self, points, vec_along (self->origin, handle->direction, self->length * step / 6));
    else if (handle->kind == MAYFLY_HANDLE_RING)
      {
        MayflyVec u, v;
        float span = mayfly_gizmo_get_ring (self, handle, &u, &v);

        for (int step = -12; step <= 12; step++)
          add_point (self, points, vec_on_ellipse (self->origin, u, v, span * step / 12));
      }
    else
      add_point (self, points, handle->grip);
}
