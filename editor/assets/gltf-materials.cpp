/* Turns a glTF model's materials into coats, and decodes their pictures. */

#include "assets/gltf-reader.h"

namespace
{

using mayfly::Image;
using mayfly::Piece;
using mayfly::Reader;
using tinygltf::Value;

MayflyImage *
decode_picture (Reader &reader, const tinygltf::Image &source)
{
  const unsigned char *data = source.image.data ();
  size_t size = source.image.size ();

  if (source.bufferView >= 0)
    {
      const tinygltf::BufferView &view = reader.model.bufferViews.at (source.bufferView);

      size = view.byteLength;
      data =
          mayfly::Elements (reader.model, source.bufferView, 0, size, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, 1).start;
    }

  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GError) error = nullptr;
  g_autofree char *refusal = mf_picture_check (bytes);
  MayflyImage *image = refusal == nullptr ? mayfly_image_decode (bytes, &error) : nullptr;

  if (error != nullptr)
    reader.flaw = error->message;
  return image != nullptr ? image : mayfly_image_new_placeholder ();
}

const Value &
member (const Value &object, const char *key)
{
  static const Value nothing;

  return object.IsObject () ? object.Get (key) : nothing;
}

double
number_or (const Value &value, double otherwise)
{
  return value.IsNumber () ? value.GetNumberAsDouble () : otherwise;
}

template <size_t Size>
void
read_numbers (const Value &list, std::array<double, Size> &numbers)
{
  for (size_t i = 0; i < std::min (Size, list.ArrayLen ()); i++)
    numbers[i] = number_or (list.Get ((int) i), numbers[i]);
}

void
read_texture (Reader &reader, Piece &piece, int number, double uv_set, const Value &extensions)
{
  if (number < 0 || reader.model.textures.at (number).source < 0)
    return;

  const tinygltf::Texture &texture = reader.model.textures[number];
  const tinygltf::Sampler sampler =
      texture.sampler >= 0 ? reader.model.samplers.at (texture.sampler) : tinygltf::Sampler ();
  const Value &transform = member (extensions, "KHR_texture_transform");
  Image &image = reader.images[texture.source];

  if (!image)
    image = Image (decode_picture (reader, reader.model.images.at (texture.source)), mayfly_image_unref);
  piece.coat.image = image.get ();
  piece.coat.wrap[0] = sampler.wrapS;
  piece.coat.wrap[1] = sampler.wrapT;
  piece.coat.pixelated = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
  piece.uv_set = (int) CLAMP (number_or (member (transform, "texCoord"), uv_set), 0, 99);
  piece.uv_rotation = number_or (member (transform, "rotation"), 0);
  read_numbers (member (transform, "offset"), piece.uv_offset);
  read_numbers (member (transform, "scale"), piece.uv_scale);
}

/* Only the base colour has a picture here, so a factor that another picture would vary says little. */
void
read_material (Reader &reader, Piece &piece, const tinygltf::Material &material)
{
  const tinygltf::PbrMetallicRoughness &base = material.pbrMetallicRoughness;
  const Value extensions (material.extensions);
  const Value &older = member (extensions, "KHR_materials_pbrSpecularGlossiness");
  double smoothness = CLAMP (1 - base.roughnessFactor, 0, 1);

  piece.coat.alpha = material.alphaMode == "BLEND"  ? MAYFLY_ALPHA_BLENDS
                     : material.alphaMode == "MASK" ? MAYFLY_ALPHA_CUTS
                                                    : MAYFLY_ALPHA_IGNORED;
  piece.coat.cutoff = (float) material.alphaCutoff;
  piece.coat.two_sided = material.doubleSided;
  piece.coat.unlit = extensions.Has ("KHR_materials_unlit");
  piece.coat.finish = base.metallicRoughnessTexture.index >= 0        ? 0.25f
                      : base.metallicFactor > 0.5 && smoothness > 0.4 ? 2
                                                                      : (float) (smoothness * smoothness);
  if (material.emissiveTexture.index < 0)
    std::copy_n (material.emissiveFactor.begin (), std::min<size_t> (material.emissiveFactor.size (), 3),
                 piece.coat.emission);

  if (older.IsObject ())
    {
      const Value &texture = member (older, "diffuseTexture");

      read_numbers (member (older, "diffuseFactor"), piece.color);
      read_texture (reader, piece, (int) CLAMP (number_or (member (texture, "index"), -1), -1, G_MAXINT),
                    number_or (member (texture, "texCoord"), 0), member (texture, "extensions"));
      return;
    }
  std::copy_n (base.baseColorFactor.begin (), std::min<size_t> (base.baseColorFactor.size (), 4), piece.color.begin ());
  read_texture (reader, piece, base.baseColorTexture.index, base.baseColorTexture.texCoord,
                Value (base.baseColorTexture.extensions));
}

} // namespace

Piece &
mayfly::get_piece (Reader &reader, int material)
{
  auto [place, is_new] = reader.pieces.try_emplace (material);

  if (is_new && material >= 0)
    read_material (reader, place->second, reader.model.materials.at (material));
  return place->second;
}
