/* Exact emission: what makes a zone's points even in the world, however it is stretched or flattened. */

#pragma once

#include "sim/nodes.h"

/* Turns a flattened zone into the lower one that it has become, by changing @world, @kind and @on_surface. Then fills
 * @normals so that a bit of its surface with the normal n has the area |n · normals| in the world, as a part of the
 * most that any has. They are all 0 if it has no area. */
void mf_evenness_arrange (MfWorld *world, MfVolumeKind *kind, int32_t *on_surface, float normals[3][3]);
