/* Finds where the pointer meets scenery or the ground. */

#include "viewport/landing.h"

#include "document/compiled.h"
#include "document/edits.h"
#include "viewport/placement.h"

/* The ground near the horizon is no place for anything: this is in distances of the camera. */
#define FARTHEST_GROUND 8
/* In metres: heights nearer than this are the same. */
#define LEVEL_SLACK 0.001f

gboolean
mayfly_find_scenery (MayflyCanvas *canvas, graphene_point_t pointer, gboolean passes_selection, MayflyVec *point)
{
  MayflyView view = mayfly_canvas_get_view (canvas);
  MayflyRay ray = mayfly_view_ray (&view, pointer);
  MayflyScene scene;
  float nearest = INFINITY;

  if (!mayfly_canvas_get_scene (canvas, &scene))
    return FALSE;

  for (int node = 0; node < scene.level->node_count; node++)
    if (passes_selection && mayfly_scene_is_marked (&scene, node, MAYFLY_NODE_SELECTED))
      node = scene.level->nodes[node].subtree_end - 1;
    else if (mayfly_scene_shows_prop (&scene, node) && mayfly_scene_prop_model (&scene, node)->mesh != NULL)
      {
        MayflyAffine world = mayfly_affine_from_matrix (scene.nodes[node].matrix);

        nearest = fminf (nearest, mayfly_model_hit (mayfly_scene_prop_model (&scene, node), &world, &view, ray));
      }
  *point = vec_along (ray.origin, ray.direction, nearest);
  return nearest < INFINITY;
}

MayflyVec
mayfly_find_ground (const MayflyView *view, graphene_point_t pointer)
{
  MayflyRay ray = mayfly_view_ray (view, pointer);
  float distance = -vec_get (ray.origin, 1) / vec_get (ray.direction, 1);

  if (!(distance > view->near && fabsf (distance) < FARTHEST_GROUND * view->camera.distance))
    distance = view->camera.distance;
  return vec_along (ray.origin, ray.direction, distance);
}

MayflyVec
mayfly_find_landing (MayflyCanvas *canvas, graphene_point_t pointer)
{
  MayflyView view = mayfly_canvas_get_view (canvas);
  MayflyVec point;

  return mayfly_find_scenery (canvas, pointer, FALSE, &point) ? point : mayfly_find_ground (&view, pointer);
}

gboolean
mayfly_find_pointer (MayflyCanvas *canvas, graphene_point_t *pointer)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  double x, y, left, top;

  if (gtk_widget_get_mapped (widget) && seat != NULL && gdk_seat_get_pointer (seat) != NULL
      && gdk_surface_get_device_position (gtk_native_get_surface (native), gdk_seat_get_pointer (seat), &x, &y, NULL))
    {
      gtk_native_get_surface_transform (native, &left, &top);
      if (gtk_widget_translate_coordinates (GTK_WIDGET (native), widget, x - left, y - top, &x, &y)
          && gtk_widget_contains (widget, x, y))
        {
          *pointer = GRAPHENE_POINT_INIT (x, y);
          return TRUE;
        }
    }
  return FALSE;
}

MayflyAffine
mayfly_find_frame (MayflyCanvas *canvas, MayflyDocument *document, MayflyKey key)
{
  const MayflyFrame *frame = mayfly_canvas_get_frame (canvas);
  int node = frame != NULL ? mayfly_document_get_node_number (document, frame->level, key) : MF_NO_NODE;

  if (node == MF_NO_NODE)
    return (MayflyAffine){ .axes = { vec_axis (0), vec_axis (1), vec_axis (2) }, .origin = vec (0, 0, 0) };
  return mayfly_affine_from_matrix (frame->nodes[node].matrix);
}

/* Never -0. */
static double
round_to_millimetres (double metres)
{
  return round (metres * 1000) / 1000 + 0.0;
}

void
mayfly_land_node (MayflyCanvas *canvas, MayflyDocument *document, MayflyKey key, MayflyVec point)
{
  MayflyAffine parent = mayfly_find_frame (canvas, document, mayfly_document_get_parent (document, key));
  MfValue position = { 0 };

  point = mayfly_affine_solve (&parent, vec_sub (point, parent.origin));
  for (int axis = 0; axis < 3; axis++)
    position.numbers[axis] = round_to_millimetres (vec_get (point, axis));
  mayfly_document_set_value (document, key, "position", &position);
}

/* The height of the underside of the props at or below @top, at rest, or of its origin if that is lower. A prop that
 * is placed below that origin, such as a floor or a trap's spikes, is meant to be sunk. */
static float
find_underside (const MfLevelDefinition *level, const MayflyLooks *looks, int top)
{
  MayflyPlacement placement = mayfly_placement_of_node (level, top);
  float origin = vec_get (mayfly_placement_get_world (&placement).origin, 1), underside = origin;

  for (int node = top; node < level->nodes[top].subtree_end; node++)
    if (level->nodes[node].type == MF_NODE_PROP)
      {
        const MayflyModel *model = mayfly_looks_get_model (looks, level->nodes[node].shape);

        placement = mayfly_placement_of_node (level, node);

        MayflyAffine world = mayfly_placement_get_world (&placement);
        float height = vec_get (world.origin, 1);

        if (height > origin - LEVEL_SLACK && (model->mesh != NULL || level->nodes[node].shape < MF_SHAPE_FIRST_CUSTOM))
          underside = fminf (underside, height - mayfly_model_get_depth (model, &world));
      }
  return underside;
}

float
mayfly_find_footing (MayflyCanvas *canvas, MayflyDocument *document, const MayflyKey *keys, guint count, float height)
{
  MayflyScene scene;
  float underside = height;

  if (!mayfly_canvas_get_scene (canvas, &scene))
    return 0;

  for (guint i = 0; i < count; i++)
    {
      int node = mayfly_document_get_node_number (document, mayfly_canvas_get_frame (canvas)->level, keys[i]);

      if (node != MF_NO_NODE)
        underside = fminf (underside, find_underside (scene.level, scene.looks, node));
    }
  return height - underside;
}

void
mayfly_stand_node (MayflyDocument *document, MayflyKey key)
{
  mayfly_document_compile_now (document);

  const MfLevelDefinition *level = mf_level_get_definition (mayfly_document_get_level (document));
  int node = mayfly_document_get_node_number (document, NULL, key);

  if (node == MF_NO_NODE)
    return;

  MayflyPlacement placement = mayfly_placement_of_node (level, node);
  float rise = vec_get (mayfly_placement_get_world (&placement).origin, 1) - find_underside (level, NULL, node);
  MayflyVec step = mayfly_affine_solve (&placement.parent, vec (0, rise, 0));

  for (guint axis = 0; axis < 3; axis++)
    if (fabsf (vec_get (step, (int) axis)) > LEVEL_SLACK)
      mayfly_document_set_component (document, key, "position", axis,
                                     round_to_millimetres (placement.pose.position[axis] + vec_get (step, (int) axis)));
}
