/* Triangles for the built-in shapes, at each level of detail. */

#pragma once

#include "render/models.h"

G_BEGIN_DECLS

#define MAYFLY_BUILT_IN_DETAILS 3

/* Returns: (transfer full): a mesh of one piece, to draw and for nothing else: it is not finished */
MayflyMesh *mayfly_mesh_new_for_built_in (const MayflyModel *model);

G_END_DECLS
