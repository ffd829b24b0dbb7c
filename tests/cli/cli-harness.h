/* Running the built mayfly-cli as a user would. */

#pragma once

#include "scratch.h"

typedef struct
{
  int status; /* the exit status, or 128 plus the signal that ended it */
  char *out;
  char *err;
} CliRun;

/* What to run with, besides the arguments. Zero is the test's own folder and environment, and empty input. */
typedef struct
{
  const char *input;
  const char *folder;
  const char *const *environment; /* names and values in turn, then NULL */
  const char *output_path;        /* a file to be standard output, instead of `out` */
  guint file_size_limit;          /* in bytes */
} CliSetup;

/* cli_run ("check", path, "--strict") */
#define cli_run(...) cli_run_with (&(CliSetup){ 0 }, __VA_ARGS__)
#define cli_run_with(setup, ...) cli_run_argv (setup, (const char *const[]){ __VA_ARGS__, NULL })
CliRun *cli_run_argv (const CliSetup *setup, const char *const *arguments);

void cli_run_free (CliRun *run);

/* Shows the program's messages if the status is another. */
#define assert_status(run, expected)                                                                                   \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    if ((run)->status != (expected))                                                                                   \
      g_printerr ("%s", (run)->err);                                                                                   \
    g_assert_cmpint ((run)->status, ==, expected);                                                                     \
  }                                                                                                                    \
  G_STMT_END

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CliRun, cli_run_free)
