/* A level's insides, for the compiler that fills them. Once it is done they never change. */

#pragma once

#include "base/names.h"

#include <mayfly/tools/definitions.h>

struct MfLevel
{
  MfMemory memory; /* its allocator is that of the level's simulations too */
  unsigned references;
  MfLevel *basis; /* or NULL: a reference to the level that this one revises, and whose parts it shares */
  MfLevelDefinition definition;
  const char *folder; /* or NULL */
  MfNames ids;
  MfNumbers nodes_by_id;                        /* by an id's number */
  MfNames shapes;                               /* the game's own, in order of first use */
  MfNames materials;                            /* likewise */
  uint64_t fingerprint_sections[MF_N_FEATURES]; /* 0 for a feature that no row uses */
};

/* @allocator may be NULL. Returns NULL if memory has run out. */
MfLevel *mf_level_new (const MfAllocator *allocator);

/* Lets @node be found by an id that no other has, and returns the copy that is kept. */
const char *mf_level_add_id (MfLevel *level, const char *id, int node);

/* Returns the number of a custom shape or material, or -1 if 16 bits hold no more. */
int mf_level_add_custom_name (MfLevel *level, MfNames *custom, const char *name);

/* Tells levels that simulate differently apart. Rows with MF_FIELD_LABEL stay out of it, so a level and its export have
 * the same. It takes a walk of the level, and no memory. */
uint64_t mf_level_get_fingerprint (const MfLevel *level);
