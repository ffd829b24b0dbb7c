/* JSON's numbers and strings as text, and how a tree keeps those that json-glib would spoil. */

#include "level/json/tokens.h"

#include "math/environment.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* Further digits can only tell whether a number lies just past halfway between two doubles. */
#define MOST_DIGITS 800

/* Lays out "d.ddde±x" without an exponent where that is readable, and without padding zeros. */
static void
lay_out (char *out, const char *scientific)
{
  const char *exponent_text = strchr (scientific, 'e');
  int exponent = (int) strtol (exponent_text + 1, NULL, 10);
  bool plain = exponent >= -7 && exponent < 15;
  int point = plain ? exponent : 0;
  char digits[MF_NUMBER_SIZE];
  int count = 0;

  for (const char *at = scientific; at < exponent_text; at++)
    if (mf_is_digit (*at))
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
    (void) snprintf (out, sizeof "e-324", "e%d", exponent % 1000);
}

/* strtod() wants the locale's decimal point, so it is given a number without any. */
double
mf_parse_number (const char *text)
{
  static const double powers[] = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };
  MF_STANDARD_ARITHMETIC;
  char digits[MOST_DIGITS + MF_NUMBER_SIZE];
  const char *at = text + (*text == '-');
  double sign = *text == '-' ? -1 : 1;
  bool past_point = false;
  int64_t exponent = 0;
  uint64_t whole = 0;
  int count = 0;

  for (; mf_is_digit (*at) || (*at == '.' && !past_point); at++)
    {
      exponent -= past_point;
      if (*at == '.')
        past_point = true;
      else if (count > MOST_DIGITS || (count == MOST_DIGITS && *at == '0'))
        exponent++;
      else if (count > 0 || *at != '0')
        {
          digits[count++] = *at;
          whole = whole * 10 + (*at - '0');
        }
    }
  if (*at == 'e' || *at == 'E')
    {
      long written = strtol (at + 1, NULL, 10);

      exponent += CLAMP (written, -1000000000, 1000000000);
    }

  /* Both are exact here, so the one division rounds as it should. */
  if (count == 0 || (count <= 15 && exponent <= 0 && exponent >= -15))
    return sign * (count == 0 ? 0 : (double) whole / powers[-exponent]);
  (void) snprintf (digits + count, sizeof digits - count, "e%" PRId64, exponent);
  return sign * strtod (digits, NULL);
}

const char *
mf_format_number (char buffer[MF_NUMBER_SIZE], double number)
{
  MF_STANDARD_ARITHMETIC;
  char scientific[MF_NUMBER_SIZE];

  if (fabs (number) < 1e15 && number == (double) (int64_t) number)
    (void) snprintf (buffer, MF_NUMBER_SIZE, "%" PRId64, (int64_t) number);
  else if (!isfinite (number))
    (void) snprintf (buffer, MF_NUMBER_SIZE, "%s1e999", number < 0 ? "-" : ""); /* valid JSON, and still not finite */
  else
    {
      /* Any decimal of 15 digits survives a double, so nothing shorter needs trying; 17 always do. */
      for (int digits = 15; digits <= 17; digits++)
        {
          (void) snprintf (scientific, sizeof scientific, "%.*e", digits - 1, number);
          lay_out (buffer, scientific);
          if (mf_parse_number (buffer) == number)
            break;
        }
    }
  return buffer;
}

size_t
mf_measure_number (const char *text)
{
  const char *at = text + (*text == '-');

  if (!mf_is_digit (*at))
    return 0;
  at += *at == '0' ? 1 : strspn (at, DIGITS);
  if (*at == '.' && mf_is_digit (at[1]))
    at += 1 + strspn (at + 1, DIGITS);
  if (*at == 'e' || *at == 'E')
    {
      const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');

      if (mf_is_digit (*exponent))
        at = exponent + strspn (exponent, DIGITS);
    }
  return at - text;
}

size_t
mf_measure_escape (const char *text)
{
  if (text[0] != '\\' || text[1] == '\0')
    return 0;
  if (text[1] != 'u')
    return strchr ("\"\\/bfnrt", text[1]) != NULL ? 2 : 0;
  for (int i = 2; i < 6; i++)
    if (mf_hex_value (text[i]) < 0)
      return 0;
  return 6;
}

void
mf_append_quoted (MfText *out, const char *text)
{
  static const char escaped[] = "\"\\\n\r\t";

  mf_text_add_byte (out, '"');
  for (const char *at = text; *at != '\0'; at++)
    {
      if ((unsigned char) *at >= ' ' && *at != '"' && *at != '\\')
        mf_text_add_byte (out, *at);
      else if (strchr (escaped, *at) != NULL)
        mf_text_print (out, "\\%c", "\"\\nrt"[strchr (escaped, *at) - escaped]);
      else
        mf_text_print (out, "\\u%04x", (unsigned) *at);
    }
  mf_text_add_byte (out, '"');
}

static bool
is_string_token (const char *token)
{
  const char *at = token + 1;

  if (*token != '"')
    return false;
  while (*at != '"')
    {
      size_t length = *at == '\\' ? mf_measure_escape (at) : (unsigned char) *at >= ' ';

      if (length == 0)
        return false;
      at += length;
    }
  return at[1] == '\0';
}

/* The token is checked again, because a text typed into the editor could start with the mark too. */
const char *
mf_get_verbatim (const char *text)
{
  if (!mf_text_starts_with (text, MF_VERBATIM_MARK))
    return NULL;

  const char *token = text + strlen (MF_VERBATIM_MARK);
  size_t number_length = mf_measure_number (token);

  return (number_length > 0 && token[number_length] == '\0') || is_string_token (token) ? token : NULL;
}

const char *
mf_get_repeated_name (const char *name)
{
  const size_t serial_length = 8;

  if (!mf_text_starts_with (name, MF_REPEAT_MARK))
    return NULL;
  name += strlen (MF_REPEAT_MARK);
  return strspn (name, DIGITS) >= serial_length ? name + serial_length : NULL;
}
