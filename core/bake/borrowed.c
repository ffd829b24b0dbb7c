/* Copies parts of a glTF model into a bake. A file has one of each list, so every reference is numbered anew. */

#include "bake/borrowed.h"

#include "document/trees.h"

#define NOT_COPIED (-2)

/* A node of the scene that has a mesh, or one below it. */
typedef struct
{
  char *members;    /* its name and transform */
  int mesh;         /* among `meshes`, or -1 */
  GArray *children; /* among `nodes` */
} Node;

struct MfBorrowed
{
  MfGlb *glb;
  MfGltf *gltf;
  GArray *copies[MF_GLB_N_LISTS]; /* by the model's index: the bake's, -1 if it cannot be used, or NOT_COPIED */
  GPtrArray *meshes;              /* of MfJson */
  GArray *nodes;                  /* of Node, children first */
  GArray *roots;
  gboolean is_bare; /* whether it is one mesh that stands at the origin */
};

/* Each list refers only to later ones, so copying ends. */
static const struct
{
  const char *member;
  MfGlbList in, list;
} references[] = {
  { "indices", MF_GLB_MESHES, MF_GLB_ACCESSORS },   { "index", MF_GLB_MATERIALS, MF_GLB_TEXTURES },
  { "source", MF_GLB_TEXTURES, MF_GLB_IMAGES },     { "sampler", MF_GLB_TEXTURES, MF_GLB_SAMPLERS },
  { "bufferView", MF_GLB_ACCESSORS, MF_GLB_VIEWS },
};

static int copy_item (MfBorrowed *borrowed, MfGlbList list, gint64 index);

static int
add_copy (MfBorrowed *borrowed, MfGlbList list, gint64 index, const MfJson *item)
{
  g_autoptr (GString) members = g_string_new (NULL);
  g_autoptr (GBytes) bytes = list == MF_GLB_IMAGES  ? mf_gltf_read_picture (borrowed->gltf, index)
                             : list == MF_GLB_VIEWS ? mf_gltf_read_view (borrowed->gltf, index)
                                                    : NULL;

  if (list == MF_GLB_IMAGES)
    return bytes != NULL ? mf_glb_add_image (borrowed->glb, bytes) : -1;
  if (list == MF_GLB_VIEWS)
    return bytes != NULL
               ? mf_glb_add_view (borrowed->glb, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                  mf_gltf_get_whole (item, "target", 0), mf_gltf_get_whole (item, "byteStride", 0))
               : -1;
  if (list == MF_GLB_TEXTURES && copy_item (borrowed, MF_GLB_IMAGES, mf_gltf_get_whole (item, "source", -1)) < 0)
    return -1;
  mf_borrowed_copy_members (borrowed, members, list, item, NULL);
  return mf_glb_add (borrowed->glb, list, "%s", members->str);
}

/* Returns the bake's index for it, or -1. */
static int
copy_item (MfBorrowed *borrowed, MfGlbList list, gint64 index)
{
  const MfJson *item = mf_gltf_get_item (borrowed->gltf, mf_glb_get_list_name (list), index);
  GArray *copies = borrowed->copies[list];

  if (item == NULL)
    return -1;
  while (copies->len <= index)
    g_array_append_vals (copies, &(int){ NOT_COPIED }, 1);
  if (g_array_index (copies, int, index) == NOT_COPIED)
    g_array_index (copies, int, index) = add_copy (borrowed, list, index, item);
  return g_array_index (copies, int, index);
}

static void
copy_reference (MfBorrowed *borrowed, GString *members, MfGlbList list, const MfJson *object, const char *name)
{
  int copy = copy_item (borrowed, list, mf_gltf_get_whole (object, name, -1));

  if (copy >= 0)
    g_string_append_printf (mf_glb_append_name (members, name), "%d", copy);
}

/* Other extensions may refer to what is not copied. */
static gboolean
is_kept (MfBorrowed *borrowed, MfGlbList list, const MfJson *object, const MfJson *member)
{
  const char *name = member->name;

  if (g_strcmp0 (object->name, "extensions") == 0)
    {
      if (!g_str_has_prefix (name, "KHR_materials_") && !g_str_equal (name, "KHR_texture_transform"))
        return FALSE;
      mf_glb_use_extension (borrowed->glb, name, FALSE);
    }
  if (list == MF_GLB_MATERIALS && g_str_has_suffix (name, "Texture"))
    return copy_item (borrowed, MF_GLB_TEXTURES, mf_gltf_get_whole (member, "index", -1)) >= 0;
  return !g_str_equal (name, "extras") && (list == MF_GLB_MATERIALS || !g_str_equal (name, "extensions"));
}

static void
copy_member (MfBorrowed *borrowed, GString *members, MfGlbList list, const MfJson *object, const MfJson *member)
{
  for (gsize i = 0; i < G_N_ELEMENTS (references); i++)
    if (references[i].in == list && g_str_equal (references[i].member, member->name))
      {
        copy_reference (borrowed, members, references[i].list, object, member->name);
        return;
      }

  mf_glb_append_name (members, member->name);
  if (member->type == MF_JSON_OBJECT)
    {
      mf_borrowed_copy_members (borrowed, g_string_append_c (members, '{'), list, member, NULL);
      g_string_append_c (members, '}');
      return;
    }

  MF_TOOL_SCRATCH (scratch);
  MF_TEXT (text, &scratch);

  mf_json_print_line (&text, member, false);
  g_string_append (members, mf_text_get (&text));
}

void
mf_borrowed_copy_members (MfBorrowed *borrowed, GString *members, MfGlbList list, const MfJson *object,
                          const char *const *but)
{
  for (unsigned i = 0; i < mf_json_count_members (object); i++)
    if ((but == NULL || !g_strv_contains (but, object->items[i].name))
        && is_kept (borrowed, list, object, &object->items[i]))
      copy_member (borrowed, members, list, object, &object->items[i]);
}

/* Meshes */

static void
copy_primitive (MfBorrowed *borrowed, GString *out, const MfJson *primitive, MfCoatFunc coat, void *user_data)
{
  const MfJson *attributes = mf_json_get_member (primitive, "attributes");
  const MfJson *own = mf_gltf_get_item (borrowed->gltf, "materials", mf_gltf_get_whole (primitive, "material", -1));

  g_string_append_printf (out, "{\"material\":%d,\"attributes\":{",
                          coat (borrowed, own, mf_json_get_member (attributes, "TEXCOORD_0") != NULL, user_data));
  for (unsigned i = 0; i < mf_json_count_members (attributes); i++)
    {
      const char *name = attributes->items[i].name;

      if (!g_str_has_prefix (name, "JOINTS_") && !g_str_has_prefix (name, "WEIGHTS_"))
        copy_reference (borrowed, out, MF_GLB_ACCESSORS, attributes, name);
    }
  mf_borrowed_copy_members (borrowed, g_string_append_c (out, '}'), MF_GLB_MESHES, primitive,
                            (const char *const[]){ "attributes", "material", "targets", NULL });
  g_string_append_c (out, '}');
}

GArray *
mf_borrowed_add_meshes (MfBorrowed *borrowed, MfCoatFunc coat, void *user_data)
{
  GArray *meshes = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint number = 0; number < borrowed->meshes->len; number++)
    {
      const MfJson *primitives = mf_json_get_member (borrowed->meshes->pdata[number], "primitives");
      g_autoptr (GString) list = g_string_new (NULL);

      for (unsigned i = 0; i < mf_json_get_length (primitives); i++)
        copy_primitive (borrowed, g_string_append (list, i > 0 ? "," : ""), mf_json_get_element (primitives, i), coat,
                        user_data);
      g_array_append_vals (meshes,
                           &(int){ mf_glb_add (borrowed->glb, MF_GLB_MESHES, "\"primitives\":[%s]", list->str) }, 1);
    }
  return meshes;
}

/* Nodes */

static void
node_clear (void *data)
{
  g_free (((Node *) data)->members);
  g_array_unref (((Node *) data)->children);
}

/* @places: from a mesh or a node of the model to its place in `meshes` or `nodes`, counted from 1 */
static int
find_mesh (MfBorrowed *borrowed, GHashTable *places, const MfJson *node)
{
  const MfJson *mesh = mf_gltf_get_item (borrowed->gltf, "meshes", mf_gltf_get_whole (node, "mesh", -1));

  if (mf_json_get_length (mf_json_get_member (mesh, "primitives")) > 0 && !g_hash_table_contains (places, mesh))
    {
      g_ptr_array_add (borrowed->meshes, (void *) mesh);
      g_hash_table_insert (places, (void *) mesh, GINT_TO_POINTER (borrowed->meshes->len));
    }
  return GPOINTER_TO_INT (g_hash_table_lookup (places, mesh)) - 1;
}

/* Takes them out of @places, which leaves the roots there. */
static GArray *
take_children (MfBorrowed *borrowed, GHashTable *places, const MfJson *node)
{
  const MfJson *list = mf_json_get_member (node, "children");
  GArray *children = g_array_new (FALSE, FALSE, sizeof (int));
  double index;
  void *place;

  for (unsigned i = 0; mf_json_get_number (mf_json_get_element (list, i), &index); i++)
    if (g_hash_table_steal_extended (places, mf_gltf_get_item (borrowed->gltf, "nodes", (gint64) index), NULL, &place))
      g_array_append_vals (children, &(int){ GPOINTER_TO_INT (place) - 1 }, 1);
  return children;
}

static void
read_scene (MfBorrowed *borrowed)
{
  static const char *const kept[] = { "name", "matrix", "translation", "rotation", "scale" };
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  gboolean moved = FALSE;

  mf_gltf_list_shown_nodes (borrowed->gltf, shown);
  for (guint i = shown->len; i-- > 0;)
    {
      const MfJson *json = mf_gltf_get_item (borrowed->gltf, "nodes", g_array_index (shown, gint64, i));
      Node node = { NULL, find_mesh (borrowed, places, json), take_children (borrowed, places, json) };

      if (node.mesh < 0 && node.children->len == 0)
        {
          node_clear (&node);
          continue;
        }

      GString *members = g_string_new (NULL);

      for (gsize member = 0; member < G_N_ELEMENTS (kept); member++)
        if (mf_json_get_member (json, kept[member]) != NULL)
          {
            copy_member (borrowed, members, MF_GLB_NODES, json, mf_json_get_member (json, kept[member]));
            moved |= member > 0;
          }
      node.members = g_string_free (members, FALSE);
      g_array_append_val (borrowed->nodes, node);
      g_hash_table_insert (places, (void *) json, GINT_TO_POINTER (borrowed->nodes->len));
    }

  for (guint i = 0; i < shown->len; i++)
    {
      void *place =
          g_hash_table_lookup (places, mf_gltf_get_item (borrowed->gltf, "nodes", g_array_index (shown, gint64, i)));

      if (place != NULL)
        g_array_append_vals (borrowed->roots, &(int){ GPOINTER_TO_INT (place) - 1 }, 1);
    }
  borrowed->is_bare = borrowed->nodes->len == 1 && !moved;
}

static int
add_node (MfGlb *glb, GString *members, const GArray *children, const int *indices)
{
  g_autoptr (GArray) added = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < children->len; i++)
    g_array_append_val (added, indices[g_array_index (children, int, i)]);
  mf_glb_append_indices (members, "children", added);
  return mf_glb_add (glb, MF_GLB_NODES, "%s", members->str);
}

/* A node has one parent, so each shape has nodes of its own. */
void
mf_borrowed_show (MfBorrowed *borrowed, const GArray *meshes, double scale, GString *members, GArray *children)
{
  if (borrowed->is_bare && scale == 1)
    {
      g_string_append_printf (mf_glb_append_name (members, "mesh"), "%d", g_array_index (meshes, int, 0));
      return;
    }

  g_autofree int *indices = g_new0 (int, borrowed->nodes->len);
  g_autoptr (GString) own = g_string_new (NULL);

  for (guint i = 0; i < borrowed->nodes->len; i++)
    {
      const Node *node = &g_array_index (borrowed->nodes, Node, i);

      g_string_assign (own, node->members);
      if (node->mesh >= 0)
        g_string_append_printf (mf_glb_append_name (own, "mesh"), "%d", g_array_index (meshes, int, node->mesh));
      indices[i] = add_node (borrowed->glb, own, node->children, indices);
    }
  mf_glb_append_floats (g_string_assign (own, "\"name\":\"model\""), "scale", (float[]){ scale, scale, scale }, 3);
  g_array_append_vals (children, &(int){ add_node (borrowed->glb, own, borrowed->roots, indices) }, 1);
}

MfBorrowed *
mf_borrowed_new (MfGlb *glb, MfGltf *gltf)
{
  MfBorrowed *borrowed = g_new0 (MfBorrowed, 1);
  const MfJson *used = mf_json_get_member (gltf->root, "extensionsUsed");

  borrowed->glb = glb;
  borrowed->gltf = gltf;
  for (int list = 0; list < MF_GLB_N_LISTS; list++)
    borrowed->copies[list] = g_array_new (FALSE, FALSE, sizeof (int));
  borrowed->meshes = g_ptr_array_new ();
  borrowed->nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  borrowed->roots = g_array_new (FALSE, FALSE, sizeof (int));
  g_array_set_clear_func (borrowed->nodes, node_clear);
  read_scene (borrowed);

  for (unsigned i = 0; i < mf_json_get_length (used); i++)
    if (g_strcmp0 (mf_json_get_text (mf_json_get_element (used, i)), "KHR_mesh_quantization") == 0)
      mf_glb_use_extension (glb, "KHR_mesh_quantization", TRUE);
  return borrowed;
}

void
mf_borrowed_free (MfBorrowed *borrowed)
{
  for (int list = 0; list < MF_GLB_N_LISTS; list++)
    g_array_unref (borrowed->copies[list]);
  g_ptr_array_unref (borrowed->meshes);
  g_array_unref (borrowed->nodes);
  g_array_unref (borrowed->roots);
  mf_gltf_close (borrowed->gltf);
  g_free (borrowed);
}
