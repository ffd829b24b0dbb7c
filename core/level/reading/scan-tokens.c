/* The scanner's strings, numbers and words, and what it says about those that are wrong. */

#include "level/reading/scanner.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

bool
mf_scanner_fail (MfScanner *scanner, const char *at, const char *format, ...)
{
  MF_TEXT (message, scanner->memory);
  va_list arguments;

  va_start (arguments, format);
  mf_text_vprint (&message, format, arguments);
  va_end (arguments);

  mf_finding_set_position (mf_report_error (scanner->problems, NULL, MF_ERROR_SYNTAX, "%s", mf_text_get (&message)),
                           mf_cursor_advance (&scanner->cursor, at));
  return false;
}

bool
mf_scanner_is_after_decimal_comma (MfScanner *scanner, const char *at)
{
  return at - scanner->start >= 2 && mf_is_digit (at[0]) && at[-1] == ',' && mf_is_digit (at[-2]);
}

static size_t
measure_word (const char *text)
{
  const char *at = text;

  while (mf_is_letter (*at) || mf_is_digit (*at) || *at == '_' || *at == '.' || *at == '+' || *at == '-')
    at++;
  return at - text;
}

static MfExcerpt
excerpt_token (const char *at)
{
  char buffer[sizeof (MfExcerpt)];
  MfText token = mf_text_in (buffer);

  return mf_excerpt (
      mf_text_get (mf_text_add_bytes (&token, at, measure_word (at) ?: (size_t) (mf_utf8_next (at) - at))));
}

static bool
is_conflict_marker (const char *at)
{
  return strchr ("<=>|", *at) != NULL && strspn (at, (const char[]){ *at, '\0' }) >= 7;
}

bool
mf_scanner_unexpected (MfScanner *scanner, const char *expected)
{
  const char *at = scanner->at;
  uint32_t character = mf_utf8_get (at);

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
  if (mf_is_invisible (character))
    return mf_scanner_fail (scanner, at, _ ("Found the invisible character U+%04X; expected %s."), character, expected);
  return mf_scanner_fail (scanner, at, _ ("Found “%s”; expected %s."), excerpt_token (at).text, expected);
}

static uint32_t
read_code_unit (const char *escape)
{
  uint32_t unit = 0;

  for (int i = 2; i < 6; i++)
    unit = unit * 16 + mf_hex_value (escape[i]);
  return unit;
}

/* Decodes the valid escape at the scanner. Returns false if no C string of UTF-8 can hold it. */
static bool
decode_escape (MfScanner *scanner)
{
  static const char letters[] = "\"\\/bfnrt";
  const char *escape = scanner->at;

  scanner->at += mf_measure_escape (escape);
  if (escape[1] != 'u')
    {
      mf_text_add_byte (&scanner->text, "\"\\/\b\f\n\r\t"[strchr (letters, escape[1]) - letters]);
      return true;
    }

  uint32_t character = read_code_unit (escape);
  uint32_t pair =
      mf_measure_escape (scanner->at) == 6 ? mf_join_surrogates (character, read_code_unit (scanner->at)) : 0;

  if (pair != 0)
    {
      character = pair;
      scanner->at += 6;
    }
  if (character == 0 || mf_is_surrogate (character))
    return false;
  mf_text_add_character (&scanner->text, character);
  return true;
}

static size_t
measure_plain_text (const char *text)
{
  const char *at = text;

  while ((unsigned char) *at >= ' ' && *at != '"' && *at != '\\')
    at++;
  return at - text;
}

static const char *
keep_verbatim (MfScanner *scanner, const char *token, size_t length)
{
  MfText *text = mf_text_add_bytes (mf_text_add (mf_text_empty (&scanner->text), MF_VERBATIM_MARK), token, length);

  return mf_text_keep (scanner->memory, mf_text_get (text));
}

const char *
mf_scan_string (MfScanner *scanner)
{
  const char *start = scanner->at++;
  MfText *text = mf_text_empty (&scanner->text);
  bool fits = true;

  while (*scanner->at != '"')
    {
      const char *at = scanner->at;
      size_t plain = measure_plain_text (at);

      if (*at == '\0' || *at == '\n' || *at == '\r')
        {
          mf_scanner_fail (scanner, start, _ ("This text has no closing quote on its line."));
          return NULL;
        }
      if (mf_measure_escape (at) > 0)
        {
          fits &= decode_escape (scanner);
          continue;
        }
      if (*at == '\\')
        mf_scanner_fail (scanner, at,
                         _ ("This backslash starts no escape. Write a backslash as \\\\, or use / in a path."));
      else if (plain == 0)
        mf_scanner_fail (scanner, at, _ ("A text cannot hold a tab or other control character. Write it as \\u%04x."),
                         (unsigned) *at);
      mf_text_add_bytes (text, at, plain);
      scanner->at += MAX (plain, 1);
    }
  scanner->at++;

  if (!fits || mf_text_starts_with (mf_text_get (text), MF_VERBATIM_MARK)
      || mf_text_starts_with (mf_text_get (text), MF_REPEAT_MARK))
    return keep_verbatim (scanner, start, scanner->at - start);
  return mf_text_keep (scanner->memory, mf_text_get (text));
}

/* Whether a double would print back as the same number as its token. */
static bool
survives_as_double (const char *token, size_t length, double number)
{
  char shortest[MF_NUMBER_SIZE];
  size_t digit_count = 0;

  for (size_t i = 0; i < length && mf_to_lower (token[i]) != 'e'; i++)
    digit_count += mf_is_digit (token[i]);
  if (number == 0)
    return strspn (token, ".0") == length;
  if (!isnormal (number))
    return false;
  if (digit_count <= DBL_DIG)
    return true;
  return strlen (mf_format_number (shortest, number)) == length && memcmp (shortest, token, length) == 0;
}

static MfJson
read_number (MfScanner *scanner, const char *token, size_t length)
{
  bool is_integer = strspn (token, "-0123456789") == length;
  double number = is_integer ? 0 : mf_parse_number (token);

  if (is_integer && length <= 18 && !mf_text_starts_with (token, "-0"))
    return (MfJson){ MF_JSON_INTEGER, .integer = strtoll (token, NULL, 10) };
  if (!is_integer && survives_as_double (token, length, number))
    return (MfJson){ MF_JSON_REAL, .real = number };
  return mf_json_make_text (keep_verbatim (scanner, token, length));
}

static void
report_bad_number (MfScanner *scanner)
{
  const char *at = scanner->at;
  const char *digits = at + (*at == '-');

  if (mf_scanner_is_after_decimal_comma (scanner, at))
    mf_scanner_unexpected (scanner, "");
  else if (digits[0] == '0' && mf_is_digit (digits[1]))
    mf_scanner_fail (scanner, at, _ ("The number %s has a leading zero, which JSON does not allow."),
                     excerpt_token (at).text);
  else
    mf_scanner_fail (scanner, at, _ ("Found “%s”; expected a finite number written like 12, 0.5 or -1e3."),
                     excerpt_token (at).text);
}

static bool
is_word (const char *text, size_t length, const char *word)
{
  return length == strlen (word) && memcmp (text, word, length) == 0;
}

bool
mf_scan_word (MfScanner *scanner, MfJson *value)
{
  const char *at = scanner->at;
  size_t length = measure_word (at);

  if (length > 0 && mf_measure_number (at) == length)
    *value = read_number (scanner, at, length);
  else if (is_word (at, length, "true") || is_word (at, length, "false"))
    *value = (MfJson){ MF_JSON_BOOLEAN, .boolean = *at == 't' };
  else if (is_word (at, length, "null"))
    *value = (MfJson){ MF_JSON_NULL };
  else if ((length > 0 && !mf_is_letter (*at)) || is_word (at, length, "NaN") || is_word (at, length, "Infinity"))
    report_bad_number (scanner);
  else
    return mf_scanner_unexpected (scanner, _ ("a number, a text in quotes, true, false, null, a list or an object"));

  scanner->at += length;
  return true;
}
