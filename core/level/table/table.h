/* What the parts of the field table share, and the rows that have rules of their own. */

#pragma once

#include "base/messages.h"
#include "level/json/tree.h"

#include <mayfly/tools/table.h>

#define MF_FORMAT_NAME "mayfly-level"
#define MF_MAX_RATE 1e6
#define MF_MAX_SATELLITES 1000
#define MF_MAX_MEMBERS 48 /* of one object in the table */

typedef enum
{
  MF_HOME_NONE, /* the row is checked but not compiled */
  MF_HOME_DEFINITION,
  MF_HOME_EXTRA, /* see definitions.h */
  MF_N_HOMES,
} MfHome;

/* Pieces of a row. */
#define MF_STORED_IN(type, member) .home = MF_HOME_DEFINITION, .offset = offsetof (type, member)
#define MF_STORED_IN_EXTRA(type, member) .home = MF_HOME_EXTRA, .offset = offsetof (type, member)
#define MF_CHOICES(name) .choices = name##_choices, .choice_features = name##_features
#define MF_FRACTION MF_BOUNDS (0, 1), MF_SLIDER (0, 1)
#define MF_BOUNDS(low, high) .min = (low), .max = (high)
#define MF_ANY_NUMBER MF_BOUNDS (-MF_MAX_NUMBER, MF_MAX_NUMBER)
#define MF_NOT_NEGATIVE MF_BOUNDS (0, MF_MAX_NUMBER)
#define MF_SLIDER(low, high) .slider_min = (low), .slider_max = (high)
#define MF_INITIAL(...) .initial.numbers = { __VA_ARGS__ }
#define MF_SECONDS MF_NOT_NEGATIVE, .unit = N_ ("s")
#define MF_RATE MF_BOUNDS (0, MF_MAX_RATE), MF_SLIDER (0, 100), .unit = N_ ("/s"), .limit = N_ ("a second")

extern const MfChoice mf_shape_choices[];
extern const MfChoice mf_material_choices[];
extern const MfChoice mf_easing_choices[];
extern const uint8_t mf_shape_features[];
extern const uint8_t mf_material_features[];
extern const MfField mf_spawn_members[];
extern const MfField mf_wave_field;
extern const MfField mf_offspring_field;
extern const MfField mf_model_field;
extern const MfField mf_material_field;
extern const MfField mf_wander_members[];
extern const MfField mf_over_life_members[];
extern const MfField mf_trail_members[];
extern const MfField mf_use_members[];
extern const MfField mf_on_field;
extern const MfField mf_trigger_field;

/* Returns the member of @object whose key is exactly @key, or NULL. */
const MfField *mf_field_lookup (const MfField *object, const char *key);

/* Like mf_field_lookup(), but each of an instance's overrides is a node. */
const MfField *mf_field_get_inner (const MfField *object, const char *key);

/* Like mf_field_lookup(), whatever the case and spacing of @name. */
const MfField *mf_field_lookup_loosely (const MfField *object, const char *name);

unsigned mf_field_count_members (const MfField *field);

/* Returns the row of an element of a list or a tuple, or NULL. */
const MfField *mf_field_get_element (const MfField *field, unsigned index);

/* Returns the place of @keyword among a field's choices, or -1. */
int mf_field_find_choice (const MfField *field, const char *keyword);

/* Finds the type that a node in a tree declares. Returns false, and a group, if that is missing or unknown. */
bool mf_read_node_type (const MfJson *node, MfNodeType *type);

/* Returns the id of a level's first spawn zone; NULL if it has none, or an instance before it. */
const char *mf_find_first_spawn_zone (const MfJson *root);

/* A name with a colon belongs to the game. */
bool mf_is_game_name (const char *name);
