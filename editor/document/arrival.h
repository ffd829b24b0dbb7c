/* Giving new nodes their place and their size. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

typedef struct
{
  double point[3];  /* in the frame of the nodes' parent */
  double room;      /* how many metres the view reaches around the point */
  gboolean pointed; /* whether the user chose the very point */
} MayflySite;

/* Moves adjacent siblings to @site together, as one edit. They keep their height over it, and step aside if another
 * node is there; but on a point that was chosen they stand, whatever is there.
 *
 * What would overflow the view is made smaller, and in a vast view larger, by a round factor. The shapes
 * of its zones keep their proportion to it, in size and in motion. */
void mayfly_document_settle (MayflyDocument *self, const MayflyKey *keys, guint count, const MayflySite *site);

/* As the parameter of an action, of the type "au". */
static inline GVariant *
mayfly_keys_to_variant (const MayflyKey *keys, guint count)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, keys, count, sizeof *keys);
}

G_END_DECLS
