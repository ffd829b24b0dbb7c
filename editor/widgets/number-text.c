/* Numbers as people type and read them. */

#include "widgets/number-text.h"

#include <math.h>

#define MAX_NESTING 32
#define MINUS_SIGN 0x2212
#define TIMES_SIGN 0x00d7
#define DIVISION_SIGN 0x00f7
#define ARABIC_DECIMAL_SIGN 0x066b

/* The readers below give NaN for a mistake, which every operator passes on. */
static double read_sum (const char **cursor, int depth);

static gboolean
take (const char **cursor, char wanted)
{
  while (g_ascii_isspace (**cursor))
    (*cursor)++;
  if (**cursor != wanted)
    return FALSE;
  (*cursor)++;
  return TRUE;
}

static double
read_factor (const char **cursor, int depth)
{
  if (depth > MAX_NESTING)
    return NAN;
  if (take (cursor, '-'))
    return -read_factor (cursor, depth + 1);
  if (take (cursor, '+'))
    return read_factor (cursor, depth + 1);
  if (take (cursor, '('))
    {
      double inner = read_sum (cursor, depth + 1);
      return take (cursor, ')') ? inner : NAN;
    }

  /* Anything more would let in hexadecimal, "inf" and "nan". */
  size_t length = strspn (*cursor, "0123456789.eE+-");
  char *end = NULL;
  double number = g_ascii_strtod (*cursor, &end);
  if (end == *cursor || end > *cursor + length || !isfinite (number))
    return NAN;
  *cursor = end;
  return number;
}

static double
read_product (const char **cursor, int depth)
{
  double product = read_factor (cursor, depth);

  while (isfinite (product))
    if (take (cursor, '*'))
      product *= read_factor (cursor, depth);
    else if (take (cursor, '/'))
      product /= read_factor (cursor, depth);
    else
      return product;
  return NAN;
}

static double
read_sum (const char **cursor, int depth)
{
  double sum = read_product (cursor, depth);

  while (isfinite (sum))
    if (take (cursor, '+'))
      sum += read_product (cursor, depth);
    else if (take (cursor, '-'))
      sum -= read_product (cursor, depth);
    else
      return sum;
  return NAN;
}

/* Any script's digits, and the signs that documents use for arithmetic, as the ASCII that they mean. */
static char *
to_ascii (const char *text)
{
  GString *ascii = g_string_new (NULL);

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (g_unichar_isdigit (c))
        c = '0' + g_unichar_digit_value (c);
      else if (c == ',' || c == ARABIC_DECIMAL_SIGN)
        c = '.';
      else if (c == MINUS_SIGN)
        c = '-';
      else if (c == TIMES_SIGN)
        c = '*';
      else if (c == DIVISION_SIGN)
        c = '/';
      else if (g_unichar_isspace (c))
        c = ' ';
      g_string_append_unichar (ascii, c);
    }
  return g_strstrip (g_string_free (ascii, FALSE));
}

/* Drops the error that binary arithmetic leaves in the last digits. Adding 0 turns -0 into 0. */
static double
as_decimal (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.14g", value), NULL) + 0.0;
}

gboolean
mayfly_number_parse (const char *text, double *value)
{
  g_autofree char *ascii = to_ascii (text);
  const char *cursor = ascii;
  double result = read_sum (&cursor, 0);

  if (isnan (result) || *cursor != '\0')
    return FALSE;

  char *end = NULL;
  g_ascii_strtod (ascii, &end);
  *value = *end == '\0' ? result + 0.0 : as_decimal (result);
  return TRUE;
}

char *
mayfly_number_format (double value, int digits)
{
  if (fabs (value) >= pow (10, digits - 1) && fabs (value) < 1e15)
    return g_strdup_printf ("%.0f", value);
  return g_strdup_printf ("%.*g", digits, value + 0.0);
}

double
mayfly_number_snap (double value, double step)
{
  return as_decimal (round (value / step) * step);
}

double
mayfly_number_round_step (double limit)
{
  double power = pow (10, floor (log10 (limit) + 1e-9));
  double factor = limit / power + 1e-9;

  return as_decimal (power * (factor >= 5 ? 5 : factor >= 2 ? 2 : 1));
}
