/* Reads a glTF model into a mesh, with tinygltf. Nodes, skins, colour factors and texture transforms are worked into
 * the vertices, which leaves one piece for each material. */

#include "config.h"

#include "assets/gltf.h"

#include <cmath>
#include <glib/gi18n.h>

#include "assets/gltf-reader.h"

namespace
{

using mayfly::Accessor;
using mayfly::Piece;
using mayfly::Reader;

/* The files */

/* tinygltf reads a plus in a name as a space, which is right only for web forms. */
GBytes *
find_part (const std::string &name, void *data)
{
  const GPtrArray *parts = static_cast<const MfAsset *> (data)->parts;
  GBytes *found = nullptr;

  for (guint i = 0; i < parts->len; i++)
    {
      const auto *part = static_cast<const MfAssetPart *> (parts->pdata[i]);

      if (name == part->name)
        return part->bytes;
      if (std::equal (name.begin (), name.end (), part->name, part->name + strlen (part->name),
                      [] (char asked, char own) { return asked == own || (asked == ' ' && own == '+'); }))
        found = part->bytes;
    }
  return found;
}

bool
read_part (std::vector<unsigned char> *out, std::string *, const std::string &name, void *asset)
{
  gsize size;
  const auto *data = static_cast<const unsigned char *> (g_bytes_get_data (find_part (name, asset), &size));

  out->assign (data, data + size);
  return true;
}

/* Most pictures are maps that are not drawn, so each is left undecoded until a material needs it. One in a buffer is
 * left there, since tinygltf has not checked its bounds. */
bool
keep_picture (tinygltf::Image *image, int, std::string *, std::string *, int, int, const unsigned char *data, int size,
              void *)
{
  if (image->bufferView < 0)
    image->image.assign (data, data + size);
  return true;
}

void
parse (tinygltf::Model &model, const MfAsset *asset)
{
  tinygltf::TinyGLTF parser;
  std::string error, warning;
  gsize size;
  const auto *text = static_cast<const char *> (g_bytes_get_data (asset->bytes, &size));

  parser.SetImageLoader (keep_picture, nullptr);
  parser.SetFsCallbacks ({ [] (const std::string &name, void *data) { return find_part (name, data) != nullptr; },
                           [] (const std::string &name, void *) { return name; }, read_part, nullptr,
                           const_cast<MfAsset *> (asset) });
  if (!(size >= 4 && memcmp (text, "glTF", 4) == 0
            ? parser.LoadBinaryFromMemory (&model, &error, &warning, reinterpret_cast<const guint8 *> (text), size)
            : parser.LoadASCIIFromString (&model, &error, &warning, text, size, "")))
    throw std::runtime_error (error.substr (0, error.find ('\n')));
}

/* Nodes */

template <typename Numbers>
graphene_matrix_t
to_matrix (const Numbers &numbers)
{
  float floats[16];
  graphene_matrix_t matrix;

  std::copy_n (numbers.begin (), 16, floats);
  return *graphene_matrix_init_from_float (&matrix, floats);
}

/* Not by graphene_matrix_determinant(), which gives -1 for the identity in version 1.10. */
bool
is_mirror (const graphene_matrix_t &matrix)
{
  float m[4][4], volume = 0;

  graphene_matrix_to_float (&matrix, &m[0][0]);
  for (int x = 0; x < 3; x++)
    volume += m[0][x] * (m[1][(x + 1) % 3] * m[2][(x + 2) % 3] - m[1][(x + 2) % 3] * m[2][(x + 1) % 3]);
  return volume < 0;
}

graphene_matrix_t
local_matrix (const tinygltf::Node &node)
{
  graphene_matrix_t matrix;
  graphene_quaternion_t turn;
  graphene_point3d_t shift;

  if (node.matrix.size () == 16)
    return to_matrix (node.matrix);

  graphene_matrix_init_identity (&matrix);
  if (node.scale.size () == 3)
    graphene_matrix_scale (&matrix, node.scale[0], node.scale[1], node.scale[2]);
  if (node.rotation.size () == 4)
    graphene_matrix_rotate_quaternion (&matrix, graphene_quaternion_init (&turn, node.rotation[0], node.rotation[1],
                                                                          node.rotation[2], node.rotation[3]));
  if (node.translation.size () == 3)
    graphene_matrix_translate (
        &matrix, graphene_point3d_init (&shift, node.translation[0], node.translation[1], node.translation[2]));
  return matrix;
}

/* Returns: the nodes of the default scene. A file that has no scene is a list of parts, and they are all shown. */
std::vector<int>
place_nodes (Reader &reader)
{
  const tinygltf::Model &model = reader.model;
  std::vector<bool> has_parent (model.nodes.size ()), shown (model.nodes.size (), model.scenes.empty ());
  std::vector<int> order;

  for (const tinygltf::Node &node : model.nodes)
    {
      reader.worlds.push_back (local_matrix (node));
      for (int child : node.children)
        {
          if (has_parent.at (child))
            throw std::out_of_range ("node");
          has_parent[child] = true;
        }
    }
  if (!model.scenes.empty ())
    for (int root : model.scenes.at (std::max (model.defaultScene, 0)).nodes)
      shown.at (root) = true;

  for (size_t node = 0; node < model.nodes.size (); node++)
    if (!has_parent[node])
      order.push_back ((int) node);
  for (size_t i = 0; i < order.size (); i++)
    for (int child : model.nodes[order[i]].children)
      {
        graphene_matrix_multiply (&reader.worlds[child], &reader.worlds[order[i]], &reader.worlds[child]);
        shown[child] = shown[child] || shown[order[i]];
        order.push_back (child);
      }
  order.erase (std::remove_if (order.begin (), order.end (), [&] (int node) { return !shown[node]; }), order.end ());
  return order;
}

std::vector<graphene_matrix_t>
place_joints (const Reader &reader, const tinygltf::Skin &skin)
{
  Accessor unbindings (reader.model, skin.inverseBindMatrices);
  std::vector<graphene_matrix_t> joints;

  for (int node : skin.joints)
    {
      graphene_matrix_t matrix =
          to_matrix (unbindings.get<16> (joints.size (), { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }));

      graphene_matrix_multiply (&matrix, &reader.worlds.at (node), &matrix);
      joints.push_back (matrix);
    }
  return joints;
}

/* Triangles */

Accessor
attribute (const Reader &reader, const tinygltf::Primitive &primitive, const std::string &name)
{
  auto found = primitive.attributes.find (name);

  return { reader.model, found != primitive.attributes.end () ? found->second : -1 };
}

std::vector<guint32>
list_corners (const Reader &reader, const tinygltf::Primitive &primitive, size_t vertex_count)
{
  Accessor indices (reader.model, primitive.indices);
  size_t count = primitive.indices >= 0 ? indices.count : vertex_count;
  bool strip = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP, fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
  std::vector<guint32> corners;

  if (vertex_count == 0 || (primitive.mode != TINYGLTF_MODE_TRIANGLES && !strip && !fan))
    return corners;
  for (size_t i = 0; i + 2 < count; i += strip || fan ? 1 : 3)
    for (size_t place : { fan ? 0 : i, strip ? i + 1 + i % 2 : i + 1, strip ? i + 2 - i % 2 : i + 2 })
      corners.push_back ((guint32) (gint64) indices.get<1> (place, { (double) place })[0]);
  return corners;
}

guint8
encode_srgb (double linear)
{
  linear = std::fmin (std::fmax (linear, 0), 1);
  return (guint8) std::lround (255
                               * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow (linear, 1 / 2.4) - 0.055));
}

void
paint_vertex (MayflyVertex &vertex, const Piece &piece, std::array<double, 4> color, std::array<double, 2> uv)
{
  double u = uv[0] * piece.uv_scale[0], v = uv[1] * piece.uv_scale[1];
  double cosine = std::cos (piece.uv_rotation), sine = std::sin (piece.uv_rotation);

  vertex.uv[0] = (float) (piece.uv_offset[0] + cosine * u + sine * v);
  vertex.uv[1] = (float) (piece.uv_offset[1] - sine * u + cosine * v);
  vertex.color = { encode_srgb (color[0] * piece.color[0]), encode_srgb (color[1] * piece.color[1]),
                   encode_srgb (color[2] * piece.color[2]),
                   (guint8) std::lround (255 * std::fmin (std::fmax (color[3] * piece.color[3], 0), 1)) };
}

/* Adds @weight of where @matrix puts a vertex. Cofactors keep its normal upright under any stretch. */
void
place_vertex (MayflyVertex &vertex, const graphene_matrix_t &matrix, double weight, std::array<double, 3> position,
              std::array<double, 3> normal)
{
  float m[4][4];
  double side = is_mirror (matrix) ? -1 : 1;

  graphene_matrix_to_float (&matrix, &m[0][0]);
  for (int x = 0; x < 3; x++)
    {
      int y = (x + 1) % 3, z = (x + 2) % 3;
      double place = m[3][x], upright = 0;

      for (int i = 0; i < 3; i++)
        {
          const float *next = m[(i + 1) % 3], *last = m[(i + 2) % 3];

          place += m[i][x] * position[i];
          upright += (next[y] * last[z] - next[z] * last[y]) * normal[i];
        }
      vertex.position[x] += (float) (weight * place);
      vertex.normal[x] += (float) (weight * side * upright);
    }
}

void
settle_vertex (MayflyVertex &vertex)
{
  float length = std::hypot (vertex.normal[0], vertex.normal[1], vertex.normal[2]);

  for (int axis = 0; axis < 3; axis++)
    {
      if (!(std::fabs (vertex.position[axis]) < 1e15f))
        throw std::runtime_error (_ ("A vertex is at no finite place."));
      vertex.normal[axis] = length > 0 && std::isfinite (length) ? vertex.normal[axis] / length : 0;
    }
}

void
add_primitive (Reader &reader, const tinygltf::Primitive &primitive, const graphene_matrix_t &world,
               const std::vector<graphene_matrix_t> &joints)
{
  Piece &piece = get_piece (reader, primitive.material);
  Accessor positions = attribute (reader, primitive, "POSITION"), normals = attribute (reader, primitive, "NORMAL");
  Accessor colors = attribute (reader, primitive, "COLOR_0");
  Accessor uvs = attribute (reader, primitive, "TEXCOORD_" + std::to_string (piece.uv_set));
  Accessor bones = attribute (reader, primitive, "JOINTS_0"), weights = attribute (reader, primitive, "WEIGHTS_0");
  std::vector<guint32> corners = list_corners (reader, primitive, positions.count), used = corners;
  bool skinned = !joints.empty () && weights.count > 0;
  bool mirrored = is_mirror (skinned ? joints[0] : world);

  /* Many primitives may each use a few of one long list of vertices. */
  std::sort (used.begin (), used.end ());
  used.erase (std::unique (used.begin (), used.end ()), used.end ());
  for (size_t i = 0; i < corners.size (); i++)
    {
      guint32 corner = corners[mirrored ? i + 2 - 2 * (i % 3) : i];

      piece.indices.push_back (piece.vertices.size ()
                               + (std::lower_bound (used.begin (), used.end (), corner) - used.begin ()));
    }

  for (guint32 number : used)
    {
      MayflyVertex vertex = {};
      auto position = positions.get<3> (number, {}), normal = normals.get<3> (number, {});
      auto bone = bones.get<4> (number, {}), weight = weights.get<4> (number, {});
      double total = skinned ? weight[0] + weight[1] + weight[2] + weight[3] : 0;

      for (int i = 0; i < 4 && total > 0; i++)
        if (weight[i] > 0)
          place_vertex (vertex, joints.at ((gint64) bone[i]), weight[i] / total, position, normal);
      if (!(total > 0))
        place_vertex (vertex, world, 1, position, normal);
      settle_vertex (vertex);
      paint_vertex (vertex, piece, colors.get<4> (number, { 1, 1, 1, 1 }), uvs.get<2> (number, {}));
      piece.vertices.push_back (vertex);
    }
}

MayflyMesh *
read_mesh (Reader &reader)
{
  for (int number : place_nodes (reader))
    {
      const tinygltf::Node &node = reader.model.nodes[number];

      if (node.mesh < 0)
        continue;

      auto joints =
          node.skin >= 0 ? place_joints (reader, reader.model.skins.at (node.skin)) : std::vector<graphene_matrix_t> ();

      for (const tinygltf::Primitive &primitive : reader.model.meshes.at (node.mesh).primitives)
        add_primitive (reader, primitive, reader.worlds[number], joints);
    }

  g_autoptr (MayflyMesh) mesh = mayfly_mesh_new ();

  reader.model = {};
  for (auto &[material, piece] : reader.pieces)
    {
      mayfly_mesh_add_piece (mesh, &piece.coat, piece.vertices.data (), piece.vertices.size (), piece.indices.data (),
                             piece.indices.size ());
      piece = {};
    }
  if (mesh->pieces->len == 0)
    throw std::runtime_error (_ ("It has no triangles."));
  mayfly_mesh_finish (mesh);
  return mayfly_mesh_ref (mesh);
}

} // namespace

MayflyMesh *
mayfly_gltf_read (const MfAsset *asset, char **cause)
{
  try
    {
      Reader reader;

      parse (reader.model, asset);

      MayflyMesh *mesh = read_mesh (reader);

      *cause = reader.flaw.empty () ? nullptr : g_utf8_make_valid (reader.flaw.c_str (), -1);
      return mesh;
    }
  catch (const std::out_of_range &)
    {
      *cause = g_strdup (_ ("It refers to data that it does not hold."));
    }
  catch (const std::exception &error)
    {
      *cause = g_utf8_make_valid (std::string (error.what ()).substr (0, 200).c_str (), -1);
    }
  return nullptr;
}
