/* The open level: its nodes and values, its history, and what it compiles to. Main thread only.
 *
 * The level and each node is an immutable JSON object, found by its key. An edit replaces that object by a copy which
 * shares all that did not change, so it costs the same in a level of any size, and JSON that you have taken a
 * json_node_ref() of never changes. Never modify JSON that a document holds.
 *
 * A path names a value below the level or a node, as in mf_field_find(): "seed", "spawn/lifecycle/growing",
 * "use/start/0/movement", "editor/timeline_length". As in a JSON Pointer, "~1" is a slash and "~0" a tilde. The path ""
 * is the object itself, without its `nodes` or `children`.
 *
 * edits.h changes values, structure.h the tree; compiled.h has the level to simulate, and linked.h the copies
 * that instances make.
 *
 * Signals:
 *   changed (const MayflyChange *)  after each edit, undo, redo or reload, and when copies have followed one
 *   flush ()                        before a save, an export, an undo, a reload, a change of the tree or of the
 *                                   selection: commit half-typed values and end drags now
 *   compiled ()                     see compiled.h
 * Properties, all read-only: modified, can-undo, can-redo, title, path, folder. */

#pragma once

#include <gio/gio.h>
#include <mayfly/tools/document.h>

G_BEGIN_DECLS

/* Names a node for as long as its document lives, through moves, changes of id, undo and reloads. */
typedef guint MayflyKey;

#define MAYFLY_NO_KEY ((MayflyKey) 0)
#define MAYFLY_LEVEL_KEY ((MayflyKey) 1) /* the level itself, which is the parent of the tree's roots */

typedef enum
{
  MAYFLY_CHANGE_VALUES = 1 << 0,     /* of the nodes in `keys` */
  MAYFLY_CHANGE_TREE = 1 << 1,       /* nodes came, went or moved */
  MAYFLY_CHANGE_VISIBILITY = 1 << 2, /* something was hidden, locked, soloed or disabled, or no longer is */
  MAYFLY_CHANGE_HISTORY = 1 << 3,    /* the cause is an undo, a redo or a cancelled transaction */
} MayflyChangeFlags;

typedef struct
{
  MayflyChangeFlags flags;
  const MayflyKey *keys; /* the nodes, or the level, whose own values changed; nodes that came are among them */
  guint key_count;
} MayflyChange;

/* Whether the values of `key` changed. */
gboolean mayfly_change_touches (const MayflyChange *change, MayflyKey key);

#define MAYFLY_TYPE_DOCUMENT (mayfly_document_get_type ())
G_DECLARE_FINAL_TYPE (MayflyDocument, mayfly_document, MAYFLY, DOCUMENT, GObject)

/* An empty, untitled level. */
MayflyDocument *mayfly_document_new (void);

/* An untitled level. Its sounds are relative to `folder`, or to the home folder if that is NULL. */
MayflyDocument *mayfly_document_new_from_text (const char *text, const char *folder, GError **error);

/* Opens whatever parses, errors and all. */
MayflyDocument *mayfly_document_open (const char *path, GError **error);

/* The level's file, or NULL while it is untitled. */
const char *mayfly_document_get_path (MayflyDocument *self);

/* The absolute folder that sounds are relative to. An untitled level has one too. */
const char *mayfly_document_get_folder (MayflyDocument *self);

/* The level's name, or else its file's, or else "Untitled Level". */
char *mayfly_document_dup_title (MayflyDocument *self);

/* The whole level as one new tree. */
JsonNode *mayfly_document_to_json (MayflyDocument *self);

/* The tree */

gboolean mayfly_document_contains (MayflyDocument *self, MayflyKey key);

/* MAYFLY_LEVEL_KEY for a root; MAYFLY_NO_KEY for the level. */
MayflyKey mayfly_document_get_parent (MayflyDocument *self, MayflyKey key);

/* Its place among its parent's children. */
guint mayfly_document_get_index (MayflyDocument *self, MayflyKey key);

/* Whether `ancestor` is `key` or lies above it. */
gboolean mayfly_document_is_within (MayflyDocument *self, MayflyKey key, MayflyKey ancestor);

/* These arrays hold until the tree changes. The second is every node, without the level, in document order. */
const MayflyKey *mayfly_document_get_children (MayflyDocument *self, MayflyKey key, guint *count);
const MayflyKey *mayfly_document_get_nodes (MayflyDocument *self, guint *count);

/* The first node with that id, or MAYFLY_NO_KEY. It looks through the whole level. */
MayflyKey mayfly_document_find (MayflyDocument *self, const char *id);

/* Values. What these return holds until that node changes. A key that is gone reads as a node with no members. */

/* NULL if it has none. */
const char *mayfly_document_get_id (MayflyDocument *self, MayflyKey key);

/* Its name, or else its id, or else a placeholder; never NULL. */
const char *mayfly_document_get_label (MayflyDocument *self, MayflyKey key);

/* A node of unknown type is a group, and so is the level. */
MfNodeType mayfly_document_get_node_type (MayflyDocument *self, MayflyKey key);

/* Whether `path` is `ancestor` or lies below it. */
gboolean mayfly_path_is_within (const char *path, const char *ancestor);

/* The field table's row for `path`, or NULL. */
const MfField *mayfly_key_get_field (MayflyKey key, const char *path);

/* The JSON at `path`; NULL if it is absent or `null`. */
JsonNode *mayfly_document_get (MayflyDocument *self, MayflyKey key, const char *path);

/* The value of a field as the compiler sees it, so its default if it is absent. See mf_field_read(). */
MfValue mayfly_document_read (MayflyDocument *self, MayflyKey key, const char *path);

/* History
 *
 * Each edit is one undo step and one "changed" signal, unless it is part of a group or a transaction. An edit that
 * changes nothing is neither. */

/* Makes the edits up to the matching end one step and one signal. Groups nest; end one before you return to the main
 * loop. `label` is translated and names the step, as in "Move"; NULL takes the first edit's. */
void mayfly_document_begin_group (MayflyDocument *self, const char *label);
void mayfly_document_end_group (MayflyDocument *self);

/* A transaction is a drag: its edits are signalled as they come, and become one step or are taken back. A flush
 * commits one that its handlers left open, as does the next begin; to commit or cancel after that does nothing. */
void mayfly_document_begin_transaction (MayflyDocument *self, const char *label);
void mayfly_document_commit_transaction (MayflyDocument *self);
void mayfly_document_cancel_transaction (MayflyDocument *self);
gboolean mayfly_document_in_transaction (MayflyDocument *self);

/* Lets the next step join the last one, if that had the same `source` under a second ago: for a key held down. */
void mayfly_document_coalesce (MayflyDocument *self, gconstpointer source);

/* Emits "flush", then commits a transaction that is still open. */
void mayfly_document_flush (MayflyDocument *self);

/* These flush first, and return FALSE if there was no step. */
gboolean mayfly_document_undo (MayflyDocument *self);
gboolean mayfly_document_redo (MayflyDocument *self);

/* The label of the step that would be undone or redone, or NULL if there is none. */
const char *mayfly_document_get_undo_label (MayflyDocument *self);
const char *mayfly_document_get_redo_label (MayflyDocument *self);

/* Whether the level differs from what was last opened or saved. */
gboolean mayfly_document_get_modified (MayflyDocument *self);

G_END_DECLS
