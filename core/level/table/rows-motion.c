/* The field table: a spawn's `wander`, `over_life` and `trail`. */

#include "level/table/table.h"

#define IN_SPAWN(member) MF_STORED_IN (MfSpawnDefinition, member)
#define KEYS MF_INITIAL (2), MF_BOUNDS (1, MF_MAX_KEYS), .limit = N_ ("keys")

/* A row is: key, type, label; help; then the rest by name. */
/* clang-format off */

#define PROGRESS_ROW \
  { "progress", MF_FIELD_NUMBER, N_ ("Progress"), N_ ("From 0 at a shape’s birth to 1 at its end."), MF_FRACTION }

const MfField mf_wander_members[] = {
  { "amplitude", MF_FIELD_RANGE, N_ ("Wander Amplitude"),
    N_ ("The farthest that a shape strays along each axis."),
    .section = MF_SECTION_FORCES, MF_ANY_NUMBER, MF_SLIDER (0, 5), .unit = N_ ("m"), IN_SPAWN (wander.amplitude) },
  { "frequency", MF_FIELD_RANGE, N_ ("Wander Frequency"),
    N_ ("How often it changes its mind."),
    .section = MF_SECTION_FORCES, MF_INITIAL (1, 1), MF_ANY_NUMBER, MF_SLIDER (0, 5), .unit = N_ ("/s"),
    IN_SPAWN (wander.frequency) },
  { NULL },
};

static const MfField size_key_members[] = {
  PROGRESS_ROW,
  { "size", MF_FIELD_NUMBER, N_ ("Size"), N_ ("Multiplies the size."), MF_INITIAL (1), MF_NOT_NEGATIVE,
    MF_SLIDER (0, 2) },
  { NULL },
};

static const MfField size_key_field = {
  "", MF_FIELD_TUPLE, N_ ("Key"), N_ ("A progress, and what the size is multiplied by there."), .members = size_key_members,
  .size = sizeof (MfKey),
};

static const MfField opacity_key_members[] = {
  PROGRESS_ROW,
  { "opacity", MF_FIELD_NUMBER, N_ ("Opacity"), N_ ("Multiplies the opacity."), MF_INITIAL (1), MF_FRACTION },
  { NULL },
};

static const MfField opacity_key_field = {
  "", MF_FIELD_TUPLE, N_ ("Key"), N_ ("A progress, and what the opacity is multiplied by there."), .members = opacity_key_members,
  .size = sizeof (MfKey),
};

static const MfField color_key_members[] = {
  PROGRESS_ROW,
  { "color", MF_FIELD_COLOR, N_ ("Colour"), N_ ("The colour, in sRGB."), .initial = { { 0xff, 0xff, 0xff }, "#ffffff" } },
  { NULL },
};

static const MfField color_key_field = {
  "", MF_FIELD_TUPLE, N_ ("Key"), N_ ("A progress, and the colour there."), .members = color_key_members,
  .size = sizeof (MfKey),
};

const MfField mf_over_life_members[] = {
  { "size", MF_FIELD_LIST, N_ ("Size"),
    N_ ("A curve that multiplies the size. Straight lines join its keys."),
    MF_FIELD_OPTIONAL | MF_FIELD_CURVE, MF_SECTION_OVER_LIFE, KEYS, .item = &size_key_field,
    IN_SPAWN (over_life.size) },
  { "opacity", MF_FIELD_LIST, N_ ("Opacity"),
    N_ ("A curve that multiplies the opacity."),
    MF_FIELD_OPTIONAL | MF_FIELD_CURVE, MF_SECTION_OVER_LIFE, KEYS, .item = &opacity_key_field,
    IN_SPAWN (over_life.opacity) },
  { "color", MF_FIELD_LIST, N_ ("Colour"),
    N_ ("A gradient that replaces the colour that a shape drew."),
    MF_FIELD_OPTIONAL | MF_FIELD_GRADIENT, MF_SECTION_OVER_LIFE, KEYS, .item = &color_key_field,
    IN_SPAWN (over_life.color) },
  { "keep_color", MF_FIELD_BOOLEAN, N_ ("Keep Colour"),
    N_ ("The gradient multiplies the colour that a shape drew, instead of replacing it."),
    .section = MF_SECTION_OVER_LIFE, IN_SPAWN (over_life.keep_color) },
  { NULL },
};

const MfField mf_trail_members[] = {
  { "seconds", MF_FIELD_NUMBER, N_ ("Length"),
    N_ ("How far back in time the trail reaches. 0 is no trail."),
    .section = MF_SECTION_TRAIL, MF_BOUNDS (0, 10), MF_SLIDER (0, 2), .unit = N_ ("s"), IN_SPAWN (trail.seconds) },
  { "width", MF_FIELD_NUMBER, N_ ("Width"),
    N_ ("Its width at the head, over the shape’s size."),
    .section = MF_SECTION_TRAIL, MF_INITIAL (1), MF_NOT_NEGATIVE, MF_SLIDER (0, 2), IN_SPAWN (trail.width) },
  { NULL },
};

/* clang-format on */
