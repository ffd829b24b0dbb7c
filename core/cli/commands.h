/* The commands of mayfly-cli. Each takes the arguments from its own name on, and returns the exit status. */

#pragma once

enum
{
  MF_EXIT_OK = 0,
  MF_EXIT_FAILED = 1, /* bad input, or a failed check */
  MF_EXIT_USAGE = 2,  /* a wrong call */
};

int mf_command_check (int argc, char **argv);
int mf_command_format (int argc, char **argv);
int mf_command_export (int argc, char **argv);
int mf_command_bake (int argc, char **argv);
int mf_command_schema (int argc, char **argv);
int mf_command_simulate (int argc, char **argv);
int mf_command_forecast (int argc, char **argv);
int mf_command_profile (int argc, char **argv);
