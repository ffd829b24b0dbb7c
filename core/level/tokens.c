/* JSON's numbers and strings as text, and how a tree keeps those that json-glib would spoil. */

#include "level/tokens.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* Lays out "d.ddde±x" without an exponent where that is readable, and without padding zeros. */
static void
lay_out (char *out, const char *scientific)
{
  const char *exponent_text = strchr (scientific, 'e');
  int exponent = (int) strtol (exponent_text + 1, NULL, 10);
  gboolean plain = exponent >= -7 && exponent < 15;
  int point = plain ? exponent : 0;
  char digits[MF_NUMBER_SIZE];
  int count = 0;

  for (const char *at = scientific; at < exponent_text; at++)
    if (g_ascii_isdigit (*at))
      digits[count++] = *at;
  while (count > 1 && digits[count - 1] == '0')
    count--;

  if (scientific[0] == '-')
    *out++ = '-';
  for (int i = MIN (point, 0); i < MAX (count, point + 1); i++)
    {
      if (i == point + 1)
        *out++ = '.';
      *out++ = i >= 0 && i < count ? digits[i] : '0';
    }
  *out = '\0';
  if (!plain)
    g_snprintf (out, sizeof "e-324", "e%d", exponent);
}

const char *
mf_format_number (char buffer[MF_NUMBER_SIZE], double number)
{
  /* Any decimal of 15 digits survives a double, so nothing shorter needs trying; 17 always do. */
  static const char *const formats[] = { "%.14e", "%.15e", "%.16e" };
  char scientific[MF_NUMBER_SIZE];

  if (fabs (number) < 1e15 && number == (double) (gint64) number)
    g_snprintf (buffer, MF_NUMBER_SIZE, "%" G_GINT64_FORMAT, (gint64) number);
  else if (!isfinite (number))
    g_strlcpy (buffer, number < 0 ? "-1e999" : "1e999", MF_NUMBER_SIZE); /* valid JSON, and still not finite */
  else
    {
      for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
        if (g_ascii_strtod (g_ascii_formatd (scientific, sizeof scientific, formats[i], number), NULL) == number)
          break;
      lay_out (buffer, scientific);
    }
  return buffer;
}

gsize
mf_measure_number (const char *text)
{
  const char *at = text + (*text == '-');

  if (!g_ascii_isdigit (*at))
    return 0;
  at += *at == '0' ? 1 : strspn (at, DIGITS);
  if (*at == '.' && g_ascii_isdigit (at[1]))
    at += 1 + strspn (at + 1, DIGITS);
  if (*at == 'e' || *at == 'E')
    {
      const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');

      if (g_ascii_isdigit (*exponent))
        at = exponent + strspn (exponent, DIGITS);
    }
  return at - text;
}

gsize
mf_measure_escape (const char *text)
{
  if (text[0] != '\\' || text[1] == '\0')
    return 0;
  if (text[1] != 'u')
    return strchr ("\"\\/bfnrt", text[1]) != NULL ? 2 : 0;
  for (int i = 2; i < 6; i++)
    if (!g_ascii_isxdigit (text[i]))
      return 0;
  return 6;
}

void
mf_append_quoted (GString *out, const char *text)
{
  static const char escaped[] = "\"\\\n\r\t";

  g_string_append_c (out, '"');
  for (const char *at = text; *at != '\0'; at++)
    {
      if ((guchar) *at >= ' ' && *at != '"' && *at != '\\')
        g_string_append_c (out, *at);
      else if (strchr (escaped, *at) != NULL)
        g_string_append_printf (out, "\\%c", "\"\\nrt"[strchr (escaped, *at) - escaped]);
      else
        g_string_append_printf (out, "\\u%04x", (guint) *at);
    }
  g_string_append_c (out, '"');
}

static gboolean
is_string_token (const char *token)
{
  const char *at = token + 1;

  if (*token != '"')
    return FALSE;
  while (*at != '"')
    {
      gsize length = *at == '\\' ? mf_measure_escape (at) : (guchar) *at >= ' ';

      if (length == 0)
        return FALSE;
      at += length;
    }
  return at[1] == '\0';
}

/* The token is checked again, because a text typed into the editor could start with the mark too. */
const char *
mf_get_verbatim (const char *text)
{
  if (!g_str_has_prefix (text, MF_VERBATIM_MARK))
    return NULL;

  const char *token = text + strlen (MF_VERBATIM_MARK);
  gsize number_length = mf_measure_number (token);

  return (number_length > 0 && token[number_length] == '\0') || is_string_token (token) ? token : NULL;
}

const char *
mf_get_repeated_name (const char *name)
{
  const gsize serial_length = 8;

  if (!g_str_has_prefix (name, MF_REPEAT_MARK))
    return NULL;
  name += strlen (MF_REPEAT_MARK);
  return strspn (name, DIGITS) >= serial_length ? name + serial_length : NULL;
}
