/* C++: reads the elements of a glTF accessor where they lie. Whatever is out of bounds throws std::out_of_range. */

#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <tiny_gltf.h>

namespace mayfly
{

/* Evenly spaced elements in a buffer view. */
class Elements
{
public:
  Elements () = default;

  Elements (const tinygltf::Model &model, int view_number, size_t offset, size_t count, int component_type, int width)
      : type (component_type), component_size (tinygltf::GetComponentSizeInBytes (component_type))
  {
    const tinygltf::BufferView &view = model.bufferViews.at (view_number);
    const std::vector<unsigned char> &buffer = model.buffers.at (view.buffer).data;
    size_t size = (size_t) component_size * width;

    stride = view.byteStride > 0 ? view.byteStride : size;
    if (component_size <= 0 || component_size > 4 || view.byteOffset > buffer.size ()
        || view.byteLength > buffer.size () - view.byteOffset || offset > view.byteLength || count > view.byteLength
        || (count > 0 && (count - 1) * stride + size > view.byteLength - offset))
      throw std::out_of_range ("accessor");
    start = buffer.data () + view.byteOffset + offset;
  }

  double
  get (size_t element, int component, bool normalized) const
  {
    if (start == nullptr)
      return 0;

    const unsigned char *at = start + element * stride + (size_t) component * component_size;

    switch (type)
      {
      case TINYGLTF_COMPONENT_TYPE_BYTE:
        return read<int8_t> (at, normalized);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return read<uint8_t> (at, normalized);
      case TINYGLTF_COMPONENT_TYPE_SHORT:
        return read<int16_t> (at, normalized);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return read<uint16_t> (at, normalized);
      case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return read<float> (at, false);
      default:
        return read<uint32_t> (at, false);
      }
  }

  const unsigned char *start = nullptr; /* none for all zeros */

private:
  template <typename Number>
  static double
  read (const unsigned char *at, bool normalized)
  {
    Number number;

    std::memcpy (&number, at, sizeof number);
    return normalized ? std::max (number / (double) std::numeric_limits<Number>::max (), -1.0) : number;
  }

  size_t stride = 0;
  int type = 0, component_size = 0;
};

class Accessor
{
public:
  /* @number: -1 for one that is absent */
  Accessor (const tinygltf::Model &model, int number)
  {
    if (number < 0)
      return;

    const tinygltf::Accessor &accessor = model.accessors.at (number);

    count = accessor.count;
    width = std::max (tinygltf::GetNumComponentsInType (accessor.type), 1);
    normalized = accessor.normalized;
    if (accessor.bufferView >= 0)
      dense = Elements (model, accessor.bufferView, accessor.byteOffset, count, accessor.componentType, width);
    if (accessor.sparse.isSparse)
      {
        const auto &indices = accessor.sparse.indices;

        sparse_count = accessor.sparse.count;
        places = Elements (model, indices.bufferView, indices.byteOffset, sparse_count, indices.componentType, 1);
        sparse = Elements (model, accessor.sparse.values.bufferView, accessor.sparse.values.byteOffset, sparse_count,
                           accessor.componentType, width);
      }
  }

  /* Returns: @values, with as many replaced as the element has. All stay if the accessor is absent. */
  template <size_t Size>
  std::array<double, Size>
  get (size_t element, std::array<double, Size> values) const
  {
    if (width == 0)
      return values;
    if (element >= count)
      throw std::out_of_range ("element");

    size_t place = find_sparse (element);

    for (int i = 0; i < std::min (width, (int) Size); i++)
      values[i] = place < sparse_count ? sparse.get (place, i, normalized) : dense.get (element, i, normalized);
    return values;
  }

  size_t count = 0;

private:
  size_t
  find_sparse (size_t element) const
  {
    size_t low = 0, high = sparse_count;

    while (low < high)
      {
        size_t middle = (low + high) / 2;
        double place = places.get (middle, 0, false);

        if (place == (double) element)
          return middle;
        if (place < (double) element)
          low = middle + 1;
        else
          high = middle;
      }
    return sparse_count;
  }

  Elements dense, places, sparse;
  size_t sparse_count = 0;
  int width = 0;
  bool normalized = false;
};

} // namespace mayfly
