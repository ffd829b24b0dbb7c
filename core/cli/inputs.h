/* What a run is told to do at given times: --use, --move and --turn. */

#pragma once

#include <mayfly/mayfly.h>

typedef enum
{
  MF_CLI_USE,
  MF_CLI_MOVE,
  MF_CLI_TURN,
  MF_N_CLI_INPUTS,
} MfCliInputKind;

typedef struct
{
  MfCliInputKind kind;
  gint64 tick; /* the first that it acts in */
  int node;
  double vector[3];
} MfCliInput;

/* Reads the @texts of each kind's option, which may be NULL. Returns them by tick and then as given, or NULL after
 * saying what is wrong. */
GArray *mf_cli_parse_inputs (const MfLevel *level, const GStrv texts[MF_N_CLI_INPUTS]);

/* Call it just before the input's tick. */
void mf_cli_input_act (const MfCliInput *input, MfSim *sim);
