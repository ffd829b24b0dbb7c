/* Writes times and counts. */

#include "config.h"

#include "panels/timeline/time-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "widgets/number-text.h"

char *
mayfly_time_format (double seconds)
{
  gint64 thousandths = llround (seconds * 1000);
  gint64 minutes = thousandths < 120000 ? 0 : thousandths / 60000;
  double rest = (double) (thousandths - minutes * 60000) / 1000;
  g_autofree char *number = mayfly_number_format (rest, 6);
  const char *zero = rest < 10 ? "0" : "";

  if (minutes == 0)
    /* Translators: a number of seconds. */
    return g_strdup_printf (_ ("%s s"), number);
  if (minutes < 60)
    return g_strdup_printf ("%d:%s%s", (int) minutes, zero, number);
  return g_strdup_printf ("%d:%02d:%s%s", (int) (minutes / 60), (int) (minutes % 60), zero, number);
}

char *
mayfly_tick_format (const MfLevel *level, gint64 tick)
{
  return mayfly_time_format ((double) tick / mf_level_get_tick_rate (level));
}

char *
mayfly_count_format (guint64 count)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, count);
}
