/* Draws a scene with OpenGL 3.3 or OpenGL ES 3.0. Every call needs the renderer's context to be current. */

#pragma once

#include "render/scene.h"
#include "render/sketch.h"

G_BEGIN_DECLS

typedef struct MayflyRenderer MayflyRenderer;

/* Returns: %NULL if the context is too old */
MayflyRenderer *mayfly_renderer_new (GError **error);
void mayfly_renderer_free (MayflyRenderer *self);

/* Draws the scene and the sketch, from the sketch's view, into the bound framebuffer, which has an RGBA8 colour buffer
 * and a depth buffer. Unless the scene is a draft, it is multisampled.
 *
 * @scale: the framebuffer's pixels to one of the view's */
void mayfly_renderer_draw (MayflyRenderer *self, const MayflyScene *scene, const MayflySketch *sketch, int scale);

/* A framebuffer with colour and depth. Start with zeros. */
typedef struct
{
  guint framebuffer;
  guint buffers[2];
  int width, height;
} MayflyTarget;

/* Binds the framebuffer, making it or changing its size as needed.
 *
 * Returns: %FALSE if the driver cannot make it */
gboolean mayfly_target_bind (MayflyTarget *self, int width, int height, int samples);
void mayfly_target_clear (MayflyTarget *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyRenderer, mayfly_renderer_free)

G_END_DECLS
