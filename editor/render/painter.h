/* Draws batches of shapes, props and trails with OpenGL. */

#pragma once

#include "render/instances.h"
#include "render/programs.h"

G_BEGIN_DECLS

/* What casts shadows, seen from straight above. It lies on the second texture unit. */
typedef struct
{
  float centre[3]; /* of the cube of the world that it covers */
  float side;
  float strength;
} MayflyShadowMap;

typedef struct
{
  const MayflyScene *scene;
  const MayflyLens *lens;
  const MayflyInstances *instances;
  const MayflyShadowMap *shadows; /* to draw into if the lens is for shadows, or else from; or NULL */
  gboolean multisampled;
} MayflyPass;

typedef struct MayflyPainter MayflyPainter;

MayflyPainter *mayfly_painter_new (GError **error);
void mayfly_painter_free (MayflyPainter *self);

void mayfly_painter_begin (MayflyPainter *self, const MayflyPass *pass);

/* Draws the opaque batches, or the others. */
void mayfly_painter_draw (MayflyPainter *self, const MayflyPass *pass, gboolean translucent);

/* Sets `shadow_map` and what places it. */
void mayfly_shadow_map_set_uniforms (const MayflyShadowMap *self, GLuint program);

G_END_DECLS
