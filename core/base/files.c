/* Reading a whole file, and joining and splitting paths. */

#include "base/files.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#ifdef _WIN32
#define SEPARATORS "/\\"
#define READING_MODE "rb"
/* As <windows.h> has it, whose macros would reach all that follows in the two-file runtime. */
int __stdcall MoveFileExA (const char *path, const char *target, unsigned long flags);
#define MOVEFILE_REPLACE_EXISTING 1
#else
#define SEPARATORS "/"
#define READING_MODE "rbe" /* closed on exec */
#endif

static int
read_stream (MfMemory *memory, FILE *stream, size_t limit, MfFileBytes *bytes)
{
  while (bytes->size <= limit && !feof (stream))
    {
      size_t more = MIN (MAX (bytes->size / 2, BUFSIZ) - 1, limit - bytes->size) + 1;
      char *data = mf_memory_resize (memory, bytes->data, bytes->size + more, 1);

      if (data == NULL)
        return ENOMEM;
      bytes->data = data;
      bytes->size += fread (data + bytes->size, 1, more, stream);
      if (ferror (stream))
        return errno;
    }
  return 0;
}

MfFileBytes
mf_read_file (MfMemory *memory, const char *path, size_t limit)
{
  FILE *stream = path != NULL ? fopen (path, READING_MODE) : stdin;
  MfFileBytes bytes = { 0 };

  bytes.error = stream != NULL ? read_stream (memory, stream, limit, &bytes) : errno;
  if (path != NULL && stream != NULL)
    (void) fclose (stream);
  return bytes;
}

bool
mf_is_absolute_path (const char *path)
{
#ifdef _WIN32
  if (mf_is_letter (path[0]) && path[1] == ':')
    return true;
#endif
  return path[0] != '\0' && strchr (SEPARATORS, path[0]) != NULL;
}

void
mf_print_located_path (MfText *path, const char *folder, const char *file)
{
  if (!mf_is_absolute_path (file))
    mf_text_add_byte (mf_text_add (path, folder), '/');
  mf_text_add (path, file);
}

void
mf_print_folder (MfText *folder, const char *path)
{
  size_t end = strlen (path);

  while (end > 0 && strchr (SEPARATORS, path[end - 1]) == NULL)
    end--;
  mf_text_add_bytes (folder, end > 0 ? path : ".", end > 1 ? end - 1 : 1);
}

bool
mf_is_regular_file (const char *path)
{
  struct stat status;

  return stat (path, &status) == 0 && S_ISREG (status.st_mode);
}

bool
mf_move_file (const char *path, const char *target)
{
#ifdef _WIN32
  errno = EACCES;
  return MoveFileExA (path, target, MOVEFILE_REPLACE_EXISTING);
#else
  return rename (path, target) == 0;
#endif
}
