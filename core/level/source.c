/* A level's text: its bytes, its encoding, and lines and columns in it. */

#include "config.h"

#include "level/source.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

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

static gboolean
starts_with (const char *data, gsize size, const char *mark, gsize mark_size)
{
  return size >= mark_size && memcmp (data, mark, mark_size) == 0;
}

static char *
decode_utf8 (const char *data, gsize size, MfProblemList *problems)
{
  const char *end = data;
  MfFinding *finding;

  if (size == 0)
    return g_strdup ("");
  if (g_utf8_validate_len (data, size, &end))
    return g_strndup (data, size);

  if (*end == '\0')
    finding = mf_report_error (problems, NULL, MF_ERROR_SYNTAX,
                               _ ("Found a NUL byte: the file is damaged, or is UTF-16 without a byte-order mark. "
                                  "Save it as UTF-8."));
  else
    finding = mf_report_error (problems, NULL, MF_ERROR_SYNTAX,
                               _ ("The byte 0x%02X is not valid UTF-8. Save the file as UTF-8."), (guchar) *end);

  MfCursor cursor = mf_cursor_start (data);

  mf_finding_set_position (finding, mf_cursor_advance (&cursor, end));
  return NULL;
}

static char *
decode_utf16 (const char *data, gsize size, const char *encoding, MfProblemList *problems)
{
  gsize length = 0;
  g_autofree char *text = g_convert (data, (gssize) size, "UTF-8", encoding, NULL, &length, NULL);

  if (text != NULL)
    return decode_utf8 (text, length, problems);
  mf_report_error (problems, NULL, MF_ERROR_SYNTAX,
                   _ ("The file starts as UTF-16 but is cut short or damaged. Save it as UTF-8."));
  return NULL;
}

char *
mf_decode_source (const char *data, gsize size, MfProblemList *problems)
{
  if (size > MF_MAX_FILE_SIZE)
    mf_report_error (problems, NULL, MF_ERROR_LIMIT, _ ("The file is past the size limit of 64 MiB."));
  else if (starts_with (data, size, "\xff\xfe\0\0", 4) || starts_with (data, size, "\0\0\xfe\xff", 4))
    mf_report_error (problems, NULL, MF_ERROR_SYNTAX, _ ("The file is UTF-32. Save it as UTF-8."));
  else if (starts_with (data, size, "\xff\xfe", 2))
    return decode_utf16 (data + 2, size - 2, "UTF-16LE", problems);
  else if (starts_with (data, size, "\xfe\xff", 2))
    return decode_utf16 (data + 2, size - 2, "UTF-16BE", problems);
  else if (starts_with (data, size, "\xef\xbb\xbf", 3))
    return decode_utf8 (data + 3, size - 3, problems);
  else
    return decode_utf8 (data, size, problems);
  return NULL;
}

/* Not g_file_get_contents(), which would take in all of a huge file, or of an endless one. Returns an errno. */
static int
read_stream (FILE *stream, GByteArray *bytes)
{
  const guint chunk = 64 << 10;

  while (bytes->len <= MF_MAX_FILE_SIZE && !feof (stream))
    {
      guint start = bytes->len;

      g_byte_array_set_size (bytes, start + chunk);
      gsize count = fread (bytes->data + start, 1, chunk, stream);
      if (ferror (stream))
        return errno;
      g_byte_array_set_size (bytes, start + count);
    }
  return 0;
}

GBytes *
mf_read_source (const char *path, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  FILE *stream = path != NULL ? fopen (path, "rbe") : stdin;
  int code = stream != NULL ? read_stream (stream, bytes) : errno;

  if (path != NULL && stream != NULL)
    (void) fclose (stream);
  if (code == 0)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));

  g_autofree char *name = g_filename_display_name (path ?: "-");

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("Could not read “%s”: %s"), name,
               g_strerror (code));
  return NULL;
}
