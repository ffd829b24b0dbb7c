/* The field table: a zone's `spawn`. */

#include "config.h"

#include "level/table.h"

#include <glib/gi18n-lib.h>

#define IN_SPAWN(member) MF_STORED_IN (MfSpawnDefinition, member)
#define FRACTION MF_BOUNDS (0, 1), MF_SLIDER (0, 1)

/* A row is: key, type, label; help; then the rest by name. */
/* clang-format off */

const MfChoice mf_shape_choices[] = {
  { "cube", N_ ("Cube") },
  { "sphere", N_ ("Sphere") },
  { "capsule", N_ ("Capsule") },
  { "cube_sphere", N_ ("Cube and Sphere") },
  { "capsule_cross", N_ ("Capsule Cross") },
  { "cube_cluster", N_ ("Cube Cluster") },
  { NULL },
};

const MfChoice mf_material_choices[] = {
  { "matte", N_ ("Matte") }, { "shiny", N_ ("Shiny") }, { "metallic", N_ ("Metallic") }, { NULL },
};

static const MfChoice direction_choices[] = {
  { "forward", N_ ("Forward") }, { "up", N_ ("Up") }, { "outward", N_ ("Outward") }, { "random", N_ ("Random") },
  { NULL },
};

static const MfChoice style_choices[] = {
  { "scale", N_ ("Scale") }, { "fade", N_ ("Fade") }, { "both", N_ ("Both") }, { NULL },
};

static const MfField shape_field = {
  "", MF_FIELD_KEYWORD, N_ ("Shape"), N_ ("A built-in shape, or one of the game’s own."), MF_FIELD_CUSTOM,
  .initial.text = "cube", .choices = mf_shape_choices,
};

static const MfField material_field = {
  "", MF_FIELD_KEYWORD, N_ ("Material"), N_ ("A built-in material, or one of the game’s own."), MF_FIELD_CUSTOM,
  .initial.text = "matte", .choices = mf_material_choices,
};

static const MfField color_members[] = {
  { "hue", MF_FIELD_RANGE, N_ ("Hue"),
    N_ ("The place on the colour wheel. With min above max it wraps through red."),
    MF_FIELD_WRAPS, MF_SECTION_COLOR, MF_INITIAL (0, 1), FRACTION, IN_SPAWN (color.hue) },
  { "saturation", MF_FIELD_RANGE, N_ ("Saturation"),
    N_ ("From grey to full colour."),
    .section = MF_SECTION_COLOR, MF_INITIAL (0.5, 1), FRACTION, IN_SPAWN (color.saturation) },
  { "value", MF_FIELD_RANGE, N_ ("Value"),
    N_ ("From black to full brightness."),
    .section = MF_SECTION_COLOR, MF_INITIAL (0.5, 1), FRACTION, IN_SPAWN (color.value) },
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
    N_ ("How fast a shape turns about a random axis."),
    .section = MF_SECTION_MOTION, MF_ANY_NUMBER, MF_SLIDER (0, 360), .unit = N_ ("°/s"), IN_SPAWN (angular_speed) },
  { "acceleration", MF_FIELD_VECTOR, N_ ("Acceleration"),
    N_ ("Gravity or wind, in world axes."),
    .section = MF_SECTION_MOTION, MF_ANY_NUMBER, .unit = N_ ("m/s²"), IN_SPAWN (acceleration) },
  { "size", MF_FIELD_RANGE, N_ ("Size"),
    N_ ("The size of a fully grown shape."),
    .section = MF_SECTION_APPEARANCE, MF_INITIAL (1, 1), MF_NOT_NEGATIVE, MF_SLIDER (0, 3), IN_SPAWN (size) },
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
  { NULL },
};

/* clang-format on */
