/* Finds where the pointer meets scenery or the ground. */

#include "viewport/landing.h"

#include "document/compiled.h"
#include "document/edits.h"

/* The ground near the horizon is no place for anything: this is in distances of the camera. */
#define FARTHEST_GROUND 8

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
mayfly_find_landing (MayflyCanvas *canvas, graphene_point_t pointer)
{
  MayflyView view = mayfly_canvas_get_view (canvas);
  MayflyRay ray = mayfly_view_ray (&view, pointer);
  float distance = -vec_get (ray.origin, 1) / vec_get (ray.direction, 1);
  MayflyVec point;

  if (mayfly_find_scenery (canvas, pointer, FALSE, &point))
    return point;
  if (!(distance > view.near && fabsf (distance) < FARTHEST_GROUND * view.camera.distance))
    distance = view.camera.distance;
  return vec_along (ray.origin, ray.direction, distance);
}

graphene_point_t
mayfly_find_aim (MayflyCanvas *canvas)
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
        return GRAPHENE_POINT_INIT (x, y);
    }
  return GRAPHENE_POINT_INIT (gtk_widget_get_width (widget) / 2.0f, gtk_widget_get_height (widget) / 2.0f);
}

void
mayfly_land_node (MayflyCanvas *canvas, MayflyDocument *document, MayflyKey key, MayflyVec point)
{
  const MayflyFrame *frame = mayfly_canvas_get_frame (canvas);
  int parent = frame != NULL ? mayfly_document_get_node_number (document, frame->level,
                                                                mayfly_document_get_parent (document, key))
                             : MF_NO_NODE;
  MfValue position = { 0 };

  if (parent != MF_NO_NODE)
    {
      MayflyAffine world = mayfly_affine_from_matrix (frame->nodes[parent].matrix);

      point = mayfly_affine_solve (&world, vec_sub (point, world.origin));
    }
  /* To the millimetre, and never -0. */
  for (int axis = 0; axis < 3; axis++)
    position.numbers[axis] = round (vec_get (point, axis) * 1000.0) / 1000 + 0.0;
  mayfly_document_set_value (document, key, "position", &position);
}
