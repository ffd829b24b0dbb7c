/* Files and their paths, with the C library alone. */

#pragma once

#include "base/text.h"

typedef struct
{
  char *data;
  size_t size;
  int error; /* an errno, or 0 */
} MfFileBytes;

/* Reads a file, or standard input if @path is NULL. One may be huge or endless, so this stops a byte past @limit. */
MfFileBytes mf_read_file (MfMemory *memory, const char *path, size_t limit);

bool mf_is_absolute_path (const char *path);

/* Appends the path of a @file that a level in @folder names. */
void mf_print_located_path (MfText *path, const char *folder, const char *file);

/* Appends the folder that holds @path. */
void mf_print_folder (MfText *folder, const char *path);

bool mf_is_regular_file (const char *path);

/* Renames a file, in place of any that is at @target. On failure it sets errno. */
bool mf_move_file (const char *path, const char *target);
