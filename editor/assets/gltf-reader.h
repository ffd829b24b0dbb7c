/* C++: what the files that read a glTF model share. */

#pragma once

#include <graphene.h>
#include <map>
#include <memory>

#include "assets/gltf-accessor.h"
#include "assets/gltf.h"

namespace mayfly
{

using Image = std::shared_ptr<MayflyImage>;

/* A material, and the triangles that have it. */
struct Piece
{
  MayflyCoat coat = {};
  std::array<double, 4> color = { 1, 1, 1, 1 };
  int uv_set = 0;
  std::array<double, 2> uv_offset = { 0, 0 }, uv_scale = { 1, 1 };
  double uv_rotation = 0;
  std::vector<MayflyVertex> vertices;
  std::vector<guint32> indices;
};

struct Reader
{
  tinygltf::Model model;
  std::vector<graphene_matrix_t> worlds; /* by node */
  std::map<int, Image> images;
  std::map<int, Piece> pieces; /* by material */
  std::string flaw;
};

/* Reads the material when it is first asked for. @material: -1 for the default one */
Piece &get_piece (Reader &reader, int material);

} // namespace mayfly
