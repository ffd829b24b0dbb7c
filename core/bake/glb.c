/* Writes binary glTF. The lists are kept as text, since a tree of a hundred thousand nodes would take gigabytes. */

#include "bake/glb.h"

#include <math.h>
#include <mayfly/tools/document.h>

#define UNSIGNED_SHORTS 5123
#define FLOATS 5126

struct MfGlb
{
  GString *lists[MF_GLB_N_LISTS];
  int counts[MF_GLB_N_LISTS];
  GByteArray *buffer;
  GPtrArray *used, *required; /* the names of extensions */
};

MfGlb *
mf_glb_new (void)
{
  MfGlb *glb = g_new0 (MfGlb, 1);

  for (int list = 0; list < MF_GLB_N_LISTS; list++)
    glb->lists[list] = g_string_new (NULL);
  glb->buffer = g_byte_array_new ();
  glb->used = g_ptr_array_new_with_free_func (g_free);
  glb->required = g_ptr_array_new_with_free_func (g_free);
  return glb;
}

void
mf_glb_free (MfGlb *glb)
{
  for (int list = 0; list < MF_GLB_N_LISTS; list++)
    g_string_free (glb->lists[list], TRUE);
  g_byte_array_unref (glb->buffer);
  g_ptr_array_unref (glb->used);
  g_ptr_array_unref (glb->required);
  g_free (glb);
}

const char *
mf_glb_get_list_name (MfGlbList list)
{
  static const char *const names[MF_GLB_N_LISTS] = {
    "nodes",    "meshes",    "materials",   "textures", "images",
    "samplers", "accessors", "bufferViews", "channels", "samplers",
  };

  return names[list];
}

GString *
mf_glb_append_name (GString *members, const char *name)
{
  if (members->len > 0 && members->str[members->len - 1] != '{')
    g_string_append_c (members, ',');
  mf_append_json_text (members, name);
  return g_string_append_c (members, ':');
}

/* Nine digits read back as the same float. */
void
mf_glb_append_floats (GString *members, const char *name, const float *numbers, int count)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  mf_glb_append_name (members, name);
  for (int i = 0; i < count; i++)
    {
      g_string_append_c (members, i == 0 ? '[' : ',');
      g_string_append (members, g_ascii_formatd (digits, sizeof digits, "%.9g", numbers[i] + 0.0));
    }
  g_string_append_c (members, ']');
}

void
mf_glb_append_indices (GString *members, const char *name, const GArray *indices)
{
  if (indices->len == 0)
    return;
  mf_glb_append_name (members, name);
  for (guint i = 0; i < indices->len; i++)
    g_string_append_printf (members, "%c%d", i == 0 ? '[' : ',', g_array_index (indices, int, i));
  g_string_append_c (members, ']');
}

int
mf_glb_add (MfGlb *glb, MfGlbList list, const char *format, ...)
{
  va_list arguments;

  g_string_append (glb->lists[list], glb->counts[list] > 0 ? ",{" : "{");
  va_start (arguments, format);
  g_string_append_vprintf (glb->lists[list], format, arguments);
  va_end (arguments);
  g_string_append_c (glb->lists[list], '}');
  return glb->counts[list]++;
}

int
mf_glb_add_view (MfGlb *glb, const void *data, gsize size, MfGlbTarget target, int stride)
{
  g_autoptr (GString) more = g_string_new (NULL);
  guint offset = glb->buffer->len;

  g_byte_array_append (glb->buffer, data, size);
  g_byte_array_append (glb->buffer, (const guint8[3]){ 0 }, -size % 4);
  if (target != MF_GLB_OTHER)
    g_string_append_printf (more, ",\"target\":%d", target);
  if (stride > 0)
    g_string_append_printf (more, ",\"byteStride\":%d", stride);
  return mf_glb_add (glb, MF_GLB_VIEWS, "\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%zu%s", offset, size, more->str);
}

static void
append_bounds (GString *members, const float *numbers, guint count, int width)
{
  float low[4] = { INFINITY, INFINITY, INFINITY, INFINITY }, high[4] = { -INFINITY, -INFINITY, -INFINITY, -INFINITY };

  for (guint i = 0; i < count * width; i++)
    {
      low[i % width] = fminf (low[i % width], numbers[i]);
      high[i % width] = fmaxf (high[i % width], numbers[i]);
    }
  mf_glb_append_floats (members, "min", low, width);
  mf_glb_append_floats (members, "max", high, width);
}

/* Numbers go out as they lie in memory, and glTF's are little-endian. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

static int
add_accessor (MfGlb *glb, int view, int component, guint count, int width, const char *more)
{
  static const char *const types[] = { NULL, "SCALAR", "VEC2", "VEC3", "VEC4" };

  return mf_glb_add (glb, MF_GLB_ACCESSORS, "\"bufferView\":%d,\"componentType\":%d,\"count\":%u,\"type\":\"%s\"%s%s",
                     view, component, count, types[width], *more != '\0' ? "," : "", more);
}

int
mf_glb_add_floats (MfGlb *glb, const float *numbers, guint count, int width, MfGlbTarget target, gboolean bounded)
{
  g_autoptr (GString) bounds = g_string_new (NULL);

  if (bounded)
    append_bounds (bounds, numbers, count, width);
  return add_accessor (glb, mf_glb_add_view (glb, numbers, sizeof (float) * count * width, target, 0), FLOATS, count,
                       width, bounds->str);
}

int
mf_glb_add_indices (MfGlb *glb, const guint16 *indices, guint count)
{
  return add_accessor (glb, mf_glb_add_view (glb, indices, count * sizeof *indices, MF_GLB_INDICES, 0), UNSIGNED_SHORTS,
                       count, 1, "");
}

int
mf_glb_add_image (MfGlb *glb, GBytes *picture)
{
  gsize size;
  const char *data = g_bytes_get_data (picture, &size);

  return mf_glb_add (glb, MF_GLB_IMAGES, "\"bufferView\":%d,\"mimeType\":\"image/%s\"",
                     mf_glb_add_view (glb, data, size, MF_GLB_OTHER, 0), data[1] == 'P' ? "png" : "jpeg");
}

static void
add_once (GPtrArray *names, const char *name)
{
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (name));
}

void
mf_glb_use_extension (MfGlb *glb, const char *name, gboolean required)
{
  add_once (glb->used, name);
  if (required)
    add_once (glb->required, name);
}

gsize
mf_glb_get_size (const MfGlb *glb)
{
  gsize size = glb->buffer->len;

  for (int list = 0; list < MF_GLB_N_LISTS; list++)
    size += glb->lists[list]->len;
  return size;
}

/* glTF has no empty lists. */

static void
append_texts (GString *json, const char *name, const GPtrArray *texts)
{
  if (texts->len == 0)
    return;
  mf_glb_append_name (json, name);
  for (guint i = 0; i < texts->len; i++)
    mf_append_json_text (g_string_append_c (json, i == 0 ? '[' : ','), texts->pdata[i]);
  g_string_append_c (json, ']');
}

static void
append_list (GString *json, const MfGlb *glb, MfGlbList list)
{
  if (glb->counts[list] == 0)
    return;
  g_string_append_c (mf_glb_append_name (json, mf_glb_get_list_name (list)), '[');
  g_string_append_c (g_string_append (json, glb->lists[list]->str), ']');
}

static void
append_json (GString *json, const MfGlb *glb, const char *name, const GArray *roots)
{
  g_string_append_printf (json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Mayfly %s\"}", mf_version ());
  append_texts (json, "extensionsUsed", glb->used);
  append_texts (json, "extensionsRequired", glb->required);
  mf_append_json_text (g_string_append (json, ",\"scene\":0,\"scenes\":[{\"name\":"), name);
  mf_glb_append_indices (json, "nodes", roots);
  g_string_append (json, "}]");
  for (MfGlbList list = 0; list < MF_GLB_CHANNELS; list++)
    append_list (json, glb, list);
  if (glb->counts[MF_GLB_CHANNELS] > 0)
    {
      mf_append_json_text (g_string_append (json, ",\"animations\":[{\"name\":"), name);
      append_list (json, glb, MF_GLB_CHANNELS);
      append_list (json, glb, MF_GLB_CURVES);
      g_string_append (json, "}]");
    }
  if (glb->buffer->len > 0)
    g_string_append_printf (json, ",\"buffers\":[{\"byteLength\":%u}]", glb->buffer->len);
  g_string_append_c (json, '}');
}

static void
set_word (GString *file, gsize at, guint32 word)
{
  memcpy (file->str + at, &word, sizeof word);
}

GBytes *
mf_glb_finish (MfGlb *glb, const char *name, const GArray *roots)
{
  static const char header[] = "glTF\2\0\0\0sizesizeJSON", binary_header[] = "sizeBIN";
  GString *file = g_string_new_len (header, sizeof header - 1);

  append_json (file, glb, name, roots);
  g_string_append_len (file, "   ", -file->len % 4);
  set_word (file, 12, file->len - (sizeof header - 1));
  if (glb->buffer->len > 0)
    {
      g_string_append_len (file, binary_header, sizeof binary_header);
      set_word (file, file->len - sizeof binary_header, glb->buffer->len);
      g_string_append_len (file, (const char *) glb->buffer->data, glb->buffer->len);
    }
  set_word (file, 8, file->len);
  return g_string_free_to_bytes (file);
}
