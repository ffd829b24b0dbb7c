/* Which nodes get an icon on the canvas, and which icon stands for each of the rest. */

#include "viewport/crowding.h"

#define MOST_ICONS 150
#define MOST_DRAFT_ICONS 32
#define HANDLE_CLEARANCE 9.0f

static int
compare_markers (gconstpointer a, gconstpointer b)
{
  const MayflyMarker *first = a, *second = b;
  int rank = MAX (second->look, MAYFLY_LOOK_FAINT) - MAX (first->look, MAYFLY_LOOK_FAINT);

  if (rank == 0)
    rank = first->is_scenery - second->is_scenery;
  return rank != 0 ? rank : (first->depth > second->depth) - (first->depth < second->depth);
}

static GArray *
list_markers (const MayflyScene *scene, const MayflyView *view)
{
  GArray *markers = g_array_new (FALSE, FALSE, sizeof (MayflyMarker));
  graphene_rect_t screen = GRAPHENE_RECT_INIT (0, 0, view->width, view->height);

  for (int node = 0; node < scene->level->node_count; node++)
    {
      MayflyVec position = mayfly_scene_node_position (scene, node);
      const MfNodeDefinition *definition = &scene->level->nodes[node];
      MayflyMarker marker = { node, MAYFLY_LOOK_PLAIN,
                              definition->type == MF_NODE_PROP && definition->use == NULL && scene->nodes[node].enabled,
                              mayfly_view_depth (view, position) };

      if (!mayfly_scene_shows_node (scene, node) || mayfly_scene_is_marked (scene, node, MAYFLY_NODE_NO_ICON)
          || !mayfly_view_project (view, position, &marker.place)
          || !graphene_rect_contains_point (&screen, &marker.place))
        continue;
      if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED))
        marker.look = MAYFLY_LOOK_SELECTED;
      else if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_HOVERED))
        marker.look = MAYFLY_LOOK_HOVERED;
      else if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_LOCKED) || !scene->nodes[node].enabled)
        marker.look = MAYFLY_LOOK_FAINT;
      g_array_append_val (markers, marker);
    }
  g_array_sort (markers, compare_markers);
  return markers;
}

static gboolean
are_within (graphene_point_t a, graphene_point_t b, float pixels)
{
  return fabsf (a.x - b.x) < pixels && fabsf (a.y - b.y) < pixels;
}

static gboolean
covers_handle (const MayflyMarker *marker, const GArray *handle_points)
{
  for (guint i = 0; i < handle_points->len; i++)
    if (are_within (marker->place, g_array_index (handle_points, graphene_point_t, i), HANDLE_CLEARANCE))
      return TRUE;
  return FALSE;
}

static int
find_cover (const GArray *icons, const MayflyMarker *marker)
{
  for (guint i = 0; i < icons->len; i++)
    if (are_within (marker->place, g_array_index (icons, MayflyMarker, i).place, MAYFLY_ICON_SPACING))
      return (int) i;
  return -1;
}

MayflyCrowd
mayfly_crowd_new (const MayflyScene *scene, const MayflyView *view, const GArray *handle_points)
{
  MayflyCrowd self = { g_array_new (FALSE, FALSE, sizeof (MayflyMarker)), list_markers (scene, view) };
  guint most = scene->draft ? MOST_DRAFT_ICONS : MOST_ICONS, left = 0;

  for (guint i = 0; i < self.rest->len; i++)
    {
      MayflyMarker marker = g_array_index (self.rest, MayflyMarker, i);
      gboolean wants_icon = !marker.is_scenery || marker.look >= MAYFLY_LOOK_HOVERED;

      marker.cover = find_cover (self.icons, &marker);
      if (wants_icon && marker.cover < 0 && self.icons->len < most
          && (marker.look == MAYFLY_LOOK_SELECTED || !covers_handle (&marker, handle_points)))
        {
          g_array_append_val (self.icons, marker);
          continue;
        }
      if (marker.cover >= 0)
        g_array_index (self.icons, MayflyMarker, marker.cover).covered++;
      else
        self.dots += wants_icon;
      g_array_index (self.rest, MayflyMarker, left++) = marker;
    }
  g_array_set_size (self.rest, left);
  return self;
}

void
mayfly_crowd_clear (MayflyCrowd *self)
{
  g_clear_pointer (&self->icons, g_array_unref);
  g_clear_pointer (&self->rest, g_array_unref);
}
