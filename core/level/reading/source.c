/* A level's text: its bytes, its encoding, and lines and columns in it. */

#include "level/reading/source.h"

MfCursor
mf_cursor_start (const char *text)
{
  return (MfCursor){ text, { 1, 1 } };
}

MfPosition
mf_cursor_advance (MfCursor *cursor, const char *to)
{
  for (; cursor->at < to; cursor->at++)
    {
      char byte = *cursor->at;

      if (byte == '\n' || (byte == '\r' && cursor->at[1] != '\n'))
        cursor->position = (MfPosition){ cursor->position.line + 1, 1 };
      else if ((byte & 0xc0) != 0x80)
        cursor->position.column++;
    }
  return cursor->position;
}

void
mf_finding_set_position (MfFinding *finding, MfPosition position)
{
  finding->problem.line = position.line;
  finding->problem.column = position.column;
}

static bool
starts_with (const char *data, size_t size, const char *mark, size_t mark_size)
{
  return size >= mark_size && memcmp (data, mark, mark_size) == 0;
}

static bool
check_utf8 (const MfText *text, MfProblemList *problems)
{
  const char *start = mf_text_get (text);
  const char *end = start + mf_utf8_measure_valid (start, text->count);
  MfCursor cursor = mf_cursor_start (start);
  MfFinding *finding;

  if (end == start + text->count)
    return !text->is_cut;

  if (*end == '\0')
    finding = mf_report_error (problems, NULL, MF_ERROR_SYNTAX,
                               _ ("Found a NUL byte: the file is damaged, or is UTF-16 without a byte-order mark. "
                                  "Save it as UTF-8."));
  else
    finding = mf_report_error (problems, NULL, MF_ERROR_SYNTAX,
                               _ ("The byte 0x%02X is not valid UTF-8. Save the file as UTF-8."), (uint8_t) *end);
  mf_finding_set_position (finding, mf_cursor_advance (&cursor, end));
  return false;
}

static uint32_t
read_utf16_unit (const char *data, bool big_endian)
{
  return (uint8_t) data[big_endian] | (uint32_t) (uint8_t) data[!big_endian] << 8;
}

/* @data starts with its byte-order mark. */
static bool
decode_utf16 (MfText *text, const char *data, size_t size, MfProblemList *problems)
{
  bool big_endian = data[0] == '\xfe';
  size_t at = 2;

  for (; at + 2 <= size; at += 2)
    {
      uint32_t character = read_utf16_unit (data + at, big_endian);

      if (mf_is_surrogate (character))
        {
          character = at + 4 <= size ? mf_join_surrogates (character, read_utf16_unit (data + at + 2, big_endian)) : 0;
          if (character == 0)
            break;
          at += 2;
        }
      mf_text_add_character (text, character);
    }
  if (at == size)
    return check_utf8 (text, problems);
  mf_report_error (problems, NULL, MF_ERROR_SYNTAX,
                   _ ("The file starts as UTF-16 but is cut short or damaged. Save it as UTF-8."));
  return false;
}

bool
mf_decode_source (MfText *text, const char *data, size_t size, MfProblemList *problems)
{
  size_t mark_size = starts_with (data, size, "\xef\xbb\xbf", 3) ? 3 : 0;

  if (size > MF_MAX_FILE_SIZE)
    mf_report_error (problems, NULL, MF_ERROR_LIMIT, _ ("The file is past the size limit of 64 MiB."));
  else if (starts_with (data, size, "\xff\xfe\0\0", 4) || starts_with (data, size, "\0\0\xfe\xff", 4))
    mf_report_error (problems, NULL, MF_ERROR_SYNTAX, _ ("The file is UTF-32. Save it as UTF-8."));
  else if (starts_with (data, size, "\xff\xfe", 2) || starts_with (data, size, "\xfe\xff", 2))
    return decode_utf16 (text, data, size, problems);
  else
    return size == 0 || check_utf8 (mf_text_add_bytes (text, data + mark_size, size - mark_size), problems);
  return false;
}
