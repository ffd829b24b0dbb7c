/* A level's text: its encoding, and lines and columns in it. */

#pragma once

#include "level/problems.h"

typedef struct
{
  int line, column;
} MfPosition;

/* Turns addresses in a text into positions, in linear time overall as long as they never go back. */
typedef struct
{
  const char *at;
  MfPosition position;
} MfCursor;

MfCursor mf_cursor_start (const char *text);
MfPosition mf_cursor_advance (MfCursor *cursor, const char *to);

void mf_finding_set_position (MfFinding *finding, MfPosition position);

/* Returns valid UTF-8 without a byte-order mark or a NUL, or NULL after reporting why not. */
char *mf_decode_source (const char *data, gsize size, MfProblemList *problems);

/* Reads a file, or standard input if @path is NULL, but no more than a byte past the size limit. */
GBytes *mf_read_source (const char *path, GError **error);
