/* A level's JSON, taken apart into one record for each node, so that a node is found and replaced in constant time. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* Both members are immutable and counted atomically. A key that is gone has neither. */
typedef struct
{
  JsonNode *json;   /* without its list of children */
  GBytes *children; /* of MayflyKey; NULL for none */
} MayflyRecord;

void mayfly_record_clear (MayflyRecord *record);
gboolean mayfly_record_has_same_children (const MayflyRecord *a, const MayflyRecord *b);
gboolean mayfly_record_has_same_json (const MayflyRecord *a, const MayflyRecord *b);

/* "nodes" for the level, "children" for a node. */
const char *mayfly_key_get_children_member (MayflyKey key);

typedef struct MayflyTree MayflyTree;

MayflyTree *mayfly_tree_new (void);
void mayfly_tree_free (MayflyTree *tree);

/* A snapshot that another thread may read. */
MayflyTree *mayfly_tree_copy (const MayflyTree *tree);

/* A key that was never used. All keys are below the limit. */
MayflyKey mayfly_tree_new_key (MayflyTree *tree);
guint mayfly_tree_get_key_limit (const MayflyTree *tree);

const MayflyRecord *mayfly_tree_get (const MayflyTree *tree, MayflyKey key);
const MayflyKey *mayfly_tree_get_children (const MayflyTree *tree, MayflyKey key, guint *count);

/* Exchanges the record of `key` with `*record`. */
void mayfly_tree_swap (MayflyTree *tree, MayflyKey key, MayflyRecord *record);

typedef struct
{
  MayflyKey parent;
  guint index; /* among its parent's children */
  guint depth; /* 1 for a root */
  guint order; /* among all nodes */
  guint end;   /* the order of the first node after it that is not below it */
} MayflyPlace;

/* These go through the whole tree once after it changed its shape. */
MayflyPlace mayfly_tree_get_place (MayflyTree *tree, MayflyKey key);
const MayflyKey *mayfly_tree_get_order (MayflyTree *tree, guint *count);

/* Puts a node, or the level, together again. `keys` (optional) is filled with the key of each node's JSON. */
JsonNode *mayfly_tree_to_json (const MayflyTree *tree, MayflyKey key, GHashTable *keys);

/* The whole level as it is saved, which names its main zone. */
JsonNode *mayfly_tree_to_level (const MayflyTree *tree);

/* The node that a JSON Pointer leads into, and in `path` the rest of the pointer. */
MayflyKey mayfly_tree_resolve (const MayflyTree *tree, const char *pointer, const char **path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MayflyTree, mayfly_tree_free)

G_END_DECLS
