/* Finds what of a scene can be seen, and in how much detail to draw it. */

#pragma once

#include "render/instances.h"
#include "render/order.h"

G_BEGIN_DECLS

/* A candidate's source is a shape, then a node, then a trail, numbered on from each other. Its kind is this. */
#define MAYFLY_KINDS_IN_GROUP (3 * MAYFLY_DETAIL_COUNT)

static inline guint32
mayfly_kind_new (guint group, MayflyPieces pieces, int detail)
{
  return group * MAYFLY_KINDS_IN_GROUP + pieces * MAYFLY_DETAIL_COUNT + detail;
}

typedef struct
{
  MayflyCandidate *items;
  guint count;
} MayflyCandidates;

/* Both lists lie in @storage, which it resizes. */
void mayfly_sift_scene (const MayflyScene *scene, const MayflyLens *lens, MayflyStyles *styles, GArray *storage,
                        MayflyCandidates *opaque, MayflyCandidates *translucent);

/* Whether a zone's shapes keep the proportions of their models. */
static inline gboolean
mayfly_spawn_is_even (const MfSpawnDefinition *spawn)
{
  return spawn->proportions[0] == 1 && spawn->proportions[1] == 1 && spawn->proportions[2] == 1;
}

G_END_DECLS
