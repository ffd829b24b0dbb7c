/* What the files that implement MayflyDocument share. */

#pragma once

#include "document/history.h"

G_BEGIN_DECLS

typedef struct MayflyBuild MayflyBuild;
typedef struct MayflyLinked MayflyLinked;

struct _MayflyDocument
{
  GObject parent_instance;

  MayflyTree *tree;
  MayflyHistory *history;
  guint group_depth;
  gboolean in_transaction;
  gboolean flushing;

  /* What the next "changed" will say. */
  MayflyChangeFlags changed_flags;
  GArray *changed_keys;

  /* files.c */
  char *path;
  char *folder;
  char *file_checksum;      /* of the file as it was last read or written */
  GPtrArray *read_problems; /* of MfProblem: what saving will settle */
  GArray *read_problem_keys;
  gboolean borrows_sounds;

  /* compiled.c */
  guint64 revision;
  guint64 copies_edited; /* the revision that last edited a copy */
  MayflyBuild *build;
  gboolean compiling;
  GHashTable *sound_warnings; /* by path */

  /* linked.c */
  MayflyLinked *linked;

  /* visibility.c */
  GHashTable *solo;
};

/* Replaces a node's values, or the level's, by `json`, which it takes over. Inside a group only, as are the next. */
void mayfly_document_store_json (MayflyDocument *self, MayflyKey key, JsonNode *json);

void mayfly_document_store_children (MayflyDocument *self, MayflyKey key, const MayflyKey *children, guint count);

/* Stores a node with all below it, under a new key that has no parent yet. A node whose id is in `reusable` (optional:
 * ids to keys) takes that key out of it instead. */
MayflyKey mayfly_document_store_subtree (MayflyDocument *self, JsonNode *json, GHashTable *reusable);

/* Makes the document that of `root`. Nodes keep their keys by id. */
void mayfly_document_store_level (MayflyDocument *self, JsonNode *root);

/* Writes `main_zone` into the level if it is absent, so that a change of order cannot change what it means. */
void mayfly_document_pin_main_zone (MayflyDocument *self);

/* Whether an edit may go into the values of a node: it is there, and is an object. */
gboolean mayfly_document_is_object (MayflyDocument *self, MayflyKey key);

/* A document without a history, of `root` or else empty. It is not compiled yet. */
MayflyDocument *mayfly_document_new_from_json (JsonNode *root, const char *folder);

/* Has the next "changed" say that a node's values are no longer `old`. */
void mayfly_document_note_change (MayflyDocument *self, MayflyKey key, JsonNode *old, JsonNode *present);

/* Emits "changed" for the copies, which is no edit. */
void mayfly_document_announce_copies (MayflyDocument *self, MayflyChangeFlags flags, GArray *keys);

/* The paths of the prefab files that the latest level names. They hold until the next "compiled". */
char **mayfly_document_get_prefabs (MayflyDocument *self);

/* Notifies of the properties that follow from the history and the file. */
void mayfly_document_notify_state (MayflyDocument *self);

/* Has the document compiled again soon. */
void mayfly_document_invalidate (MayflyDocument *self);

void mayfly_build_unref (MayflyBuild *build);

G_END_DECLS
