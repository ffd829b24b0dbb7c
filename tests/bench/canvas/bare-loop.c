/* The canvas's peer: a window that does nothing but draw instanced cubes, as fast as it can. */

#include "bare-loop.h"

#include <epoxy/gl.h>

typedef struct
{
  float (*cubes)[4];
  guint count;
  MayflyView view;
  GLuint program;
  guint64 *draw_count;
} BareLoop;

/* Four vertices a face, made from their numbers. */
static const char vertex_source[] =
    "layout (location = 0) in vec4 cube;\n"
    "uniform mat4 to_view, to_clip;\n"
    "uniform float angle;\n"
    "flat out vec3 color;\n"
    "void main () {\n"
    "  int face = gl_VertexID / 4;\n"
    "  float side = float (face & 1) * 2.0 - 1.0;\n"
    "  vec3 normal = side * vec3 (face / 2 == 0, face / 2 == 1, face / 2 == 2);\n"
    "  vec3 corner = 0.5 * normal + (float (gl_VertexID & 1) - 0.5) * normal.zxy\n"
    "                + (float (gl_VertexID >> 1 & 1) - 0.5) * abs (normal.yzx);\n"
    "  mat3 turn = mat3 (cos (angle), 0, sin (angle), 0, 1, 0, -sin (angle), 0, cos (angle));\n"
    "  color = fract (cube.xyz) * (0.6 + 0.4 * dot (turn * normal, vec3 (0.3, 0.8, 0.5)));\n"
    "  gl_Position = to_clip * (to_view * vec4 (cube.xyz + turn * corner * cube.w, 1));\n"
    "}\n";

static const char fragment_source[] = "flat in vec3 color;\n"
                                      "out vec4 result;\n"
                                      "void main () { result = vec4 (color, 1); }\n";

static void
attach (GLuint program, GLenum stage, const char *source)
{
  const char *texts[] = { epoxy_is_desktop_gl () ? "#version 330 core\n" : "#version 300 es\nprecision highp float;\n",
                          source };
  GLuint shader = glCreateShader (stage);

  glShaderSource (shader, 2, texts, NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
}

static void
on_realize (GtkGLArea *area, BareLoop *self)
{
  static const guint8 quad[] = { 0, 1, 2, 2, 1, 3 };
  float to_view[16], to_clip[16];
  GLuint array, buffers[2];
  guint8 indices[36];
  GLint linked;

  gtk_gl_area_make_current (area);
  self->program = glCreateProgram ();
  attach (self->program, GL_VERTEX_SHADER, vertex_source);
  attach (self->program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram (self->program);
  glGetProgramiv (self->program, GL_LINK_STATUS, &linked);
  g_assert_true (linked);
  glUseProgram (self->program);
  mayfly_view_get_matrices (&self->view, to_view, to_clip);
  glUniformMatrix4fv (glGetUniformLocation (self->program, "to_view"), 1, GL_FALSE, to_view);
  glUniformMatrix4fv (glGetUniformLocation (self->program, "to_clip"), 1, GL_FALSE, to_clip);

  for (int i = 0; i < 36; i++)
    indices[i] = i / 6 * 4 + quad[i % 6];
  glGenVertexArrays (1, &array);
  glBindVertexArray (array);
  glGenBuffers (2, buffers);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
  glBindBuffer (GL_ARRAY_BUFFER, buffers[1]);
  glBufferData (GL_ARRAY_BUFFER, self->count * sizeof *self->cubes, self->cubes, GL_STATIC_DRAW);
  glEnableVertexAttribArray (0);
  glVertexAttribPointer (0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
  glVertexAttribDivisor (0, 1);
  glEnable (GL_CULL_FACE);
}

static gboolean
on_render (GtkGLArea *area, GdkGLContext *context, BareLoop *self)
{
  glClearColor (0.1f, 0.1f, 0.1f, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glUniform1f (glGetUniformLocation (self->program, "angle"), 0.05f * (*self->draw_count)++);
  glDrawElementsInstanced (GL_TRIANGLES, 36, GL_UNSIGNED_BYTE, NULL, self->count);
  return TRUE;
}

static gboolean
on_tick (GtkWidget *area, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_draw (area);
  return G_SOURCE_CONTINUE;
}

static void
bare_loop_free (gpointer data)
{
  BareLoop *self = data;

  g_free (self->cubes);
  g_free (self);
}

GtkWidget *
bare_loop_new (const MayflyFrame *frame, const MayflyView *view, guint64 *draw_count)
{
  const MfPoses *poses = &frame->poses;
  GtkWidget *area = g_object_new (GTK_TYPE_GL_AREA, "has-depth-buffer", TRUE, NULL);
  BareLoop *self = g_new0 (BareLoop, 1);

  *self = (BareLoop){ g_malloc_n (poses->count, sizeof *self->cubes), poses->count, *view, 0, draw_count };
  for (guint i = 0; i < poses->count; i++)
    for (int part = 0; part < 4; part++)
      self->cubes[i][part] = part < 3 ? poses->position[part][i] : poses->size[i];

  g_signal_connect_after (area, "realize", G_CALLBACK (on_realize), self);
  g_signal_connect (area, "render", G_CALLBACK (on_render), self);
  gtk_widget_add_tick_callback (area, on_tick, self, bare_loop_free);
  return g_object_new (GTK_TYPE_WINDOW, "child", area, "decorated", FALSE, "default-width", (int) view->width,
                       "default-height", (int) view->height, NULL);
}
