/* A level's text: its encoding, and lines and columns in it. */

#pragma once

#include "base/files.h"
#include "level/problems.h"

/* Turns addresses in a text into positions, in linear time overall as long as they never go back. */
typedef struct
{
  const char *at;
  MfPosition position;
} MfCursor;

MfCursor mf_cursor_start (const char *text);
MfPosition mf_cursor_advance (MfCursor *cursor, const char *to);

void mf_finding_set_position (MfFinding *finding, MfPosition position);

/* Makes valid UTF-8 without a byte-order mark or a NUL, or returns false after reporting why not. */
bool mf_decode_source (MfText *text, const char *data, size_t size, MfProblemList *problems);
