/* Writes glTF and PNG. */

#include "writers.h"

static void
append_number (GString *out, guint32 number, int size, gboolean big_endian)
{
  for (int i = 0; i < size; i++)
    g_string_append_c (out, number >> 8 * (big_endian ? size - 1 - i : i));
}

static void
append_bounds (GString *json, const char *name, GArray *vertices, float sign)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (json, ",\"%s\":", name);
  for (int axis = 0; axis < 3; axis++)
    {
      float most = -G_MAXFLOAT;

      for (guint i = 0; i < vertices->len; i++)
        most = MAX (most, sign * g_array_index (vertices, Vertex, i).position[axis]);
      g_string_append_printf (json, "%c%s", axis == 0 ? '[' : ',', g_ascii_dtostr (digits, sizeof digits, sign * most));
    }
  g_string_append_c (json, ']');
}

static void
append_chunk (GString *out, const char *name, GString *data, char padding)
{
  while (data->len % 4 != 0)
    g_string_append_c (data, padding);
  append_number (out, data->len, 4, FALSE);
  g_string_append_len (out, name, 4);
  g_string_append_len (out, data->str, data->len);
}

GBytes *
write_model (GArray *vertices, GArray *indices)
{
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (GString) data = g_string_new (NULL);
  g_autoptr (GString) chunks = g_string_new (NULL);
  GString *out = g_string_new ("glTF");
  guint size = vertices->len * sizeof (Vertex);

  for (guint i = 0; i < vertices->len; i++)
    {
      const Vertex *vertex = &g_array_index (vertices, Vertex, i);
      guint32 bits[3];

      memcpy (bits, vertex->position, sizeof bits);
      for (int word = 0; word < 7; word++)
        append_number (data, word < 3 ? bits[word] : vertex->color[word - 3], word < 3 ? 4 : 2, FALSE);
    }
  for (guint i = 0; i < indices->len; i++)
    append_number (data, g_array_index (indices, guint16, i), 2, FALSE);

  g_string_printf (
      json,
      "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
      "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":2,\"COLOR_0\":0},\"indices\":1,\"material\":0}]}],"
      "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.9}}],"
      "\"buffers\":[{\"byteLength\":%u}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%u,\"byteStride\":20},"
      "{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u}],\"accessors\":["
      "{\"bufferView\":0,\"byteOffset\":12,\"componentType\":5123,\"normalized\":true,\"count\":%u,\"type\":\"VEC4\"},"
      "{\"bufferView\":1,\"componentType\":5123,\"count\":%u,\"type\":\"SCALAR\"},"
      "{\"bufferView\":0,\"componentType\":5126,\"count\":%u,\"type\":\"VEC3\"",
      (guint) data->len, size, size, 2 * indices->len, vertices->len, indices->len, vertices->len);
  append_bounds (json, "min", vertices, -1);
  append_bounds (json, "max", vertices, 1);
  g_string_append (json, "}]}");

  append_chunk (chunks, "JSON", json, ' ');
  append_chunk (chunks, "BIN", data, '\0');
  append_number (out, 2, 4, FALSE);
  append_number (out, 12 + chunks->len, 4, FALSE);
  return g_string_free_to_bytes (g_string_append_len (out, chunks->str, chunks->len));
}

/* Frees @chunk, which starts with its name. */
static void
append_checked (GString *out, GString *chunk)
{
  guint32 sum = G_MAXUINT32;

  for (gsize i = 0; i < 8 * chunk->len; i++)
    sum = sum >> 1 ^ (((sum ^ (guint8) chunk->str[i / 8] >> i % 8) & 1) != 0 ? 0xedb88320 : 0);
  append_number (out, chunk->len - 4, 4, TRUE);
  g_string_append_len (out, chunk->str, chunk->len);
  append_number (out, ~sum, 4, TRUE);
  g_string_free (chunk, TRUE);
}

GBytes *
write_picture (const guint8 *alpha, int width, int height)
{
  GString *out = g_string_new ("\x89PNG\r\n\x1a\n"), *header = g_string_new ("IHDR"),
          *pixels = g_string_new ("IDATx\1");
  guint32 low = 1, high = 0, length = 1 + 2 * width;

  append_number (header, width, 4, TRUE);
  append_number (header, height, 4, TRUE);
  append_checked (out, g_string_append_len (header, "\10\4\0\0\0", 5));

  /* Each row is a stored block: no filter, then grey and alpha. */
  for (int y = 0; y < height; y++)
    {
      g_string_append_c (pixels, y + 1 == height);
      append_number (pixels, length | ~length << 16, 4, FALSE);
      for (guint32 i = 0; i < length; i++)
        {
          guint8 byte = i == 0 ? 0 : i % 2 == 1 ? 255 : alpha[y * width + i / 2 - 1];

          g_string_append_c (pixels, byte);
          low = (low + byte) % 65521;
          high = (high + low) % 65521;
        }
    }
  append_number (pixels, high << 16 | low, 4, TRUE);
  append_checked (out, pixels);
  append_checked (out, g_string_new ("IEND"));
  return g_string_free_to_bytes (out);
}
