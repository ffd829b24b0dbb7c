/* The field table: the level and its nodes. */

#include "level/table/table.h"

#define IN_LEVEL(member) MF_STORED_IN (MfLevelDefinition, member)
#define IN_NODE(member) MF_STORED_IN (MfNodeDefinition, member)
#define IN_NODE_EXTRA(member) MF_STORED_IN_EXTRA (MfNodeExtra, member)
#define FOR_ROUTES .node_types = MF_TYPE_BIT (MF_NODE_ROUTE), .feature = MF_FEATURE_ROUTES
#define FOR_BARRIERS .node_types = MF_TYPE_BIT (MF_NODE_BARRIER), .feature = MF_FEATURE_BARRIERS
#define FOR_INSTANCES .node_types = MF_TYPE_BIT (MF_NODE_INSTANCE), .feature = MF_FEATURE_INSTANCES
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
  { "route", N_ ("Route") },
  { "barrier", N_ ("Barrier") },
  { "cylinder_zone", N_ ("Cylinder Zone") },
  { "instance", N_ ("Instance") },
  { NULL },
};

static const uint8_t type_features[MF_N_ELEMENTS (type_choices)] = {
  [MF_NODE_ROUTE] = MF_FEATURE_ROUTES,
  [MF_NODE_BARRIER] = MF_FEATURE_BARRIERS,
  [MF_NODE_CYLINDER_ZONE] = MF_FEATURE_ROUND_ZONES,
  [MF_NODE_INSTANCE] = MF_FEATURE_INSTANCES,
};

static const MfChoice order_choices[] = { { "random", N_ ("Random") }, { "sequential", N_ ("Sequential") }, { NULL } };

static const MfChoice volume_choices[] = {
  { "box", N_ ("Box") }, { "sphere", N_ ("Sphere") }, { "cylinder", N_ ("Cylinder") }, { NULL },
};

static const uint8_t volume_features[MF_N_ELEMENTS (volume_choices)] = {
  [MF_VOLUME_CYLINDER] = MF_FEATURE_ROUND_ZONES,
};

static const MfChoice policy_choices[] = {
  { "wait", N_ ("Wait for Room") }, { "oldest", N_ ("Destroy the Oldest") }, { "random", N_ ("Destroy at Random") },
  { NULL },
};

static const MfField node_field;

static const MfField member_field = {
  "", MF_FIELD_REFERENCE, N_ ("Member"), N_ ("The id of a spawn zone."), .targets = MF_TYPES_SPAWN_ZONE,
};

static const MfField layer_field = {
  "", MF_FIELD_NUMBER, N_ ("Layer"), N_ ("The number of a layer."), MF_FIELD_WHOLE, MF_BOUNDS (0, MF_LAYER_COUNT - 1),
};

static const MfField layer_name_field = {
  "", MF_FIELD_TEXT, N_ ("Layer Name"), N_ ("The name of the layer with this number, or an empty text."),
  .initial.text = "", .size = sizeof (const char *),
};

static const MfField point_field = {
  "", MF_FIELD_VECTOR, N_ ("Point"), N_ ("A place in the route’s own frame."), MF_ANY_NUMBER, .unit = N_ ("m"),
  .size = sizeof (double[3]),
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
    MF_FIELD_REQUIRED, MF_SECTION_GENERAL, MF_CHOICES (type), IN_NODE (type) },
  { "name", MF_FIELD_TEXT, N_ ("Name"),
    N_ ("A label. Renaming never changes the id."),
    MF_FIELD_OWN_ID | MF_FIELD_LABEL, MF_SECTION_GENERAL, IN_NODE (name) },
  { "enabled", MF_FIELD_BOOLEAN, N_ ("Enabled"),
    N_ ("A disabled node, and all below it, does not spawn, kill, spin or get used."),
    .section = MF_SECTION_GENERAL, MF_INITIAL (true), IN_NODE (enabled) },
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
  { "waves", MF_FIELD_LIST, N_ ("Waves"),
    N_ ("Bursts of spawns on the zone’s own clock, which runs while it is enabled."),
    .section = MF_SECTION_WAVES, .node_types = MF_TYPES_SPAWN_ZONE, MF_BOUNDS (0, 1000), .item = &mf_wave_field,
    .limit = N_ ("waves a zone"), .feature = MF_FEATURE_WAVES, IN_NODE_EXTRA (waves) },
  { "limit", MF_FIELD_NUMBER, N_ ("Limit"),
    N_ ("The most of the zone’s own shapes at once, without satellites and the dying. 0 is no limit."),
    MF_FIELD_WHOLE, MF_SECTION_SPAWNING, MF_TYPES_SPAWN_ZONE, MF_NOT_NEGATIVE, MF_SLIDER (0, 100),
    .feature = MF_FEATURE_LIMITS, IN_NODE_EXTRA (limit) },
  { "limit_policy", MF_FIELD_KEYWORD, N_ ("At the Limit"),
    N_ ("Whether the zone waits for room, or makes it by destroying its oldest shapes or random ones."),
    .section = MF_SECTION_SPAWNING, .node_types = MF_TYPES_SPAWN_ZONE, .initial.text = "wait",
    .choices = policy_choices, .feature = MF_FEATURE_LIMITS, IN_NODE_EXTRA (limit_policy) },
  { "layer", MF_FIELD_NUMBER, N_ ("Layer"),
    N_ ("Given to the zone’s shapes. Kill zones, life zones and barriers choose shapes by it."),
    MF_FIELD_WHOLE, MF_SECTION_SPAWNING, MF_TYPES_SPAWN_ZONE, MF_BOUNDS (0, MF_LAYER_COUNT - 1), IN_NODE (layer) },
  { "surface_only", MF_FIELD_BOOLEAN, N_ ("Surface Only"),
    N_ ("Shapes are born on the surface instead of throughout the volume."),
    .section = MF_SECTION_SPAWNING, .node_types = MF_TYPES_SOLID_ZONE, IN_NODE (surface_only) },
  { "inner_radius", MF_FIELD_NUMBER, N_ ("Inner Radius"),
    N_ ("Hollows the zone: no shape is born within this share of its radius."),
    .section = MF_SECTION_SPAWNING, .node_types = MF_TYPES_ROUND_ZONE, MF_FRACTION, .feature = MF_FEATURE_ROUND_ZONES,
    IN_NODE_EXTRA (inner_radius) },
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
    N_ ("The cube of side 1, the ball of radius 1, or the cylinder of radius and height 1, before the transform."),
    .section = MF_SECTION_VOLUME, .node_types = MF_TYPES_WITH_LAYERS, .initial.text = "box", MF_CHOICES (volume),
    IN_NODE (volume) },
  { "dying_duration", MF_FIELD_NUMBER, N_ ("Dying Duration"),
    N_ ("How long a shape that the zone takes needs to die. 0 is at once."),
    .section = MF_SECTION_VOLUME, .node_types = MF_TYPES_DEATH_ZONE, MF_SECONDS, MF_SLIDER (0, 2),
    IN_NODE (dying_duration) },
  { "layers", MF_FIELD_LIST, N_ ("Layers"),
    N_ ("The layers whose shapes the zone acts on."),
    MF_FIELD_SET, MF_SECTION_VOLUME, MF_TYPES_WITH_LAYERS, MF_INITIAL (MF_LAYER_COUNT), .item = &layer_field,
    IN_NODE (layers) },
  { "bounce", MF_FIELD_NUMBER, N_ ("Bounce"),
    N_ ("The share of its speed into the surface that a shape bounces back with."),
    .section = MF_SECTION_VOLUME, FOR_BARRIERS, MF_INITIAL (0.5), MF_FRACTION, IN_NODE_EXTRA (bounce) },
  { "friction", MF_FIELD_NUMBER, N_ ("Friction"),
    N_ ("The share of its speed along the surface that a shape loses at each touch."),
    .section = MF_SECTION_VOLUME, FOR_BARRIERS, MF_FRACTION, IN_NODE_EXTRA (friction) },

  { "points", MF_FIELD_LIST, N_ ("Points"),
    N_ ("The places that the route joins by straight lines, in its own frame."),
    MF_FIELD_REQUIRED | MF_FIELD_POINTS, MF_SECTION_ROUTE, FOR_ROUTES, MF_INITIAL (2), MF_BOUNDS (2, 1000),
    .item = &point_field, .limit = N_ ("points a route"), IN_NODE_EXTRA (points) },
  { "closed", MF_FIELD_BOOLEAN, N_ ("Closed"),
    N_ ("Joins the last point to the first, so that shapes go round and round."),
    .section = MF_SECTION_ROUTE, FOR_ROUTES, IN_NODE_EXTRA (closed) },
  { "rounding", MF_FIELD_NUMBER, N_ ("Rounding"),
    N_ ("Cuts each corner by a smooth curve that starts at most this far from it."),
    .section = MF_SECTION_ROUTE, FOR_ROUTES, MF_NOT_NEGATIVE, MF_SLIDER (0, 5), .unit = N_ ("m"),
    IN_NODE_EXTRA (rounding) },

  { "shape", MF_FIELD_KEYWORD, N_ ("Shape"),
    N_ ("What the prop looks like."),
    MF_FIELD_CUSTOM | MF_FIELD_LABEL, MF_SECTION_APPEARANCE, FOR_PROPS, .initial.text = "cube",
    MF_CHOICES (mf_shape), IN_NODE (shape) },
  { "material", MF_FIELD_KEYWORD, N_ ("Material"),
    N_ ("What the prop is made of."),
    MF_FIELD_CUSTOM | MF_FIELD_LABEL, MF_SECTION_APPEARANCE, FOR_PROPS, .initial.text = "matte",
    MF_CHOICES (mf_material), IN_NODE (material) },
  { "color", MF_FIELD_COLOR, N_ ("Colour"),
    N_ ("The prop’s colour, in sRGB."),
    MF_FIELD_LABEL, MF_SECTION_APPEARANCE, FOR_PROPS, .initial = { { 0xcc, 0xcc, 0xcc }, "#cccccc" }, IN_NODE (color) },

  /* instances/ judges these, and the copies that it makes are in the fingerprint in their place. */
  { "source", MF_FIELD_REFERENCE, N_ ("Source"),
    N_ ("The node to copy, with all below it. Its copy stands at the instance’s origin and is enabled."),
    MF_FIELD_OPTIONAL | MF_FIELD_LABEL, MF_SECTION_INSTANCE, FOR_INSTANCES, .targets = MF_TYPES_ALL },
  { "file", MF_FIELD_SOUND, N_ ("Prefab File"),
    N_ ("In place of a source: the level whose nodes to copy, relative to this one."),
    MF_FIELD_OPTIONAL | MF_FIELD_LABEL | MF_FIELD_LEVEL_FILE, MF_SECTION_INSTANCE, FOR_INSTANCES, .initial.text = "" },
  { "overrides", MF_FIELD_JSON, N_ ("Overrides"),
    N_ ("For the id of a node in the source, a JSON merge patch (RFC 7386) on its copy."),
    MF_FIELD_LABEL | MF_FIELD_PATCHES, MF_SECTION_INSTANCE, FOR_INSTANCES },

  { "use", MF_FIELD_OBJECT, N_ ("Use"),
    N_ ("What uses the node, and what happens then."),
    MF_FIELD_OPTIONAL, MF_SECTION_TRIGGERS, .members = mf_use_members, IN_NODE (use),
    .size = sizeof (MfUseDefinition) },
  { "properties", MF_FIELD_JSON, N_ ("Properties"),
    N_ ("Any JSON of the game’s own. It is kept, exported and readable at run time."),
    MF_FIELD_LABEL, MF_SECTION_PROPERTIES, IN_NODE (properties) },
  { "editor", MF_FIELD_JSON, N_ ("Editor Data"),
    N_ ("The editor’s own notes. They never change the simulation and are not exported."),
    MF_FIELD_EDITOR_ONLY | MF_FIELD_LABEL },
  { "children", MF_FIELD_LIST, N_ ("Children"),
    N_ ("The nodes below this one, which move with it."),
    .item = &node_field },
  { NULL },
};

static const MfField node_field = {
  "", MF_FIELD_OBJECT, N_ ("Node"), N_ ("A group, a zone, a prop, a route, a barrier or an instance."), .members = node_members,
};

/* Rows that name no place in the definition are checked but not compiled. */
static const MfField level_members[] = {
  { "$schema", MF_FIELD_TEXT, N_ ("Schema"),
    N_ ("Where a text editor finds the JSON Schema. Mayfly only keeps it."),
    MF_FIELD_OPTIONAL | MF_FIELD_LABEL },
  { "format", MF_FIELD_KEYWORD, N_ ("Format"),
    N_ ("Marks the file as a level."),
    MF_FIELD_REQUIRED, .initial.text = MF_FORMAT_NAME, .choices = format_choices },
  { "version", MF_FIELD_NUMBER, N_ ("Version"),
    N_ ("The version of the level format."),
    MF_FIELD_REQUIRED | MF_FIELD_WHOLE, MF_INITIAL (MF_FORMAT_VERSION), MF_BOUNDS (1, MF_FORMAT_VERSION) },
  { "name", MF_FIELD_TEXT, N_ ("Name"),
    N_ ("The level’s title."),
    MF_FIELD_LABEL, MF_SECTION_GENERAL, .initial.text = "", IN_LEVEL (name) },
  { "requires", MF_FIELD_LIST, N_ ("Required Features"),
    N_ ("The features that the level uses; saving writes them. A runtime that lacks one refuses the level."),
    MF_FIELD_LABEL, .item = &feature_field },
  { "seed", MF_FIELD_NUMBER, N_ ("Seed"),
    N_ ("Decides every random draw."),
    MF_FIELD_WHOLE | MF_FIELD_LABEL, MF_SECTION_GENERAL, MF_INITIAL (1), MF_BOUNDS (0, UINT32_MAX), IN_LEVEL (seed) },
  { "tick_rate", MF_FIELD_NUMBER, N_ ("Tick Rate"),
    N_ ("Steps of the simulation in a second."),
    MF_FIELD_WHOLE, MF_SECTION_GENERAL, MF_INITIAL (50), MF_BOUNDS (1, 1000), MF_SLIDER (10, 144), .unit = N_ ("/s"),
    IN_LEVEL (tick_rate) },
  { "population_limit", MF_FIELD_NUMBER, N_ ("Limit"),
    N_ ("The most shapes that are not dying. 0 is no limit."),
    MF_FIELD_WHOLE, MF_SECTION_POPULATION, MF_NOT_NEGATIVE, MF_SLIDER (0, 1000), IN_LEVEL (population_limit) },
  { "limit_policy", MF_FIELD_KEYWORD, N_ ("At the Limit"),
    N_ ("Whether zones wait for room, or it is made by destroying the oldest shapes or random ones."),
    .section = MF_SECTION_POPULATION, .initial = { { MF_LIMIT_RANDOM }, "random" }, .choices = policy_choices,
    .feature = MF_FEATURE_LIMITS, IN_LEVEL (limit_policy) },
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
    MF_FIELD_LABEL, MF_SECTION_GENERAL, MF_SECONDS, MF_SLIDER (0, 60), IN_LEVEL (prewarm) },
  { "exact_emission", MF_FIELD_BOOLEAN, N_ ("Exact Emission"),
    N_ ("Stretched zones spawn evenly, moving ones leave no clumps, and mirrored ones aim the mirrored way."),
    .section = MF_SECTION_GENERAL, .feature = MF_FEATURE_EXACT_EMISSION, IN_LEVEL (exact_emission) },
  { "layer_names", MF_FIELD_LIST, N_ ("Layer Names"),
    N_ ("Names for the layers, from layer 0 on, which the editor shows in place of numbers."),
    MF_FIELD_OPTIONAL | MF_FIELD_LABEL, MF_SECTION_GENERAL, MF_BOUNDS (0, MF_LAYER_COUNT), .item = &layer_name_field,
    .limit = N_ ("layers"), IN_LEVEL (layer_names), .size = sizeof (const char *[MF_LAYER_COUNT]) },
  { "models", MF_FIELD_LIST, N_ ("Models"),
    N_ ("What the game’s own shapes look like. They never change the simulation."),
    MF_FIELD_OPTIONAL | MF_FIELD_LABEL, MF_SECTION_MODELS, .item = &mf_model_field, IN_LEVEL (models) },
  { "materials", MF_FIELD_LIST, N_ ("Materials"),
    N_ ("What the game’s own materials look like. They never change the simulation."),
    MF_FIELD_OPTIONAL | MF_FIELD_LABEL, MF_SECTION_MODELS, .item = &mf_material_field, IN_LEVEL (materials) },
  { "nodes", MF_FIELD_LIST, N_ ("Nodes"),
    N_ ("The roots of the tree."),
    .item = &node_field },
  { "properties", MF_FIELD_JSON, N_ ("Properties"),
    N_ ("Any JSON of the game’s own. It is kept, exported and readable at run time."),
    MF_FIELD_LABEL, MF_SECTION_PROPERTIES, IN_LEVEL (properties) },
  { "editor", MF_FIELD_JSON, N_ ("Editor Data"),
    N_ ("The editor’s own notes. They never change the simulation and are not exported."),
    MF_FIELD_EDITOR_ONLY | MF_FIELD_LABEL },
  { NULL },
};

static const MfField level_field = {
  "", MF_FIELD_OBJECT, N_ ("Level"), N_ ("A Mayfly level."), .members = level_members,
};

/* clang-format on */

MF_STATIC_ASSERT (MF_N_ELEMENTS (type_choices) == MF_N_NODE_TYPES + 1);
MF_STATIC_ASSERT (MF_N_ELEMENTS (volume_choices) == MF_N_VOLUME_KINDS + 1);
MF_STATIC_ASSERT (MF_N_ELEMENTS (node_members) <= MF_MAX_MEMBERS);
MF_STATIC_ASSERT (MF_N_ELEMENTS (level_members) <= MF_MAX_MEMBERS);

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
