/* Reads a run's inputs from its options, and has them act. */

#include "config.h"

#include "cli/inputs.h"

#include "cli/arguments.h"

#include <glib/gi18n.h>
#include <mayfly/tools/table.h>

static const char *const options[] = { [MF_CLI_USE] = "--use", [MF_CLI_MOVE] = "--move", [MF_CLI_TURN] = "--turn" };

static int
compare_inputs (gconstpointer a, gconstpointer b)
{
  return (((const MfCliInput *) a)->tick > ((const MfCliInput *) b)->tick)
         - (((const MfCliInput *) a)->tick < ((const MfCliInput *) b)->tick);
}

/* @text is what follows the id: T, or T=X,Y,Z. */
static gboolean
parse_time_and_vector (const char *whole, const char *text, MfCliInput *input, double *seconds)
{
  const char *option = options[input->kind];

  if (input->kind == MF_CLI_USE && text == NULL)
    {
      mf_cli_wrong_call (_ ("--use: “%s” has no time. Give ID@T, such as lever@1.5."), whole);
      return FALSE;
    }
  if (input->kind == MF_CLI_USE)
    return mf_cli_parse_number (option, text, 0, MF_TICK_MAX, seconds);

  g_auto (GStrv) sides = g_strsplit (text != NULL ? text : "", "=", 2);
  g_auto (GStrv) numbers = g_strsplit (g_strv_length (sides) == 2 ? sides[1] : "", ",", -1);

  if (g_strv_length (numbers) != 3)
    {
      mf_cli_wrong_call (_ ("%s: found “%s”; expected ID@T=X,Y,Z, such as torch@1.5=0,2,0."), option, whole);
      return FALSE;
    }
  for (int axis = 0; axis < 3; axis++)
    if (!mf_cli_parse_number (option, numbers[axis], -MF_MAX_NUMBER, MF_MAX_NUMBER, &input->vector[axis]))
      return FALSE;
  return mf_cli_parse_number (option, sides[0], 0, MF_TICK_MAX, seconds);
}

/* An id may have an @ of its own. */
static gboolean
parse_input (const MfLevel *level, const char *text, MfCliInput *input)
{
  const char *at = strrchr (text, '@');
  double seconds = 0;

  if (!parse_time_and_vector (text, at != NULL ? at + 1 : NULL, input, &seconds))
    return FALSE;

  g_autofree char *id = g_strndup (text, at - text);

  input->tick = MAX (mf_level_tick_at (level, seconds), 1);
  input->node = mf_level_find_node (level, id);
  if (input->node == MF_NO_NODE)
    mf_cli_wrong_call (_ ("%s: the level has no node with the id “%s”."), options[input->kind], id);
  return input->node != MF_NO_NODE;
}

GArray *
mf_cli_parse_inputs (const MfLevel *level, const GStrv texts[MF_N_CLI_INPUTS])
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (MfCliInput));

  for (MfCliInputKind kind = 0; kind < MF_N_CLI_INPUTS; kind++)
    for (char **text = texts[kind]; text != NULL && *text != NULL; text++)
      {
        MfCliInput input = { kind };

        if (!parse_input (level, *text, &input))
          return NULL;
        g_array_append_val (inputs, input);
      }
  g_array_sort (inputs, compare_inputs);
  return g_steal_pointer (&inputs);
}

void
mf_cli_input_act (const MfCliInput *input, MfSim *sim)
{
  if (input->kind == MF_CLI_USE)
    mf_sim_use (sim, input->node);
  else
    mf_sim_move_node (sim, input->node, input->kind == MF_CLI_MOVE ? input->vector : NULL,
                      input->kind == MF_CLI_TURN ? input->vector : NULL, NULL);
}
