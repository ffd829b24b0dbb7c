/* The field table: a wave, and a kind of offspring. */

#include "level/table/table.h"

#define IN_WAVE(member) MF_STORED_IN (MfWave, member)
#define IN_OFFSPRING(member) MF_STORED_IN (MfOffspring, member)

/* A row is: key, type, label; help; then the rest by name. */
/* clang-format off */

static const MfField wave_members[] = {
  { "at", MF_FIELD_NUMBER, N_ ("At"),
    N_ ("When it starts, on the zone’s clock."),
    MF_SECONDS, MF_SLIDER (0, 60), IN_WAVE (at) },
  { "count", MF_FIELD_NUMBER, N_ ("Count"),
    N_ ("How many spawns it has."),
    MF_FIELD_REQUIRED | MF_FIELD_WHOLE, MF_INITIAL (10), MF_BOUNDS (0, MF_MAX_RATE), MF_SLIDER (0, 100),
    .limit = N_ ("in one wave"), IN_WAVE (count) },
  { "over", MF_FIELD_NUMBER, N_ ("Over"),
    N_ ("The spawns are spread over this time. 0 is all at once."),
    MF_SECONDS, MF_SLIDER (0, 30), IN_WAVE (over) },
  { "every", MF_FIELD_NUMBER, N_ ("Repeat Every"),
    N_ ("It starts again at this interval."),
    MF_FIELD_OPTIONAL | MF_FIELD_ABOVE_MIN, MF_INITIAL (10), MF_SECONDS, MF_SLIDER (0.1, 60), IN_WAVE (every) },
  { "times", MF_FIELD_NUMBER, N_ ("Times"),
    N_ ("How often a repeating wave runs in all. If absent, for ever."),
    MF_FIELD_OPTIONAL | MF_FIELD_WHOLE, MF_INITIAL (3), MF_BOUNDS (1, MF_MAX_NUMBER), MF_SLIDER (1, 20),
    IN_WAVE (times) },
  { "more", MF_FIELD_NUMBER, N_ ("More Each Time"),
    N_ ("Added to the count at each repeat. It may be negative."),
    MF_FIELD_WHOLE, MF_ANY_NUMBER, MF_SLIDER (-10, 10), IN_WAVE (more) },
  { NULL },
};

const MfField mf_wave_field = {
  "", MF_FIELD_OBJECT, N_ ("Wave"), N_ ("A number of spawns at a time, which may repeat."), .members = wave_members,
  .size = sizeof (MfWave),
};

static const MfChoice when_choices[] = {
  { "adult", N_ ("When Grown") }, { "dying", N_ ("When Dying") }, { "gone", N_ ("When Gone") },
  { "living", N_ ("While Living") }, { "hit", N_ ("When It Hits") }, { NULL },
};

static const uint8_t when_features[MF_N_ELEMENTS (when_choices)] = { [MF_WHEN_HIT] = MF_FEATURE_BARRIERS };

static const MfChoice cause_choices[] = {
  { "age", N_ ("Age") }, { "limit", N_ ("Limit") }, { "zone", N_ ("Zone") }, { "destroyed", N_ ("Destroyed") },
  { NULL },
};

static const MfField cause_field = {
  "", MF_FIELD_KEYWORD, N_ ("Cause of Death"), N_ ("Why a shape dies."), .initial.text = "age",
  .choices = cause_choices,
};

static const MfField offspring_members[] = {
  { "zone", MF_FIELD_REFERENCE, N_ ("Zone"),
    N_ ("The zone that spawns them, shifted so that it stands on the parent. It may be the parent’s own."),
    MF_FIELD_REQUIRED, .targets = MF_TYPES_SPAWN_ZONE, IN_OFFSPRING (zone) },
  { "when", MF_FIELD_KEYWORD, N_ ("When"),
    N_ ("As the parent becomes adult, starts to die or is gone, all its life, or as it hits a barrier."),
    .initial = { { MF_WHEN_GONE }, "gone" }, MF_CHOICES (when), IN_OFFSPRING (when) },
  { "count", MF_FIELD_RANGE, N_ ("Count"),
    N_ ("Spawns each time, both ends included. A draw below 0 is none, so −3 to 2 makes them rare."),
    MF_FIELD_WHOLE, MF_INITIAL (1, 1), MF_BOUNDS (-MF_MAX_NUMBER, 1000), MF_SLIDER (0, 20),
    .limit = N_ ("offspring at once"), IN_OFFSPRING (count) },
  { "rate", MF_FIELD_NUMBER, N_ ("Rate"),
    N_ ("Spawns a second, in place of the count, for offspring that are made while living."),
    MF_INITIAL (10), MF_BOUNDS (0, 1000), MF_SLIDER (0, 100), .unit = N_ ("/s"), .limit = N_ ("a second"),
    IN_OFFSPRING (rate) },
  { "causes", MF_FIELD_LIST, N_ ("Causes"),
    N_ ("The deaths that make offspring, for those that are made when dying or gone."),
    MF_FIELD_SET, MF_INITIAL (MF_CAUSE_DESTROYED + 1), .item = &cause_field, IN_OFFSPRING (causes) },
  { "inherit_velocity", MF_FIELD_NUMBER, N_ ("Inherit Velocity"),
    N_ ("This share of the parent’s velocity is added to theirs."),
    MF_ANY_NUMBER, MF_SLIDER (0, 1), IN_OFFSPRING (inherit_velocity) },
  { "inherit_color", MF_FIELD_BOOLEAN, N_ ("Inherit Colour"),
    N_ ("They get the colour that the parent drew."),
    IN_OFFSPRING (inherit_color) },
  { NULL },
};

const MfField mf_offspring_field = {
  "", MF_FIELD_OBJECT, N_ ("Offspring"), N_ ("One kind of spawn that a shape makes where it is."),
  .members = offspring_members, .size = sizeof (MfOffspring),
};

/* clang-format on */
