/* A drag of a handle as an edit of the document. */

#include "config.h"

#include "viewport/manipulation.h"

#include <glib/gi18n.h>

#include "document/edits.h"

typedef struct
{
  MayflyPlacement subject; /* at the start */
  MayflyPose pose;         /* now */
  MayflyKey key;
} Target;

struct MayflyManipulation
{
  MayflyDrag drag;
  MayflyDocument *document;
  Target *targets;
  guint count;
  char *position_path;
  gboolean is_new; /* so that there is a change even if it stays where it is */
};

static const char *
label_of (MayflyHandleKind kind)
{
  switch (kind)
    {
    case MAYFLY_HANDLE_MOVE_AXIS:
    case MAYFLY_HANDLE_MOVE_PLANE:
    case MAYFLY_HANDLE_MOVE_FREE:
      return _ ("Move");
    case MAYFLY_HANDLE_RING:
    case MAYFLY_HANDLE_VIEW_RING:
      return _ ("Rotate");
    default:
      return _ ("Scale");
    }
}

MayflyManipulation *
mayfly_manipulation_begin (MayflyDocument *document, MayflyStage *stage, const MayflyDrag *drag)
{
  MayflyManipulation *self = g_new0 (MayflyManipulation, 1);
  const MayflyKey *keys;
  const MayflyPlacement *subjects = mayfly_stage_get_subjects (stage, &keys, &self->count);

  self->drag = *drag;
  self->position_path = g_strdup ("position");
  self->document = g_object_ref (document);
  self->targets = g_new (Target, self->count);
  for (guint i = 0; i < self->count; i++)
    self->targets[i] = (Target){ subjects[i], subjects[i].pose, keys[i] };
  mayfly_document_begin_transaction (document, label_of (drag->handle.kind));
  return self;
}

MayflyManipulation *
mayfly_manipulation_begin_point (MayflyDocument *document, MayflyRouteTool *route, const MayflyRouteGrip *grip,
                                 const MayflyDrag *drag)
{
  MayflyManipulation *self = g_new (MayflyManipulation, 1);
  MayflyPlacement point = mayfly_route_tool_place (route, grip);
  Target target = { point, point.pose, mayfly_route_tool_get_route (route) };

  *self = (MayflyManipulation){
    *drag,
    g_object_ref (document),
    g_memdup2 (&target, sizeof target),
    1,
    g_strdup_printf ("points/%u", grip->index),
    grip->is_new,
  };
  mayfly_document_begin_transaction (document, grip->is_new ? _ ("Add Point") : _ ("Move Point"));
  mayfly_route_tool_take (route, grip);
  return self;
}

static void
write_vector (MayflyDocument *document, MayflyKey key, const char *path, const double *before, const double *after)
{
  for (guint axis = 0; axis < 3; axis++)
    if (after[axis] != before[axis])
      mayfly_document_set_component (document, key, path, axis, after[axis]);
}

void
mayfly_manipulation_update (MayflyManipulation *self, graphene_point_t pointer, const MayflyVec *surface,
                            MayflySnap snap)
{
  mayfly_drag_update (&self->drag, pointer, snap);
  if (surface != NULL)
    mayfly_drag_land (&self->drag, *surface);
  mayfly_document_begin_group (self->document, NULL);
  for (Target *target = self->targets; target < self->targets + self->count; target++)
    {
      MayflyPose pose = mayfly_drag_apply (&self->drag, &target->subject);

      write_vector (self->document, target->key, self->position_path, target->pose.position, pose.position);
      write_vector (self->document, target->key, "rotation", target->pose.rotation, pose.rotation);
      write_vector (self->document, target->key, "scale", target->pose.scale, pose.scale);
      target->pose = pose;
    }
  mayfly_document_end_group (self->document);
}

static gboolean
has_changed (const MayflyManipulation *self)
{
  for (const Target *target = self->targets; target < self->targets + self->count; target++)
    for (int axis = 0; axis < 3; axis++)
      if (target->pose.position[axis] != target->subject.pose.position[axis]
          || target->pose.rotation[axis] != target->subject.pose.rotation[axis]
          || target->pose.scale[axis] != target->subject.pose.scale[axis])
        return TRUE;
  return FALSE;
}

void
mayfly_manipulation_end (MayflyManipulation *self, gboolean keep)
{
  if (keep && (self->is_new || has_changed (self)))
    mayfly_document_commit_transaction (self->document);
  else
    mayfly_document_cancel_transaction (self->document);
  g_object_unref (self->document);
  g_free (self->targets);
  g_free (self->position_path);
  g_free (self);
}

const MayflyDrag *
mayfly_manipulation_get_drag (const MayflyManipulation *self)
{
  return &self->drag;
}

char *
mayfly_manipulation_dup_readout (const MayflyManipulation *self)
{
  const MayflyPose *pose = &self->targets[self->count - 1].pose;
  const double *position = pose->position, *scale = pose->scale;

  switch (self->drag.handle.kind)
    {
    case MAYFLY_HANDLE_MOVE_AXIS:
    case MAYFLY_HANDLE_MOVE_PLANE:
    case MAYFLY_HANDLE_MOVE_FREE:
      return g_strdup_printf (_ ("X %g · Y %g · Z %g"), position[0], position[1], position[2]);
    case MAYFLY_HANDLE_RING:
    case MAYFLY_HANDLE_VIEW_RING:
      return g_strdup_printf (_ ("Turned %g°"), mayfly_drag_get_degrees (&self->drag));
    default:
      if (self->drag.handle.kind == MAYFLY_HANDLE_RADIUS && scale[0] == scale[1] && scale[0] == scale[2])
        return g_strdup_printf (_ ("Radius %g"), scale[0]);
      return g_strdup_printf (_ ("Scale %g × %g × %g"), scale[0], scale[1], scale[2]);
    }
}

static void
sketch_sweep (const MayflyDrag *drag, MayflySketch *sketch, MfColor color)
{
  MayflyVec origin = drag->gizmo.origin, axis = drag->handle.direction, grabbed = vec_sub (drag->anchor, origin), u, v;
  float radians = fmod (mayfly_drag_get_degrees (drag), 360) * MAYFLY_DEGREE;
  MayflyPen pen = { MAYFLY_LAYER_FRONT, color, 1.5f };

  mayfly_gizmo_get_ring (&drag->gizmo, &drag->handle, &u, &v);
  u = vec_scale (vec_unit_or (vec_along (grabbed, axis, -vec_dot (grabbed, axis)), vec_perpendicular (axis)),
                 vec_length (u));
  v = vec_cross (axis, u);
  mayfly_sketch_sector (sketch, (MayflyPen){ pen.layer, mayfly_color_fade (color, 0.25f) }, origin, u, v, 0, radians);
  mayfly_sketch_line (sketch, pen, origin, vec_add (origin, u));
  mayfly_sketch_line (sketch, pen, origin, vec_on_ellipse (origin, u, v, radians));
}

void
mayfly_manipulation_sketch (const MayflyManipulation *self, MayflySketch *sketch, const MayflyPalette *palette,
                            const MayflyGizmo *now)
{
  const MayflyDrag *drag = &self->drag;
  const MayflyHandle *handle = &drag->handle;
  MayflyVec origin = drag->gizmo.origin;
  float reach = 40 * drag->gizmo.length;

  if (handle->kind == MAYFLY_HANDLE_RING || handle->kind == MAYFLY_HANDLE_VIEW_RING)
    {
      sketch_sweep (drag, sketch, palette->active);
      mayfly_gizmo_sketch (&drag->gizmo, sketch, palette, handle, TRUE);
      return;
    }

  for (int axis = 0; axis < 3; axis++)
    {
      MayflyVec direction = handle->kind == MAYFLY_HANDLE_FACE ? handle->direction : drag->gizmo.axes[axis];
      gboolean along = handle->kind == MAYFLY_HANDLE_MOVE_AXIS || handle->kind == MAYFLY_HANDLE_SCALE_AXIS
                       || handle->kind == MAYFLY_HANDLE_FACE;

      if (along ? axis == handle->axis : handle->kind == MAYFLY_HANDLE_MOVE_PLANE && axis != handle->axis)
        mayfly_sketch_line (sketch,
                            (MayflyPen){ MAYFLY_LAYER_THROUGH, mayfly_color_fade (palette->axes[axis], 0.8f), 1 },
                            vec_along (origin, direction, -reach), vec_along (origin, direction, reach));
    }
  mayfly_sketch_dot (sketch, (MayflyPen){ MAYFLY_LAYER_FRONT, mayfly_color_fade (palette->ink, 0.6f), 6 }, origin);
  mayfly_gizmo_sketch (now, sketch, palette, mayfly_gizmo_find (now, handle->kind, handle->axis, handle->side), TRUE);
}
