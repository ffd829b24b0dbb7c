/* The field table: a zone's `spawn`. */

#include "level/table/table.h"

#define IN_SPAWN(member) MF_STORED_IN (MfSpawnDefinition, member)

/* A row is: key, type, label; help; then the rest by name. */
/* clang-format off */

const MfChoice mf_shape_choices[] = {
  { "cube", N_ ("Cube") },
  { "sphere", N_ ("Sphere") },
  { "capsule", N_ ("Capsule") },
  { "cube_sphere", N_ ("Cube and Sphere") },
  { "capsule_cross", N_ ("Capsule Cross") },
  { "cube_cluster", N_ ("Cube Cluster") },
  { "quad", N_ ("Quad") },
  { "cylinder", N_ ("Cylinder") },
  { "cone", N_ ("Cone") },
  { NULL },
};

const uint8_t mf_shape_features[MF_N_ELEMENTS (mf_shape_choices)] = {
  [MF_SHAPE_QUAD] = MF_FEATURE_LOOKS, [MF_SHAPE_CYLINDER] = MF_FEATURE_LOOKS, [MF_SHAPE_CONE] = MF_FEATURE_LOOKS,
};

const MfChoice mf_material_choices[] = {
  { "matte", N_ ("Matte") }, { "shiny", N_ ("Shiny") }, { "metallic", N_ ("Metallic") },
  { "unlit", N_ ("Unlit") }, { "glow", N_ ("Glow") }, { "smoke", N_ ("Smoke") }, { NULL },
};

const uint8_t mf_material_features[MF_N_ELEMENTS (mf_material_choices)] = {
  [MF_MATERIAL_UNLIT] = MF_FEATURE_LOOKS, [MF_MATERIAL_GLOW] = MF_FEATURE_LOOKS, [MF_MATERIAL_SMOKE] = MF_FEATURE_LOOKS,
};

static const MfChoice orientation_choices[] = {
  { "random", N_ ("Random") }, { "zone", N_ ("As the Zone") }, { "motion", N_ ("Face the Motion") },
  { "camera", N_ ("Face the Camera") }, { NULL },
};

static const MfChoice space_choices[] = { { "world", N_ ("World") }, { "zone", N_ ("Zone") }, { NULL } };

static const MfChoice direction_choices[] = {
  { "forward", N_ ("Forward") }, { "up", N_ ("Up") }, { "outward", N_ ("Outward") }, { "random", N_ ("Random") },
  { NULL },
};

static const MfChoice style_choices[] = {
  { "scale", N_ ("Scale") }, { "fade", N_ ("Fade") }, { "both", N_ ("Both") }, { NULL },
};

static const MfField shape_field = {
  "", MF_FIELD_KEYWORD, N_ ("Shape"), N_ ("A built-in shape, or one of the game’s own."), MF_FIELD_CUSTOM,
  .initial.text = "cube", MF_CHOICES (mf_shape),
};

static const MfField material_field = {
  "", MF_FIELD_KEYWORD, N_ ("Material"), N_ ("A built-in material, or one of the game’s own."), MF_FIELD_CUSTOM,
  .initial.text = "matte", MF_CHOICES (mf_material),
};

static const MfField color_members[] = {
  { "hue", MF_FIELD_RANGE, N_ ("Hue"),
    N_ ("The place on the colour wheel. With min above max it wraps through red."),
    MF_FIELD_WRAPS, MF_SECTION_COLOR, MF_INITIAL (0, 1), MF_FRACTION, IN_SPAWN (color.hue) },
  { "saturation", MF_FIELD_RANGE, N_ ("Saturation"),
    N_ ("From grey to full colour."),
    .section = MF_SECTION_COLOR, MF_INITIAL (0.5, 1), MF_FRACTION, IN_SPAWN (color.saturation) },
  { "value", MF_FIELD_RANGE, N_ ("Value"),
    N_ ("From black to full brightness."),
    .section = MF_SECTION_COLOR, MF_INITIAL (0.5, 1), MF_FRACTION, IN_SPAWN (color.value) },
  { "uniform", MF_FIELD_BOOLEAN, N_ ("Uniform"),
    N_ ("All parts of a shape get one colour."),
    .section = MF_SECTION_COLOR, IN_SPAWN (color.uniform) },
  { NULL },
};

static const MfField oscillation_members[] = {
  { "direction", MF_FIELD_KEYWORD, N_ ("Direction"),
    N_ ("The line that a shape swings along."),
    .section = MF_SECTION_OSCILLATION, .initial.text = "forward", .choices = direction_choices,
    IN_SPAWN (oscillation.direction) },
  { "amplitude", MF_FIELD_RANGE, N_ ("Amplitude"),
    N_ ("How far it swings to either side."),
    .section = MF_SECTION_OSCILLATION, MF_ANY_NUMBER, MF_SLIDER (0, 5), .unit = N_ ("m"),
    IN_SPAWN (oscillation.amplitude) },
  { "frequency", MF_FIELD_RANGE, N_ ("Frequency"),
    N_ ("Swings a second."),
    .section = MF_SECTION_OSCILLATION, MF_ANY_NUMBER, MF_SLIDER (0, 5), .unit = N_ ("Hz"),
    IN_SPAWN (oscillation.frequency) },
  { NULL },
};

static const MfField satellite_members[] = {
  { "count", MF_FIELD_RANGE, N_ ("Count"),
    N_ ("Satellites for each shape, both ends included. A draw below 0 is none, so −3 to 2 makes them rare."),
    MF_FIELD_WHOLE, MF_SECTION_SATELLITES, MF_BOUNDS (-MF_MAX_NUMBER, MF_MAX_SATELLITES), MF_SLIDER (0, 10),
    .limit = N_ ("satellites a shape"), IN_SPAWN (satellites.count) },
  { "relative_scale", MF_FIELD_RANGE, N_ ("Relative Scale"),
    N_ ("A satellite’s full size over that of its focal shape."),
    .section = MF_SECTION_SATELLITES, MF_INITIAL (0.5, 0.5), MF_NOT_NEGATIVE, MF_SLIDER (0, 1),
    IN_SPAWN (satellites.relative_scale) },
  { "orbit_radius", MF_FIELD_RANGE, N_ ("Orbit Radius"),
    N_ ("The distance from the focal shape."),
    .section = MF_SECTION_SATELLITES, MF_INITIAL (1, 1), MF_ANY_NUMBER, MF_SLIDER (0, 5), .unit = N_ ("m"),
    IN_SPAWN (satellites.orbit_radius) },
  { "orbit_frequency", MF_FIELD_RANGE, N_ ("Orbit Frequency"),
    N_ ("Orbits a second."),
    .section = MF_SECTION_SATELLITES, MF_INITIAL (0.5, 0.5), MF_ANY_NUMBER, MF_SLIDER (0, 3), .unit = N_ ("Hz"),
    IN_SPAWN (satellites.orbit_frequency) },
  { "uniform_lifecycles", MF_FIELD_BOOLEAN, N_ ("Uniform Lifecycles"),
    N_ ("Satellites share their focal shape’s three durations instead of drawing their own."),
    .section = MF_SECTION_SATELLITES, IN_SPAWN (satellites.uniform_lifecycles) },
  { NULL },
};

static const MfField lifecycle_members[] = {
  { "growing", MF_FIELD_RANGE, N_ ("Growing"),
    N_ ("How long a shape takes to appear."),
    .section = MF_SECTION_LIFECYCLE, MF_SECONDS, MF_SLIDER (0, 2), IN_SPAWN (lifecycle.growing) },
  { "adult", MF_FIELD_RANGE, N_ ("Adult"),
    N_ ("How long it stays fully there. If this and dying are both 0, it never dies of age."),
    .section = MF_SECTION_LIFECYCLE, MF_SECONDS, MF_SLIDER (0, 100), IN_SPAWN (lifecycle.adult) },
  { "dying", MF_FIELD_RANGE, N_ ("Dying"),
    N_ ("How long it takes to disappear."),
    .section = MF_SECTION_LIFECYCLE, MF_SECONDS, MF_SLIDER (0, 2), IN_SPAWN (lifecycle.dying) },
  { "style", MF_FIELD_KEYWORD, N_ ("Style"),
    N_ ("Whether shapes come and go by size, by opacity or by both."),
    .section = MF_SECTION_LIFECYCLE, .initial.text = "scale", .choices = style_choices, IN_SPAWN (lifecycle.style) },
  { "growing_easing", MF_FIELD_KEYWORD, N_ ("Growing Easing"),
    N_ ("How appearing speeds up and slows down."),
    .section = MF_SECTION_LIFECYCLE, .initial.text = "smoothstep", .choices = mf_easing_choices,
    .feature = MF_FEATURE_OVER_LIFE, IN_SPAWN (growing_easing) },
  { "dying_easing", MF_FIELD_KEYWORD, N_ ("Dying Easing"),
    N_ ("How disappearing speeds up and slows down."),
    .section = MF_SECTION_LIFECYCLE, .initial.text = "smoothstep", .choices = mf_easing_choices,
    .feature = MF_FEATURE_OVER_LIFE, IN_SPAWN (dying_easing) },
  { NULL },
};

const MfField mf_spawn_members[] = {
  { "shapes", MF_FIELD_LIST, N_ ("Shapes"),
    N_ ("Each shape is one of these. Repeating one weights it."),
    MF_FIELD_NOT_EMPTY, MF_SECTION_APPEARANCE, MF_INITIAL (3), .item = &shape_field, IN_SPAWN (shapes) },
  { "materials", MF_FIELD_LIST, N_ ("Materials"),
    N_ ("Each shape is made of one of these. Repeating one weights it."),
    MF_FIELD_NOT_EMPTY, MF_SECTION_APPEARANCE, MF_INITIAL (1), .item = &material_field, IN_SPAWN (materials) },
  { "direction", MF_FIELD_KEYWORD, N_ ("Direction"),
    N_ ("Where shapes head: along the zone’s +Z or +Y, away from its origin, or anywhere."),
    .section = MF_SECTION_MOTION, .initial.text = "forward", .choices = direction_choices, IN_SPAWN (direction) },
  { "spread", MF_FIELD_NUMBER, N_ ("Spread"),
    N_ ("Shapes head anywhere within this angle of the direction."),
    .section = MF_SECTION_MOTION, MF_BOUNDS (0, 180), MF_SLIDER (0, 180), .unit = N_ ("°"), IN_SPAWN (spread) },
  { "speed", MF_FIELD_RANGE, N_ ("Speed"),
    N_ ("The speed at birth. It may be negative."),
    .section = MF_SECTION_MOTION, MF_ANY_NUMBER, MF_SLIDER (0, 20), .unit = N_ ("m/s"), IN_SPAWN (speed) },
  { "angular_speed", MF_FIELD_RANGE, N_ ("Angular Speed"),
    N_ ("How fast a shape turns: about a random axis, or about its own +Z if it has an orientation."),
    .section = MF_SECTION_MOTION, MF_ANY_NUMBER, MF_SLIDER (0, 360), .unit = N_ ("°/s"), IN_SPAWN (angular_speed) },
  { "acceleration", MF_FIELD_VECTOR, N_ ("Acceleration"),
    N_ ("Gravity or wind, in world axes."),
    .section = MF_SECTION_MOTION, MF_ANY_NUMBER, .unit = N_ ("m/s²"), IN_SPAWN (acceleration) },
  { "route", MF_FIELD_REFERENCE, N_ ("Route"),
    N_ ("Shapes travel along this route at their speed, in place of direction, spread and acceleration."),
    MF_FIELD_OPTIONAL, MF_SECTION_MOTION, .targets = MF_TYPE_BIT (MF_NODE_ROUTE), .feature = MF_FEATURE_ROUTES,
    IN_SPAWN (route) },
  { "space", MF_FIELD_KEYWORD, N_ ("Space"),
    N_ ("Whether shapes stay in the world, or go with their zone as it moves and turns."),
    .section = MF_SECTION_MOTION, .initial.text = "world", .choices = space_choices, .feature = MF_FEATURE_CARRIED,
    IN_SPAWN (space) },
  { "drag", MF_FIELD_RANGE, N_ ("Drag"),
    N_ ("How quickly shapes lose speed. A falling one settles at its acceleration over this."),
    .section = MF_SECTION_FORCES, MF_NOT_NEGATIVE, MF_SLIDER (0, 10), .unit = N_ ("/s"), .feature = MF_FEATURE_FORCES,
    IN_SPAWN (drag) },
  { "thrust", MF_FIELD_RANGE, N_ ("Thrust"),
    N_ ("Acceleration along the direction that a shape was born with."),
    .section = MF_SECTION_FORCES, MF_ANY_NUMBER, MF_SLIDER (-20, 20), .unit = N_ ("m/s²"), .feature = MF_FEATURE_FORCES,
    IN_SPAWN (thrust) },
  { "radial", MF_FIELD_RANGE, N_ ("Radial"),
    N_ ("Acceleration away from the zone’s origin, through a shape’s birth point. Below 0 it pulls inward."),
    .section = MF_SECTION_FORCES, MF_ANY_NUMBER, MF_SLIDER (-20, 20), .unit = N_ ("m/s²"), .feature = MF_FEATURE_FORCES,
    IN_SPAWN (radial) },
  { "swirl", MF_FIELD_RANGE, N_ ("Swirl"),
    N_ ("How fast shapes circle the zone’s up axis."),
    .section = MF_SECTION_FORCES, MF_ANY_NUMBER, MF_SLIDER (-360, 360), .unit = N_ ("°/s"),
    .feature = MF_FEATURE_FORCES, IN_SPAWN (swirl) },
  { "wander", MF_FIELD_OBJECT, N_ ("Wander"),
    N_ ("A smooth random offset on top of a shape’s travel."),
    .section = MF_SECTION_FORCES, .members = mf_wander_members, .feature = MF_FEATURE_FORCES },
  { "size", MF_FIELD_RANGE, N_ ("Size"),
    N_ ("The size of a fully grown shape."),
    .section = MF_SECTION_APPEARANCE, MF_INITIAL (1, 1), MF_NOT_NEGATIVE, MF_SLIDER (0, 3), IN_SPAWN (size) },
  { "proportions", MF_FIELD_VECTOR, N_ ("Proportions"),
    N_ ("Stretches a shape along its own axes. A spark is long in Z and faces its motion."),
    .section = MF_SECTION_APPEARANCE, MF_INITIAL (1, 1, 1), MF_ANY_NUMBER, .feature = MF_FEATURE_ORIENTATION,
    IN_SPAWN (proportions) },
  { "orientation", MF_FIELD_KEYWORD, N_ ("Orientation"),
    N_ ("Which way a shape faces: anywhere, as its zone does, along its motion, or towards the camera."),
    .section = MF_SECTION_ORIENTATION, .initial.text = "random", .choices = orientation_choices,
    .feature = MF_FEATURE_ORIENTATION, IN_SPAWN (orientation) },
  { "angle", MF_FIELD_RANGE, N_ ("Angle"),
    N_ ("How far a shape is rolled about its own +Z at birth, unless its orientation is random."),
    .section = MF_SECTION_ORIENTATION, MF_ANY_NUMBER, MF_SLIDER (-180, 180), .unit = N_ ("°"),
    .feature = MF_FEATURE_ORIENTATION, IN_SPAWN (angle) },
  { "color", MF_FIELD_OBJECT, N_ ("Colour"),
    N_ ("The colours that shapes draw from."),
    .section = MF_SECTION_COLOR, .members = color_members },
  { "oscillation", MF_FIELD_OBJECT, N_ ("Oscillation"),
    N_ ("A swing on top of a shape’s travel."),
    .section = MF_SECTION_OSCILLATION, .members = oscillation_members },
  { "satellites", MF_FIELD_OBJECT, N_ ("Satellites"),
    N_ ("Shapes that orbit each spawned shape, and escape once it is gone."),
    .section = MF_SECTION_SATELLITES, .members = satellite_members },
  { "lifecycle", MF_FIELD_OBJECT, N_ ("Lifecycle"),
    N_ ("How long a shape grows, lives and dies."),
    .section = MF_SECTION_LIFECYCLE, .members = lifecycle_members },
  { "over_life", MF_FIELD_OBJECT, N_ ("Over a Life"),
    N_ ("How a shape’s size, opacity and colour change from its birth, at progress 0, to its end, at 1."),
    .section = MF_SECTION_OVER_LIFE, .members = mf_over_life_members, .feature = MF_FEATURE_OVER_LIFE },
  { "trail", MF_FIELD_OBJECT, N_ ("Trail"),
    N_ ("A ribbon along where a shape has been, which narrows and fades to its tail."),
    .section = MF_SECTION_TRAIL, .members = mf_trail_members, .feature = MF_FEATURE_LOOKS },
  { "offspring", MF_FIELD_LIST, N_ ("Offspring"),
    N_ ("Spawns that each shape makes where it is."),
    .section = MF_SECTION_OFFSPRING, MF_BOUNDS (0, 8), .item = &mf_offspring_field,
    .limit = N_ ("kinds of offspring"), .feature = MF_FEATURE_OFFSPRING, IN_SPAWN (offspring) },
  { NULL },
};

/* clang-format on */

MF_STATIC_ASSERT (MF_N_ELEMENTS (mf_spawn_members) <= MF_MAX_MEMBERS);
