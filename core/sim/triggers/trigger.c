/* One trigger. */

#include "sim/triggers/trigger.h"

#include "sim/sim.h"

#include <math.h>

double
mf_trigger_get_duration (const MfTrigger *trigger)
{
  double duration = trigger->wait;

  if (trigger->parts & MF_PART_MOVEMENT)
    duration = MAX (duration, trigger->movement.duration);
  if (trigger->parts & MF_PART_ANIMATION)
    duration = MAX (duration, trigger->animation.duration);
  if (trigger->parts & MF_PART_SOUND)
    duration = MAX (duration, trigger->sound.duration);
  return duration;
}

static void
start_tween (MfSim *sim, int node, MfProperty property, const double *vector, bool relative, double duration,
             MfEasing easing)
{
  MfTween tween = { node, property, easing, sim->tick, (int32_t) mf_ticks (duration, sim->tick_rate) };

  for (int axis = 0; axis < 3; axis++)
    tween.to[axis] = vector[axis] + (relative ? sim->nodes.items[node].values[property][axis] : 0);
  mf_nodes_start_tween (&sim->nodes, tween);
}

/* The game holds the part from here on if it has asked to. */
static void
announce (MfSim *sim, MfRunner *runner, MfTriggerPart part, MfEvent event)
{
  if (sim->uses.items[event.node].held_parts & part)
    event.hold = mf_runner_hold (runner, part);
  mf_events_report (sim, event);
}

static void
start_movement (const MfTrigger *trigger, MfRunner *runner, MfSim *sim)
{
  double duration = trigger->movement.duration;

  if (trigger->parts & (MF_PART_MOVE_TO | MF_PART_MOVE_BY))
    start_tween (sim, trigger->target, MF_PROPERTY_POSITION, trigger->movement.vector,
                 !(trigger->parts & MF_PART_MOVE_TO), duration, trigger->movement.easing);
  announce (sim, runner, MF_PART_MOVEMENT,
            (MfEvent){ .kind = MF_EVENT_MOVEMENT, .node = trigger->target, .duration = duration });
}

static void
start_animation (const MfTrigger *trigger, MfRunner *runner, MfSim *sim)
{
  MfColor color = trigger->animation.color_to;
  const double channels[3] = { color.red, color.green, color.blue };
  double duration = trigger->animation.duration;
  MfEasing easing = trigger->animation.easing;
  int node = trigger->target;

  if (trigger->parts & MF_PART_ROTATE_BY)
    start_tween (sim, node, MF_PROPERTY_ROTATION, trigger->animation.rotate_by, true, duration, easing);
  if (trigger->parts & MF_PART_SCALE_TO)
    start_tween (sim, node, MF_PROPERTY_SCALE, trigger->animation.scale_to, false, duration, easing);
  if (trigger->parts & MF_PART_COLOR_TO)
    start_tween (sim, node, MF_PROPERTY_COLOR, channels, false, duration, easing);
  announce (
      sim, runner, MF_PART_ANIMATION,
      (MfEvent){ .kind = MF_EVENT_ANIMATION, .node = node, .name = trigger->animation.name, .duration = duration });
}

static void
start_sound (const MfTrigger *trigger, MfRunner *runner, MfSim *sim)
{
  announce (sim, runner, MF_PART_SOUND,
            (MfEvent){ .kind = MF_EVENT_SOUND,
                       .node = trigger->target,
                       .name = trigger->sound.file,
                       .duration = trigger->sound.duration,
                       .volume = trigger->sound.volume });
}

static void
destroy (const MfTrigger *trigger, const MfRunner *runner, MfSim *sim)
{
  const MfUseDefinition *use = sim->definition->nodes[runner->node].use;
  bool is_the_levels = runner->label != MF_USE_NONE && mf_sim_has (sim, MF_FEATURE_COUNTS);
  int node = is_the_levels ? use->trigger_extras[runner->label][runner->next - 1]->destroy_of : MF_NO_NODE;

  if (node != MF_NO_NODE)
    mf_deaths_destroy_below (sim, trigger->destroy_count, node);
  else
    mf_deaths_destroy (sim, trigger->destroy_count, MF_CAUSE_DESTROYED);
}

void
mf_trigger_start_parts (const MfTrigger *trigger, MfRunner *runner, MfSim *sim)
{
  if (trigger->parts & MF_PART_ENABLE)
    mf_nodes_set_enabled (&sim->nodes, trigger->target, trigger->enable);
  if (trigger->parts & MF_PART_RATE)
    mf_sim_set_rate (sim, trigger->target, trigger->rate);
  if (trigger->clear_flag != NULL)
    mf_sim_set_flag (sim, trigger->clear_flag, false);
  if (trigger->set_flag != NULL)
    mf_sim_set_flag (sim, trigger->set_flag, true);
  if (trigger->spawn_count > 0)
    mf_spawning_burst (sim, runner->node, trigger->target, trigger->spawn_count);
  if (trigger->destroy_count > 0)
    destroy (trigger, runner, sim);
  if (trigger->parts & MF_PART_MOVEMENT)
    start_movement (trigger, runner, sim);
  if (trigger->parts & MF_PART_ANIMATION)
    start_animation (trigger, runner, sim);
  if (trigger->parts & MF_PART_SOUND)
    start_sound (trigger, runner, sim);
  if (trigger->emit != NULL)
    {
      mf_events_report (sim, (MfEvent){ .kind = MF_EVENT_EMIT, .node = trigger->target, .name = trigger->emit });
      mf_sim_emit (sim, trigger->emit);
    }
  if (trigger->use_node != MF_NO_NODE)
    mf_cues_call (&sim->cues, trigger->use_node);
}

static bool
is_duration (double seconds)
{
  return seconds >= 0 && seconds <= MF_LARGEST_NUMBER;
}

static bool
is_vector (const double *vector)
{
  return fabs (vector[0]) <= MF_LARGEST_NUMBER && fabs (vector[1]) <= MF_LARGEST_NUMBER
         && fabs (vector[2]) <= MF_LARGEST_NUMBER;
}

bool
mf_trigger_is_valid (const MfTrigger *trigger, const MfSim *sim)
{
  bool needs_zone = (trigger->parts & MF_PART_RATE) || trigger->spawn_count > 0;

  return (needs_zone ? mf_sim_is_spawn_zone (sim, trigger->target) : mf_sim_is_node (sim, trigger->target))
         && (trigger->use_node == MF_NO_NODE || mf_sim_is_node (sim, trigger->use_node)) && is_duration (trigger->wait)
         && is_duration (trigger->movement.duration) && is_duration (trigger->animation.duration)
         && is_duration (trigger->sound.duration) && is_vector (trigger->movement.vector)
         && is_vector (trigger->animation.rotate_by) && is_vector (trigger->animation.scale_to)
         && (unsigned) trigger->movement.easing <= MF_EASING_OUT
         && (unsigned) trigger->animation.easing <= MF_EASING_OUT && trigger->spawn_count <= MF_LARGEST_RATE
         && trigger->destroy_count <= MF_LARGEST_RATE && trigger->rate >= 0 && trigger->rate <= MF_LARGEST_RATE
         && fabs (trigger->sound.volume) <= MF_LARGEST_NUMBER;
}

void
mf_trigger_archive (MfTrigger *trigger, MfArchive *archive, MfNames *texts)
{
  trigger->target = mf_archive_int (archive, trigger->target, 0, INT32_MAX);
  mf_archive_u32 (archive, &trigger->parts);
  mf_archive_doubles (archive, trigger->movement.vector, 3, MF_LARGEST_NUMBER);
  mf_archive_doubles (archive, &trigger->movement.duration, 1, MF_LARGEST_NUMBER);
  trigger->movement.easing = mf_archive_int (archive, trigger->movement.easing, 0, MF_EASING_OUT);
  mf_archive_doubles (archive, trigger->animation.rotate_by, 3, MF_LARGEST_NUMBER);
  mf_archive_doubles (archive, trigger->animation.scale_to, 3, MF_LARGEST_NUMBER);
  mf_archive_bytes (archive, &trigger->animation.color_to, 3);
  mf_archive_doubles (archive, &trigger->animation.duration, 1, MF_LARGEST_NUMBER);
  trigger->animation.easing = mf_archive_int (archive, trigger->animation.easing, 0, MF_EASING_OUT);
  mf_archive_doubles (archive, &trigger->sound.duration, 1, MF_LARGEST_NUMBER);
  mf_archive_doubles (archive, &trigger->wait, 1, MF_LARGEST_NUMBER);
  mf_archive_u32 (archive, &trigger->spawn_count);
  mf_archive_u32 (archive, &trigger->destroy_count);
  mf_archive_doubles (archive, &trigger->rate, 1, MF_LARGEST_NUMBER);
  trigger->enable = mf_archive_boolean (archive, trigger->enable);
  trigger->use_node = mf_archive_int (archive, trigger->use_node, MF_NO_NODE, INT32_MAX);
  trigger->set_flag = mf_archive_text (archive, trigger->set_flag, texts);
  trigger->clear_flag = mf_archive_text (archive, trigger->clear_flag, texts);
  trigger->emit = mf_archive_text (archive, trigger->emit, texts);
}
