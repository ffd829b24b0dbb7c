/* Decoding UTF-8, and the few classes of characters that messages care about. */

#include "base/unicode.h"

#define REPLACEMENT_CHARACTER 0xfffd

uint32_t
mf_join_surrogates (uint32_t first, uint32_t second)
{
  if ((first & 0xfc00) != 0xd800 || (second & 0xfc00) != 0xdc00)
    return 0;
  return 0x10000 + ((first & 0x3ff) << 10) + (second & 0x3ff);
}

bool
mf_is_control (uint32_t character)
{
  return character < 0x20 || (character >= 0x7f && character <= 0x9f);
}

bool
mf_is_space (uint32_t character)
{
  static const uint16_t spaces[] = {
    ' ', '\t', '\n', '\f', '\r', 0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000
  };

  for (size_t i = 0; i < MF_N_ELEMENTS (spaces); i++)
    if (character == spaces[i])
      return true;
  return character >= 0x2000 && character <= 0x200a;
}

bool
mf_is_invisible (uint32_t character)
{
  /* Joiners, marks of direction and the like, and the noncharacters. */
  static const uint32_t spans[][2] = {
    { 0xad, 0xad },     { 0x61c, 0x61c },   { 0x180e, 0x180e }, { 0x200b, 0x200f }, { 0x202a, 0x202e },
    { 0x2060, 0x206f }, { 0xfdd0, 0xfdef }, { 0xfeff, 0xfeff }, { 0xfff0, 0xfffb }, { 0xe0000, 0xe00ff },
  };

  for (size_t i = 0; i < MF_N_ELEMENTS (spans); i++)
    if (character >= spans[i][0] && character <= spans[i][1])
      return true;
  return mf_is_control (character) || mf_is_space (character) || (character & 0xfffe) == 0xfffe;
}

/* Returns the length of the character, or 0 if it is not valid. It reads nothing after a NUL. */
static size_t
decode_character (const char *text, size_t size, uint32_t *character)
{
  static const uint32_t smallest[] = { 0, 0, 0x80, 0x800, 0x10000 };
  uint8_t lead = (uint8_t) text[0];
  size_t length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf8 ? 4 : 0;

  if (length == 0 || length > size)
    return 0;
  *character = length == 1 ? lead : lead & (0x7fu >> length);
  for (size_t i = 1; i < length; i++)
    {
      if ((text[i] & 0xc0) != 0x80)
        return 0;
      *character = *character << 6 | (text[i] & 0x3f);
    }
  return *character >= smallest[length] && *character <= 0x10ffff && !mf_is_surrogate (*character) ? length : 0;
}

size_t
mf_utf8_measure_valid (const char *text, size_t size)
{
  size_t valid = 0;
  uint32_t character = 0;

  while (valid < size)
    {
      size_t length =
          (text[valid] & 0x80) ? decode_character (text + valid, size - valid, &character) : text[valid] != 0;

      if (length == 0)
        break;
      valid += length;
    }
  return valid;
}

uint32_t
mf_utf8_get (const char *text)
{
  uint32_t character = 0;

  return decode_character (text, SIZE_MAX, &character) > 0 ? character : REPLACEMENT_CHARACTER;
}

const char *
mf_utf8_next (const char *text)
{
  uint32_t character = 0;

  return text + (decode_character (text, SIZE_MAX, &character) ?: 1);
}
