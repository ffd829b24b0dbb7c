/* The undo history of a tree. A step holds the other version of each record that it changed, so to undo it and to redo
 * it are the same swap. */

#pragma once

#include "document/tree.h"

G_BEGIN_DECLS

typedef struct MayflyHistory MayflyHistory;

/* Told of each record that was swapped, with what it was before. */
typedef void (*MayflySwapFunc) (MayflyKey key, const MayflyRecord *old, gpointer user_data);

MayflyHistory *mayfly_history_new (MayflyTree *tree, MayflySwapFunc swapped, gpointer user_data);
void mayfly_history_free (MayflyHistory *history);

/* Replaces a record, which it takes over, as part of the open step. */
void mayfly_history_store (MayflyHistory *history, MayflyKey key, MayflyRecord record);

/* Names the open step, unless it has a name. */
void mayfly_history_offer_label (MayflyHistory *history, const char *label);

/* See mayfly_document_coalesce(). */
void mayfly_history_coalesce (MayflyHistory *history, gconstpointer source);

/* These end the open step. One that changed nothing in the end is dropped. */
void mayfly_history_commit (MayflyHistory *history);
void mayfly_history_roll_back (MayflyHistory *history);

typedef enum
{
  MAYFLY_UNDO,
  MAYFLY_REDO,
} MayflyDirection;

gboolean mayfly_history_travel (MayflyHistory *history, MayflyDirection direction);
const char *mayfly_history_get_label (const MayflyHistory *history, MayflyDirection direction);

/* Notes that the present state is what the file holds, or that no state is. */
void mayfly_history_set_saved (MayflyHistory *history, gboolean saved);
gboolean mayfly_history_is_saved (const MayflyHistory *history);

/* Changes the level and every node, in the tree and in every step alike, as if it had always been so. `func` returns a
 * reference. */
typedef JsonNode *(*MayflyRewriteFunc) (MayflyKey key, JsonNode *json, gpointer user_data);
void mayfly_history_rewrite (MayflyHistory *history, MayflyRewriteFunc func, gpointer user_data);

G_END_DECLS
