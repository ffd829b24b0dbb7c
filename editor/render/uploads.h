/* The meshes and images that one OpenGL context holds. Each is sent when it is first drawn. */

#pragma once

#include "render/gl.h"
#include "render/looks.h"

G_BEGIN_DECLS

/* Attribute locations, as in the shaders. A mesh's follow these. */
#define MAYFLY_INSTANCE_ATTRIBUTES 6

typedef struct MayflyUploads MayflyUploads;

MayflyUploads *mayfly_uploads_new (void);
void mayfly_uploads_free (MayflyUploads *self);

/* Lets go of the meshes and images that are not of @looks. */
void mayfly_uploads_keep (MayflyUploads *self, const MayflyLooks *looks);

/* Binds a vertex array, in which the attributes of the instances are still to be pointed.
 *
 * Returns: the mesh that is in it */
const MayflyMesh *mayfly_uploads_bind_model (MayflyUploads *self, const MayflyModel *model);

/* Binds the coat's image, to be sampled as the coat says. */
void mayfly_uploads_bind_image (MayflyUploads *self, const MayflyCoat *coat);

G_END_DECLS
