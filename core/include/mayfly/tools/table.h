/* The field table: every member of the level format, described once.
 *
 * Reading, checking, writing, the schema, the format reference and the editor's rows all come from it. It is a tree
 * that mirrors a level: mf_level_field() is an object, an object has members, and a list has an item. The table is
 * constant, so fields may be compared by address. Nothing here needs GLib. */

#pragma once

#include <mayfly/tools/definitions.h>

MF_BEGIN_DECLS

#define MF_MAX_FILE_SIZE (64 << 20)
#define MF_MAX_JSON_DEPTH 256
#define MF_MAX_TREE_DEPTH 64 /* of nodes, and of composites */
#define MF_MAX_NODES 20000
#define MF_MAX_NUMBER 1e9
#define MF_LAYER_COUNT 32

/**
 * MfFieldType:
 */
typedef enum
{
  MF_FIELD_BOOLEAN,
  MF_FIELD_NUMBER,
  MF_FIELD_RANGE,     /* [min, max], or one number for both */
  MF_FIELD_VECTOR,    /* [x, y, z] */
  MF_FIELD_TEXT,      /* any text */
  MF_FIELD_KEYWORD,   /* one of `choices` */
  MF_FIELD_COLOR,     /* "#rrggbb" */
  MF_FIELD_REFERENCE, /* the id of a node whose type is in `targets` */
  MF_FIELD_SOUND,     /* a path, relative to the level: a sound's, unless a flag says otherwise */
  MF_FIELD_JSON,      /* any JSON, kept as it is */
  MF_FIELD_OBJECT,    /* has `members` */
  MF_FIELD_LIST,      /* each element is an `item` */
  MF_FIELD_TUPLE,     /* an array with an element for each of `members`, such as a curve's key */
} MfFieldType;

/**
 * MfFieldFlags:
 */
typedef enum
{
  MF_FIELD_REQUIRED = 1 << 0,      /* a level without it has an error */
  MF_FIELD_OPTIONAL = 1 << 1,      /* absent means something else than any value; `initial` is only a value to offer */
  MF_FIELD_OWN_ID = 1 << 2,        /* its default is the id of the node that it is in */
  MF_FIELD_WHOLE = 1 << 3,         /* its numbers are whole */
  MF_FIELD_ABOVE_MIN = 1 << 4,     /* `min` itself is out of bounds */
  MF_FIELD_WRAPS = 1 << 5,         /* a range whose min may be above its max: a hue */
  MF_FIELD_CUSTOM = 1 << 6,        /* a keyword that may also be a game's own name, with a colon */
  MF_FIELD_NOT_EMPTY = 1 << 7,     /* a text or list that may not be empty */
  MF_FIELD_EDITOR_ONLY = 1 << 8,   /* left out of an export */
  MF_FIELD_LABEL = 1 << 9,         /* it changes no step of the simulation, so a snapshot fits whatever it is */
  MF_FIELD_SET = 1 << 10,          /* a list in which order and repeats mean nothing */
  MF_FIELD_CURVE = 1 << 11,        /* a list of keys [progress, number] */
  MF_FIELD_GRADIENT = 1 << 12,     /* a list of keys [progress, colour] */
  MF_FIELD_POINTS = 1 << 13,       /* a list of places in the node's frame */
  MF_FIELD_GAME_NAME = 1 << 14,    /* a text that must be a game's own name, with a colon */
  MF_FIELD_MODEL_FILE = 1 << 15,   /* a path that is a model's, not a sound's */
  MF_FIELD_PICTURE_FILE = 1 << 16, /* or a picture's */
  MF_FIELD_LEVEL_FILE = 1 << 20,   /* or a prefab's */
  MF_FIELD_PATCHES = 1 << 21,      /* JSON whose members are each a part of a node */
} MfFieldFlags;

/**
 * MfSection:
 *
 * Where an inspector shows a field; mf_section_get_next() gives their order. The members of an object such as `spawn`
 * name their own sections.
 */
typedef enum
{
  MF_SECTION_NONE, /* no row of its own: structure, a list's item, or a part of a trigger card */
  MF_SECTION_GENERAL,
  MF_SECTION_TRANSFORM,
  MF_SECTION_POPULATION,
  MF_SECTION_SPAWNING,
  MF_SECTION_VOLUME,
  MF_SECTION_LIFECYCLE,
  MF_SECTION_APPEARANCE,
  MF_SECTION_COLOR,
  MF_SECTION_MOTION,
  MF_SECTION_OSCILLATION,
  MF_SECTION_SATELLITES,
  MF_SECTION_TRIGGERS,
  MF_SECTION_PROPERTIES,
  MF_SECTION_COUNT, /* no section: how many release 1.0.0 had */
  MF_SECTION_WAVES,
  MF_SECTION_OFFSPRING,
  MF_SECTION_ROUTE,
  MF_SECTION_FORCES,
  MF_SECTION_OVER_LIFE,
  MF_SECTION_ORIENTATION,
  MF_SECTION_TRAIL,
  MF_SECTION_MODELS,
  MF_SECTION_INSTANCE,
  MF_N_SECTIONS,
} MfSection;

/* Sets of node types, a bit for each MfNodeType. */
#define MF_TYPE_BIT(type) (1u << (type))
#define MF_TYPES_ALL (MF_TYPE_BIT (MF_N_NODE_TYPES) - 1)
#define MF_TYPES_ROUND_ZONE (MF_TYPE_BIT (MF_NODE_SPHERE_ZONE) | MF_TYPE_BIT (MF_NODE_CYLINDER_ZONE))
#define MF_TYPES_SOLID_ZONE (MF_TYPES_ROUND_ZONE | MF_TYPE_BIT (MF_NODE_BOX_ZONE))
#define MF_TYPES_SPAWN_ZONE (MF_TYPES_SOLID_ZONE | MF_TYPE_BIT (MF_NODE_COMPOSITE_ZONE))
#define MF_TYPES_DEATH_ZONE (MF_TYPE_BIT (MF_NODE_KILL_ZONE) | MF_TYPE_BIT (MF_NODE_LIFE_ZONE))
#define MF_TYPES_WITH_LAYERS (MF_TYPES_DEATH_ZONE | MF_TYPE_BIT (MF_NODE_BARRIER))
#define MF_TYPES_WITH_VOLUME (MF_TYPES_SOLID_ZONE | MF_TYPES_DEATH_ZONE | MF_TYPE_BIT (MF_NODE_PROP))

/**
 * MfChoice:
 *
 * One value of a keyword. Its place among the choices is the value of the matching enum, such as #MfNodeType.
 */
typedef struct
{
  const char *keyword; /* NULL ends the choices */
  const char *label;   /* to pass through gettext */
} MfChoice;

/**
 * MfValue:
 *
 * A value of any field that is not JSON, an object or a list.
 */
typedef struct
{
  /* A number, a boolean (0 or 1) or a keyword's place among the choices (-1 for a game's own) is the first; a range
   * is the first two; a vector, or a colour's bytes, is all three. */
  double numbers[3];
  const char *text; /* of a text, keyword, colour, reference or sound; NULL if there is none */
} MfValue;

typedef struct MfField MfField;

/**
 * MfField:
 *
 * Labels, help and units are English: pass them through gettext, in the domain "mayfly".
 */
struct MfField
{
  const char *key; /* the member's name; "" for the level and a list's item; NULL ends the members */
  MfFieldType type;
  const char *label;
  const char *help;
  uint32_t flags; /* MfFieldFlags */
  MfSection section;
  uint32_t node_types; /* of a node's member: the types that have it, or 0 for all. See mf_field_applies(). */
  uint32_t targets;    /* the node types that a reference may name; of a trigger's part, those it can act on, or 0 */

  MfValue initial; /* the default; a list starts with the first `numbers[0]` values that its item can have */

  double min, max; /* the bounds of each number; of a list, those of its length, where a max of 0 is none */
  double slider_min, slider_max; /* the span that a slider should offer; both 0 if it should have none */
  const char *unit;              /* or NULL */

  const MfChoice *choices; /* of a keyword */
  const MfField *members;  /* of an object or a tuple, in canonical order */
  const MfField *item;     /* of a list */

  /*< private >*/
  const char *limit;              /* what the format's limit at `max` counts */
  const uint8_t *choice_features; /* an MfFeature for each choice, or NULL */
  uint8_t feature;                /* the MfFeature of it and of all that is in it */
  uint8_t home;                   /* which compiled struct has a place for it: an MfHome */
  uint16_t offset;                /* of that place */
  uint16_t size;                  /* of an object's or an item's compiled struct, if it has one of its own */
  uint16_t part;                  /* its MfTriggerPart, or 1 << its MfOnKind */
};

/**
 * mf_level_field:
 *
 * Returns: the object that is a whole level
 */
MF_API const MfField *mf_level_field (void);

/**
 * mf_node_field:
 *
 * Returns: the object that is a node, with the members of every type of node
 */
MF_API const MfField *mf_node_field (void);

/**
 * mf_field_find:
 * @path: keys and list indices joined by slashes, such as "spawn/lifecycle/growing", "use/start/0/movement" or a
 *   problem's pointer. An index into a range or vector gives that range or vector.
 *
 * Returns: (nullable): the field at @path below @field
 */
MF_API const MfField *mf_field_find (const MfField *field, const char *path);

/**
 * mf_field_applies:
 *
 * Returns: whether a node of @type has this member
 */
MF_API MfBool mf_field_applies (const MfField *field, MfNodeType type);

/**
 * mf_section_get_label:
 *
 * Returns: the section's title, translated
 */
MF_API const char *mf_section_get_label (MfSection section);

/**
 * mf_section_get_next:
 *
 * Returns: the section to show after this one; the first follows %MF_SECTION_NONE, and that follows the last
 */
MF_API MfSection mf_section_get_next (MfSection section);

/**
 * mf_field_get_feature:
 *
 * Returns: the feature that a level uses if this member is not at its default. What is inside a member that has a
 *   feature says none of its own.
 */
MF_API MfFeature mf_field_get_feature (const MfField *field);

/**
 * mf_field_get_choice_feature:
 * @choice: a place among the choices, or -1 for a game's own name
 *
 * Returns: the feature that a level uses if a keyword has this value
 */
MF_API MfFeature mf_field_get_choice_feature (const MfField *field, int choice);

/**
 * mf_feature_get_name:
 *
 * Returns: its name in `requires`
 */
MF_API const char *mf_feature_get_name (MfFeature feature);

/**
 * mf_field_has_default:
 *
 * Returns: whether `initial` is what a member means while it is absent
 */
MF_API MfBool mf_field_has_default (const MfField *field);

/**
 * mf_field_count_numbers:
 *
 * Returns: how many of a value's `numbers` are held to the field's bounds
 */
MF_API int mf_field_count_numbers (const MfField *field);

/**
 * MfFixKind:
 */
typedef enum
{
  MF_FIX_SET,    /* set what is at `path`, which may be an absent member, to `value` */
  MF_FIX_RENAME, /* give the member at `path` the name `key` */
  MF_FIX_REMOVE, /* remove the member or element at `path` */
} MfFixKind;

#define MF_NUMBER_SIZE 40

/**
 * mf_format_number:
 *
 * Writes the shortest decimal that reads back as @number, with a dot in every locale, as a level has it.
 *
 * Returns: @buffer
 */
MF_API const char *mf_format_number (char buffer[MF_NUMBER_SIZE], double number);

/**
 * MfGuess:
 *
 * The best candidate so far for a name that was not found: "did you mean". Start as `{ .typed = name }`.
 */
typedef struct
{
  const char *typed;
  const char *best; /* or NULL if nothing is close */
  int distance;
} MfGuess;

/**
 * mf_guess_consider:
 *
 * Takes @candidate if it is close to what was typed, and closer than the best so far. Its cost is bounded.
 */
MF_API void mf_guess_consider (MfGuess *guess, const char *candidate);

MF_END_DECLS
