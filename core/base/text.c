/* Appending to a text. */

#include "base/text.h"

#include <stdio.h>

void
mf_text_clear (MfText *text)
{
  if (text->memory != NULL)
    mf_memory_free (text->memory, text->items);
}

MfText *
mf_text_empty (MfText *text)
{
  if (text->items != NULL)
    text->items[0] = '\0';
  text->count = 0;
  text->is_cut = false;
  return text;
}

static bool
make_text_room (MfText *text, size_t size)
{
  uint64_t needed = (uint64_t) text->count + size + 1;

  if (!text->is_cut)
    text->is_cut = text->memory != NULL ? !mf_array_reserve (text->memory, text, needed) : needed > text->capacity;
  return !text->is_cut;
}

MfText *
mf_text_add_bytes (MfText *text, const char *bytes, size_t size)
{
  if (text->is_cut)
    return text;
  if (!make_text_room (text, size))
    size = text->capacity > 0 ? mf_utf8_measure_valid (bytes, text->capacity - 1 - text->count) : 0;
  if (text->items == NULL)
    return text;
  memcpy (text->items + text->count, bytes, size);
  text->count += (uint32_t) size;
  text->items[text->count] = '\0';
  return text;
}

MfText *
mf_text_add (MfText *text, const char *more)
{
  return mf_text_add_bytes (text, more, strlen (more));
}

MfText *
mf_text_add_byte (MfText *text, char byte)
{
  return mf_text_add_bytes (text, &byte, 1);
}

MfText *
mf_text_add_character (MfText *text, uint32_t character)
{
  size_t length = 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  char bytes[4];

  for (size_t i = length - 1; i > 0; i--, character >>= 6)
    bytes[i] = (char) (0x80 | (character & 0x3f));
  bytes[0] = (char) (length == 1 ? character : 0xff00u >> length | character);
  return mf_text_add_bytes (text, bytes, length);
}

/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it loses track of va_start() after the first file of a run */
MfText *
mf_text_vprint (MfText *text, const char *format, va_list arguments)
{
  va_list again;

  va_copy (again, arguments);
  int size = vsnprintf (NULL, 0, format, again);
  va_end (again);

  if (size >= 0 && make_text_room (text, size))
    text->count += vsnprintf (text->items + text->count, (size_t) size + 1, format, arguments);
  return text;
}
/* NOLINTEND(clang-analyzer-valist.Uninitialized) */

MfText *
mf_text_print (MfText *text, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  mf_text_vprint (text, format, arguments);
  va_end (arguments);
  return text;
}

const char *
mf_text_keep (MfMemory *memory, const char *text)
{
  return mf_memory_take_text (memory, text, strlen (text)) ?: "";
}
