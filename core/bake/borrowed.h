/* One of a level's models, copied into a bake as far as it is used. Its data is never decoded. */

#pragma once

#include "assets/model.h"
#include "bake/glb.h"

typedef struct MfBorrowed MfBorrowed;

/* Takes over @gltf, which is from mf_gltf_open(). */
MfBorrowed *mf_borrowed_new (MfGlb *glb, MfGltf *gltf);
void mf_borrowed_free (MfBorrowed *borrowed);

/* Appends each member of @object that is not among @but, with its references made the bake's.
 *
 * @list: that of the item which @object is, or is in */
void mf_borrowed_copy_members (MfBorrowed *borrowed, GString *members, MfGlbList list, const MfJson *object,
                               const char *const *but);

/* Returns the bake's material for a primitive, whose @own material may be NULL. */
typedef int (*MfCoatFunc) (MfBorrowed *borrowed, const MfJson *own, gboolean has_places, void *user_data);

/* Adds the meshes of its scene, in other materials. Returns their indices, for the next function. */
GArray *mf_borrowed_add_meshes (MfBorrowed *borrowed, MfCoatFunc coat, void *user_data);

/* Shows those @meshes in a node: by appending to its @members, or else by adding nodes to its @children. */
void mf_borrowed_show (MfBorrowed *borrowed, const GArray *meshes, double scale, GString *members, GArray *children);
