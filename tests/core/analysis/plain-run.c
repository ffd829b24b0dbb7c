/* Steps a simulation by the letter of the rules for inputs. */

#include "plain-run.h"

MfLevel *
level_with (const char *members)
{
  g_autofree char *text = g_strdup_printf ("{'format': 'mayfly-level', 'version': 1, %s}", members);
  g_autoptr (GError) error = NULL;
  MfLevel *level = mf_level_load_data (g_strdelimit (text, "'", '"'), strlen (text), NULL, &error);

  g_assert_no_error (error);
  return level;
}

MfLevel *
busy_level (void)
{
  return level_with (
      "'population_limit': 70, 'destroy_duration': 0.4, 'destruction_rate': 1, 'prewarm': 3, 'nodes': ["
      "{'id': 'jet', 'type': 'sphere_zone', 'rate': 14, 'spawn': {'direction': 'up', 'spread': 40, 'speed': [0, 3],"
      "  'satellites': {'count': [0, 2]}, 'lifecycle': {'growing': [0, 1], 'adult': [0.5, 5], 'dying': [0.2, 1]}}},"
      "{'id': 'lid', 'type': 'kill_zone', 'position': [0, 5, 0], 'scale': [6, 1, 6], 'dying_duration': 0.5},"
      "{'id': 'lever', 'type': 'prop', 'use': {'on': [{'time': 2, 'every': 7}], 'condition': {'chance': 0.6},"
      "  'start': [{'target': 'lid', 'movement': {'by': [0, -2, 0], 'duration': 1}}],"
      "  'success': [{'target': 'jet', 'spawn_count': 9, 'wait': 0.5}], 'failure': [{'destroy_count': 4}],"
      "  'end': [{'target': 'lid', 'movement': {'by': [0, 2, 0], 'duration': 1}}]}}]");
}

static void
act_after_tick (MfSim *sim, const MfInput *inputs, guint input_count)
{
  MfLevel *level = mf_sim_get_level (sim);

  for (const MfInput *input = inputs; input_count-- > 0; input++)
    {
      if (mf_level_tick_at (level, input->time) != mf_sim_get_tick (sim))
        continue;
      if (input->kind == MF_INPUT_SPAWN)
        mf_sim_spawn (sim, input->node != NULL ? mf_level_find_node (level, input->node) : MF_NO_NODE);
      else if (input->kind == MF_INPUT_DESTROY)
        mf_sim_destroy_random (sim);
    }
}

MfSim *
plain_start (MfLevel *level, guint32 seed, const MfInput *inputs, guint input_count)
{
  MfSimOptions options = mf_sim_options_default (level);

  options.seed = seed;
  options.prewarm = FALSE;

  MfSim *sim = mf_sim_new (level, &options);
  act_after_tick (sim, inputs, input_count);
  return sim;
}

void
plain_step (MfSim *sim, const MfInput *inputs, guint input_count)
{
  MfLevel *level = mf_sim_get_level (sim);

  for (guint i = 0; i < input_count; i++)
    if (inputs[i].kind == MF_INPUT_USE
        && MAX (1, mf_level_tick_at (level, inputs[i].time)) == mf_sim_get_tick (sim) + 1)
      mf_sim_use (sim, mf_level_find_node (level, inputs[i].node));
  mf_sim_step (sim);
  act_after_tick (sim, inputs, input_count);
}

gboolean
stop_at_once (double fraction, void *user_data)
{
  return FALSE;
}
