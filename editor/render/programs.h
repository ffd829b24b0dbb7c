/* Builds the renderer's shader programs. */

#pragma once

#include "render/gl.h"
#include "render/models.h"

G_BEGIN_DECLS

typedef enum
{
  MAYFLY_FORM_MESH,
  MAYFLY_FORM_SPRITE,
  MAYFLY_FORM_DOT,
  MAYFLY_FORM_RIBBON,
} MayflyForm;

/* Each is a macro of that name in the shaders, since a driver with no GPU pays for both sides of a branch. */
typedef enum
{
  MAYFLY_SHADER_UNLIT = 1 << 0,
  MAYFLY_SHADER_QUAD = 1 << 1,
  MAYFLY_SHADER_COATED = 1 << 2,   /* a piece of a model from a file */
  MAYFLY_SHADER_SURFACE = 1 << 3,  /* a game's own material */
  MAYFLY_SHADER_TEXTURED = 1 << 4, /* with the picture of either */
  MAYFLY_SHADER_CUT = 1 << 5,      /* what is nearly transparent is left out */
  MAYFLY_SHADER_CASTS = 1 << 6,    /* it draws into the map of shadows */
  MAYFLY_SHADER_RECEIVES = 1 << 7,
} MayflyShaderFlags;

/* Each returns 0 on failure. */

/* @traced: the model of a sprite */
GLuint mayfly_program_new_for_shapes (MayflyForm form, MayflyShaderFlags flags, const MayflyModel *traced,
                                      GError **error);

/* From NAME-vertex.glsl and NAME-fragment.glsl. */
GLuint mayfly_program_new (const char *name, GError **error);

G_END_DECLS
