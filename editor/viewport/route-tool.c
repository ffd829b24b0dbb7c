/* Finds, draws, adds and removes the points of the selected route. */

#include "config.h"

#include "viewport/route-tool.h"

#include <glib/gi18n.h>

#include "document/edits.h"
#include "document/json-edit.h"
#include "widgets/number-text.h"

#define NO_POINT G_MAXUINT

/* In pixels. */
#define GRIP_RADIUS 8
#define LEAST_SEGMENT 40 /* that has room for a new point */
#define PAST_THE_END 36

struct MayflyRouteTool
{
  MayflyDocument *document;
  MayflyStage *stage;
  gboolean is_read;
  MayflyKey route; /* or MAYFLY_NO_KEY */
  MayflyPlacement placement;
  MayflyAffine world;
  GArray *points; /* of MayflyRouteGrip */
  gboolean closed;
  guint current;
};

MayflyRouteTool *
mayfly_route_tool_new (MayflyDocument *document, MayflyStage *stage)
{
  MayflyRouteTool *self = g_new0 (MayflyRouteTool, 1);

  self->document = document;
  self->stage = stage;
  self->points = g_array_new (FALSE, FALSE, sizeof (MayflyRouteGrip));
  self->current = NO_POINT;
  return self;
}

void
mayfly_route_tool_free (MayflyRouteTool *self)
{
  g_array_unref (self->points);
  g_free (self);
}

void
mayfly_route_tool_invalidate (MayflyRouteTool *self)
{
  self->is_read = FALSE;
}

static const MfField *
get_points_field (void)
{
  return mf_field_find (mf_node_field (), "points");
}

static void
read_route (MayflyRouteTool *self)
{
  if (self->is_read)
    return;

  const MayflyKey *keys;
  guint count;
  const MayflyPlacement *subjects = mayfly_stage_get_subjects (self->stage, &keys, &count);
  MayflyKey route =
      count == 1 && mayfly_document_get_node_type (self->document, keys[0]) == MF_NODE_ROUTE ? keys[0] : MAYFLY_NO_KEY;
  JsonArray *list =
      route != MAYFLY_NO_KEY ? mayfly_json_get_array (mayfly_document_get (self->document, route, ""), "points") : NULL;

  g_array_set_size (self->points, 0);
  for (guint i = 0; list != NULL && i < MIN (json_array_get_length (list), get_points_field ()->max); i++)
    {
      MfValue point;

      mf_field_read (get_points_field ()->item, json_array_get_element (list, i), &point);
      g_array_append_vals (self->points,
                           &(MayflyRouteGrip){ i, FALSE, { point.numbers[0], point.numbers[1], point.numbers[2] } }, 1);
    }
  if (route != self->route || self->current >= self->points->len)
    self->current = NO_POINT;
  self->route = route;
  self->is_read = TRUE;
  if (route == MAYFLY_NO_KEY)
    return;

  self->placement = subjects[0];
  self->world = mayfly_placement_get_world (&subjects[0]);
  self->closed = mayfly_document_read (self->document, route, "closed").numbers[0] != 0;
}

static const MayflyRouteGrip *
point_at (MayflyRouteTool *self, guint index)
{
  return &g_array_index (self->points, MayflyRouteGrip, index < self->points->len ? index : 0);
}

static MayflyVec
locate (MayflyRouteTool *self, const MayflyRouteGrip *grip)
{
  return mayfly_affine_point (&self->world, vec (grip->position[0], grip->position[1], grip->position[2]));
}

/* The place for a new point after the one at @index. Returns FALSE if there is none. */
static gboolean
find_new_grip (MayflyRouteTool *self, const MayflyView *view, guint index, MayflyRouteGrip *grip)
{
  gboolean past_end = index + 1 == self->points->len && !self->closed;

  if (self->points->len < 2 || self->points->len >= get_points_field ()->max)
    return FALSE;

  const MayflyRouteGrip *from = point_at (self, index), *other = point_at (self, past_end ? index - 1 : index + 1);
  graphene_point_t a, b;

  if (!mayfly_view_project (view, locate (self, from), &a) || !mayfly_view_project (view, locate (self, other), &b))
    return FALSE;

  float pixels = graphene_point_distance (&a, &b, NULL, NULL), metres = 0;

  if (pixels < (past_end ? 1 : LEAST_SEGMENT))
    return FALSE;

  for (int axis = 0; axis < 3; axis++)
    metres = hypotf (metres, other->position[axis] - from->position[axis]);

  *grip = (MayflyRouteGrip){ index + 1, TRUE };
  for (int axis = 0; axis < 3; axis++)
    {
      double step = (other->position[axis] - from->position[axis]) * (past_end ? -PAST_THE_END / pixels : 0.5);

      grip->position[axis] = mayfly_number_snap (
          from->position[axis] + mayfly_number_snap (step, mayfly_number_round_step (metres / pixels)), 1e-6);
    }
  return TRUE;
}

/* Takes @candidate if it is nearer to the pointer than *@least. */
static void
consider (MayflyRouteTool *self, const MayflyView *view, graphene_point_t pointer, const MayflyRouteGrip *candidate,
          float *least, MayflyRouteGrip *grip)
{
  graphene_point_t place;

  if (mayfly_view_project (view, locate (self, candidate), &place)
      && graphene_point_distance (&place, &pointer, NULL, NULL) < *least)
    {
      *least = graphene_point_distance (&place, &pointer, NULL, NULL);
      *grip = *candidate;
    }
}

gboolean
mayfly_route_tool_find_grip (MayflyRouteTool *self, const MayflyView *view, graphene_point_t pointer,
                             MayflyRouteGrip *grip)
{
  float least = GRIP_RADIUS;
  MayflyRouteGrip candidate;

  read_route (self);
  for (guint i = 0; i < self->points->len; i++)
    {
      consider (self, view, pointer, point_at (self, i), &least, grip);
      if (find_new_grip (self, view, i, &candidate))
        consider (self, view, pointer, &candidate, &least, grip);
    }
  return least < GRIP_RADIUS;
}

void
mayfly_route_tool_take (MayflyRouteTool *self, const MayflyRouteGrip *grip)
{
  MfValue point = { { grip->position[0], grip->position[1], grip->position[2] } };

  if (grip->is_new)
    {
      mayfly_document_begin_group (self->document, _ ("Add Point"));
      mayfly_document_list_insert (self->document, self->route, "points", (int) grip->index,
                                   mf_field_new_json (get_points_field ()->item, &point));
      mayfly_document_end_group (self->document);
    }
  read_route (self);
  self->current = grip->index < self->points->len ? grip->index : NO_POINT;
}

gboolean
mayfly_route_tool_get_current (MayflyRouteTool *self, MayflyRouteGrip *grip)
{
  read_route (self);
  if (self->current != NO_POINT)
    *grip = *point_at (self, self->current);
  return self->current != NO_POINT;
}

gboolean
mayfly_route_tool_let_go (MayflyRouteTool *self)
{
  MayflyRouteGrip grip;
  gboolean had_one = mayfly_route_tool_get_current (self, &grip);

  self->current = NO_POINT;
  return had_one;
}

gboolean
mayfly_route_tool_remove_current (MayflyRouteTool *self)
{
  MayflyRouteGrip grip;

  if (!mayfly_route_tool_get_current (self, &grip))
    return FALSE;
  if (self->points->len <= get_points_field ()->min)
    return TRUE;

  /* The one before takes over, or a second Delete would take the whole route. */
  self->current = MAX (grip.index, 1) - 1;
  mayfly_document_begin_group (self->document, _ ("Remove Point"));
  mayfly_document_list_remove (self->document, self->route, "points", grip.index);
  mayfly_document_end_group (self->document);
  return TRUE;
}

MayflyPlacement
mayfly_route_tool_place (MayflyRouteTool *self, const MayflyRouteGrip *grip)
{
  MayflyPose pose = { { grip->position[0], grip->position[1], grip->position[2] }, { 0 }, { 1, 1, 1 } };

  read_route (self);
  return mayfly_placement_new (&self->placement, &pose, MAYFLY_BODY_NONE);
}

MayflyKey
mayfly_route_tool_get_route (MayflyRouteTool *self)
{
  read_route (self);
  return self->route;
}

static void
draw_plus (MayflySketch *sketch, const MayflyPalette *palette, MayflyVec centre)
{
  const MayflyVec arms[] = { sketch->view.right, sketch->view.up };
  float length = 3.5f * mayfly_view_pixel_size (&sketch->view, centre);

  mayfly_sketch_dot (sketch, (MayflyPen){ MAYFLY_LAYER_FRONT, palette->background, 13 }, centre);
  for (gsize i = 0; i < G_N_ELEMENTS (arms); i++)
    mayfly_sketch_line (sketch, (MayflyPen){ MAYFLY_LAYER_FRONT, palette->selection, 1.5f },
                        vec_along (centre, arms[i], -length), vec_along (centre, arms[i], length));
}

void
mayfly_route_tool_sketch (MayflyRouteTool *self, MayflySketch *sketch, const MayflyPalette *palette, gboolean dragging)
{
  MayflyPen straight = { MAYFLY_LAYER_FRONT, mayfly_color_fade (palette->selection, 0.6f), 1, TRUE };
  MayflyRouteGrip grip;

  read_route (self);
  for (guint i = 0; i + !self->closed < self->points->len; i++)
    mayfly_sketch_line (sketch, straight, locate (self, point_at (self, i)), locate (self, point_at (self, i + 1)));
  for (guint i = 0; i < self->points->len; i++)
    {
      if (!dragging && find_new_grip (self, &sketch->view, i, &grip))
        draw_plus (sketch, palette, locate (self, &grip));
      mayfly_sketch_dot (sketch,
                         mayfly_pen_in_front (palette, i == self->current ? palette->active : palette->selection, 11),
                         locate (self, point_at (self, i)));
    }
}
