/* The meshes and materials of a bake. Those that look alike are shared. */

#pragma once

#include "bake/glb.h"
#include "bake/losses.h"

#include <mayfly/mayfly.h>

/* It has no padding, so that it can be compared as bytes. */
typedef struct
{
  int shape, material;
  MfColor colors[MF_MAX_PARTS]; /* their alpha is the opacity */
  gboolean is_prop;
} MfOutfit;

typedef struct MfWardrobe MfWardrobe;

MfWardrobe *mf_wardrobe_new (MfLevel *level, MfGlb *glb, MfLosses *losses);
void mf_wardrobe_free (MfWardrobe *wardrobe);

/* Whether a material shows what is behind it even at full opacity. */
gboolean mf_wardrobe_blends (const MfWardrobe *wardrobe, int material);

/* Gives a node its looks, by appending to its @members or adding nodes to its @children. */
void mf_wardrobe_dress (MfWardrobe *wardrobe, const MfOutfit *outfit, GString *members, GArray *children);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfWardrobe, mf_wardrobe_free)
