/* What the files that check a model share. */

#pragma once

/* GLib comes first, since it defines MIN and MAX whether or not they are there. */
#include <mayfly/tools/assets.h>

#include "base/messages.h"
#include "level/json/tree.h"

typedef struct
{
  MfMemory *memory;
  const MfJson *root;
  GPtrArray *buffers; /* of GBytes, each as long as it says */
  char *cause;        /* the first reason to refuse it */
} MfGltf;

/* Keeps the first cause. Returns false. */
bool mf_gltf_refuse (MfGltf *gltf, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Returns a member that is a whole number and not negative, @absent if there is none, or -1. */
gint64 mf_gltf_get_whole (const MfJson *object, const char *name, gint64 absent);

/* Returns an element of one of the model's lists, or NULL. */
const MfJson *mf_gltf_get_item (const MfGltf *gltf, const char *list, gint64 index);

/* Returns what a buffer view holds, or NULL. */
GBytes *mf_gltf_read_view (const MfGltf *gltf, gint64 index);

/* Adds the nodes of the default scene, or all of a file that has no scene, to a list of gint64, parents first. */
bool mf_gltf_list_shown_nodes (MfGltf *gltf, GArray *shown);

/* Checks that the nodes are a tree, and counts the default scene's triangles. It needs no buffers. */
bool mf_gltf_check_scene (MfGltf *gltf);

/* Checks that what the triangles are made of lies within the buffers. */
bool mf_gltf_check_meshes (MfGltf *gltf);

/* Reads a regular file, and takes its size off @allowance. Returns NULL and a cause if that is too small. */
GBytes *mf_asset_read_file (const char *path, gsize *allowance, char **cause);

/* Makes an asset of a file that is read so, and is not checked yet. */
MfAsset *mf_asset_new (const char *path, gsize *allowance);

/* Reads and checks a model, for a tool that copies from it. Returns NULL if it is refused. @cause is as an asset's. */
MfGltf *mf_gltf_open (const char *path, char **cause);
void mf_gltf_close (MfGltf *gltf);

/* Returns one of the pictures of an open model, or NULL if it cannot be used. */
GBytes *mf_gltf_read_picture (MfGltf *gltf, gint64 index);

/* Reads the parts of an @asset that has its bytes. Returns false if the model is refused. */
bool mf_asset_check_model (MfAsset *asset, const char *path, gsize allowance);
