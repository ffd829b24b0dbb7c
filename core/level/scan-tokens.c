/* The scanner's strings, numbers and words, and what it says about those that are wrong. */

#include "config.h"

#include "level/scanner.h"
#include "level/tokens.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

gboolean
mf_scanner_fail (MfScanner *scanner, const char *at, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  mf_finding_set_position (mf_report_error (scanner->problems, NULL, MF_ERROR_SYNTAX, "%s", message),
                           mf_cursor_advance (&scanner->cursor, at));
  return FALSE;
}

gboolean
mf_scanner_is_after_decimal_comma (MfScanner *scanner, const char *at)
{
  return at - scanner->start >= 2 && g_ascii_isdigit (at[0]) && at[-1] == ',' && g_ascii_isdigit (at[-2]);
}

static gsize
measure_word (const char *text)
{
  const char *at = text;

  while (g_ascii_isalnum (*at) || *at == '_' || *at == '.' || *at == '+' || *at == '-')
    at++;
  return at - text;
}

static MfExcerpt
excerpt_token (const char *at)
{
  g_autofree char *token = g_strndup (at, measure_word (at) ?: (gsize) (g_utf8_next_char (at) - at));

  return mf_excerpt (token);
}

static gboolean
is_conflict_marker (const char *at)
{
  return strchr ("<=>|", *at) != NULL && strspn (at, (const char[]){ *at, '\0' }) >= 7;
}

gboolean
mf_scanner_unexpected (MfScanner *scanner, const char *expected)
{
  const char *at = scanner->at;
  gunichar character = g_utf8_get_char (at);

  if (*at == '\0')
    return mf_scanner_fail (scanner, at, _ ("The file ends too soon; expected %s."), expected);
  if (is_conflict_marker (at))
    return mf_scanner_fail (scanner, at,
                            _ ("Found the marker of a git merge conflict. Keep one side and delete the markers."));
  if (mf_scanner_is_after_decimal_comma (scanner, at))
    return mf_scanner_fail (scanner, at, _ ("Found a decimal comma. Write numbers with a dot, such as 0.5."));
  if (*at == '\'' || (character >= 0x2018 && character <= 0x201f))
    return mf_scanner_fail (scanner, at, _ ("Found %s, but JSON takes only straight double quotes (\")."),
                            excerpt_token (at).text);
  if (!g_unichar_isgraph (character) || g_unichar_isspace (character))
    return mf_scanner_fail (scanner, at, _ ("Found the invisible character U+%04X; expected %s."), character, expected);
  return mf_scanner_fail (scanner, at, _ ("Found “%s”; expected %s."), excerpt_token (at).text, expected);
}

static gunichar
read_code_unit (const char *escape)
{
  gunichar unit = 0;

  for (int i = 2; i < 6; i++)
    unit = unit * 16 + g_ascii_xdigit_value (escape[i]);
  return unit;
}

/* Decodes the valid escape at the scanner. Returns FALSE if no C string of UTF-8 can hold it. */
static gboolean
decode_escape (MfScanner *scanner)
{
  static const char letters[] = "\"\\/bfnrt";
  const char *escape = scanner->at;

  scanner->at += mf_measure_escape (escape);
  if (escape[1] != 'u')
    {
      g_string_append_c (scanner->text, "\"\\/\b\f\n\r\t"[strchr (letters, escape[1]) - letters]);
      return TRUE;
    }

  gunichar character = read_code_unit (escape);

  if ((character & 0xfc00) == 0xd800 && mf_measure_escape (scanner->at) == 6
      && (read_code_unit (scanner->at) & 0xfc00) == 0xdc00)
    {
      character = 0x10000 + ((character & 0x3ff) << 10) + (read_code_unit (scanner->at) & 0x3ff);
      scanner->at += 6;
    }
  if (character == 0 || !g_unichar_validate (character))
    return FALSE;
  g_string_append_unichar (scanner->text, character);
  return TRUE;
}

gboolean
mf_scan_string (MfScanner *scanner)
{
  const char *start = scanner->at++;
  GString *text = g_string_truncate (scanner->text, 0);
  gboolean fits = TRUE;

  while (*scanner->at != '"')
    {
      const char *at = scanner->at;

      if (*at == '\0' || *at == '\n' || *at == '\r')
        return mf_scanner_fail (scanner, start, _ ("This text has no closing quote on its line."));
      if (mf_measure_escape (at) > 0)
        {
          fits &= decode_escape (scanner);
          continue;
        }
      if (*at == '\\')
        mf_scanner_fail (scanner, at,
                         _ ("This backslash starts no escape. Write a backslash as \\\\, or use / in a path."));
      else if ((guchar) *at < ' ')
        mf_scanner_fail (scanner, at, _ ("A text cannot hold a tab or other control character. Write it as \\u%04x."),
                         (guint) *at);
      g_string_append_c (text, *scanner->at++);
    }
  scanner->at++;

  if (!fits || g_str_has_prefix (text->str, MF_VERBATIM_MARK) || g_str_has_prefix (text->str, MF_REPEAT_MARK))
    g_string_append_len (g_string_assign (text, MF_VERBATIM_MARK), start, scanner->at - start);
  return TRUE;
}

/* Whether json-glib's integer or double would print back as the same number. */
static gboolean
survives_parsing (const char *token, gsize length)
{
  char shortest[MF_NUMBER_SIZE];
  gsize integer_length = strspn (token, "-0123456789");

  if (integer_length == length)
    return length <= 18 && !g_str_has_prefix (token, "-0");

  double number = g_ascii_strtod (token, NULL);
  gsize digit_count = strspn (token, "-.0123456789") - (token[0] == '-') - (token[integer_length] == '.');

  if (number == 0)
    return strspn (token, ".0") == length;
  if (!isnormal (number))
    return FALSE;
  if (digit_count <= DBL_DIG)
    return TRUE;
  return strlen (mf_format_number (shortest, number)) == length && memcmp (shortest, token, length) == 0;
}

static void
report_bad_number (MfScanner *scanner)
{
  const char *at = scanner->at;
  const char *digits = at + (*at == '-');

  if (mf_scanner_is_after_decimal_comma (scanner, at))
    mf_scanner_unexpected (scanner, "");
  else if (digits[0] == '0' && g_ascii_isdigit (digits[1]))
    mf_scanner_fail (scanner, at, _ ("The number %s has a leading zero, which JSON does not allow."),
                     excerpt_token (at).text);
  else
    mf_scanner_fail (scanner, at, _ ("Found “%s”; expected a finite number written like 12, 0.5 or -1e3."),
                     excerpt_token (at).text);
}

static gboolean
is_word (const char *text, gsize length, const char *word)
{
  return length == strlen (word) && memcmp (text, word, length) == 0;
}

gboolean
mf_scan_word (MfScanner *scanner)
{
  const char *at = scanner->at;
  gsize length = measure_word (at);

  if (length > 0 && mf_measure_number (at) == length)
    {
      gboolean survives = survives_parsing (at, length);

      if (!survives)
        g_string_append (scanner->clean, "\"" MF_VERBATIM_MARK);
      g_string_append_len (scanner->clean, at, (gssize) length);
      if (!survives)
        g_string_append_c (scanner->clean, '"');
    }
  else if (is_word (at, length, "true") || is_word (at, length, "false") || is_word (at, length, "null"))
    g_string_append_len (scanner->clean, at, (gssize) length);
  else if ((length > 0 && !g_ascii_isalpha (*at)) || is_word (at, length, "NaN") || is_word (at, length, "Infinity"))
    report_bad_number (scanner);
  else
    return mf_scanner_unexpected (scanner, _ ("a number, a text in quotes, true, false, null, a list or an object"));

  scanner->at += length;
  return TRUE;
}
