/* mayfly-cli: setting up the process, and finding the command. */

#include "config.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/streams.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <langinfo.h>
#include <locale.h>
#include <mayfly/tools/locations.h>
#include <signal.h>
#include <stdio.h>

typedef struct
{
  const char *name;
  int (*run) (int argc, char **argv);
  const char *summary;
} Command;

static const Command commands[] = {
  { "check", mf_command_check, N_ ("List the problems of levels") },
  { "format", mf_command_format, N_ ("Write a level in its canonical form") },
  { "export", mf_command_export, N_ ("Write the runtime file and its sounds") },
  { "bake", mf_command_bake, N_ ("Write a run as a glTF animation") },
  { "simulate", mf_command_simulate, N_ ("Run a level and print samples") },
  { "forecast", mf_command_forecast, N_ ("Show how the population varies over many seeds") },
  { "profile", mf_command_profile, N_ ("Measure what a level costs on this machine") },
  { "schema", mf_command_schema, N_ ("Print the JSON Schema of a level") },
};

static void
set_up_process (void)
{
  g_autofree char *translations = mf_locate (MF_LOCATION_TRANSLATIONS);

  (void) setlocale (LC_ALL, "");

  /* Results have a dot in every locale, and ids and help are UTF-8 even where no locale is set. */
  (void) setlocale (LC_NUMERIC, "C");
  if (g_str_equal (nl_langinfo (CODESET), "ANSI_X3.4-1968"))
    (void) setlocale (LC_CTYPE, "C.UTF-8");

  bindtextdomain (GETTEXT_PACKAGE, translations);
  textdomain (GETTEXT_PACKAGE);

  /* These would end the process without a word. As errors of write() they can be handled. */
  (void) signal (SIGXFSZ, SIG_IGN);
  (void) signal (SIGPIPE, SIG_IGN);
}

static void
print_help (void)
{
  printf ("%s\n\n%s\n\n%s\n", _ ("Usage: mayfly-cli COMMAND [ARGUMENT…]"),
          _ ("Checks, converts and runs Mayfly levels, without a display."), _ ("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    printf ("  %-10s %s\n", commands[i].name, _ (commands[i].summary));
  printf ("\n%s\n  %-10s %s\n  %-10s %s\n\n%s\n", _ ("Options:"), "--help",
          _ ("Show this help, or a command’s after its name"), "--version", _ ("Show the version"),
          _ ("A file named - is standard input or output.\n"
             "Exit status: 0 fine, 1 bad input or a failed check, 2 a wrong call."));
}

static int
run_command (int argc, char **argv)
{
  MfGuess guess = { .typed = argv[0] };

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (g_str_equal (commands[i].name, argv[0]))
        {
          g_autofree char *name = g_strconcat ("mayfly-cli ", argv[0], NULL);

          g_set_prgname (name);
          return commands[i].run (argc, argv);
        }
      mf_guess_consider (&guess, commands[i].name);
    }

  g_set_prgname ("mayfly-cli");
  if (argc == 0)
    return mf_cli_wrong_call (_ ("A command is missing."));
  if (guess.best != NULL)
    return mf_cli_wrong_call (_ ("Unknown command “%s”. Did you mean “%s”?"), argv[0], guess.best);
  return mf_cli_wrong_call (_ ("Unknown command “%s”."), argv[0]);
}

/* A reader that has seen enough, as in `| head`, needs no message. */
static int
finish_output (int status)
{
  int earlier = errno;
  int code = fflush (stdout) != 0 ? errno : ferror (stdout) ? earlier : 0;

  if (!ferror (stdout))
    return status;
  if (code == EPIPE)
    return MF_EXIT_FAILED;
  return mf_cli_fail (_ ("Could not write to standard output: %s"), g_strerror (code ?: EIO));
}

int
main (int argc, char **argv)
{
  int status = MF_EXIT_OK;

  set_up_process ();
  if (argc < 2)
    status = run_command (0, (char *[]){ "", NULL });
  else if (g_str_equal (argv[1], "--help") || g_str_equal (argv[1], "-h"))
    print_help ();
  else if (g_str_equal (argv[1], "--version"))
    printf ("mayfly-cli %s\n", mf_version ());
  else
    status = run_command (argc - 1, argv + 1);
  return finish_output (status);
}
