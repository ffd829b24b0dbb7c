/* What the parts of the field table share, and the rows that have rules of their own. */

#pragma once

#include <mayfly/tools/definitions.h>
#include <mayfly/tools/fields.h>

#define MF_FORMAT_NAME "mayfly-level"
#define MF_MAX_NUMBER 1e9
#define MF_MAX_RATE 1e6
#define MF_MAX_SATELLITES 1000
#define MF_LAYER_COUNT 32
#define MF_MAX_MEMBERS 32 /* of one object in the table */

/* Pieces of a row. */
#define MF_STORED_IN(type, member) .stored = TRUE, .offset = offsetof (type, member)
#define MF_BOUNDS(low, high) .min = (low), .max = (high)
#define MF_ANY_NUMBER MF_BOUNDS (-MF_MAX_NUMBER, MF_MAX_NUMBER)
#define MF_NOT_NEGATIVE MF_BOUNDS (0, MF_MAX_NUMBER)
#define MF_SLIDER(low, high) .slider_min = (low), .slider_max = (high)
#define MF_INITIAL(...) .initial.numbers = { __VA_ARGS__ }
#define MF_SECONDS MF_NOT_NEGATIVE, .unit = N_ ("s")
#define MF_RATE MF_BOUNDS (0, MF_MAX_RATE), MF_SLIDER (0, 100), .unit = N_ ("/s"), .limit = N_ ("a second")

extern const MfChoice mf_shape_choices[];
extern const MfChoice mf_material_choices[];
extern const MfField mf_spawn_members[];
extern const MfField mf_use_members[];
extern const MfField mf_on_field;
extern const MfField mf_trigger_field;

/* Returns the member of @object whose key is exactly @key, or NULL. */
const MfField *mf_field_lookup (const MfField *object, const char *key);

/* Like mf_field_lookup(), whatever the case and spacing of @name. */
const MfField *mf_field_lookup_loosely (const MfField *object, const char *name);

/* Returns the place of @keyword among a field's choices, or -1. */
int mf_field_find_choice (const MfField *field, const char *keyword);

/* Whether `initial` is what a member means while it is absent. */
gboolean mf_field_has_default (const MfField *field);

/* Finds the type that a node in a tree declares. Returns FALSE, and a group, if that is missing or unknown. */
gboolean mf_read_node_type (JsonNode *node, MfNodeType *type);

/* A name with a colon belongs to the game. */
gboolean mf_is_game_name (const char *name);
