/* Hiding, locking, soloing and disabling nodes. Only the last changes the simulation.
 *
 * Hiding and locking are edits, kept in the node's `editor` member; solo lasts only while the level is open. A change
 * is signalled with MAYFLY_CHANGE_VISIBILITY. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

typedef enum
{
  MAYFLY_MARK_HIDDEN,
  MAYFLY_MARK_LOCKED,
  MAYFLY_MARK_SOLO,
  MAYFLY_MARK_DISABLED, /* `enabled` is false */
} MayflyMark;

/* A node's own mark. */
gboolean mayfly_document_get_mark (MayflyDocument *self, MayflyKey key, MayflyMark mark);
void mayfly_document_set_mark (MayflyDocument *self, MayflyKey key, MayflyMark mark, gboolean value);

/* Flushes, and marks several nodes in one step. */
void mayfly_document_set_marks (MayflyDocument *self, const MayflyKey *keys, guint count, MayflyMark mark,
                                gboolean value);

/* Whether it or an ancestor has the mark. */
gboolean mayfly_document_inherits_mark (MayflyDocument *self, MayflyKey key, MayflyMark mark);

/* Whether to draw a node and its shapes: neither it nor an ancestor is hidden and, while any node is solo, it or an
 * ancestor is. */
gboolean mayfly_document_is_visible (MayflyDocument *self, MayflyKey key);

/* Whether it or an ancestor is locked. */
gboolean mayfly_document_is_locked (MayflyDocument *self, MayflyKey key);

G_END_DECLS
