/* Reads a glTF model into a mesh. */

#pragma once

#include <mayfly/mayfly-tools.h>

#include "assets/mesh.h"

G_BEGIN_DECLS

/* Makes a mesh of the default scene, in its rest pose. It reads no file: @asset holds them all.
 *
 * @cause: (out): why there is no mesh, or what is amiss with one of its pictures; otherwise %NULL
 * Returns: %NULL if the model is damaged */
MayflyMesh *mayfly_gltf_read (const MfAsset *asset, char **cause);

G_END_DECLS
