/* Writes the three chunks of a plain PNG. GIO compresses them, so that the command line needs no library for pictures.
 */

#include "cli/png.h"

#include <gio/gio.h>

#define TRUE_COLOR 2

static void
append_number (GByteArray *bytes, guint32 number)
{
  guint32 big_endian = GUINT32_TO_BE (number);

  g_byte_array_append (bytes, (const guint8 *) &big_endian, sizeof big_endian);
}

static guint32
crc_of (const guint8 *data, gsize size)
{
  guint32 crc = G_MAXUINT32;

  for (gsize i = 0; i < size; i++)
    {
      crc ^= data[i];
      for (int bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
  return ~crc;
}

static void
append_chunk (GByteArray *file, const char *type, const void *data, gsize size)
{
  append_number (file, size);
  g_byte_array_append (file, (const guint8 *) type, 4);
  g_byte_array_append (file, data, size);
  append_number (file, crc_of (file->data + file->len - size - 4, size + 4));
}

/* Writing to memory cannot fail. */
static GBytes *
compress_rows (const guint8 *pixels, gsize row_size, guint height)
{
  static const guint8 no_filter = 0;
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  for (guint row = 0; row < height; row++)
    {
      g_output_stream_write_all (stream, &no_filter, 1, NULL, NULL, NULL);
      g_output_stream_write_all (stream, pixels + row * row_size, row_size, NULL, NULL, NULL);
    }
  g_output_stream_close (stream, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

GBytes *
mf_png_encode (const guint8 *pixels, guint width, guint height)
{
  g_autoptr (GBytes) rows = compress_rows (pixels, (gsize) 3 * width, height);
  g_autoptr (GByteArray) header = g_byte_array_new ();
  GByteArray *file = g_byte_array_new ();

  append_number (header, width);
  append_number (header, height);
  g_byte_array_append (header, (const guint8[]){ 8, TRUE_COLOR, 0, 0, 0 }, 5);

  g_byte_array_append (file, (const guint8 *) "\x89PNG\r\n\x1a\n", 8);
  append_chunk (file, "IHDR", header->data, header->len);
  append_chunk (file, "IDAT", g_bytes_get_data (rows, NULL), g_bytes_get_size (rows));
  append_chunk (file, "IEND", "", 0);
  return g_byte_array_free_to_bytes (file);
}
