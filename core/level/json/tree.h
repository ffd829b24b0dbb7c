/* The tree that is checked and compiled. The scanner builds one from text, and core/document/ from json-glib's.
 *
 * It may hold anything, so every function that looks into it accepts NULL and any type of JSON. */

#pragma once

#include "level/json/tokens.h"

typedef enum
{
  MF_JSON_NULL,
  MF_JSON_BOOLEAN,
  MF_JSON_INTEGER,
  MF_JSON_REAL,
  MF_JSON_TEXT, /* which may stand for a token: see tokens.h */
  MF_JSON_ARRAY,
  MF_JSON_OBJECT,
} MfJsonType;

typedef struct
{
  int line, column;
} MfPosition;

typedef struct MfJson MfJson;
struct MfJson
{
  MfJsonType type;
  uint32_t count;   /* of `items` */
  const char *name; /* of an object's member; no two are the same */
  union
  {
    bool boolean;
    int64_t integer;
    double real;
    const char *text;
    MfJson *items; /* elements or members */
  };
  union
  {
    MfPosition position; /* in a tree from text */
    void *origin;        /* in a tree from json-glib: the JsonNode */
  };
};

/* A larger object has a hash table after its members, with their places counted from 1. */
#define MF_MOST_UNINDEXED_MEMBERS 16

/* Makes an array or object of @count nulls, to fill in; or of none, if memory has run out. */
MfJson mf_json_make_container (MfMemory *memory, MfJsonType type, uint32_t count);

/* Lets an object's members be found in constant time. Call it once they have their names. A name that an earlier
 * member has is marked as a repeat. */
void mf_json_index_members (MfMemory *memory, MfJson *object);

MfJson mf_json_make_number (double number);

static inline MfJson
mf_json_make_text (const char *text)
{
  return (MfJson){ MF_JSON_TEXT, .text = text };
}

static inline bool
mf_json_is (const MfJson *json, MfJsonType type)
{
  return json != NULL && json->type == type;
}

/* Absent or `null`. */
static inline bool
mf_json_is_absent (const MfJson *json)
{
  return json == NULL || json->type == MF_JSON_NULL;
}

/* Returns an array's length, or 0. */
static inline unsigned
mf_json_get_length (const MfJson *array)
{
  return mf_json_is (array, MF_JSON_ARRAY) ? array->count : 0;
}

static inline const MfJson *
mf_json_get_element (const MfJson *array, unsigned index)
{
  return array != NULL && index < mf_json_get_length (array) ? &array->items[index] : NULL;
}

/* Returns how many members an object has, or 0. */
static inline unsigned
mf_json_count_members (const MfJson *object)
{
  return object != NULL && object->type == MF_JSON_OBJECT ? object->count : 0;
}

/* Returns an object's member, even a `null`, or NULL. */
const MfJson *mf_json_find_member (const MfJson *object, const char *name);

/* Returns an object's member, or NULL if it is absent or `null`. */
const MfJson *mf_json_get_member (const MfJson *object, const char *name);

/* Returns an ordinary text, or NULL. */
const char *mf_json_get_text (const MfJson *json);

/* The number may be infinite. */
bool mf_json_get_number (const MfJson *json, double *number);

/* Appends any JSON on one line. To a game 1.0 may be something else than 1, so @for_game keeps them apart. */
void mf_json_print_line (MfText *out, const MfJson *json, bool for_game);

/* Appends a member's name and a colon. */
void mf_json_print_name (MfText *out, const char *name);
