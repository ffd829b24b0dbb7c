/* What is amiss with the models and pictures of a compiled level. The compiler sees only whether a file is there; the
 * rest is known once it has been read, on another thread. */

#pragma once

#include "document/compiled.h"

G_BEGIN_DECLS

typedef struct MayflyAssetProblems MayflyAssetProblems;

/* Starts to watch the level's files, and appends to @problems those that are known so far, whose texts it keeps. */
MayflyAssetProblems *mayfly_asset_problems_new (MfLevel *level, JsonNode *root, GArray *problems);
void mayfly_asset_problems_free (MayflyAssetProblems *self);

/* Whether they are no longer what they were. */
gboolean mayfly_asset_problems_are_stale (MayflyAssetProblems *self);

G_END_DECLS
