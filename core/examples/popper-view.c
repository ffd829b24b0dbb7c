/* Popper's picture. */

#include "popper-view.h"

#define TILT_SINE 0.28f
#define TILT_COSINE 0.96f
#define ROUND_CORNERS 20
#define PICK_MARGIN 4 /* pixels */

static SDL_FPoint
project_vector (const View *view, const float *vector)
{
  return (SDL_FPoint){ view->zoom * vector[0], view->zoom * (TILT_SINE * vector[2] - TILT_COSINE * vector[1]) };
}

SDL_FPoint
view_project (const View *view, const float *point)
{
  SDL_FPoint offset = project_vector (view, point);

  return (SDL_FPoint){ view->origin.x + offset.x, view->origin.y + offset.y };
}

static void
add_sprite (View *view, Sprite sprite, const float *position, int shape, MfColor color, float opacity)
{
  sprite.centre = view_project (view, position);
  sprite.depth = TILT_COSINE * position[2] + TILT_SINE * position[1];
  sprite.round = shape != MF_SHAPE_CUBE && shape != MF_SHAPE_CUBE_CLUSTER;
  sprite.color = (SDL_Color){ color.red, color.green, color.blue, (Uint8) (255 * opacity) };
  if (shape == MF_SHAPE_CAPSULE)
    sprite.up = (SDL_FPoint){ 2 * sprite.up.x, 2 * sprite.up.y };
  g_array_append_val (view->sprites, sprite);
}

static void
add_shapes (View *view, const MfPoses *poses)
{
  for (guint32 i = 0; i < poses->count; i++)
    {
      const float position[] = { poses->position[0][i], poses->position[1][i], poses->position[2][i] };
      float roll = 2 * atan2f (poses->rotation[2][i], poses->rotation[3][i]);
      float half = view->zoom * poses->size[i] / 2;
      Sprite sprite = {
        .shape = poses->id[i],
        .across = { half * cosf (roll), -half * sinf (roll) },
        .up = { -half * sinf (roll), -half * cosf (roll) },
      };

      add_sprite (view, sprite, position, poses->shape[i], poses->color[0][i], poses->opacity[i]);
    }
}

static void
add_props (View *view, MfSim *sim, float blend)
{
  const MfLevel *level = mf_sim_get_level (sim);

  for (int node = 0; node < mf_level_get_node_count (level); node++)
    {
      MfNodeState prop = mf_sim_get_node (sim, node, blend);
      SDL_FPoint across = project_vector (view, &prop.matrix[0]);
      SDL_FPoint up = project_vector (view, &prop.matrix[4]);
      Sprite sprite = { .node = node, .across = { across.x / 2, across.y / 2 }, .up = { up.x / 2, up.y / 2 } };

      if (prop.enabled && mf_level_get_node_type (level, node) == MF_NODE_PROP)
        add_sprite (view, sprite, &prop.matrix[12], prop.shape, prop.color, 1);
    }
}

static int
compare_depths (gconstpointer a, gconstpointer b)
{
  return (((const Sprite *) a)->depth > ((const Sprite *) b)->depth)
         - (((const Sprite *) a)->depth < ((const Sprite *) b)->depth);
}

static void
gather (View *view, MfSim *sim)
{
  g_array_set_size (view->sprites, 0);
  add_shapes (view, mf_sim_get_poses (sim, mf_sim_get_blend (sim)));
  add_props (view, sim, mf_sim_get_blend (sim));
  g_array_sort (view->sprites, compare_depths);
}

void
view_init (View *view, MfLevel *level)
{
  g_autoptr (MfSim) rehearsal = mf_sim_new (level, NULL);
  SDL_FPoint low = { -1, -1 }, high = { 1, 1 };

  *view = (View){ .zoom = 1, .sprites = g_array_new (FALSE, FALSE, sizeof (Sprite)) };
  mf_sim_run_to (rehearsal, mf_level_tick_at (level, 5));
  gather (view, rehearsal);
  for (guint i = 0; i < view->sprites->len; i++)
    {
      SDL_FPoint centre = g_array_index (view->sprites, Sprite, i).centre;

      low = (SDL_FPoint){ MIN (low.x, centre.x), MIN (low.y, centre.y) };
      high = (SDL_FPoint){ MAX (high.x, centre.x), MAX (high.y, centre.y) };
    }
  view->zoom = 0.7f * MIN (VIEW_WIDTH / (high.x - low.x), VIEW_HEIGHT / (high.y - low.y));
  view->origin = (SDL_FPoint){ (VIEW_WIDTH - view->zoom * (low.x + high.x)) / 2,
                               (VIEW_HEIGHT - view->zoom * (low.y + high.y)) / 2 };
}

void
view_clear (View *view)
{
  g_array_unref (view->sprites);
}

/* A fan of triangles, lighter in the middle. */
static void
draw_sprite (SDL_Renderer *renderer, const Sprite *sprite)
{
  int corners = sprite->round ? ROUND_CORNERS : 4;
  float reach = sprite->round ? 1 : (float) G_SQRT2;
  SDL_Color rim = { sprite->color.r * 3 / 4, sprite->color.g * 3 / 4, sprite->color.b * 3 / 4, sprite->color.a };
  SDL_Vertex vertices[3 * ROUND_CORNERS];

  for (int i = 0; i < 3 * corners; i++)
    {
      int corner = i / 3 + i % 3;
      float angle = ((float) corner + 0.5f) * 2 * (float) G_PI / (float) corners;
      float x = reach * cosf (angle), y = reach * sinf (angle);
      SDL_FPoint on_rim = { sprite->centre.x + x * sprite->across.x + y * sprite->up.x,
                            sprite->centre.y + x * sprite->across.y + y * sprite->up.y };

      vertices[i] = i % 3 == 2 ? (SDL_Vertex){ sprite->centre, sprite->color } : (SDL_Vertex){ on_rim, rim };
    }
  SDL_RenderGeometry (renderer, NULL, vertices, 3 * corners, NULL, 0);
}

void
view_draw (View *view, MfSim *sim, SDL_Renderer *renderer)
{
  gather (view, sim);
  SDL_SetRenderDrawBlendMode (renderer, SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor (renderer, 24, 26, 34, 255);
  SDL_RenderClear (renderer);
  for (guint i = 0; i < view->sprites->len; i++)
    draw_sprite (renderer, &g_array_index (view->sprites, Sprite, i));
  SDL_RenderPresent (renderer);
}

static gboolean
is_within (SDL_FPoint offset, SDL_FPoint half_axis)
{
  float length = hypotf (half_axis.x, half_axis.y);

  return fabsf (offset.x * half_axis.x + offset.y * half_axis.y) < length * (length + PICK_MARGIN);
}

const Sprite *
view_pick (const View *view, SDL_FPoint point)
{
  for (guint i = view->sprites->len; i-- > 0;)
    {
      const Sprite *sprite = &g_array_index (view->sprites, Sprite, i);
      SDL_FPoint offset = { point.x - sprite->centre.x, point.y - sprite->centre.y };

      if (is_within (offset, sprite->across) && is_within (offset, sprite->up))
        return sprite;
    }
  return NULL;
}
