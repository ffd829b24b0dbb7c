/* Building a text, in an owner's memory or in a buffer of fixed size. What finds no room is left out. */

#pragma once

#include "base/array.h"
#include "base/unicode.h"

#include <stdarg.h>

typedef struct
{
  MfMemory *memory; /* NULL for a fixed buffer */
  char *items;
  uint32_t count;
  uint32_t capacity;
  bool is_cut; /* then it takes nothing more */
} MfText;

/* Declares a text that grows in @owner, and is freed at the end of the block. */
#define MF_TEXT(name, owner) __attribute__ ((cleanup (mf_text_clear))) MfText name = { .memory = (owner) }

/* An empty text that fills an array. */
#define mf_text_in(array) ((array)[0] = '\0', (MfText){ .items = (array), .capacity = sizeof (array) })

void mf_text_clear (MfText *text);

/* These return @text. */
MfText *mf_text_empty (MfText *text);
MfText *mf_text_add_bytes (MfText *text, const char *bytes, size_t size);
MfText *mf_text_add (MfText *text, const char *more);
MfText *mf_text_add_byte (MfText *text, char byte);
MfText *mf_text_add_character (MfText *text, uint32_t character);
MfText *mf_text_print (MfText *text, const char *format, ...) MF_PRINTF (2, 3);
MfText *mf_text_vprint (MfText *text, const char *format, va_list arguments) MF_PRINTF (2, 0);

/* Never NULL. It holds until the text changes. */
static inline const char *
mf_text_get (const MfText *text)
{
  return text->items != NULL ? text->items : "";
}

/* Returns a copy that lasts as long as @memory, or "" if that has run out. */
const char *mf_text_keep (MfMemory *memory, const char *text);

static inline bool
mf_text_equals (const char *a, const char *b)
{
  return a[0] == b[0] && strcmp (a, b) == 0;
}

static inline bool
mf_text_starts_with (const char *text, const char *start)
{
  return text[0] == start[0] && strncmp (text, start, strlen (start)) == 0;
}
