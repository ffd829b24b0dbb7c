/* Finds a picture's size, and whether it is whole, from its framing alone. */

#include "assets/model.h"

typedef struct
{
  guint32 width, height;
  bool whole;
} Framing;

static guint32
read_big_endian (const guint8 *at, int size)
{
  guint32 number = 0;

  for (int i = 0; i < size; i++)
    number = number << 8 | at[i];
  return number;
}

/* A chunk is its length, its name, its data and a checksum. */
static Framing
frame_png (const guint8 *data, gsize size)
{
  Framing framing = { 0 };
  bool has_pixels = false;

  for (guint64 at = 8; at + 12 <= size && !framing.whole; at += 12 + (guint64) read_big_endian (data + at, 4))
    {
      if (at == 8 && memcmp (data + at + 4, "IHDR", 4) == 0 && at + 16 <= size)
        framing = (Framing){ read_big_endian (data + at + 8, 4), read_big_endian (data + at + 12, 4) };
      has_pixels |= memcmp (data + at + 4, "IDAT", 4) == 0;
      framing.whole = has_pixels && memcmp (data + at + 4, "IEND", 4) == 0;
    }
  return framing;
}

/* A segment is 0xff, its kind and its length. The pixels follow the one of kind 0xda, and never hold the last marker.
 */
static Framing
frame_jpeg (const guint8 *data, gsize size)
{
  Framing framing = { 0 };
  gsize at = 2;

  while (at + 9 <= size && data[at] == 0xff && data[at + 1] != 0xda)
    {
      guint8 kind = data[at + 1];

      if ((kind & 0xf0) == 0xc0 && kind != 0xc4 && kind != 0xc8 && kind != 0xcc)
        framing = (Framing){ read_big_endian (data + at + 7, 2), read_big_endian (data + at + 5, 2) };
      at += kind == 0xff ? 1 : 2 + read_big_endian (data + at + 2, 2);
    }
  for (; at + 2 <= size && !framing.whole; at++)
    framing.whole = data[at] == 0xff && data[at + 1] == 0xd9;
  return framing;
}

char *
mf_picture_check (GBytes *bytes)
{
  g_return_val_if_fail (bytes != NULL, NULL);

  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  bool is_png = size >= 8 && memcmp (data, "\x89PNG\r\n\x1a\n", 8) == 0;

  if (!is_png && !(size >= 3 && memcmp (data, "\xff\xd8\xff", 3) == 0))
    return g_strdup (_ ("It is neither a PNG nor a JPEG."));

  Framing framing = is_png ? frame_png (data, size) : frame_jpeg (data, size);

  if (MAX (framing.width, framing.height) > MF_MAX_PICTURE_SIDE)
    return g_strdup_printf (_ ("At %u by %u pixels, it is past the limit of 16,384 a side."), framing.width,
                            framing.height);
  if (!framing.whole || framing.width == 0 || framing.height == 0)
    return g_strdup (_ ("It is damaged or cut short."));
  return NULL;
}
