/* The files of models and pictures, read and checked for a tool. Nothing here decodes them: that is left to whoever
 * draws. */

#pragma once

#include <glib.h>
#include <mayfly/mayfly.h>

G_BEGIN_DECLS

#define MF_MAX_ASSET_SIZE (256 << 20) /* of a picture, or of a model with the files that it refers to */
#define MF_MAX_TRIANGLES 5000000
#define MF_MAX_PICTURE_SIDE 16384

/**
 * MfAssetKind:
 */
typedef enum
{
  MF_ASSET_MODEL,   /* glTF 2, as .glb or .gltf */
  MF_ASSET_PICTURE, /* PNG or JPEG */
} MfAssetKind;

/**
 * MfAssetPart:
 *
 * A file that a model refers to.
 */
typedef struct
{
  char *name;    /* from the model's folder, unescaped */
  GBytes *bytes; /* NULL if it cannot be used */
} MfAssetPart;

/**
 * MfAsset:
 */
typedef struct
{
  GBytes *bytes;    /* NULL if it is refused */
  GPtrArray *parts; /* of MfAssetPart: those at or below its folder */
  char *cause;      /* why it is refused, or else why one of its pictures is; or NULL */
} MfAsset;

/**
 * mf_asset_read:
 *
 * Reads a file, and checks its limits and its structure. What is past a limit is refused before it is read.
 *
 * Returns: (transfer full): never %NULL
 */
MF_API MfAsset *mf_asset_read (MfAssetKind kind, const char *path);

/**
 * mf_asset_free:
 */
MF_API void mf_asset_free (MfAsset *asset);

/**
 * mf_asset_describe_problem:
 * @name: what the level calls the file
 * @drawn: whether it is a model that lacks only a picture
 *
 * Returns: (transfer full): a warning that names the file and the @cause
 */
MF_API char *mf_asset_describe_problem (const char *name, gboolean drawn, const char *cause);

/**
 * mf_picture_check:
 *
 * Returns: (transfer full) (nullable): why @bytes are not a whole PNG or JPEG within the limit
 */
MF_API char *mf_picture_check (GBytes *bytes);

/**
 * mf_model_list_files:
 *
 * Finds what must be copied with a model, even one that is refused.
 *
 * Returns: (transfer full): the names of the files that it refers to, and that are there, at or below its folder
 */
MF_API char **mf_model_list_files (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfAsset, mf_asset_free)

G_END_DECLS
