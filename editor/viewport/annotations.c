/* What the canvas draws to explain the selection. */

#include "viewport/annotations.h"

#include "render/models.h"
#include "render/outlines.h"
#include "viewport/picking.h"
#include "viewport/placement.h"

#define MOST_EXPLAINED_NODES 24
#define MOST_DRAFT_DOTS 1000
#define MOST_ARROWS 200
/* In pixels: past the gizmo's arrows. */
#define DIRECTION_LENGTH 150.0f
#define PATH_DOT_SPACING 7.0f
#define MOST_PATH_DOTS 1500

void
mayfly_sketch_node_dots (MayflySketch *sketch, const MayflyScene *scene)
{
  if (scene->draft && scene->level->node_count > MOST_DRAFT_DOTS)
    return;

  for (int node = 0; node < scene->level->node_count; node++)
    {
      MfColor color = mayfly_palette_node_color (scene->palette, scene->level->nodes[node].type);

      if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED))
        color = scene->palette->selection;
      if (mayfly_scene_shows_node (scene, node) && !mayfly_scene_is_marked (scene, node, MAYFLY_NODE_LOCKED))
        mayfly_sketch_dot (sketch, (MayflyPen){ MAYFLY_LAYER_FRONT, color, 5 },
                           mayfly_scene_node_position (scene, node));
    }
}

/* Direction and spread */

static void
draw_cone (MayflySketch *sketch, MayflyPen pen, MayflyVec apex, MayflyVec direction, float length, double spread)
{
  float radians = spread * MAYFLY_DEGREE;
  MayflyVec centre = vec_along (apex, direction, length * cosf (radians)), side = vec_perpendicular (direction);
  MayflyVec u = vec_scale (side, length * sinf (radians)), v = vec_cross (direction, u);
  MayflyPen faint = { pen.layer, mayfly_color_fade (pen.color, 0.55f), 1 };

  mayfly_sketch_arrow (sketch, pen, apex, vec_along (apex, direction, length));
  if (spread <= 0)
    return;

  mayfly_sketch_arc (sketch, pen, centre, u, v, 0, 2 * G_PI);
  for (int i = 0; i < 8; i++)
    mayfly_sketch_line (sketch, faint, apex, vec_on_ellipse (centre, u, v, i * G_PI_4));
  for (int i = 0; i < 2; i++, side = vec_cross (direction, side))
    mayfly_sketch_arc (sketch, faint, apex, vec_scale (direction, length), vec_scale (side, length), -radians, radians);
}

/* Short arrows from all round the zone: straight out of it, or every which way. */
static void
draw_burst (MayflySketch *sketch, MayflyPen pen, const MayflyAffine *world, MayflyBody body, gboolean scattered)
{
  for (int corner = 0; corner < 8; corner++)
    {
      MayflyVec offset = vec_sub (mayfly_box_corner (world, corner), world->origin);
      MayflyVec from = vec_along (world->origin, offset, body == MAYFLY_BODY_SPHERE ? 2 / sqrtf (3) : 1);
      MayflyVec direction = vec_unit_or (offset, vec_axis (1));

      if (scattered)
        direction = vec_turn (direction, vec_axis (corner % 3), corner % 2 ? 1.2f : -0.9f);
      mayfly_sketch_arrow (sketch, pen, from,
                           vec_along (from, direction, 36 * mayfly_view_pixel_size (&sketch->view, from)));
    }
}

static void
draw_direction (MayflySketch *sketch, const MayflyScene *scene, int node)
{
  const MfNodeDefinition *zone = &scene->level->nodes[node];
  const MfSpawnDefinition *spawn = zone->spawn;
  MayflyAffine world = mayfly_affine_from_matrix (scene->nodes[node].matrix);
  MayflyPen pen = mayfly_pen_in_front (scene->palette, scene->palette->spawn, 1.5f);

  if (spawn == NULL || spawn->route != MF_NO_NODE || (zone->type == MF_NODE_COMPOSITE_ZONE && !zone->overrides))
    return;
  if (spawn->speed.min == 0 && spawn->speed.max == 0)
    pen = (MayflyPen){ pen.layer, mayfly_color_fade (pen.color, 0.35f), pen.width };

  if (spawn->direction == MF_DIRECTION_OUTWARD || spawn->direction == MF_DIRECTION_RANDOM)
    draw_burst (sketch, pen, &world, mayfly_node_get_body (zone), spawn->direction == MF_DIRECTION_RANDOM);
  else
    {
      MayflyAffine axes = mayfly_affine_from_quaternion (scene->nodes[node].axes);
      MayflyVec direction = axes.axes[spawn->direction == MF_DIRECTION_UP ? 1 : 2];

      draw_cone (sketch, pen, world.origin, vec_scale (direction, spawn->speed.min + spawn->speed.max < 0 ? -1 : 1),
                 DIRECTION_LENGTH * mayfly_view_pixel_size (&sketch->view, world.origin), spawn->spread);
    }
}

/* References */

static void
draw_reference (MayflySketch *sketch, const MayflyScene *scene, GHashTable *drawn, MfColor color, int from, int to)
{
  if (to == MF_NO_NODE || to == from || mayfly_scene_is_marked (scene, to, MAYFLY_NODE_HIDDEN)
      || g_hash_table_size (drawn) >= MOST_ARROWS || !g_hash_table_add (drawn, GINT_TO_POINTER (to)))
    return;

  MayflyVec start = mayfly_scene_node_position (scene, from), end = mayfly_scene_node_position (scene, to);
  graphene_point_t a, b;
  float short_of_icon = 0;

  if (mayfly_view_project (&sketch->view, start, &a) && mayfly_view_project (&sketch->view, end, &b))
    {
      /* A share of the line on screen is another share of it in the world. */
      float share = fminf ((MAYFLY_ICON_RADIUS + 3) / fmaxf (graphene_point_distance (&a, &b, NULL, NULL), 1), 1);
      float at_start = mayfly_view_pixel_size (&sketch->view, start),
            at_end = mayfly_view_pixel_size (&sketch->view, end);

      short_of_icon = share * at_end / (share * at_end + (1 - share) * at_start);
    }

  MayflyPen pen = mayfly_pen_in_front (scene->palette, color, 1.5f);

  pen.dashed = TRUE;
  mayfly_sketch_arrow (sketch, pen, start, vec_along (end, vec_sub (start, end), short_of_icon));
}

static void
draw_references (MayflySketch *sketch, const MayflyScene *scene, int node)
{
  const MfNodeDefinition *definition = &scene->level->nodes[node];
  const MfUseDefinition *use = definition->use;
  g_autoptr (GHashTable) drawn = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < definition->members.count; i++)
    draw_reference (sketch, scene, drawn, scene->palette->spawn, node, definition->members.items[i]);
  for (guint i = 0; definition->spawn != NULL && i < definition->spawn->offspring.count; i++)
    draw_reference (sketch, scene, drawn, scene->palette->phases[MF_PHASE_GROWING], node,
                    definition->spawn->offspring.items[i].zone);
  if (definition->spawn != NULL)
    draw_reference (sketch, scene, drawn, scene->palette->spawn, node, definition->spawn->route);
  if (use == NULL)
    return;

  for (gsize state = 0; state < G_N_ELEMENTS (use->lists); state++)
    for (guint i = 0; i < use->lists[state].count; i++)
      {
        draw_reference (sketch, scene, drawn, scene->palette->selection, node, use->lists[state].items[i].target);
        draw_reference (sketch, scene, drawn, scene->palette->selection, node, use->lists[state].items[i].use_node);
        draw_reference (sketch, scene, drawn, scene->palette->kill, node, use->trigger_extras[state][i]->destroy_of);
      }
  for (guint i = 0; i < use->on_count; i++)
    draw_reference (sketch, scene, drawn, scene->palette->ink, node,
                    use->on[i].kind == MF_ON_ENTER     ? use->on[i].enter
                    : use->on[i].kind == MF_ON_CLEARED ? use->on_extras[i]->cleared
                                                       : use->on_extras[i]->of);
  draw_reference (sketch, scene, drawn, scene->palette->ink, node, use->condition_of);
  draw_reference (sketch, scene, drawn, scene->palette->ink, node, use->condition.node_enabled);
}

/* The rest pose */

gboolean
mayfly_node_is_at_rest (const MfLevelDefinition *level, const MfNodeState *played, int node)
{
  MayflyPlacement subject = mayfly_placement_of_node (level, node);
  MayflyAffine rest = mayfly_placement_get_world (&subject), now = mayfly_affine_from_matrix (played[node].matrix);
  float difference = vec_length (vec_sub (rest.origin, now.origin));

  for (int axis = 0; axis < 3; axis++)
    difference += vec_length (vec_sub (rest.axes[axis], now.axes[axis]));
  return difference <= 1e-4f * (mayfly_affine_reach (&rest) + vec_length (rest.origin));
}

static void
draw_ghost (MayflySketch *sketch, const MayflyScene *scene, int node)
{
  MayflyPlacement subject = mayfly_placement_of_node (scene->level, node);
  MayflyAffine rest = mayfly_placement_get_world (&subject);
  MayflyPen pen = { MAYFLY_LAYER_FRONT, mayfly_color_fade (scene->palette->ink, 0.6f), 1.25f, TRUE };

  mayfly_sketch_body (sketch, pen, subject.body, &rest);
  mayfly_sketch_line (sketch, pen, rest.origin, mayfly_scene_node_position (scene, node));
}

void
mayfly_sketch_selection (MayflySketch *sketch, const MayflyScene *scene, const MfNodeState *played)
{
  for (int node = 0, explained = 0; node < scene->level->node_count && explained < MOST_EXPLAINED_NODES; node++)
    if (mayfly_scene_is_marked (scene, node, MAYFLY_NODE_SELECTED)
        && !mayfly_scene_is_marked (scene, node, MAYFLY_NODE_HIDDEN))
      {
        if (!mayfly_node_is_at_rest (scene->level, played, node))
          draw_ghost (sketch, scene, node);
        draw_direction (sketch, scene, node);
        draw_references (sketch, scene, node);
        explained++;
      }
}

/* A shape's story */

static MayflyVec
place_of (const float *position)
{
  return vec (position[0], position[1], position[2]);
}

static MayflyVec
place_on_path (const MfStory *story, guint i)
{
  return place_of (story->path[i].position);
}

/* @ahead: pixels to go until the next dot. Returns: the same, at @to */
static float
draw_dots (MayflySketch *sketch, MayflyPen pen, MayflyVec from, MayflyVec to, float ahead, int *budget)
{
  float length = vec_length (vec_sub (to, from)) / mayfly_view_pixel_size (&sketch->view, from);
  int count = fminf (ceilf (fmaxf (length - ahead, 0) / PATH_DOT_SPACING), *budget);

  for (int i = 0; i < count; i++)
    mayfly_sketch_dot (sketch, pen, vec_along (from, vec_sub (to, from), (ahead + i * PATH_DOT_SPACING) / length));
  *budget -= count;
  return ahead + count * PATH_DOT_SPACING - length;
}

static void
draw_path (MayflySketch *sketch, const MayflyPalette *palette, const MfStory *story, gint64 tick)
{
  MayflyVec end = place_on_path (story, story->path_count - 1);
  int budget = MOST_PATH_DOTS;
  float ahead = 0;

  /* The dots are counted from the end, so that they stand still as the shape eats them up. */
  for (guint i = story->path_count - 1; i > 0; i--)
    {
      MayflyPen pen = mayfly_pen_in_front (palette, palette->phases[story->path[i - 1].phase], 2.25f);

      if (story->path[i].tick <= tick)
        mayfly_sketch_line (sketch, pen, place_on_path (story, i), place_on_path (story, i - 1));
      else
        {
          pen.width = 3.5f;
          ahead = draw_dots (sketch, pen, place_on_path (story, i), place_on_path (story, i - 1), ahead, &budget);
        }
    }

  mayfly_sketch_dot (sketch, mayfly_pen_in_front (palette, palette->phases[MF_PHASE_GROWING], 8),
                     place_on_path (story, 0));
  for (int slant = -1; slant <= 1 && story->gone_tick >= 0; slant += 2)
    {
      MayflyVec arm = vec_scale (vec_along (sketch->view.right, sketch->view.up, slant),
                                 5 * mayfly_view_pixel_size (&sketch->view, end));

      mayfly_sketch_line (sketch, mayfly_pen_in_front (palette, palette->phases[MF_PHASE_DYING], 2.25f),
                          vec_sub (end, arm), vec_add (end, arm));
    }
}

/* Where its parent stood, where its offspring are born, and where it touches barriers. */
static void
draw_encounters (MayflySketch *sketch, const MayflyPalette *palette, const MfStory *story)
{
  MayflyPen family = mayfly_pen_in_front (palette, palette->phases[MF_PHASE_GROWING], 1.5f);

  if (story->has_parent && story->parent.zone != MF_NO_NODE)
    mayfly_sketch_ring (sketch, family, place_of (story->parent.position), 9);
  for (guint i = 0; i < MIN (story->offspring_count, MOST_ARROWS); i++)
    mayfly_sketch_dot (sketch, mayfly_pen_in_front (palette, family.color, 5), place_of (story->offspring[i].position));
  for (guint i = 0; i < MIN (story->hit_count, MOST_ARROWS); i++)
    mayfly_sketch_ring (sketch, mayfly_pen_in_front (palette, palette->ink, 1.5f), place_of (story->hits[i].position),
                        4);
}

void
mayfly_sketch_story (MayflySketch *sketch, const MayflyScene *scene, const MayflyFrame *frame, const MfStory *story)
{
  const MfPoses *poses = scene->poses;

  if (story != NULL && story->path_count > 0)
    draw_path (sketch, scene->palette, story, frame->tick);
  if (story != NULL)
    draw_encounters (sketch, scene->palette, story);

  /* The poses have the shape where it is drawn, which while playing is between two ticks. */
  for (guint32 i = 0; frame->selected.id != MF_NO_SHAPE && i < poses->count; i++)
    if (poses->id[i] == frame->selected.id)
      {
        MayflyVec centre = mayfly_scene_shape_position (scene, i);
        float radius = mayfly_scene_shape_radius (scene, i) / mayfly_view_pixel_size (&sketch->view, centre);

        mayfly_sketch_ring (sketch, mayfly_pen_in_front (scene->palette, scene->palette->selection, 2.5f), centre,
                            radius + 5);
      }
}
