/* The field table: a node's `use`, with its `on` entries, condition and triggers. */

#include "level/table/table.h"

#define IN_USE(member) MF_STORED_IN (MfUseDefinition, member)
#define IN_ON(member) MF_STORED_IN (MfOnDefinition, member)
#define IN_ON_EXTRA(member) MF_STORED_IN_EXTRA (MfOnExtra, member)
#define IN_TRIGGER(member) MF_STORED_IN (MfTrigger, member)
#define OPTIONAL_WHOLE (MF_FIELD_OPTIONAL | MF_FIELD_WHOLE)
#define POPULATION MF_NOT_NEGATIVE, MF_SLIDER (0, 1000)
#define BURST MF_INITIAL (10), MF_BOUNDS (0, MF_MAX_RATE), MF_SLIDER (0, 100), .limit = N_ ("in one burst")

/* A row is: key, type, label; help; then the rest by name. */
/* clang-format off */

const MfChoice mf_easing_choices[] = {
  { "smoothstep", N_ ("Smooth") }, { "linear", N_ ("Linear") }, { "ease_in", N_ ("Ease In") },
  { "ease_out", N_ ("Ease Out") }, { NULL },
};

static const MfField on_members[] = {
  { "time", MF_FIELD_NUMBER, N_ ("At a Time"),
    N_ ("Uses the node at this time."),
    MF_FIELD_OPTIONAL, MF_INITIAL (1), MF_SECONDS, MF_SLIDER (0, 60), IN_ON (time), .part = 1 << MF_ON_TIME },
  { "every", MF_FIELD_NUMBER, N_ ("Repeat Every"),
    N_ ("With a time, uses the node again at this interval."),
    MF_FIELD_OPTIONAL | MF_FIELD_ABOVE_MIN, MF_INITIAL (5), MF_SECONDS, MF_SLIDER (0.1, 60), IN_ON (every) },
  { "enter", MF_FIELD_REFERENCE, N_ ("A Shape Enters"),
    N_ ("Uses the node when a shape enters that zone’s volume, or that prop’s unit box."),
    MF_FIELD_OPTIONAL, .targets = MF_TYPES_WITH_VOLUME, IN_ON (enter), .part = 1 << MF_ON_ENTER },
  { "count", MF_FIELD_NUMBER, N_ ("Every So Many"),
    N_ ("With a volume to enter, uses the node only each time that so many shapes have entered."),
    OPTIONAL_WHOLE, MF_INITIAL (10), MF_BOUNDS (1, MF_MAX_NUMBER), MF_SLIDER (1, 100), .feature = MF_FEATURE_COUNTS,
    IN_ON_EXTRA (count) },
  { "population_above", MF_FIELD_NUMBER, N_ ("Population Above"),
    N_ ("Uses the node when the population rises above this."),
    OPTIONAL_WHOLE, MF_INITIAL (100), POPULATION, IN_ON (population), .part = 1 << MF_ON_POPULATION_ABOVE },
  { "population_below", MF_FIELD_NUMBER, N_ ("Population Below"),
    N_ ("Uses the node when the population falls below this."),
    OPTIONAL_WHOLE, MF_INITIAL (10), POPULATION, IN_ON (population), .part = 1 << MF_ON_POPULATION_BELOW },
  { "of", MF_FIELD_REFERENCE, N_ ("Counting Only"),
    N_ ("With a population, counts only the shapes of the zones at or below that node."),
    MF_FIELD_OPTIONAL, .targets = MF_TYPES_ALL, .feature = MF_FEATURE_COUNTS, IN_ON_EXTRA (of) },
  { "cleared", MF_FIELD_REFERENCE, N_ ("Zones Are Cleared"),
    N_ ("Uses the node when the zones at or below that node have spawned, and have no shape left or wave to come."),
    MF_FIELD_OPTIONAL, .targets = MF_TYPES_ALL, .feature = MF_FEATURE_COUNTS, IN_ON_EXTRA (cleared),
    .part = 1 << MF_ON_CLEARED },
  { "event", MF_FIELD_TEXT, N_ ("An Event"),
    N_ ("Uses the node when a trigger or the game emits this event."),
    MF_FIELD_OPTIONAL, .initial.text = "event", IN_ON (event), .part = 1 << MF_ON_EVENT },
  { NULL },
};

const MfField mf_on_field = {
  "", MF_FIELD_OBJECT, N_ ("Cause"), N_ ("One thing that uses the node."), .members = on_members,
  .size = sizeof (MfOnDefinition),
};

static const MfField condition_members[] = {
  { "chance", MF_FIELD_NUMBER, N_ ("Chance"),
    N_ ("The probability of success."),
    MF_FIELD_OPTIONAL, MF_INITIAL (0.5), MF_BOUNDS (0, 1), MF_SLIDER (0, 1), IN_USE (condition.chance) },
  { "min_population", MF_FIELD_NUMBER, N_ ("Least Population"),
    N_ ("There must be at least this many shapes."),
    OPTIONAL_WHOLE, MF_INITIAL (10), POPULATION, IN_USE (condition.min_population) },
  { "max_population", MF_FIELD_NUMBER, N_ ("Most Population"),
    N_ ("There must be at most this many shapes."),
    OPTIONAL_WHOLE, MF_INITIAL (100), POPULATION, IN_USE (condition.max_population) },
  { "of", MF_FIELD_REFERENCE, N_ ("Counting Only"),
    N_ ("With a least or most population, counts only the shapes of the zones at or below that node."),
    MF_FIELD_OPTIONAL, .targets = MF_TYPES_ALL, .feature = MF_FEATURE_COUNTS, IN_USE (condition_of) },
  { "node_enabled", MF_FIELD_REFERENCE, N_ ("Node Enabled"),
    N_ ("That node and all its ancestors must be enabled."),
    MF_FIELD_OPTIONAL, .targets = MF_TYPES_ALL, IN_USE (condition.node_enabled) },
  { "flag", MF_FIELD_TEXT, N_ ("Flag"),
    N_ ("A trigger or the game must have set this flag."),
    MF_FIELD_OPTIONAL, .initial.text = "flag", IN_USE (condition.flag) },
  { NULL },
};

static const MfField movement_members[] = {
  { "to", MF_FIELD_VECTOR, N_ ("To"),
    N_ ("The place to move to, in the parent’s frame. A movement has a place or a step, never both."),
    MF_FIELD_OPTIONAL, MF_ANY_NUMBER, .unit = N_ ("m"), IN_TRIGGER (movement.vector), .part = MF_PART_MOVE_TO },
  { "by", MF_FIELD_VECTOR, N_ ("By"),
    N_ ("The step to take, in the parent’s frame."),
    MF_FIELD_OPTIONAL, MF_INITIAL (0, 1, 0), MF_ANY_NUMBER, .unit = N_ ("m"), IN_TRIGGER (movement.vector),
    .part = MF_PART_MOVE_BY },
  { "duration", MF_FIELD_NUMBER, N_ ("Duration"),
    N_ ("How long the movement takes."),
    MF_SECONDS, MF_SLIDER (0, 10), IN_TRIGGER (movement.duration) },
  { "easing", MF_FIELD_KEYWORD, N_ ("Easing"),
    N_ ("How the movement speeds up and slows down."),
    .initial.text = "smoothstep", .choices = mf_easing_choices, IN_TRIGGER (movement.easing) },
  { NULL },
};

static const MfField animation_members[] = {
  { "rotate_by", MF_FIELD_VECTOR, N_ ("Rotate By"),
    N_ ("Added to the rotation angles."),
    MF_FIELD_OPTIONAL, MF_INITIAL (0, 90, 0), MF_ANY_NUMBER, .unit = N_ ("°"), IN_TRIGGER (animation.rotate_by),
    .part = MF_PART_ROTATE_BY },
  { "scale_to", MF_FIELD_VECTOR, N_ ("Scale To"),
    N_ ("The scale to end at."),
    MF_FIELD_OPTIONAL, MF_INITIAL (1, 1, 1), MF_ANY_NUMBER, IN_TRIGGER (animation.scale_to),
    .part = MF_PART_SCALE_TO },
  { "color_to", MF_FIELD_COLOR, N_ ("Colour To"),
    N_ ("The colour that a prop ends with."),
    MF_FIELD_OPTIONAL, .initial = { { 0xff, 0xff, 0xff }, "#ffffff" }, IN_TRIGGER (animation.color_to),
    .part = MF_PART_COLOR_TO },
  { "name", MF_FIELD_TEXT, N_ ("Clip Name"),
    N_ ("Passed to the game, to play a clip of its own."),
    MF_FIELD_LABEL, .initial.text = "", IN_TRIGGER (animation.name) },
  { "duration", MF_FIELD_NUMBER, N_ ("Duration"),
    N_ ("How long the animation takes."),
    MF_SECONDS, MF_SLIDER (0, 10), IN_TRIGGER (animation.duration) },
  { "easing", MF_FIELD_KEYWORD, N_ ("Easing"),
    N_ ("How the animation speeds up and slows down."),
    .initial.text = "smoothstep", .choices = mf_easing_choices, IN_TRIGGER (animation.easing) },
  { NULL },
};

static const MfField sound_members[] = {
  { "file", MF_FIELD_SOUND, N_ ("File"),
    N_ ("The sound’s path, relative to the level."),
    MF_FIELD_OPTIONAL | MF_FIELD_LABEL, .initial.text = "", IN_TRIGGER (sound.file) },
  { "duration", MF_FIELD_NUMBER, N_ ("Duration"),
    N_ ("How long the trigger waits for the sound. The editor fills it in, so a run never depends on audio."),
    MF_SECONDS, MF_SLIDER (0, 10), IN_TRIGGER (sound.duration) },
  { "volume", MF_FIELD_NUMBER, N_ ("Loudness"),
    N_ ("A linear gain: 1 plays the file as it is, and 0.5 at half the amplitude. The editor plays more than 1 as 1."),
    MF_FIELD_LABEL, MF_INITIAL (1), MF_NOT_NEGATIVE, MF_SLIDER (0, 1), IN_TRIGGER (sound.volume) },
  { NULL },
};

static const MfField trigger_members[] = {
  { "target", MF_FIELD_REFERENCE, N_ ("Target"),
    N_ ("The node that the trigger acts on."),
    MF_FIELD_OWN_ID, .targets = MF_TYPES_ALL, IN_TRIGGER (target) },
  { "movement", MF_FIELD_OBJECT, N_ ("Movement"),
    N_ ("Moves the target."),
    MF_FIELD_OPTIONAL, .members = movement_members, .part = MF_PART_MOVEMENT },
  { "animation", MF_FIELD_OBJECT, N_ ("Animation"),
    N_ ("Turns, scales or colours the target, or plays a clip of the game’s."),
    MF_FIELD_OPTIONAL, .members = animation_members, .part = MF_PART_ANIMATION },
  { "sound", MF_FIELD_OBJECT, N_ ("Sound"),
    N_ ("Plays a sound at the target."),
    MF_FIELD_OPTIONAL, .members = sound_members, .part = MF_PART_SOUND },
  { "wait", MF_FIELD_NUMBER, N_ ("Wait"),
    N_ ("The trigger lasts at least this long."),
    MF_FIELD_OPTIONAL, MF_INITIAL (1), MF_SECONDS, MF_SLIDER (0, 10), IN_TRIGGER (wait) },
  { "spawn_count", MF_FIELD_NUMBER, N_ ("Spawn"),
    N_ ("A burst of this many spawns from the target, which is a spawn zone."),
    OPTIONAL_WHOLE, BURST, .targets = MF_TYPES_SPAWN_ZONE, IN_TRIGGER (spawn_count) },
  { "destroy_count", MF_FIELD_NUMBER, N_ ("Destroy"),
    N_ ("This many random destructions in the level."),
    OPTIONAL_WHOLE, BURST, IN_TRIGGER (destroy_count) },
  { "destroy_of", MF_FIELD_REFERENCE, N_ ("Destroy Only"),
    N_ ("Keeps the destructions to the shapes of the zones at or below that node."),
    MF_FIELD_OPTIONAL, .targets = MF_TYPES_ALL, .feature = MF_FEATURE_COUNTS,
    MF_STORED_IN_EXTRA (MfTriggerExtra, destroy_of) },
  { "rate", MF_FIELD_NUMBER, N_ ("Set Rate"),
    N_ ("The new rate of the target, which is a spawn zone."),
    MF_FIELD_OPTIONAL, MF_INITIAL (10), MF_RATE, .targets = MF_TYPES_SPAWN_ZONE, IN_TRIGGER (rate),
    .part = MF_PART_RATE },
  { "enable", MF_FIELD_BOOLEAN, N_ ("Enable"),
    N_ ("Enables or disables the target."),
    MF_FIELD_OPTIONAL, MF_INITIAL (true), IN_TRIGGER (enable), .part = MF_PART_ENABLE },
  { "use_node", MF_FIELD_REFERENCE, N_ ("Use Node"),
    N_ ("Uses that node at the next tick."),
    MF_FIELD_OPTIONAL, .targets = MF_TYPES_ALL, IN_TRIGGER (use_node) },
  { "set_flag", MF_FIELD_TEXT, N_ ("Set Flag"),
    N_ ("The name of a flag to set."),
    MF_FIELD_OPTIONAL, .initial.text = "flag", IN_TRIGGER (set_flag) },
  { "clear_flag", MF_FIELD_TEXT, N_ ("Clear Flag"),
    N_ ("The name of a flag to clear."),
    MF_FIELD_OPTIONAL, .initial.text = "flag", IN_TRIGGER (clear_flag) },
  { "emit", MF_FIELD_TEXT, N_ ("Emit"),
    N_ ("The name of an event, for the game and for nodes that listen for it."),
    MF_FIELD_OPTIONAL, .initial.text = "event", IN_TRIGGER (emit) },
  { NULL },
};

const MfField mf_trigger_field = {
  "", MF_FIELD_OBJECT, N_ ("Trigger"), N_ ("One step of a sequence. Its parts start together."),
  .members = trigger_members, .size = sizeof (MfTrigger),
};

const MfField mf_use_members[] = {
  { "on", MF_FIELD_LIST, N_ ("Used When"),
    N_ ("What uses the node, besides a click or a call."),
    .section = MF_SECTION_TRIGGERS, .item = &mf_on_field, IN_USE (on) },
  { "condition", MF_FIELD_OBJECT, N_ ("Condition"),
    N_ ("Judged when the start list completes. Success needs all that is given."),
    .section = MF_SECTION_TRIGGERS, .members = condition_members },
  { "start", MF_FIELD_LIST, N_ ("Start"),
    N_ ("The triggers that run first."),
    .section = MF_SECTION_TRIGGERS, .item = &mf_trigger_field, IN_USE (lists[MF_USE_START]) },
  { "success", MF_FIELD_LIST, N_ ("Success"),
    N_ ("The triggers that run if the condition holds."),
    .section = MF_SECTION_TRIGGERS, .item = &mf_trigger_field, IN_USE (lists[MF_USE_SUCCESS]) },
  { "failure", MF_FIELD_LIST, N_ ("Failure"),
    N_ ("The triggers that run if the condition fails."),
    .section = MF_SECTION_TRIGGERS, .item = &mf_trigger_field, IN_USE (lists[MF_USE_FAILURE]) },
  { "end", MF_FIELD_LIST, N_ ("End"),
    N_ ("The triggers that run last, either way."),
    .section = MF_SECTION_TRIGGERS, .item = &mf_trigger_field, IN_USE (lists[MF_USE_END]) },
  { NULL },
};

/* clang-format on */
