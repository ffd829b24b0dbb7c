/* The program's command line: the editor, the player, or a picture or a film. */

#include "config.h"

#include "app/application.h"
#include "app/player-command.h"
#include "film/command.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <mayfly/tools/locations.h>
#include <signal.h>

#define EXIT_WRONG_CALL 2

static gboolean
has_flag (char **argv, const char *flag)
{
  for (int i = 1; argv[i] != NULL && !g_str_equal (argv[i], "--"); i++)
    if (g_str_equal (argv[i], flag))
      return TRUE;
  return FALSE;
}

static gboolean
on_told_to_end (gpointer application)
{
  mayfly_application_abandon (application);
  return G_SOURCE_CONTINUE;
}

static int
run_editor (int argc, char **argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("[LEVEL…]"));
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_autoptr (GError) error = NULL;
  gboolean version = FALSE, other_mode = FALSE;
  const GOptionEntry options[] = {
    { "play", 0, 0, G_OPTION_ARG_NONE, &other_mode, N_ ("Play the levels, with no editing tools"), NULL },
    { "render", 0, 0, G_OPTION_ARG_NONE, &other_mode, N_ ("Draw a picture or a film; see --render --help"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &version, N_ ("Print the version"), NULL },
    { NULL },
  };

  g_option_context_set_summary (context, _ ("Design levels in which shapes are born, grow and die."));
  g_option_context_add_main_entries (context, options, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &arguments, &error))
    {
      g_printerr ("mayfly: %s\n", error->message);
      return EXIT_WRONG_CALL;
    }
  if (version)
    {
      g_print ("mayfly %s\n", MAYFLY_VERSION);
      return EXIT_SUCCESS;
    }
  if (!gtk_init_check () || gdk_display_get_default () == NULL)
    {
      g_printerr ("mayfly: %s\n", _ ("There is no display. “mayfly --render” draws a level without one."));
      return EXIT_FAILURE;
    }

  g_autoptr (MayflyApplication) application = mayfly_application_new ();
  g_unix_signal_add (SIGTERM, on_told_to_end, application);
  g_unix_signal_add (SIGINT, on_told_to_end, application);
  g_unix_signal_add (SIGHUP, on_told_to_end, application);
  return g_application_run (G_APPLICATION (application), argc, argv);
}

int
main (int argc, char **argv)
{
  g_autofree char *translations = mf_locate (MF_LOCATION_TRANSLATIONS);

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, translations);
  textdomain (GETTEXT_PACKAGE);
  g_set_prgname ("mayfly");
  g_set_application_name (_ ("Mayfly"));

  /* A file that grows past the user's limit is a failed save to report, not the end of the program. */
  signal (SIGXFSZ, SIG_IGN);

  /* Each of these modes reads the whole command line itself. */
  if (has_flag (argv, "--render"))
    return mayfly_render_main (argc, argv);

  if (has_flag (argv, "--play"))
    return mayfly_run_player (argc, argv);

  return run_editor (argc, argv);
}
