/* Works out the simpler forms of a mesh, for when it is small on screen. */

#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

/* Sets `errors` and the spans after each piece's first, whose triangles it also brings near their neighbours. The
 * mesh's box must be known. */
void mayfly_simplify_mesh (MayflyMesh *mesh);

G_END_DECLS
