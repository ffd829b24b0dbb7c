/* A level's insides, for the compiler that fills them. Once it is done they never change. */

#pragma once

#include <mayfly/mayfly.h>
#include <mayfly/tools/definitions.h>

/* The shapes or the materials of the game's own, in order of first use. */
typedef struct
{
  GPtrArray *names;
  GHashTable *numbers; /* by name */
} MfCustomNames;

struct MfLevel
{
  MfLevelDefinition definition;
  GHashTable *nodes_by_id; /* to the node's MfNodeDefinition */
  MfCustomNames shapes;
  MfCustomNames materials;
  GStringChunk *texts;
  GPtrArray *blocks;
};

MfLevel *mf_level_new (void);

/* These return zeroed memory, and a copy of a text, that live as long as the level. */
void *mf_level_allocate (MfLevel *level, gsize count, gsize size);
const char *mf_level_keep_text (MfLevel *level, const char *text);

/* Returns the number of a custom shape or material, or -1 if 16 bits hold no more. */
int mf_level_add_custom_name (MfLevel *level, MfCustomNames *custom, const char *name);
