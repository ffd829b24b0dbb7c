/* Writes glTF models for tests. */

#include "models.h"

static void
pad (GString *text, char padding)
{
  while (text->len % 4 != 0)
    g_string_append_c (text, padding);
}

void
model_add_raw (ModelData *model, const void *data, gsize size, const char *accessor, const char *view)
{
  const char *comma = model->count > 0 ? "," : "";

  if (model->count == 0)
    *model = (ModelData){ g_string_new (NULL), g_string_new (NULL), g_string_new (NULL) };
  g_string_append_printf (model->views, "%s{ 'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu%s%s }", comma,
                          model->data->len, size, view != NULL ? ", " : "", view ?: "");
  g_string_append_printf (model->accessors, "%s{ 'bufferView': %d, %s }", comma, model->count++, accessor);
  pad (g_string_append_len (model->data, data, size), '\0');
}

void
model_add_array (ModelData *model, const char *type, int component, const void *data, gsize size)
{
  gsize width = g_str_equal (type, "SCALAR") ? 1 : g_str_equal (type, "MAT4") ? 16 : type[3] - '0';
  gsize each = width * (component == UNSIGNED_BYTES ? 1 : component == UNSIGNED_SHORTS ? 2 : 4);
  g_autofree char *accessor =
      g_strdup_printf ("'type': '%s', 'componentType': %d, 'count': %zu", type, component, size / each);

  model_add_raw (model, data, size, accessor, NULL);
}

void
model_add_square (ModelData *model)
{
  model_add (model, "VEC3", FLOATS, float, -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0);
  model_add (model, "SCALAR", UNSIGNED_SHORTS, guint16, 0, 1, 2, 2, 1, 3);
  model_add (model, "VEC2", FLOATS, float, 0, 1, 1, 1, 0, 0, 1, 0);
}

void
model_add_ground (ModelData *model, int cells)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (float));
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (int z = 0; z <= cells; z++)
    for (int x = 0; x <= cells; x++)
      {
        float u = 2.0f * x / cells - 1, v = 2.0f * z / cells - 1;
        guint32 here = z * (cells + 1) + x, ahead = here + cells + 1;

        g_array_append_vals (points, (float[]){ u, 0.5f * u * v * (1 - u * u) * (1 - v * v), v }, 3);
        if (x < cells && z < cells)
          g_array_append_vals (indices, (guint32[]){ here, ahead, here + 1, here + 1, ahead, ahead + 1 }, 6);
      }
  model_add_array (model, "VEC3", FLOATS, points->data, points->len * sizeof (float));
  model_add_array (model, "SCALAR", UNSIGNED_INTS, indices->data, indices->len * sizeof (guint32));
}

const char *
scratch_write_bytes (Scratch *scratch, const char *name, const void *data, gsize size)
{
  const char *path = scratch_write (scratch, name, "");

  g_assert_true (g_file_set_contents (path, data, size, NULL));
  return path;
}

const char *
scratch_write_level (Scratch *scratch, const char *name, const char *members)
{
  g_autofree char *text = g_strdup_printf ("{ 'format': 'mayfly-level', 'version': 1, %s }", members);

  return scratch_write (scratch, name, g_strdelimit (text, "'", '"'));
}

const char *
model_save (ModelData *model, Scratch *scratch, const char *name, const char *members)
{
  g_autoptr (GString) data = model->data, views = model->views, accessors = model->accessors,
                      json = g_string_new (NULL);
  g_autofree char *buffer = g_strconcat (name, " data+.bin", NULL), *base = g_path_get_basename (buffer);
  g_autofree char *uri = g_uri_escape_string (base, "+", FALSE);
  gboolean binary = g_str_has_suffix (name, ".glb");

  *model = (ModelData){ 0 };
  g_string_printf (
      json,
      "{ 'asset': { 'version': '2.0' }, %s, 'bufferViews': [%s], 'accessors': [%s], 'buffers': [{ 'byteLength': %zu",
      members, views->str, accessors->str, data->len);
  if (!binary)
    g_string_append_printf (json, ", 'uri': '%s'", uri);
  pad (g_string_append (json, " }] }"), ' ');
  g_strdelimit (json->str, "'", '"');
  if (!binary)
    {
      scratch_write_bytes (scratch, buffer, data->str, data->len);
      return scratch_write (scratch, name, json->str);
    }

  guint32 head[] = { 0, GUINT32_TO_LE (2), GUINT32_TO_LE (28 + json->len + data->len), GUINT32_TO_LE (json->len), 0 };
  guint32 middle[] = { GUINT32_TO_LE (data->len), 0 };

  memcpy (&head[0], "glTF", 4);
  memcpy (&head[4], "JSON", 4);
  memcpy (&middle[1], "BIN", 4);
  g_string_prepend_len (json, (const char *) head, sizeof head);
  g_string_append_len (g_string_append_len (json, (const char *) middle, sizeof middle), data->str, data->len);
  return scratch_write_bytes (scratch, name, json->str, json->len);
}

const char *
model_save_square (Scratch *scratch, const char *name, const char *material, const char *more)
{
  g_autofree char *members =
      g_strdup_printf (ONE_PRIMITIVE (SQUARE ", 'material': 0") ", 'materials': [{ %s }] %s", material, more);
  ModelData model = { 0 };

  model_add_square (&model);
  return model_save (&model, scratch, name, members);
}

GBytes *
picture_new_quarters (void)
{
  gsize size;
  guchar *data = g_base64_decode (QUARTERS_BASE64, &size);

  return g_bytes_new_take (data, size);
}

const char *
picture_save_quarters (Scratch *scratch, const char *name)
{
  g_autoptr (GBytes) png = picture_new_quarters ();

  return scratch_write_bytes (scratch, name, g_bytes_get_data (png, NULL), g_bytes_get_size (png));
}
