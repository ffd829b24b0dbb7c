/* Tests of documents: making one, and checking what it holds. These need no display.
 *
 * Nodes are named by id, and the level by NULL. In JSON, single quotes stand for double ones. */

#pragma once

#include "harness.h"

G_BEGIN_DECLS

/* An untitled harness_level(). */
MayflyDocument *harness_document (const char *members);

/* Writes one to the temporary home, and returns its path. */
char *harness_write_level (const char *name, const char *members);

guint harness_count_drafts (void);

MayflyKey harness_key_of (MayflyDocument *document, const char *id);

/* Whether a node has `expected` at `path`; NULL for nothing. */
gboolean harness_document_holds (MayflyDocument *document, const char *id, const char *path, const char *expected);

/* Whether the labels of the tree read like "a g(b c) d". */
gboolean harness_tree_is (MayflyDocument *document, const char *expected);

/* The text that saving it would write. */
char *harness_print (MayflyDocument *document);

/* Fails unless the frame has the tick, counts, nodes and poses that the simulation has now. */
void harness_assert_frame_shows (const MayflyFrame *frame, MfSim *sim);

/* Compiles it first. */
guint harness_count_problems (MayflyDocument *document, MfSeverity severity);

G_END_DECLS
