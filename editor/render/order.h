/* Puts what is to be drawn in order, so that it blends rightly and takes few draws. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  guint32 source; /* what it is, to the caller */
  guint32 kind;   /* those of one kind that follow each other are one draw */
  float depth;
  float pixels; /* to one unit of its model */
} MayflyCandidate;

/* Each of these takes @scratch for as many as it sorts, whose kinds are less than @kind_count. */

/* Kind by kind, and roughly from near to far, so that what is hidden is not shaded. */
void mayfly_order_by_kind (MayflyCandidate *candidates, MayflyCandidate *scratch, guint count, guint kind_count);

/* From far to near. If that takes more than @most_draws, then neighbours in depth go kind by kind. */
void mayfly_order_by_depth (MayflyCandidate *candidates, MayflyCandidate *scratch, guint count, guint kind_count,
                            guint most_draws);

G_END_DECLS
