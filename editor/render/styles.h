/* Sorts the pairs of shape and material in one picture into groups, each of which can be drawn in one go. */

#pragma once

#include "render/looks.h"

G_BEGIN_DECLS

/* What all the instances of a draw have in common. */
typedef struct
{
  const MayflyModel *model; /* NULL for trails */
  const MayflySurface *surface;
  guint32 traits; /* MayflyTraits */
} MayflyGroup;

typedef enum
{
  MAYFLY_TRAIT_PROP = 1 << 0,
  MAYFLY_TRAIT_MIRRORED = 1 << 1,
  MAYFLY_TRAIT_TRAIL = 1 << 2,
  MAYFLY_TRAIT_UNLIT = 1 << 3,
} MayflyTraits;

typedef struct
{
  guint64 key;
  const MayflyModel *model;
  const MayflySurface *surface;
  float radius;
  guint32 group;
  guint8 finish;  /* the built-in MfMaterial that it is most like */
  guint8 blends;  /* whether it does at full opacity too */
  guint8 traced;  /* whether it can be a sprite */
  guint8 is_spot; /* whether it is a quad that blends */
} MayflyStyle;

typedef struct
{
  const MayflyLooks *looks;
  GArray *groups; /* of MayflyGroup */
  GHashTable *group_numbers;
  GHashTable *styles;
  const MayflyStyle *recent[256];
} MayflyStyles;

void mayfly_styles_init (MayflyStyles *self);
void mayfly_styles_clear (MayflyStyles *self);

/* Forgets the last picture's. */
void mayfly_styles_begin (MayflyStyles *self, const MayflyLooks *looks);

const MayflyStyle *mayfly_styles_find (MayflyStyles *self, guint64 key);

/* Returns: a style that holds until the next picture */
static inline const MayflyStyle *
mayfly_styles_get (MayflyStyles *self, guint shape, guint material, MayflyTraits traits)
{
  guint64 key = (guint64) traits << 32 | material << 16 | shape;
  const MayflyStyle **recent = &self->recent[(shape + (shape >> 4) + material * 32 + traits * 37) % 256];

  if (G_UNLIKELY (*recent == NULL || (*recent)->key != key))
    *recent = mayfly_styles_find (self, key);
  return *recent;
}

G_END_DECLS
