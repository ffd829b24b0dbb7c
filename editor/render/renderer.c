/* Draws a scene with OpenGL 3.3 or OpenGL ES 3.0. */

#include "config.h"

#include "render/renderer.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "render/painter.h"
#include "render/shadows.h"

#define SAMPLES 4
#define HIDDEN_LINE_OPACITY 0.4f

struct MayflyRenderer
{
  MayflyPainter *painter;
  MayflyShadows *shadows;
  MayflyInstances instances;
  MayflyTarget multisampled;
  GLuint sketch_program, sketch_array, sketch_buffer;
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

static void
set_up_sketch (MayflyRenderer *self)
{
  glGenVertexArrays (1, &self->sketch_array);
  glGenBuffers (1, &self->sketch_buffer);
  glBindVertexArray (self->sketch_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->sketch_buffer);
  mayfly_gl_point (0, 3, sizeof (MayflySketchVertex), offsetof (MayflySketchVertex, position));
  mayfly_gl_point (1, 3, sizeof (MayflySketchVertex), offsetof (MayflySketchVertex, edge));
  mayfly_gl_point (2, 0, sizeof (MayflySketchVertex), offsetof (MayflySketchVertex, color));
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
  set_up_sketch (self);
  glGetFloatv (epoxy_is_desktop_gl () ? GL_POINT_SIZE_RANGE : GL_ALIASED_POINT_SIZE_RANGE, point_sizes);
  self->largest_sprite = point_sizes[1];

  self->sketch_program = mayfly_program_new ("sketch", error);
  self->painter = self->sketch_program != 0 ? mayfly_painter_new (error) : NULL;
  self->shadows = self->painter != NULL ? mayfly_shadows_new (error) : NULL;
  return self->shadows != NULL ? g_steal_pointer (&self) : NULL;
}

void
mayfly_renderer_free (MayflyRenderer *self)
{
  g_clear_pointer (&self->shadows, mayfly_shadows_free);
  g_clear_pointer (&self->painter, mayfly_painter_free);
  glDeleteProgram (self->sketch_program);
  glDeleteVertexArrays (1, &self->sketch_array);
  glDeleteBuffers (1, &self->sketch_buffer);
  mayfly_target_clear (&self->multisampled);
  mayfly_instances_clear (&self->instances);
  g_free (self);
}

static void
draw_strokes (MayflyRenderer *self, GArray *vertices, GLenum depth_test, float opacity)
{
  glDepthFunc (depth_test);
  mayfly_gl_set_number (self->sketch_program, "opacity", opacity);
  glDrawArrays (GL_TRIANGLES, 0, vertices->len);
}

static void
draw_layer (MayflyRenderer *self, const MayflySketch *sketch, MayflyLayer layer, int scale)
{
  GArray *vertices = sketch->layers[layer];

  if (vertices->len == 0)
    return;

  glUseProgram (self->sketch_program);
  mayfly_gl_set_number (self->sketch_program, "scale", scale);
  glBindVertexArray (self->sketch_array);
  mayfly_gl_upload (GL_ARRAY_BUFFER, self->sketch_buffer, vertices, GL_STREAM_DRAW);
  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask (GL_FALSE);
  mayfly_gl_switch (GL_DEPTH_TEST, layer < MAYFLY_LAYER_HALO);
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
  if (epoxy_is_desktop_gl ())
    glEnable (GL_PROGRAM_POINT_SIZE);

  const MayflyShadowMap *shadows = mayfly_shadows_cast (self->shadows, self->painter, scene, view);
  gboolean multisampled = !scene->draft && mayfly_target_bind (&self->multisampled, width, height, SAMPLES);
  MayflyLens lens = { view, scale, self->largest_sprite };
  MayflyPass pass = { scene, &lens, &self->instances, shadows, multisampled };

  if (!multisampled)
    glBindFramebuffer (GL_FRAMEBUFFER, destination);
  glViewport (0, 0, width, height);
  glClearColor (background.red / 255.0f, background.green / 255.0f, background.blue / 255.0f, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  if (shadows != NULL)
    mayfly_shadows_draw_ground (self->shadows, scene, view);

  mayfly_instances_gather (&self->instances, scene, &lens);
  mayfly_painter_begin (self->painter, &pass);

  /* Lines go before the translucent shapes, so that they show through them. */
  mayfly_painter_draw (self->painter, &pass, FALSE);
  draw_layer (self, sketch, MAYFLY_LAYER_SCENE, scale);
  draw_layer (self, sketch, MAYFLY_LAYER_THROUGH, scale);
  mayfly_painter_draw (self->painter, &pass, TRUE);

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
