/* Draws a scene with OpenGL 3.3 or OpenGL ES 3.0. */

#include "config.h"

#include "render/renderer.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "render/instances.h"
#include "render/programs.h"

#define SAMPLES 4
#define HIDDEN_LINE_OPACITY 0.4f

/* Attribute locations, as in the shaders. */
#define INSTANCE_ATTRIBUTES 6
#define MESH_POSITION 6
#define MESH_NORMAL 7
#define MESH_PART 8

enum
{
  ARRAY_MESHES,
  ARRAY_POINTS,
  ARRAY_SKETCH,
  ARRAY_COUNT
};

enum
{
  BUFFER_VERTICES,
  BUFFER_INDICES,
  BUFFER_INSTANCES,
  BUFFER_SKETCH,
  BUFFER_COUNT
};

/* The sprites' programs come first, by model. */
enum
{
  PROGRAM_MESH = MAYFLY_MODEL_COUNT,
  PROGRAM_DOT,
  PROGRAM_SKETCH,
  PROGRAM_COUNT
};

struct MayflyRenderer
{
  GLuint arrays[ARRAY_COUNT];
  GLuint buffers[BUFFER_COUNT];
  GLuint programs[PROGRAM_COUNT];
  MayflyMeshes meshes;
  MayflyInstances instances;
  MayflyTarget multisampled;
  float largest_sprite;
};

gboolean
mayfly_target_bind (MayflyTarget *self, int width, int height, int samples)
{
  if (self->framebuffer == 0)
    {
      glGenFramebuffers (1, &self->framebuffer);
      glGenRenderbuffers (2, self->buffers);
    }
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);

  for (int i = 0; i < 2 && (self->width != width || self->height != height); i++)
    {
      glBindRenderbuffer (GL_RENDERBUFFER, self->buffers[i]);
      glRenderbufferStorageMultisample (GL_RENDERBUFFER, samples, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24, width,
                                        height);
      glFramebufferRenderbuffer (GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                 self->buffers[i]);
    }
  self->width = width;
  self->height = height;
  return glCheckFramebufferStatus (GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void
mayfly_target_clear (MayflyTarget *self)
{
  glDeleteFramebuffers (1, &self->framebuffer);
  glDeleteRenderbuffers (2, self->buffers);
  *self = (MayflyTarget){ 0 };
}

/* Floats, or the four bytes of a colour where @floats is 0. */
static void
point_attribute (GLuint location, int floats, gsize stride, gsize offset)
{
  glEnableVertexAttribArray (location);
  glVertexAttribPointer (location, floats > 0 ? floats : 4, floats > 0 ? GL_FLOAT : GL_UNSIGNED_BYTE, floats == 0,
                         stride, GSIZE_TO_POINTER (offset));
}

static void
point_at_instances (guint first)
{
  const gsize stride = sizeof (MayflyInstance), start = first * stride;

  for (int i = 0; i < 3; i++)
    {
      point_attribute (i, 4, stride, start + offsetof (MayflyInstance, rows) + i * sizeof (float[4]));
      point_attribute (3 + i, 0, stride, start + offsetof (MayflyInstance, colors) + i * sizeof (MfColor));
    }
}

static void
upload (GLenum target, GLuint buffer, GArray *items, GLenum usage)
{
  glBindBuffer (target, buffer);
  glBufferData (target, (gsize) items->len * g_array_get_element_size (items), items->data, usage);
}

static void
set_up_arrays (MayflyRenderer *self)
{
  glGenVertexArrays (ARRAY_COUNT, self->arrays);
  glGenBuffers (BUFFER_COUNT, self->buffers);

  mayfly_meshes_init (&self->meshes);
  glBindVertexArray (self->arrays[ARRAY_MESHES]);
  upload (GL_ARRAY_BUFFER, self->buffers[BUFFER_VERTICES], self->meshes.vertices, GL_STATIC_DRAW);
  upload (GL_ELEMENT_ARRAY_BUFFER, self->buffers[BUFFER_INDICES], self->meshes.indices, GL_STATIC_DRAW);
  mayfly_meshes_clear (&self->meshes);
  point_attribute (MESH_POSITION, 3, sizeof (MayflyMeshVertex), offsetof (MayflyMeshVertex, position));
  point_attribute (MESH_NORMAL, 3, sizeof (MayflyMeshVertex), offsetof (MayflyMeshVertex, normal));
  point_attribute (MESH_PART, 2, sizeof (MayflyMeshVertex), offsetof (MayflyMeshVertex, part));
  for (int location = 0; location < INSTANCE_ATTRIBUTES; location++)
    glVertexAttribDivisor (location, 1);

  glBindVertexArray (self->arrays[ARRAY_POINTS]);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffers[BUFFER_INSTANCES]);
  point_at_instances (0);

  glBindVertexArray (self->arrays[ARRAY_SKETCH]);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffers[BUFFER_SKETCH]);
  point_attribute (0, 3, sizeof (MayflySketchVertex), offsetof (MayflySketchVertex, position));
  point_attribute (1, 3, sizeof (MayflySketchVertex), offsetof (MayflySketchVertex, edge));
  point_attribute (2, 0, sizeof (MayflySketchVertex), offsetof (MayflySketchVertex, color));
  glBindVertexArray (0);
}

MayflyRenderer *
mayfly_renderer_new (GError **error)
{
  g_autoptr (MayflyRenderer) self = NULL;
  float point_sizes[2] = { 1, 1 };

  if (epoxy_gl_version () < (epoxy_is_desktop_gl () ? 33 : 30))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("Drawing needs OpenGL 3.3 or OpenGL ES 3.0, and the graphics driver offers %s."),
                   (const char *) glGetString (GL_VERSION));
      return NULL;
    }

  self = g_new0 (MayflyRenderer, 1);
  mayfly_instances_init (&self->instances);
  set_up_arrays (self);
  glGetFloatv (epoxy_is_desktop_gl () ? GL_POINT_SIZE_RANGE : GL_ALIASED_POINT_SIZE_RANGE, point_sizes);
  self->largest_sprite = point_sizes[1];

  for (int i = 0; i < PROGRAM_COUNT; i++)
    {
      MayflyDetail detail = i == PROGRAM_MESH  ? MAYFLY_DETAIL_FINE
                            : i == PROGRAM_DOT ? MAYFLY_DETAIL_DOT
                                               : MAYFLY_DETAIL_SPRITE;

      self->programs[i] = i == PROGRAM_SKETCH ? mayfly_program_new_for_sketch (error)
                                              : mayfly_program_new_for_shapes (i, detail, error);
      if (self->programs[i] == 0)
        return NULL;
    }
  return g_steal_pointer (&self);
}

void
mayfly_renderer_free (MayflyRenderer *self)
{
  for (int i = 0; i < PROGRAM_COUNT; i++)
    glDeleteProgram (self->programs[i]);
  glDeleteVertexArrays (ARRAY_COUNT, self->arrays);
  glDeleteBuffers (BUFFER_COUNT, self->buffers);
  mayfly_target_clear (&self->multisampled);
  mayfly_instances_clear (&self->instances);
  g_free (self);
}

static void
set_number (GLuint program, const char *name, float value)
{
  glUniform1f (glGetUniformLocation (program, name), value);
}

static void
set_switch (GLenum capability, gboolean on)
{
  if (on)
    glEnable (capability);
  else
    glDisable (capability);
}

static void
set_view_uniforms (MayflyRenderer *self, const MayflyScene *scene, const MayflyView *view, int scale,
                   gboolean multisampled)
{
  float to_view[16], to_clip[16];

  mayfly_view_get_matrices (view, to_view, to_clip);
  for (int i = 0; i < PROGRAM_SKETCH; i++)
    {
      GLuint program = self->programs[i];

      glUseProgram (program);
      glUniformMatrix4fv (glGetUniformLocation (program, "to_view"), 1, GL_FALSE, to_view);
      glUniformMatrix4fv (glGetUniformLocation (program, "to_clip"), 1, GL_FALSE, to_clip);
      glUniform3fv (glGetUniformLocation (program, "sky"), 1, &to_view[4]);
      set_number (program, "focal_length", view->focal_length * scale);
      set_number (program, "fixed_depth", view->camera.orthographic ? view->camera.distance : 0);
      set_number (program, "rim", scene->palette->rim);
      set_number (program, "least_coverage", multisampled || self->instances.softened ? 0.1f : 0.45f);
    }
}

static void
draw_batches (MayflyRenderer *self, gboolean translucent, gboolean multisampled)
{
  glBindBuffer (GL_ARRAY_BUFFER, self->buffers[BUFFER_INSTANCES]);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LESS);
  glDepthMask (GL_TRUE);
  glEnable (GL_CULL_FACE);

  for (guint i = 0; i < self->instances.batches->len; i++)
    {
      const MayflyBatch *batch = &g_array_index (self->instances.batches, MayflyBatch, i);
      gboolean sprites = batch->detail == MAYFLY_DETAIL_SPRITE;

      if (batch->translucent != translucent)
        continue;

      set_switch (GL_BLEND, translucent || (sprites && self->instances.softened));
      set_switch (GL_SAMPLE_ALPHA_TO_COVERAGE, sprites && multisampled && !translucent);
      /* A sprite's alpha is its coverage, which must not make a hole in the window. */
      glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, !sprites);
      if (batch->detail < MAYFLY_DETAIL_SPRITE)
        {
          glUseProgram (self->programs[PROGRAM_MESH]);
          glBindVertexArray (self->arrays[ARRAY_MESHES]);
          point_at_instances (batch->first);
          glDrawElementsInstanced (
              GL_TRIANGLES, self->meshes.spans[batch->model][batch->detail].count, GL_UNSIGNED_SHORT,
              GSIZE_TO_POINTER (self->meshes.spans[batch->model][batch->detail].first * sizeof (guint16)),
              batch->count);
        }
      else
        {
          glUseProgram (self->programs[sprites ? batch->model : PROGRAM_DOT]);
          glBindVertexArray (self->arrays[ARRAY_POINTS]);
          glDrawArrays (GL_POINTS, batch->first, batch->count);
        }
    }

  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDisable (GL_SAMPLE_ALPHA_TO_COVERAGE);
  glDisable (GL_CULL_FACE);
}

static void
draw_strokes (MayflyRenderer *self, GArray *vertices, GLenum depth_test, float opacity)
{
  glDepthFunc (depth_test);
  set_number (self->programs[PROGRAM_SKETCH], "opacity", opacity);
  glDrawArrays (GL_TRIANGLES, 0, vertices->len);
}

static void
draw_layer (MayflyRenderer *self, const MayflySketch *sketch, MayflyLayer layer, int scale)
{
  GArray *vertices = sketch->layers[layer];

  if (vertices->len == 0)
    return;

  glUseProgram (self->programs[PROGRAM_SKETCH]);
  set_number (self->programs[PROGRAM_SKETCH], "scale", scale);
  glBindVertexArray (self->arrays[ARRAY_SKETCH]);
  upload (GL_ARRAY_BUFFER, self->buffers[BUFFER_SKETCH], vertices, GL_STREAM_DRAW);
  glEnable (GL_BLEND);
  glDepthMask (GL_FALSE);
  set_switch (GL_DEPTH_TEST, layer < MAYFLY_LAYER_HALO);
  draw_strokes (self, vertices, GL_LEQUAL, 1);
  if (layer == MAYFLY_LAYER_THROUGH)
    draw_strokes (self, vertices, GL_GREATER, HIDDEN_LINE_OPACITY);
  glDepthMask (GL_TRUE);
}

void
mayfly_renderer_draw (MayflyRenderer *self, const MayflyScene *scene, const MayflySketch *sketch, int scale)
{
  const MayflyView *view = &sketch->view;
  int width = (int) view->width * scale, height = (int) view->height * scale;
  MfColor background = scene->palette->background;
  GLint destination = 0;

  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &destination);

  gboolean multisampled = !scene->draft && mayfly_target_bind (&self->multisampled, width, height, SAMPLES);

  if (!multisampled)
    glBindFramebuffer (GL_FRAMEBUFFER, destination);
  if (epoxy_is_desktop_gl ())
    glEnable (GL_PROGRAM_POINT_SIZE);
  glViewport (0, 0, width, height);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glClearColor (background.red / 255.0f, background.green / 255.0f, background.blue / 255.0f, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

  mayfly_instances_gather (&self->instances, scene, view, scale, self->largest_sprite);
  upload (GL_ARRAY_BUFFER, self->buffers[BUFFER_INSTANCES], self->instances.instances, GL_STREAM_DRAW);
  set_view_uniforms (self, scene, view, scale, multisampled);

  /* Lines go before the translucent shapes, so that they show through them. */
  draw_batches (self, FALSE, multisampled);
  draw_layer (self, sketch, MAYFLY_LAYER_SCENE, scale);
  draw_layer (self, sketch, MAYFLY_LAYER_THROUGH, scale);
  draw_batches (self, TRUE, multisampled);

  if (multisampled)
    {
      glBindFramebuffer (GL_DRAW_FRAMEBUFFER, destination);
      glBlitFramebuffer (0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
      glBindFramebuffer (GL_FRAMEBUFFER, destination);
    }
  draw_layer (self, sketch, MAYFLY_LAYER_HALO, scale);
  draw_layer (self, sketch, MAYFLY_LAYER_FRONT, scale);
  glBindVertexArray (0);
}
