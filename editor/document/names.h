/* Ids and names for nodes that come into a level. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* The ids and the names that are taken. What the functions here hand out counts as taken too. */
typedef struct MayflyNames MayflyNames;

MayflyNames *mayfly_names_new (MayflyDocument *document);
void mayfly_names_free (MayflyNames *names);

/* Takes `id` if it is free, and says whether it was. */
gboolean mayfly_names_claim_id (MayflyNames *names, const char *id);

/* "north-gate" for "North Gate"; NULL if `name` has no letter or digit. */
char *mayfly_name_to_stem (const char *name);

/* "jet-k3f9" for "jet" or "jet-07ab". The suffix is random, so that two branches that each add a node merge. */
char *mayfly_names_make_id (MayflyNames *names, const char *stem);

/* `name` if it is free; else "Jet 2" for "Jet", and "Jet 3" for "Jet 2". */
char *mayfly_names_make_name (MayflyNames *names, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyNames, mayfly_names_free)

G_END_DECLS
