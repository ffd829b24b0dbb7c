/* The field table: the level and its nodes. */

#include "config.h"

#include "level/table.h"

#include <glib/gi18n-lib.h>

#define IN_LEVEL(member) MF_STORED_IN (MfLevelDefinition, member)
#define IN_NODE(member) MF_STORED_IN (MfNodeDefinition, member)
#define FOR_COMPOSITES .node_types = MF_TYPE_BIT (MF_NODE_COMPOSITE_ZONE)
#define FOR_PROPS .node_types = MF_TYPE_BIT (MF_NODE_PROP)

/* A row is: key, type, label; help; then the rest by name. */
/* clang-format off */

static const MfChoice format_choices[] = { { MF_FORMAT_NAME, N_ ("Mayfly Level") }, { NULL } };

static const MfChoice type_choices[] = {
  { "group", N_ ("Group") },
  { "sphere_zone", N_ ("Sphere Zone") },
  { "box_zone", N_ ("Box Zone") },
  { "composite_zone", N_ ("Composite Zone") },
  { "kill_zone", N_ ("Kill Zone") },
  { "life_zone", N_ ("Life Zone") },
  { "prop", N_ ("Prop") },
  { NULL },
};

static const MfChoice order_choices[] = { { "random", N_ ("Random") }, { "sequential", N_ ("Sequential") }, { NULL } };
static const MfChoice volume_choices[] = { { "box", N_ ("Box") }, { "sphere", N_ ("Sphere") }, { NULL } };

static const MfField node_field;

static const MfField member_field = {
  "", MF_FIELD_REFERENCE, N_ ("Member"), N_ ("The id of a spawn zone."), .targets = MF_TYPES_SPAWN_ZONE,
};

static const MfField layer_field = {
  "", MF_FIELD_NUMBER, N_ ("Layer"), N_ ("The number of a layer."), MF_FIELD_WHOLE, MF_BOUNDS (0, MF_LAYER_COUNT - 1),
};

static const MfField feature_field = {
  "", MF_FIELD_TEXT, N_ ("Feature"), N_ ("The name of a feature past version 1."),
};

static const MfField node_members[] = {
  { "id", MF_FIELD_TEXT, N_ ("Id"),
    N_ ("Unique in the level. References and random draws hang on it."),
    MF_FIELD_REQUIRED | MF_FIELD_NOT_EMPTY, MF_SECTION_GENERAL },
  { "type", MF_FIELD_KEYWORD, N_ ("Type"),
    N_ ("What the node is."),
    MF_FIELD_REQUIRED, MF_SECTION_GENERAL, .choices = type_choices, IN_NODE (type) },
  { "name", MF_FIELD_TEXT, N_ ("Name"),
    N_ ("A label. Renaming never changes the id."),
    MF_FIELD_OWN_ID, MF_SECTION_GENERAL, IN_NODE (name) },
  { "enabled", MF_FIELD_BOOLEAN, N_ ("Enabled"),
    N_ ("A disabled node, and all below it, does not spawn, kill, spin or get used."),
    .section = MF_SECTION_GENERAL, MF_INITIAL (TRUE), IN_NODE (enabled) },
  { "position", MF_FIELD_VECTOR, N_ ("Position"),
    N_ ("Where the node is, relative to its parent."),
    .section = MF_SECTION_TRANSFORM, MF_ANY_NUMBER, .unit = N_ ("m"), IN_NODE (position) },
  { "rotation", MF_FIELD_VECTOR, N_ ("Rotation"),
    N_ ("Angles relative to the parent. They turn about Z, then X, then Y."),
    .section = MF_SECTION_TRANSFORM, MF_ANY_NUMBER, .unit = N_ ("°"), IN_NODE (rotation) },
  { "scale", MF_FIELD_VECTOR, N_ ("Scale"),
    N_ ("Size relative to the parent. It may be zero or negative."),
    .section = MF_SECTION_TRANSFORM, MF_INITIAL (1, 1, 1), MF_ANY_NUMBER, IN_NODE (scale) },
  { "spin", MF_FIELD_VECTOR, N_ ("Spin"),
    N_ ("Angular velocity in the node’s own frame, while it is enabled."),
    .section = MF_SECTION_TRANSFORM, MF_ANY_NUMBER, .unit = N_ ("°/s"), IN_NODE (spin) },

  { "rate", MF_FIELD_NUMBER, N_ ("Rate"),
    N_ ("Spawns a second."),
    .section = MF_SECTION_SPAWNING, .node_types = MF_TYPES_SPAWN_ZONE, MF_RATE, IN_NODE (rate) },
  { "layer", MF_FIELD_NUMBER, N_ ("Layer"),
    N_ ("Given to the zone’s shapes. Kill zones and life zones choose shapes by it."),
    MF_FIELD_WHOLE, MF_SECTION_SPAWNING, MF_TYPES_SPAWN_ZONE, MF_BOUNDS (0, MF_LAYER_COUNT - 1), IN_NODE (layer) },
  { "surface_only", MF_FIELD_BOOLEAN, N_ ("Surface Only"),
    N_ ("Shapes are born on the surface instead of throughout the volume."),
    .section = MF_SECTION_SPAWNING, .node_types = MF_TYPES_SOLID_ZONE, IN_NODE (surface_only) },
  { "members", MF_FIELD_LIST, N_ ("Members"),
    N_ ("The spawn zones that each spawn picks from, composites too. Repeating one weights it."),
    .section = MF_SECTION_SPAWNING, FOR_COMPOSITES, .item = &member_field, IN_NODE (members) },
  { "order", MF_FIELD_KEYWORD, N_ ("Order"),
    N_ ("Whether members are picked at random or in turn."),
    .section = MF_SECTION_SPAWNING, FOR_COMPOSITES, .initial.text = "random", .choices = order_choices,
    IN_NODE (order) },
  { "override", MF_FIELD_BOOLEAN, N_ ("Override"),
    N_ ("Members give only the point: this zone’s spawn settings, layer and axes apply."),
    .section = MF_SECTION_SPAWNING, FOR_COMPOSITES, IN_NODE (overrides) },
  { "spawn", MF_FIELD_OBJECT, N_ ("Spawn Settings"),
    N_ ("What the zone’s shapes are like."),
    .node_types = MF_TYPES_SPAWN_ZONE, .members = mf_spawn_members, IN_NODE (spawn),
    .size = sizeof (MfSpawnDefinition) },

  { "volume", MF_FIELD_KEYWORD, N_ ("Volume"),
    N_ ("The cube of side 1 or the ball of radius 1, before the node’s transform."),
    .section = MF_SECTION_VOLUME, .node_types = MF_TYPES_DEATH_ZONE, .initial.text = "box", .choices = volume_choices,
    IN_NODE (volume) },
  { "dying_duration", MF_FIELD_NUMBER, N_ ("Dying Duration"),
    N_ ("How long a shape that the zone takes needs to die. 0 is at once."),
    .section = MF_SECTION_VOLUME, .node_types = MF_TYPES_DEATH_ZONE, MF_SECONDS, MF_SLIDER (0, 2),
    IN_NODE (dying_duration) },
  { "layers", MF_FIELD_LIST, N_ ("Layers"),
    N_ ("The layers whose shapes the zone acts on."),
    .section = MF_SECTION_VOLUME, .node_types = MF_TYPES_DEATH_ZONE, MF_INITIAL (MF_LAYER_COUNT), .item = &layer_field,
    IN_NODE (layers) },

  { "shape", MF_FIELD_KEYWORD, N_ ("Shape"),
    N_ ("What the prop looks like."),
    MF_FIELD_CUSTOM, MF_SECTION_APPEARANCE, FOR_PROPS, .initial.text = "cube", .choices = mf_shape_choices,
    IN_NODE (shape) },
  { "material", MF_FIELD_KEYWORD, N_ ("Material"),
    N_ ("What the prop is made of."),
    MF_FIELD_CUSTOM, MF_SECTION_APPEARANCE, FOR_PROPS, .initial.text = "matte", .choices = mf_material_choices,
    IN_NODE (material) },
  { "color", MF_FIELD_COLOR, N_ ("Colour"),
    N_ ("The prop’s colour, in sRGB."),
    .section = MF_SECTION_APPEARANCE, FOR_PROPS, .initial = { { 0xcc, 0xcc, 0xcc }, "#cccccc" }, IN_NODE (color) },

  { "use", MF_FIELD_OBJECT, N_ ("Use"),
    N_ ("What uses the node, and what happens then."),
    MF_FIELD_OPTIONAL, MF_SECTION_TRIGGERS, .members = mf_use_members, IN_NODE (use),
    .size = sizeof (MfUseDefinition) },
  { "properties", MF_FIELD_JSON, N_ ("Properties"),
    N_ ("Any JSON of the game’s own. It is kept, exported and readable at run time."),
    .section = MF_SECTION_PROPERTIES, IN_NODE (properties) },
  { "editor", MF_FIELD_JSON, N_ ("Editor Data"),
    N_ ("The editor’s own notes. They never change the simulation and are not exported."),
    MF_FIELD_EDITOR_ONLY },
  { "children", MF_FIELD_LIST, N_ ("Children"),
    N_ ("The nodes below this one, which move with it."),
    .item = &node_field },
  { NULL },
};

static const MfField node_field = {
  "", MF_FIELD_OBJECT, N_ ("Node"), N_ ("A group, a zone or a prop."), .members = node_members,
};

/* Rows that name no place in the definition are checked but not compiled. */
static const MfField level_members[] = {
  { "$schema", MF_FIELD_TEXT, N_ ("Schema"),
    N_ ("Where a text editor finds the JSON Schema. Mayfly only keeps it."),
    MF_FIELD_OPTIONAL },
  { "format", MF_FIELD_KEYWORD, N_ ("Format"),
    N_ ("Marks the file as a level."),
    MF_FIELD_REQUIRED, .initial.text = MF_FORMAT_NAME, .choices = format_choices },
  { "version", MF_FIELD_NUMBER, N_ ("Version"),
    N_ ("The version of the level format."),
    MF_FIELD_REQUIRED | MF_FIELD_WHOLE, MF_INITIAL (MF_FORMAT_VERSION), MF_BOUNDS (1, MF_FORMAT_VERSION) },
  { "name", MF_FIELD_TEXT, N_ ("Name"),
    N_ ("The level’s title."),
    .section = MF_SECTION_GENERAL, .initial.text = "", IN_LEVEL (name) },
  { "requires", MF_FIELD_LIST, N_ ("Required Features"),
    N_ ("Features past version 1 that the level needs. A runtime that lacks one refuses the level."),
    .section = MF_SECTION_PROPERTIES, .item = &feature_field },
  { "seed", MF_FIELD_NUMBER, N_ ("Seed"),
    N_ ("Decides every random draw."),
    MF_FIELD_WHOLE, MF_SECTION_GENERAL, MF_INITIAL (1), MF_BOUNDS (0, G_MAXUINT32), IN_LEVEL (seed) },
  { "tick_rate", MF_FIELD_NUMBER, N_ ("Tick Rate"),
    N_ ("Steps of the simulation in a second."),
    MF_FIELD_WHOLE, MF_SECTION_GENERAL, MF_INITIAL (50), MF_BOUNDS (1, 1000), MF_SLIDER (10, 144), .unit = N_ ("/s"),
    IN_LEVEL (tick_rate) },
  { "population_limit", MF_FIELD_NUMBER, N_ ("Limit"),
    N_ ("The most shapes that are not dying; past it, shapes are destroyed at random. 0 is no limit."),
    MF_FIELD_WHOLE, MF_SECTION_POPULATION, MF_NOT_NEGATIVE, MF_SLIDER (0, 1000), IN_LEVEL (population_limit) },
  { "destroy_duration", MF_FIELD_NUMBER, N_ ("Destroy Duration"),
    N_ ("How long a destroyed shape takes to shrink away. 0 is at once."),
    .section = MF_SECTION_POPULATION, MF_SECONDS, MF_SLIDER (0, 2), IN_LEVEL (destroy_duration) },
  { "main_zone", MF_FIELD_REFERENCE, N_ ("Main Zone"),
    N_ ("The zone that the creation rate and “spawn one” use. If absent, the first spawn zone."),
    MF_FIELD_OPTIONAL, MF_SECTION_POPULATION, .targets = MF_TYPES_SPAWN_ZONE, IN_LEVEL (main_zone) },
  { "creation_rate", MF_FIELD_NUMBER, N_ ("Creation Rate"),
    N_ ("Spawns a second from the main zone, on top of its own rate."),
    .section = MF_SECTION_POPULATION, MF_RATE, IN_LEVEL (creation_rate) },
  { "destruction_rate", MF_FIELD_NUMBER, N_ ("Destruction Rate"),
    N_ ("Random destructions a second."),
    .section = MF_SECTION_POPULATION, MF_RATE, IN_LEVEL (destruction_rate) },
  { "prewarm", MF_FIELD_NUMBER, N_ ("Prewarm"),
    N_ ("A game and the player start at this time, with no events for what came before."),
    .section = MF_SECTION_GENERAL, MF_SECONDS, MF_SLIDER (0, 60), IN_LEVEL (prewarm) },
  { "nodes", MF_FIELD_LIST, N_ ("Nodes"),
    N_ ("The roots of the tree."),
    .item = &node_field },
  { "properties", MF_FIELD_JSON, N_ ("Properties"),
    N_ ("Any JSON of the game’s own. It is kept, exported and readable at run time."),
    .section = MF_SECTION_PROPERTIES, IN_LEVEL (properties) },
  { "editor", MF_FIELD_JSON, N_ ("Editor Data"),
    N_ ("The editor’s own notes. They never change the simulation and are not exported."),
    MF_FIELD_EDITOR_ONLY },
  { NULL },
};

static const MfField level_field = {
  "", MF_FIELD_OBJECT, N_ ("Level"), N_ ("A Mayfly level."), .members = level_members,
};

/* clang-format on */

G_STATIC_ASSERT (G_N_ELEMENTS (node_members) <= MF_MAX_MEMBERS);
G_STATIC_ASSERT (G_N_ELEMENTS (level_members) <= MF_MAX_MEMBERS);

const MfField *
mf_level_field (void)
{
  return &level_field;
}

const MfField *
mf_node_field (void)
{
  return &node_field;
}
