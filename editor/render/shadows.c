/* Draws a scene from above into a small texture, and blurs it. Red is how much shapes cover, green is that times the
 * height of the highest, and blue is the shadow of props on the ground. */

#include "render/shadows.h"

#define MAP_SIDE 384
#define BLUR_TEXELS 6

/* Shadows fade out as a picture nears this many shapes. */
#define MOST_SHAPES 100000
#define MOST_DRAFT_SHAPES 3000

struct MayflyShadows
{
  GLuint textures[2], framebuffers[2];
  GLuint blur_program, ground_program, empty_array;
  MayflyInstances casters;
  MayflyShadowMap map;
  int low[2], high[2]; /* the texels that may be in shadow */
};

MayflyShadows *
mayfly_shadows_new (GError **error)
{
  MayflyShadows *self = g_new0 (MayflyShadows, 1);

  mayfly_instances_init (&self->casters);
  glGenVertexArrays (1, &self->empty_array);
  self->blur_program = mayfly_program_new ("blur", error);
  self->ground_program = self->blur_program != 0 ? mayfly_program_new ("ground", error) : 0;
  if (self->ground_program == 0)
    g_clear_pointer (&self, mayfly_shadows_free);
  return self;
}

void
mayfly_shadows_free (MayflyShadows *self)
{
  glDeleteFramebuffers (2, self->framebuffers);
  glDeleteTextures (2, self->textures);
  glDeleteVertexArrays (1, &self->empty_array);
  glDeleteProgram (self->blur_program);
  glDeleteProgram (self->ground_program);
  mayfly_instances_clear (&self->casters);
  g_free (self);
}

static void
make_targets (MayflyShadows *self)
{
  glGenTextures (2, self->textures);
  glGenFramebuffers (2, self->framebuffers);
  for (int i = 0; i < 2; i++)
    {
      glBindTexture (GL_TEXTURE_2D, self->textures[i]);
      glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, MAP_SIDE, MAP_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
      glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffers[i]);
      glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->textures[i], 0);
    }
  glBindTexture (GL_TEXTURE_2D, 0);
}

/* The map moves by whole texels, so that shadows stand still as the camera pans. */
static MayflyView
look_down (MayflyShadowMap *map, const MayflyView *view)
{
  MayflyCamera camera = { .pitch = 90, .distance = 1, .orthographic = TRUE };

  map->side = 2 * view->camera.distance;
  for (int axis = 0; axis < 3; axis++)
    map->centre[axis] = roundf (vec_get (view->camera.target, axis) / map->side * MAP_SIDE) * map->side / MAP_SIDE;
  graphene_vec3_init_from_float (&camera.target, map->centre);
  camera.distance = mayfly_view_new (&camera, MAP_SIDE, MAP_SIDE).focal_length * map->side / MAP_SIDE;
  return mayfly_view_new (&camera, MAP_SIDE, MAP_SIDE);
}

/* Without a GPU, blurring and drawing only where there are shadows saves most of their cost. */
static void
find_bounds (MayflyShadows *self)
{
  float low[] = { INFINITY, INFINITY }, high[] = { -INFINITY, -INFINITY };

  for (guint number = 0; number < self->casters.batches->len; number++)
    {
      const MayflyBatch *batch = &g_array_index (self->casters.batches, MayflyBatch, number);
      const MayflyModel *model = batch->group.model;
      float radius = model->mesh != NULL && batch->detail != MAYFLY_DETAIL_DOT ? model->mesh->radius : 1;

      for (guint i = 0; i < 2 * batch->count; i++)
        {
          int axis = i % 2;
          const float *row =
              g_array_index (self->casters.instances, MayflyInstance, batch->first + i / 2).rows[2 * axis];
          float middle = (axis == 0 ? 1 : -1) * (row[3] - self->map.centre[2 * axis]);
          float reach = radius * sqrtf (row[0] * row[0] + row[1] * row[1] + row[2] * row[2]);

          low[axis] = fminf (low[axis], middle - reach);
          high[axis] = fmaxf (high[axis], middle + reach);
        }
    }
  for (int axis = 0; axis < 2; axis++)
    {
      self->low[axis] = fminf (fmaxf ((low[axis] / self->map.side + 0.5f) * MAP_SIDE - BLUR_TEXELS, 0), MAP_SIDE);
      self->high[axis] =
          fmaxf (fminf ((high[axis] / self->map.side + 0.5f) * MAP_SIDE + BLUR_TEXELS, MAP_SIDE), self->low[axis]);
    }
}

static void
blur (MayflyShadows *self)
{
  glDisable (GL_BLEND);
  glUseProgram (self->blur_program);
  glBindVertexArray (self->empty_array);
  glEnable (GL_SCISSOR_TEST);
  glScissor (self->low[0], self->low[1], self->high[0] - self->low[0], self->high[1] - self->low[1]);
  for (int axis = 0; axis < 2; axis++)
    {
      glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffers[1 - axis]);
      glBindTexture (GL_TEXTURE_2D, self->textures[axis]);
      glUniform2f (glGetUniformLocation (self->blur_program, "texel"), (1.0f - axis) / MAP_SIDE,
                   (float) axis / MAP_SIDE);
      glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
    }
  glDisable (GL_SCISSOR_TEST);
}

static void
bind_map (GLuint texture)
{
  glActiveTexture (GL_TEXTURE1);
  glBindTexture (GL_TEXTURE_2D, texture);
  glActiveTexture (GL_TEXTURE0);
}

const MayflyShadowMap *
mayfly_shadows_cast (MayflyShadows *self, MayflyPainter *painter, const MayflyScene *scene, const MayflyView *view)
{
  float load = (float) scene->poses->count / (scene->draft ? MOST_DRAFT_SHAPES : MOST_SHAPES);
  MayflyView above = look_down (&self->map, view);
  MayflyLens lens = { &above, 1, .for_shadows = TRUE };
  MayflyPass pass = { scene, &lens, &self->casters, &self->map };

  self->map.strength = MIN (3 * (1 - load), 1);
  if (!scene->shadows || self->map.strength <= 0 || scene->thinning > 0)
    return NULL;
  mayfly_instances_gather (&self->casters, scene, &lens);
  if (self->casters.batches->len == 0)
    return NULL;

  if (self->textures[0] == 0)
    make_targets (self);
  bind_map (0);
  glViewport (0, 0, MAP_SIDE, MAP_SIDE);
  glClearColor (0, 0, 0, 0);
  for (int i = 1; i >= 0; i--)
    {
      glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffers[i]);
      glClear (GL_COLOR_BUFFER_BIT);
    }

  glBlendEquation (GL_MAX);
  mayfly_painter_begin (painter, &pass);
  mayfly_painter_draw (painter, &pass, FALSE);
  mayfly_painter_draw (painter, &pass, TRUE);
  glBlendEquation (GL_FUNC_ADD);

  find_bounds (self);
  blur (self);
  bind_map (self->textures[0]);
  return &self->map;
}

void
mayfly_shadows_draw_ground (MayflyShadows *self, const MayflyScene *scene, const MayflyView *view)
{
  GLuint program = self->ground_program;
  MfColor ground = scene->palette->background, shadow = scene->palette->shadow;

  if (view->camera.orthographic ? view->camera.pitch < 1 : vec_get (view->eye, 1) <= 0)
    return;

  glUseProgram (program);
  mayfly_gl_set_view (program, view);
  mayfly_shadow_map_set_uniforms (&self->map, program);
  glUniform4f (glGetUniformLocation (program, "bounds"), (float) self->low[0] / MAP_SIDE,
               (float) self->low[1] / MAP_SIDE, (float) self->high[0] / MAP_SIDE, (float) self->high[1] / MAP_SIDE);
  glUniform3f (glGetUniformLocation (program, "ground"), ground.red / 255.0f, ground.green / 255.0f,
               ground.blue / 255.0f);
  glUniform3f (glGetUniformLocation (program, "shadow"), shadow.red / 255.0f, shadow.green / 255.0f,
               shadow.blue / 255.0f);
  glDisable (GL_DEPTH_TEST);
  glDisable (GL_BLEND);
  glBindVertexArray (self->empty_array);
  glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
}
