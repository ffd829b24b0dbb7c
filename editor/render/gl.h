/* Short forms of OpenGL calls that every pass makes. */

#pragma once

#include <epoxy/gl.h>

#include "render/camera.h"

G_BEGIN_DECLS

/* Points an attribute at floats, or at four bytes that stand for 0 to 1 where @floats is 0. */
static inline void
mayfly_gl_point (GLuint location, int floats, gsize stride, gsize offset)
{
  glEnableVertexAttribArray (location);
  glVertexAttribPointer (location, floats > 0 ? floats : 4, floats > 0 ? GL_FLOAT : GL_UNSIGNED_BYTE, floats == 0,
                         stride, GSIZE_TO_POINTER (offset));
}

static inline void
mayfly_gl_upload (GLenum target, GLuint buffer, GArray *items, GLenum usage)
{
  glBindBuffer (target, buffer);
  glBufferData (target, (gsize) items->len * g_array_get_element_size (items), items->data, usage);
}

static inline void
mayfly_gl_switch (GLenum capability, gboolean on)
{
  if (on)
    glEnable (capability);
  else
    glDisable (capability);
}

static inline void
mayfly_gl_set_number (GLuint program, const char *name, float value)
{
  glUniform1f (glGetUniformLocation (program, name), value);
}

/* Sets `to_view`, `to_clip`, and `sky`: the world's up in view space. */
static inline void
mayfly_gl_set_view (GLuint program, const MayflyView *view)
{
  float to_view[16], to_clip[16];

  mayfly_view_get_matrices (view, to_view, to_clip);
  glUniformMatrix4fv (glGetUniformLocation (program, "to_view"), 1, GL_FALSE, to_view);
  glUniformMatrix4fv (glGetUniformLocation (program, "to_clip"), 1, GL_FALSE, to_clip);
  glUniform3fv (glGetUniformLocation (program, "sky"), 1, &to_view[4]);
}

G_END_DECLS
