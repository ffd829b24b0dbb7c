/* A progress bar on standard error, for work that turns out to be slow. Anywhere but on a terminal it shows nothing. */

#pragma once

#include <glib.h>

typedef struct
{
  gboolean on_terminal;
  gboolean drawn;
  gint64 start_us;
  gint64 due_us;
} MfProgressBar;

MfProgressBar mf_progress_bar_start (void);

/* An MfProgressFunc whose data is the bar. It never stops the work. */
gboolean mf_progress_bar_update (double fraction, void *data);

void mf_progress_bar_erase (MfProgressBar *bar);
