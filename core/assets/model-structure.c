/* Checks how the lists of a glTF model refer to each other, and counts its triangles without building any. */

#include "assets/model.h"

#define MODE_TRIANGLES 4
#define MODE_FAN 6

/* Where an accessor's elements lie. */
typedef struct
{
  const guint8 *start; /* NULL if they are all zero */
  gint64 count, stride;
  int component_size;
} Elements;

bool
mf_gltf_refuse (MfGltf *gltf, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  gltf->cause = gltf->cause ?: g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return false;
}

static gint64
read_whole (const MfJson *json)
{
  double number;

  return mf_json_get_number (json, &number) && number >= 0 && number <= 1e12 && number == (double) (gint64) number
             ? (gint64) number
             : -1;
}

gint64
mf_gltf_get_whole (const MfJson *object, const char *name, gint64 absent)
{
  const MfJson *member = mf_json_get_member (object, name);

  return member != NULL ? read_whole (member) : absent;
}

const MfJson *
mf_gltf_get_item (const MfGltf *gltf, const char *list, gint64 index)
{
  return index >= 0 && index <= G_MAXINT ? mf_json_get_element (mf_json_get_member (gltf->root, list), index) : NULL;
}

/* Returns what the member @name of @object stands for in @list. One that stands for nothing refuses the model. */
static const MfJson *
follow (MfGltf *gltf, const MfJson *object, const char *name, const char *list)
{
  const MfJson *item = mf_gltf_get_item (gltf, list, mf_gltf_get_whole (object, name, -1));

  if (item == NULL && mf_json_get_member (object, name) != NULL)
    mf_gltf_refuse (gltf, _ ("It refers to data that it does not hold."));
  return item;
}

/* The scene */

static double
count_triangles (MfGltf *gltf, const MfJson *mesh)
{
  const MfJson *primitives = mf_json_get_member (mesh, "primitives");
  gint64 total = 0;

  for (unsigned i = 0; i < mf_json_get_length (primitives); i++)
    {
      const MfJson *primitive = mf_json_get_element (primitives, i);
      const MfJson *positions = follow (gltf, mf_json_get_member (primitive, "attributes"), "POSITION", "accessors");
      gint64 corners = mf_gltf_get_whole (follow (gltf, primitive, "indices", "accessors") ?: positions, "count", 0);
      gint64 mode = mf_gltf_get_whole (primitive, "mode", MODE_TRIANGLES);

      follow (gltf, primitive, "material", "materials");
      if (positions != NULL && mode >= MODE_TRIANGLES && mode <= MODE_FAN)
        total = MIN (total + MAX (mode == MODE_TRIANGLES ? corners / 3 : corners - 2, 0), G_MAXINT64 / 2);
    }
  return (double) total;
}

/* Marks the nodes of a list, and adds them to @found, if that is given. None may have been marked before. */
static bool
mark_nodes (MfGltf *gltf, const MfJson *list, bool *marks, GArray *found)
{
  for (unsigned i = 0; i < mf_json_get_length (list); i++)
    {
      gint64 node = read_whole (mf_json_get_element (list, i));

      if (mf_gltf_get_item (gltf, "nodes", node) == NULL)
        return mf_gltf_refuse (gltf, _ ("It refers to data that it does not hold."));
      if (marks[node])
        return mf_gltf_refuse (gltf, _ ("It is damaged: node %u is in more than one place, or inside itself."),
                               (unsigned) node);
      marks[node] = true;
      if (found != NULL)
        g_array_append_val (found, node);
    }
  return true;
}

static const MfJson *
get_children (const MfGltf *gltf, gint64 node)
{
  return mf_json_get_member (mf_gltf_get_item (gltf, "nodes", node), "children");
}

bool
mf_gltf_list_shown_nodes (MfGltf *gltf, GArray *shown)
{
  unsigned count = mf_json_get_length (mf_json_get_member (gltf->root, "nodes"));
  const MfJson *scene = follow (gltf, gltf->root, "scene", "scenes") ?: mf_gltf_get_item (gltf, "scenes", 0);
  g_autofree bool *has_parent = g_new0 (bool, count + 1);
  g_autofree bool *reached = g_new0 (bool, count + 1);
  bool sound = mark_nodes (gltf, mf_json_get_member (scene, "nodes"), reached, shown);

  for (gint64 node = 0; sound && node < count; node++)
    sound = mark_nodes (gltf, get_children (gltf, node), has_parent, NULL);
  for (gint64 node = 0; scene == NULL && node < count; node++)
    if (!has_parent[node])
      g_array_append_val (shown, node);
  for (guint i = 0; sound && i < shown->len; i++)
    sound = mark_nodes (gltf, get_children (gltf, g_array_index (shown, gint64, i)), reached, shown);
  return sound;
}

bool
mf_gltf_check_scene (MfGltf *gltf)
{
  unsigned mesh_count = mf_json_get_length (mf_json_get_member (gltf->root, "meshes"));
  g_autofree double *by_mesh = g_new0 (double, mesh_count + 1);
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (gint64));
  double triangles = 0;

  if (!mf_gltf_list_shown_nodes (gltf, shown))
    return false;
  for (unsigned i = 0; i < mesh_count; i++)
    by_mesh[i] = count_triangles (gltf, mf_gltf_get_item (gltf, "meshes", i));
  for (guint i = 0; i < shown->len; i++)
    {
      const MfJson *node = mf_gltf_get_item (gltf, "nodes", g_array_index (shown, gint64, i));

      follow (gltf, node, "skin", "skins");
      if (follow (gltf, node, "mesh", "meshes") != NULL)
        triangles += by_mesh[mf_gltf_get_whole (node, "mesh", 0)];
    }

  if (triangles > MF_MAX_TRIANGLES)
    mf_gltf_refuse (gltf, _ ("With %.0f triangles, it is past the limit of 5,000,000."), triangles);
  if (triangles == 0)
    mf_gltf_refuse (gltf, _ ("It has no triangles."));
  return gltf->cause == NULL;
}

/* The meshes */

GBytes *
mf_gltf_read_view (const MfGltf *gltf, gint64 index)
{
  const MfJson *view = mf_gltf_get_item (gltf, "bufferViews", index);
  gint64 buffer = mf_gltf_get_whole (view, "buffer", -1), offset = mf_gltf_get_whole (view, "byteOffset", 0);
  gint64 length = mf_gltf_get_whole (view, "byteLength", -1);

  if (buffer < 0 || buffer >= gltf->buffers->len || offset < 0 || length < 0
      || (guint64) (offset + length) > g_bytes_get_size (gltf->buffers->pdata[buffer]))
    return NULL;
  return g_bytes_new_from_bytes (gltf->buffers->pdata[buffer], offset, length);
}

static int
measure_component (const MfJson *object)
{
  gint64 type = mf_gltf_get_whole (object, "componentType", 0);

  return type == 5120 || type == 5121 ? 1 : type == 5122 || type == 5123 ? 2 : type == 5125 || type == 5126 ? 4 : 0;
}

static int
count_components (const MfJson *accessor)
{
  static const char *const types[] = { "SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4" };
  static const int counts[] = { 1, 2, 3, 4, 4, 9, 16 };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_strcmp0 (mf_json_get_text (mf_json_get_member (accessor, "type")), types[i]) == 0)
      return counts[i];
  return 0;
}

/* @place: an object with a `bufferView` and a `byteOffset` */
static bool
locate (const MfGltf *gltf, const MfJson *place, int components, Elements *elements)
{
  gint64 number = mf_gltf_get_whole (place, "bufferView", -1), offset = mf_gltf_get_whole (place, "byteOffset", 0);
  gint64 size = (gint64) components * elements->component_size;
  g_autoptr (GBytes) view = mf_gltf_read_view (gltf, number);

  elements->stride = mf_gltf_get_whole (mf_gltf_get_item (gltf, "bufferViews", number), "byteStride", 0) ?: size;
  if (view == NULL || size == 0 || offset < 0 || elements->count < 1 || elements->stride < size
      || elements->stride > 252
      || (guint64) (offset + (elements->count - 1) * elements->stride + size) > g_bytes_get_size (view))
    return false;
  elements->start = (const guint8 *) g_bytes_get_data (view, NULL) + offset;
  return true;
}

static bool
check_accessor (MfGltf *gltf, gint64 number, Elements *elements)
{
  const MfJson *accessor = mf_gltf_get_item (gltf, "accessors", number),
               *sparse = mf_json_get_member (accessor, "sparse");
  const MfJson *places = mf_json_get_member (sparse, "indices");
  int components = count_components (accessor);
  Elements changed = { .count = mf_gltf_get_whole (sparse, "count", 0), .component_size = measure_component (places) };
  Elements values = { .count = changed.count, .component_size = measure_component (accessor) };

  *elements = (Elements){ .count = mf_gltf_get_whole (accessor, "count", 0), .component_size = values.component_size };
  if (accessor == NULL)
    return mf_gltf_refuse (gltf, _ ("It refers to data that it does not hold."));
  if ((mf_json_get_member (accessor, "bufferView") != NULL && !locate (gltf, accessor, components, elements))
      || (sparse != NULL
          && !(locate (gltf, places, 1, &changed)
               && locate (gltf, mf_json_get_member (sparse, "values"), components, &values))))
    return mf_gltf_refuse (gltf, _ ("It is damaged: accessor %u does not fit its buffer."), (unsigned) number);
  return true;
}

/* Returns how many vertices the indices need. */
static gint64
count_indexed (const Elements *indices)
{
  guint32 highest = 0;

  for (gint64 i = 0; indices->start != NULL && i < indices->count; i++)
    {
      guint32 index = 0;

      for (int byte = 0; byte < indices->component_size; byte++)
        index |= (guint32) indices->start[i * indices->stride + byte] << 8 * byte;
      highest = MAX (highest, index);
    }
  return (gint64) highest + 1;
}

/* @needs: by accessor: how many vertices it needs as indices, or 0 until that is known */
static bool
check_primitive (MfGltf *gltf, const MfJson *primitive, gint64 *needs, gint64 *budget)
{
  const MfJson *attributes = mf_json_get_member (primitive, "attributes");
  gint64 indices = mf_gltf_get_whole (primitive, "indices", -1), needed = 0;
  Elements elements;

  if (indices >= 0 && !check_accessor (gltf, indices, &elements))
    return false;
  /* Meshes that no scene shows may go over one long buffer again and again. */
  if (indices >= 0 && needs[indices] == 0 && (*budget -= elements.count) >= 0)
    needs[indices] = count_indexed (&elements);
  needed = indices >= 0 ? needs[indices]
                        : mf_gltf_get_whole (follow (gltf, attributes, "POSITION", "accessors"), "count", 0);

  for (unsigned i = 0; i < mf_json_count_members (attributes); i++)
    {
      if (!check_accessor (gltf, read_whole (&attributes->items[i]), &elements))
        return false;
      if (elements.count < needed)
        return mf_gltf_refuse (gltf, _ ("It is damaged: a triangle has a corner that is not among its vertices."));
    }
  return true;
}

bool
mf_gltf_check_meshes (MfGltf *gltf)
{
  g_autofree gint64 *needs = g_new0 (gint64, mf_json_get_length (mf_json_get_member (gltf->root, "accessors")) + 1);
  gint64 budget = 12 * (gint64) MF_MAX_TRIANGLES;
  const MfJson *mesh;

  for (unsigned number = 0; (mesh = mf_gltf_get_item (gltf, "meshes", number)) != NULL; number++)
    {
      const MfJson *primitives = mf_json_get_member (mesh, "primitives");

      for (unsigned i = 0; i < mf_json_get_length (primitives); i++)
        if (!check_primitive (gltf, mf_json_get_element (primitives, i), needs, &budget))
          return false;
    }
  return gltf->cause == NULL;
}
