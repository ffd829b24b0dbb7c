/* The field table: every member of the level format, described once.
 *
 * Reading, checking, writing, the schema, the format reference and the editor's rows all come from it. It is a tree
 * that mirrors a level: mf_level_field() is an object, an object has members, and a list has an item. The table is
 * constant, so fields may be compared by address. Nothing here changes a JSON tree or its reference counts. */

#pragma once

#include <json-glib/json-glib.h>
#include <mayfly/mayfly.h>

G_BEGIN_DECLS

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
  MF_FIELD_SOUND,     /* a path, relative to the level */
  MF_FIELD_JSON,      /* any JSON, kept as it is */
  MF_FIELD_OBJECT,    /* has `members` */
  MF_FIELD_LIST,      /* each element is an `item` */
} MfFieldType;

/**
 * MfFieldFlags:
 */
typedef enum
{
  MF_FIELD_REQUIRED = 1 << 0,    /* a level without it has an error */
  MF_FIELD_OPTIONAL = 1 << 1,    /* absent means something else than any value; `initial` is only a value to offer */
  MF_FIELD_OWN_ID = 1 << 2,      /* its default is the id of the node that it is in */
  MF_FIELD_WHOLE = 1 << 3,       /* its numbers are whole */
  MF_FIELD_ABOVE_MIN = 1 << 4,   /* `min` itself is out of bounds */
  MF_FIELD_WRAPS = 1 << 5,       /* a range whose min may be above its max: a hue */
  MF_FIELD_CUSTOM = 1 << 6,      /* a keyword that may also be a game's own name, with a colon */
  MF_FIELD_NOT_EMPTY = 1 << 7,   /* a text or list that may not be empty */
  MF_FIELD_EDITOR_ONLY = 1 << 8, /* left out of an export */
} MfFieldFlags;

/**
 * MfSection:
 *
 * Where an inspector shows a field, in the order to show them. The members of an object such as `spawn` name their
 * own sections.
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
  MF_SECTION_COUNT,
} MfSection;

/* Sets of node types, a bit for each MfNodeType. */
#define MF_TYPE_BIT(type) (1u << (type))
#define MF_TYPES_ALL (MF_TYPE_BIT (MF_NODE_PROP + 1) - 1)
#define MF_TYPES_SOLID_ZONE (MF_TYPE_BIT (MF_NODE_SPHERE_ZONE) | MF_TYPE_BIT (MF_NODE_BOX_ZONE))
#define MF_TYPES_SPAWN_ZONE (MF_TYPES_SOLID_ZONE | MF_TYPE_BIT (MF_NODE_COMPOSITE_ZONE))
#define MF_TYPES_DEATH_ZONE (MF_TYPE_BIT (MF_NODE_KILL_ZONE) | MF_TYPE_BIT (MF_NODE_LIFE_ZONE))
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
  guint32 flags; /* MfFieldFlags */
  MfSection section;
  guint32 node_types; /* of a node's member: the types that have it, or 0 for all. See mf_field_applies(). */
  guint32 targets;    /* the node types that a reference may name; of a trigger's part, those it can act on, or 0 */

  MfValue initial; /* the default; a list starts with the first `numbers[0]` values that its item can have */

  double min, max;               /* the bounds of each number */
  double slider_min, slider_max; /* the span that a slider should offer; both 0 if it should have none */
  const char *unit;              /* or NULL */

  const MfChoice *choices; /* of a keyword */
  const MfField *members;  /* of an object, in canonical order */
  const MfField *item;     /* of a list */

  /*< private >*/
  const char *limit; /* what the format's limit at `max` counts */
  gboolean stored;   /* whether it has a place in a compiled struct */
  guint32 offset;    /* of that place */
  guint32 size;      /* of an object's compiled struct, if it has one of its own */
  guint32 part;      /* its MfTriggerPart, or 1 << its MfOnKind */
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
MF_API gboolean mf_field_applies (const MfField *field, MfNodeType type);

/**
 * mf_section_get_label:
 *
 * Returns: the section's title, translated
 */
MF_API const char *mf_section_get_label (MfSection section);

/**
 * mf_field_get_member:
 * @object: (nullable): any JSON
 *
 * Returns: (transfer none) (nullable): @field's member of @object; %NULL if it is absent or `null`, or if @object is
 *   no object
 */
MF_API JsonNode *mf_field_get_member (const MfField *field, JsonNode *object);

/**
 * mf_field_read:
 * @json: (nullable): the field's value in a document
 * @value: (out): what the compiler makes of it: the default if @json is absent or of the wrong form, numbers brought
 *   within their bounds, and a range in order. Its text belongs to @json or to the table.
 *
 * Reads any field that is not JSON, an object or a list.
 *
 * Returns: whether @json is there and of the right form
 */
MF_API gboolean mf_field_read (const MfField *field, JsonNode *json, MfValue *value);

/**
 * mf_field_new_json:
 * @value: (nullable): %NULL for `initial`, which works for every type of field
 *
 * Returns: (transfer full): @value as JSON. A range is always a pair, and a colour is made from `numbers` if `text` is
 *   %NULL.
 */
MF_API JsonNode *mf_field_new_json (const MfField *field, const MfValue *value);

/**
 * mf_field_is_default:
 * @json: (nullable): the field's value in a document
 *
 * Returns: whether leaving @json out would mean the same. An object is at its default if all its members are.
 */
MF_API gboolean mf_field_is_default (const MfField *field, JsonNode *json);

/**
 * MfFieldFunc:
 * @pointer: the JSON Pointer of @json, from where the walk began; it holds only during the call
 *
 * Returns: whether to go on into an object or list
 */
typedef gboolean (*MfFieldFunc) (const MfField *field, JsonNode *json, const char *pointer, void *user_data);

/**
 * mf_field_walk:
 *
 * Calls @func for @json and for every value below it that the table describes and that is not `null`, parents first.
 * Values may be of the wrong form. This is how to find every %MF_FIELD_REFERENCE or %MF_FIELD_SOUND.
 */
MF_API void mf_field_walk (const MfField *field, JsonNode *json, MfFieldFunc func, void *user_data);

G_END_DECLS
