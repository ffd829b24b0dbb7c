/* Characters, in ASCII and UTF-8, the same in every locale. */

#pragma once

#include "base/base.h"

static inline bool
mf_is_digit (char byte)
{
  return byte >= '0' && byte <= '9';
}

static inline char
mf_to_lower (char byte)
{
  return (char) (byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static inline bool
mf_is_letter (char byte)
{
  return mf_to_lower (byte) >= 'a' && mf_to_lower (byte) <= 'z';
}

/* Returns the value of a hexadecimal digit, or -1. */
static inline int
mf_hex_value (char byte)
{
  char lower = mf_to_lower (byte);

  return mf_is_digit (byte) ? byte - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static inline bool
mf_is_surrogate (uint32_t character)
{
  return character >= 0xd800 && character <= 0xdfff;
}

/* Returns the character of a pair of UTF-16 code units, or 0 if they are no pair. */
uint32_t mf_join_surrogates (uint32_t first, uint32_t second);

bool mf_is_control (uint32_t character);
bool mf_is_space (uint32_t character);
bool mf_is_invisible (uint32_t character);

/* Returns how many of @size bytes are valid UTF-8 without a NUL, from the start. */
size_t mf_utf8_measure_valid (const char *text, size_t size);

/* A byte that starts no valid character is passed alone, and reads as U+FFFD. */
uint32_t mf_utf8_get (const char *text);
const char *mf_utf8_next (const char *text);
