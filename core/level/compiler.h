/* What the compiler's files share.
 *
 * compile.c numbers the nodes, so that references can be resolved as they are met. compile-fields.c then fills the
 * definitions from the field table, check-values.c and check-names.c judge each value, and compile-use.c and
 * compile-zones.c add the rules that span several. */

#pragma once

#include "level/level.h"
#include "level/problems.h"
#include "level/table.h"

/* A node as the tree has it. */
typedef struct
{
  MfPlace place;
  MfPlace children;
  gboolean typed; /* whether its type is one that exists */
} MfNodeSource;

typedef struct
{
  MfLevel *level;
  MfProblemList *problems;
  const char *folder; /* or NULL */
  MfNodeDefinition *nodes;
  MfNodeSource **sources;
  int node_count;
  int node;         /* being compiled, or MF_NO_NODE */
  int guesses_left; /* how many more ids to compare for "did you mean" */
} MfCompiler;

/* Returns a level, whatever is wrong with @root, and the JSON of each node in @nodes if that is not NULL. */
MfLevel *mf_compile (JsonNode *root, const char *folder, MfProblemList *problems, JsonNode ***nodes);

/* Compiles an object's members into @definition. Returns the `part` bits of those that are given and sound. */
guint32 mf_compile_members (MfCompiler *compiler, const MfField *field, const MfPlace *place, void *definition);

/* These report all that is wrong with a value that is there. */
void mf_check_value (MfCompiler *compiler, const MfField *field, const MfPlace *place);
void mf_check_free_json (MfCompiler *compiler, const MfPlace *place);
void mf_check_other_member (MfCompiler *compiler, const MfField *object, const MfPlace *place);
void mf_report_wrong_form (MfCompiler *compiler, const MfField *field, const MfPlace *place);
void mf_report_missing (MfCompiler *compiler, const MfField *field, const MfPlace *place);

/* Returns the path of a sound of the level in @folder. */
char *mf_locate_sound (const char *folder, const char *file);

/* Returns the node that @id names, or MF_NO_NODE after reporting why it will not do. */
int mf_resolve_reference (MfCompiler *compiler, const MfField *field, const MfPlace *place, const char *id);

/* Returns whether @node is of one of @types, after reporting if it is not. */
gboolean mf_check_node_type (MfCompiler *compiler, const MfPlace *place, int node, guint32 types);

void mf_compile_use (MfCompiler *compiler, const MfField *field, const MfPlace *place, MfUseDefinition *use);
void mf_compile_trigger (MfCompiler *compiler, const MfPlace *place, MfTrigger *trigger);

/* Returns FALSE if the entry can never use its node. */
gboolean mf_compile_on (MfCompiler *compiler, const MfPlace *place, MfOnDefinition *on);

/* Drops the members that are dangling, close a cycle or nest too deep. */
void mf_link_composites (MfCompiler *compiler);
void mf_check_immortal_shapes (MfCompiler *compiler);
