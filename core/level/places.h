/* Places in a tree, and where a copy's values are written. */

#pragma once

#include "level/json/tree.h"

/* A value's place in a tree. Places chain up the stack, so a pointer is spelt out only when there is a problem. */
typedef struct MfPlace MfPlace;

/* Where the values of a copy are written: in the first of these that has them. All but the last are overrides. */
typedef struct MfDetour MfDetour;
struct MfDetour
{
  const MfPlace *place;
  const MfDetour *next;
};

/* What first named a prefab file. */
typedef struct
{
  const char *name; /* from the level's folder */
  const MfPlace *place;
} MfMention;

struct MfPlace
{
  const MfPlace *parent; /* NULL at the root */
  const char *name;      /* NULL for an element of an array */
  unsigned index;
  const MfJson *json; /* NULL if absent */
  bool is_node;
  int node;                 /* its number, if it is one */
  const MfDetour *detour;   /* of a node that is a copy */
  const MfMention *mention; /* of the root of a prefab file */
};

MfPlace mf_place_member (const MfPlace *object, const char *name);
MfPlace mf_place_nth_member (const MfPlace *object, unsigned index);
MfPlace mf_place_element (const MfPlace *array, unsigned index);
void mf_place_print_pointer (MfText *pointer, const MfPlace *place);

/* Returns where the value at @place can be mended: @place itself unless it is in a copy. */
const MfPlace *mf_place_find_written (MfMemory *memory, const MfPlace *place);

/* Returns what names the prefab file that a written place is in, or NULL if it is in the level. */
const MfMention *mf_place_get_mention (const MfPlace *place);

/* Returns a member's name as the file has it. */
const char *mf_get_unmarked_name (const char *name);
