/* What a whole compile notes down, so that an edit need compile only its own nodes.
 *
 * A node's definition depends on its own JSON and on the ids, types and numbers of the others, which such an edit
 * leaves alone. Beyond its definition a node leaves only marks on the level, which are played back in order, and
 * problems. Those are never played back: a node that had any is compiled again. The passes after the nodes run as ever.
 */

#pragma once

#include "level/advice/advice.h"

typedef struct
{
  uint32_t first_mark, end_mark;
  bool is_reusable;      /* whether it had no problem, and its definition is still as it was compiled */
  bool is_copied;        /* by an instance */
  bool has_idle_members; /* if `facts` is set */
} MfNodeEntry;

typedef struct
{
  const char *path;
  size_t size;
  uint64_t hash;
} MfFileEntry;

/* Start as all zeros. It lies in the scratch memory of its compile. */
struct MfJournal
{
  MfNodeEntry *nodes; /* NULL if there were problems in laying out the nodes */
  MF_ARRAY (MfMark) marks;
  MF_ARRAY (MfFileEntry) prefabs;
  MfNames sounds; /* the paths of those that were there */

  /* What the advice on idle members went by, if it was given. */
  const MfNodeFacts *facts;
  uint32_t barrier_layers;
};

/* New values for a node, or for the level if `node` is MF_NO_NODE. It keeps the nodes that it has below it. */
typedef struct
{
  int node;
  MfJson json;
} MfEdit;

/* Like mf_compile() of the tree of @whole with those edits. @whole is a finished compile with a journal, and is only
 * read. Returns NULL, having reported nothing, if the edits or the files on disk need a whole compile. */
MfLevel *mf_revise (MfCompiler *compiler, const MfCompiler *whole, const MfEdit *edits, unsigned count);

/* The last of the passes that lay out the nodes. */
void mf_open_journal (MfCompiler *compiler);

/* In a revision: keeps a node's definition and plays back its marks, or else makes it ready to be compiled. */
bool mf_reuse_node (MfCompiler *compiler, int node);

static inline bool
mf_node_is_edited (const MfCompiler *compiler, int node)
{
  return compiler->sources[node] != compiler->whole->sources[node];
}

/* Returns NULL unless a journal of the nodes is being written. */
static inline MfNodeEntry *
mf_get_node_entry (const MfCompiler *compiler, int node)
{
  return compiler->journal != NULL && compiler->journal->nodes != NULL ? &compiler->journal->nodes[node] : NULL;
}
