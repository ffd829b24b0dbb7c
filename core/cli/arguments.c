/* Parsing a command's arguments. */

#include "config.h"

#include "cli/arguments.h"

#include "cli/commands.h"
#include "cli/streams.h"

#include <glib/gi18n.h>
#include <stdint.h>

int
mf_cli_wrong_call (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *advice = g_strdup_printf (_ ("Try “%s --help”."), g_get_prgname ());

  mf_cli_fail ("%s\n%s", message, advice);
  return MF_EXIT_USAGE;
}

GStrv
mf_cli_parse (char **argv, const char *synopsis, const char *summary, const GOptionEntry *entries, guint least,
              guint most)
{
  g_autoptr (GOptionContext) context = g_option_context_new (synopsis);
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (GStrv) rest = NULL;
  g_autoptr (GError) error = NULL;
  const GOptionEntry remaining[] = { { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rest }, { NULL } };

  g_option_context_set_summary (context, summary);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, remaining, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &arguments, &error))
    {
      mf_cli_wrong_call ("%s", error->message);
      return NULL;
    }

  guint count = rest != NULL ? g_strv_length (rest) : 0;

  if (count < least)
    mf_cli_wrong_call (_ ("An argument is missing; expected %s."), synopsis);
  else if (count > most)
    mf_cli_wrong_call (_ ("Unexpected argument “%s”."), rest[most]);
  else
    return rest != NULL ? g_steal_pointer (&rest) : g_new0 (char *, 1);
  return NULL;
}

gboolean
mf_cli_parse_number (const char *option, const char *text, double min, double max, double *value)
{
  char low[MF_NUMBER_SIZE], high[MF_NUMBER_SIZE];
  char *end = NULL;

  if (text == NULL)
    return TRUE;

  double number = g_ascii_strtod (text, &end);

  if (end > text && *end == '\0' && number >= min && number <= max)
    {
      *value = number;
      return TRUE;
    }
  if (*end == ',')
    mf_cli_wrong_call (_ ("%s: “%s” has a decimal comma. Write a dot, as in 0.5."), option, text);
  else
    mf_cli_wrong_call (_ ("%s: found “%s”; expected a number from %s to %s."), option, text,
                       mf_format_number (low, min), mf_format_number (high, max));
  return FALSE;
}

gboolean
mf_cli_parse_integer (const char *option, const char *text, guint64 min, guint64 max, guint64 *value)
{
  if (text == NULL || g_ascii_string_to_unsigned (text, 10, min, max, value, NULL))
    return TRUE;
  mf_cli_wrong_call (_ ("%s: found “%s”; expected a whole number from %ju to %ju."), option, text, (uintmax_t) min,
                     (uintmax_t) max);
  return FALSE;
}

gboolean
mf_cli_check_seconds (const char *text)
{
  double seconds;

  if (text == NULL)
    mf_cli_wrong_call (_ ("The time to run to is missing: give --seconds S."));
  return text != NULL && mf_cli_parse_number ("--seconds", text, 0, MF_TICK_MAX, &seconds);
}

gboolean
mf_cli_parse_last_tick (const char *text, const MfLevel *level, gint64 *tick)
{
  double seconds = 0;

  if (!mf_cli_parse_number ("--seconds", text, 0, (double) MF_TICK_MAX / mf_level_get_tick_rate (level), &seconds))
    return FALSE;
  *tick = MIN (mf_level_tick_at (level, seconds), MF_TICK_MAX);
  return TRUE;
}
