/* The models and pictures that are in use: each is read once for all windows, and again when it changes on disk. Any
 * thread may call these. */

#pragma once

#include <gio/gio.h>
#include <mayfly/mayfly-tools.h>

#include "assets/mesh.h"

G_BEGIN_DECLS

/* What a file held when it was read. Immutable. */
typedef struct
{
  MayflyMesh *mesh;   /* of a model that can be drawn */
  MayflyImage *image; /* of a picture that can */
  char *cause;        /* of what is amiss, or NULL */
} MayflyContent;

void mayfly_content_unref (MayflyContent *self);

/* Returns: (transfer full) (nullable): a sentence on what is amiss with it, in which it is called @name */
char *mayfly_content_describe_problem (const MayflyContent *self, const char *name);

typedef struct MayflyAsset MayflyAsset;

/* Returns: (transfer full): the one asset for that file, which is kept for as long as anyone holds it */
MayflyAsset *mayfly_asset_get (MfAssetKind kind, const char *folder, const char *file);
void mayfly_asset_unref (MayflyAsset *self);

/* Reads the file on this thread, unless it is as it was when last read.
 *
 * Returns: (transfer full): what it holds */
MayflyContent *mayfly_asset_load (MayflyAsset *self);

/* Has the file read on another thread, now and whenever it changes. That needs the main loop.
 *
 * Returns: (transfer full): what it last held, or %NULL until it has been read */
MayflyContent *mayfly_asset_watch (MayflyAsset *self);

/* Emits "changed" () on the main thread when a watched asset has been read. */
#define MAYFLY_TYPE_ASSET_NEWS (mayfly_asset_news_get_type ())
G_DECLARE_FINAL_TYPE (MayflyAssetNews, mayfly_asset_news, MAYFLY, ASSET_NEWS, GObject)

MayflyAssetNews *mayfly_asset_news_get (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyContent, mayfly_content_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyAsset, mayfly_asset_unref)

G_END_DECLS
