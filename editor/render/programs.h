/* Builds the renderer's shader programs. */

#pragma once

#include <epoxy/gl.h>

#include "render/meshes.h"

G_BEGIN_DECLS

/* Each returns 0 on failure. */
GLuint mayfly_program_new_for_shapes (int model, MayflyDetail detail, GError **error);
GLuint mayfly_program_new_for_sketch (GError **error);

G_END_DECLS
