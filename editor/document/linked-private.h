/* What the files that deal with copies share. */

#pragma once

#include "document/document-private.h"
#include "document/linked.h"
#include "document/references.h"

G_BEGIN_DECLS

typedef struct
{
  MayflyKey key, parent, instance;
  char *prefix;    /* of its id: the instance's, and a slash */
  char *source_id; /* the rest of it */
  JsonNode *json;
  JsonNode *unpatched; /* as its source makes it, with the source's ids; NULL if that is `json` */
  guint64 edited;      /* the revision that has its last edit */
} MayflyCopy;

MayflyLinked *mayfly_linked_new (void);
void mayfly_linked_free (MayflyLinked *linked);

/* These return NULL if there is no such copy. */
MayflyCopy *mayfly_linked_get (MayflyDocument *self, MayflyKey key);
MayflyCopy *mayfly_linked_find (MayflyDocument *self, const char *id);

/* Takes over the copies of a compilation of that `revision`, gives them their keys in `keys` (by node number), and
 * adds those that came or changed to `changed`. Returns what has changed. */
MayflyChangeFlags mayfly_linked_update (MayflyDocument *self, const MfCompilation *compilation, guint64 revision,
                                        MayflyKey *keys, GArray *changed);

/* Has the document compiled again whenever one of these files changes. */
void mayfly_linked_watch (MayflyDocument *self, char **paths);

/* Inside a group: replaces a copy's values by `json`, which it takes over. */
void mayfly_linked_store (MayflyDocument *self, MayflyCopy *copy, JsonNode *json);

/* The copies below a node, each with all below it, as a list of plain nodes. */
JsonNode *mayfly_linked_to_json (MayflyDocument *self, MayflyKey key);

/* A new reference to `node`, with the ids in its `overrides` passed through `func` if it is an instance of a source. */
JsonNode *mayfly_json_map_overridden_ids (JsonNode *node, MayflyTextFunc func, gpointer user_data);

/* Inside a group: makes each instance local whose source is at or below one of `keys`, but which is not itself. */
void mayfly_document_unlink_from (MayflyDocument *self, const GArray *keys);

/* So that an instance can be pasted where its source is not, the clipboard has its copies too. The second takes them
 * out of a list of nodes again, and makes each instance a group of them whose source is not in that list or in `self`,
 * which may be NULL. */
void mayfly_linked_pack (MayflyDocument *self, JsonNode **nodes);
void mayfly_linked_unpack (MayflyDocument *self, JsonNode **nodes);

G_END_DECLS
