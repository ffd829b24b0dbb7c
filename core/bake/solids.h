/* The triangles of the built-in shapes, for a bake. */

#pragma once

#include "bake/glb.h"

/* A quad that fades to nothing towards its edge. It is numbered as no MfShapeKind is. */
#define MF_SHAPE_SPOT (-1)

int mf_solids_count_parts (int shape);

/* Adds the data of each part of a shape; of a diamond, for one that is not built in.
 *
 * Returns: for each part, the members of a primitive that has no material yet */
char **mf_solids_write (MfGlb *glb, int shape);
