/* Reads the player's command line, and runs its window as an application apart from any editor. */

#include "config.h"

#include "app/player-command.h"

#include <glib/gi18n.h>

#include "app/player.h"
#include "viewport/compositing.h"

#define EXIT_WRONG_CALL 2

typedef struct
{
  GStrv paths;
  int status;
} Launch;

static void
open_player (GtkApplication *application, Launch *launch)
{
  g_autoptr (GError) error = NULL;
  MayflyPlayer *player = mayfly_player_new (application, (const char *const *) launch->paths, &error);

  mayfly_choose_compositing (gdk_display_get_default ());
  if (player != NULL)
    gtk_window_present (GTK_WINDOW (player));
  else
    {
      g_printerr ("mayfly: %s\n", error->message);
      launch->status = EXIT_FAILURE;
    }
}

int
mayfly_run_player (int argc, char **argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (GStrv) paths = NULL;
  g_autoptr (GError) error = NULL;
  gboolean play = FALSE;
  const GOptionEntry options[] = {
    { "play", 0, 0, G_OPTION_ARG_NONE, &play, N_ ("Play the levels, with no editing tools"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("--play LEVEL…") },
    { NULL },
  };

  g_option_context_set_summary (context, _ ("Keys: C spawn, X destroy, N new game, S save, L load, P pause, M mute, 1 "
                                            "to 9 switch level.\nA click uses a node."));
  g_option_context_add_main_entries (context, options, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &arguments, &error) || paths == NULL)
    {
      g_printerr ("mayfly: %s\n", error != NULL ? error->message : _ ("--play needs a level."));
      return EXIT_WRONG_CALL;
    }
  if (!gtk_init_check () || gdk_display_get_default () == NULL)
    {
      g_printerr ("mayfly: %s\n", _ ("There is no display. “mayfly-cli simulate” runs a level without one."));
      return EXIT_FAILURE;
    }

  g_autoptr (AdwApplication) application = adw_application_new (MAYFLY_APP_ID, G_APPLICATION_NON_UNIQUE);
  Launch launch = { paths, EXIT_SUCCESS };

  gtk_window_set_default_icon_name (MAYFLY_APP_ID);
  g_signal_connect (application, "activate", G_CALLBACK (open_player), &launch);
  return g_application_run (G_APPLICATION (application), 1, argv) != 0 ? EXIT_FAILURE : launch.status;
}
