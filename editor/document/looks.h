/* A level's `models` and `materials`, which say what the game's own names look like. */

#pragma once

#include <mayfly/mayfly-tools.h>

#include "document/document.h"

G_BEGIN_DECLS

/* Whether a path is that of a model or a picture, by its ending. */
gboolean mayfly_guess_asset_kind (const char *path, MfAssetKind *kind);

/* The first entry for @name in @list, which is "models" or "materials"; or NULL. */
JsonNode *mayfly_document_find_look (MayflyDocument *self, const char *list, const char *name);

/* A name from @file's that neither list has, such as "game:crate". */
char *mayfly_document_make_look_name (MayflyDocument *self, const char *file);

/* Returns the name of the shape or material that shows @file, after adding an entry if there is none. */
char *mayfly_document_ensure_look (MayflyDocument *self, MfAssetKind kind, const char *file);

/* Gives @level the document's entries for the names that its nodes use. */
void mayfly_document_lend_looks (MayflyDocument *self, JsonNode **level);

/* Inside a group: takes over the entries of @level, whose files are relative to @folder, that the document lacks. A
 * name that stands for another file here is changed, in @level's nodes too. */
void mayfly_document_adopt_looks (MayflyDocument *self, JsonNode **level, const char *folder);

G_END_DECLS
