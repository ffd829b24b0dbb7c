/* Draws a progress bar over and over on one line. */

#include "config.h"

#include "cli/progress-bar.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define DELAY_US 200000
#define INTERVAL_US 100000
#define WIDTH 30
#define ERASE_TO_END "\033[K"

MfProgressBar
mf_progress_bar_start (void)
{
  gint64 now = g_get_monotonic_time ();

  return (MfProgressBar){
    .on_terminal = isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0,
    .start_us = now,
    .due_us = now + DELAY_US,
  };
}

gboolean
mf_progress_bar_update (double fraction, void *data)
{
  MfProgressBar *bar = data;
  gint64 now = g_get_monotonic_time ();

  if (!bar->on_terminal || now < bar->due_us)
    return TRUE;

  g_autofree char *filled = g_strnfill ((gsize) (fraction * WIDTH), '#');
  double seconds_left = (double) (now - bar->start_us) / G_USEC_PER_SEC * (1 - fraction) / MAX (fraction, 1e-9);
  g_autofree char *left = seconds_left < 120 ? g_strdup_printf (_ ("%.0f s left"), seconds_left)
                                             : g_strdup_printf (_ ("%.0f min left"), seconds_left / 60);

  g_printerr ("\r[%-*s] %3d%%  %s" ERASE_TO_END, WIDTH, filled, (int) (fraction * 100), fraction > 0 ? left : "");
  bar->drawn = TRUE;
  bar->due_us = now + INTERVAL_US;
  return TRUE;
}

void
mf_progress_bar_erase (MfProgressBar *bar)
{
  if (bar->drawn)
    g_printerr ("\r" ERASE_TO_END);
  bar->drawn = FALSE;
}
