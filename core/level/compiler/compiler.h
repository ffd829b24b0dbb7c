/* What the compiler's files share.
 *
 * compile.c numbers the nodes, so that references can be resolved as they are met. compile-fields.c and compile-lists.c
 * then fill the definitions from the field table, check-values.c and check-names.c judge each value, and compile-use.c
 * and compile-zones.c add the rules that span several. */

#pragma once

#include "level/level.h"
#include "level/problems.h"
#include "level/table/features.h"

/* A node as the tree has it, or as an instance has copied it. */
typedef struct MfNodeSource MfNodeSource;
struct MfNodeSource
{
  MfPlace place;
  MfPlace children;
  MfNodeType type;
  bool typed; /* whether its type is one that exists */
  int parent;
  int number; /* among all nodes, copies included */
  int end;    /* of its descendants, among the nodes of its file */

  /* Of a copy. See MfCopy. */
  const MfNodeSource *original, *instance;
  const char *source_id;
  MfJson json, unpatched;
};

typedef MF_ARRAY (MfNodeSource *) MfNodeList;
typedef struct MfExpansion MfExpansion;
typedef struct MfJournal MfJournal;

typedef struct MfCompiler MfCompiler;
struct MfCompiler
{
  MfProblemList *problems;
  const char *folder; /* where to look for the files that the level names, or NULL */
  MfJournal *journal; /* to write, or NULL */

  const MfCompiler *whole; /* that is being revised, or NULL */
  MfMemory *scratch;       /* that of `problems` */
  MfLevel *level;
  MfPlace root;
  MfPlace roots; /* the level's `nodes` */
  MfNodeDefinition *nodes;
  const MfNodeExtra **extras;
  MfNodeList written;
  MfExpansion *expansion; /* NULL in a level without instances */
  MfNodeSource **sources;
  int node_count;
  int node;                         /* being compiled, or MF_NO_NODE */
  MfSpawnDefinition *default_spawn; /* or NULL until it is needed */
  int guesses_left;                 /* how many more ids to compare for "did you mean" */
};

/* Returns a level, whatever is wrong with @root, unless memory runs out: that marks the memory of `problems` as
 * exhausted. Start @compiler with its first three members. */
MfLevel *mf_compile (MfCompiler *compiler, const MfJson *root, const MfAllocator *allocator);

/* That without the passes between them, which lay out the nodes. The first returns false if memory has run out. */
bool mf_start_level (MfCompiler *compiler, const MfJson *root, const MfAllocator *allocator);
MfLevel *mf_finish_level (MfCompiler *compiler);

/* Finds the nodes in and below a list, in document order. */
MfNodeList mf_collect_nodes (MfCompiler *compiler, const MfPlace *list);

/* Returns NULL for an id that is missing, empty or no text. */
const char *mf_get_written_id (const MfJson *node);

void mf_check_required_features (MfCompiler *compiler, const MfPlace *root);

/* The structs that an object's members are compiled into. */
typedef struct
{
  void *definition;
  void *extra;
  bool has_defaults; /* then an absent member needs nothing done */
} MfTarget;

/* Compiles an object's members. Returns the `part` bits of those that are given and sound. */
uint32_t mf_compile_members (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target);

/* Compiles a list that is a member of @target's object. */
void mf_compile_list (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target);

/* Likewise, but adds to the list that @target has. */
void mf_extend_list (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfTarget target);

/* Compiles a value that is no object or list. Returns whether it is given and of use. If it is not, an optional one
 * leaves @slot alone. */
bool mf_compile_value (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *slot);

/* Returns where a row is stored, or NULL. */
void *mf_target_get_slot (MfTarget target, const MfField *field);

/* Returns @plain if @extra has the same bytes, as most have, and else a copy that lasts as long as the level. */
const void *mf_keep_extra (MfCompiler *compiler, const void *extra, const void *plain, size_t size);

/* What compiling a value does to the level as a whole. */
typedef struct
{
  uint32_t features;
  MfFeature section; /* of the fingerprint, that takes the hash; or MF_FEATURE_NONE */
  uint64_t hash;

  const char *name; /* in place of those, a custom name that is used */
  bool is_shape;
  int number;
} MfMark;

/* Returns the number of the mark's name, or -1 if it can have none. */
int mf_leave_mark (MfCompiler *compiler, MfMark mark);

/* Notes the features that a value uses, and adds it to the fingerprint if its row has one. */
void mf_note_features (MfCompiler *compiler, const MfField *field, const MfPlace *place);

/* These report all that is wrong with a value that is there. */
void mf_check_value (MfCompiler *compiler, const MfField *field, const MfPlace *place);
void mf_check_free_json (MfCompiler *compiler, const MfPlace *place);
void mf_check_other_member (MfCompiler *compiler, const MfField *object, const MfPlace *place);
void mf_report_wrong_form (MfCompiler *compiler, const MfField *field, const MfPlace *place);
void mf_check_length (MfCompiler *compiler, const MfField *field, const MfPlace *place);
void mf_report_missing (MfCompiler *compiler, const MfField *field, const MfPlace *place);

/* Returns the node that @id names, or MF_NO_NODE after reporting why it will not do. */
int mf_resolve_reference (MfCompiler *compiler, const MfField *field, const MfPlace *place, const char *id);

/* @guess may be NULL. */
void mf_report_unknown_id (MfCompiler *compiler, const MfPlace *place, const char *id, const char *guess);

/* Returns whether @node is of one of @types, after reporting if it is not. */
bool mf_check_node_type (MfCompiler *compiler, const MfPlace *place, int node, uint32_t types);

void mf_compile_use (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfUseDefinition *use);
const MfTriggerExtra *mf_compile_trigger (MfCompiler *compiler, const MfPlace *place, MfTrigger *trigger);

/* Returns NULL if the entry can never use its node. */
const MfOnExtra *mf_compile_on (MfCompiler *compiler, const MfPlace *place, MfOnDefinition *on);

/* Drops the members that are dangling, close a cycle or nest too deep. */
void mf_link_composites (MfCompiler *compiler);

void mf_link_looks (MfCompiler *compiler);
