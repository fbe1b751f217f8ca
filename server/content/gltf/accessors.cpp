#include "content/gltf/accessors.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

namespace statecast::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read in place");

/// Calls `visit` with a zero of the C++ type that matches `type`.
template <typename Visit>
auto with_type(ComponentType type, const Visit& visit) {
  switch (type) {
    case ComponentType::Byte: return visit(std::int8_t{});
    case ComponentType::UnsignedByte: return visit(std::uint8_t{});
    case ComponentType::Short: return visit(std::int16_t{});
    case ComponentType::UnsignedShort: return visit(std::uint16_t{});
    case ComponentType::UnsignedInt: return visit(std::uint32_t{});
    case ComponentType::Float: break;
  }
  return visit(float{});
}

ComponentType read_component_type(const Value& type) {
  const std::size_t number = type.integer();
  if (number < 5120 || number > 5126 || number == 5124) type.reject("5120 to 5123, 5125 or 5126");
  return static_cast<ComponentType>(number);
}

std::size_t read_components(const Value& type) {
  static const std::map<std::string_view, std::size_t> counts{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
  if (!counts.contains(type.text())) type.reject("SCALAR, or VEC or MAT with 2, 3 or 4");
  return counts.at(type.text());
}

void check_indices(const Accessor& indices, const Value& source) {
  using enum ComponentType;
  if (indices.components != 1 || indices.type == Byte || indices.type == Short ||
      indices.type == Float) {
    source.reject("of unsigned integers");
  }
}

}  // namespace

std::size_t Accessor::element_bytes() const {
  return components * with_type(type, [](auto number) { return sizeof number; });
}

double Accessor::at(std::size_t element, std::size_t component) const {
  return with_type(type, [&]<typename Number>(Number number) {
    std::memcpy(&number, &bytes[element * stride + component * sizeof number], sizeof number);
    const auto value = static_cast<double>(number);
    if (!is_normalised || type == ComponentType::Float) return value;
    return std::max(value / std::numeric_limits<Number>::max(), -1.0);
  });
}

Accessor layout_of(const Value& accessor) {
  Accessor layout{.count = accessor["count"].integer(),
                  .components = read_components(accessor["type"]),
                  .type = read_component_type(accessor["componentType"]),
                  .is_normalised = accessor["normalized"].flag()};
  layout.stride = layout.element_bytes();
  return layout;
}

const Accessor& Accessors::read(const Value& reference) {
  const Value source = buffers_.file()["accessors"].item(reference);
  const std::size_t index = reference.integer();
  if (const auto known = read_.find(index); known != read_.end()) return known->second;

  Accessor accessor = layout_of(source);
  if (source["bufferView"]) locate(source, index, accessor);
  if (!source["bufferView"] || source["sparse"]) apply_sparse(source["sparse"], index, accessor);
  return read_[index] = accessor;
}

const Accessor& Accessors::read(const Value& reference, std::size_t components) {
  const Accessor& accessor = read(reference);
  if (accessor.components != components) reference.reject(fmt::format("of VEC{}", components));
  return accessor;
}

Primitive Accessors::read_primitive(const Value& primitive) {
  Primitive result;
  if (primitive["extensions"][draco_extension]) result = decode_draco(primitive, buffers_);
  for (const Value& attribute : primitive["attributes"].items()) {
    if (!result.attributes.contains(attribute.key()))
      result.attributes[attribute.key()] = read(attribute);
    if (attribute.key() == "POSITION" && result.attributes.at("POSITION").components != 3)
      attribute.reject("of VEC3");
  }
  if (primitive["indices"] && !result.indices) {
    result.indices = read(primitive["indices"]);
    check_indices(*result.indices, primitive["indices"]);
  }
  return result;
}

void Accessors::locate(const Value& source, std::size_t index, Accessor& accessor) {
  const std::string_view view = buffers_.view(source["bufferView"]);
  const std::size_t size = accessor.element_bytes();
  const Value stride = buffers_.file()["bufferViews"].item(source["bufferView"])["byteStride"];
  accessor.stride = stride.integer(0) == 0 ? size : stride.integer();
  if (accessor.stride < size) stride.reject(fmt::format("at least {}", size));
  const std::size_t offset = source["byteOffset"].integer(0);
  const std::size_t span = accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + size;
  if (offset + span > view.size()) fail("accessor {} reaches outside its buffer view", index);
  accessor.bytes = view.substr(offset, span);
}

void Accessors::apply_sparse(const Value& sparse, std::size_t index, Accessor& accessor) {
  const std::size_t size = accessor.element_bytes();
  const std::span<char> dense = buffers_.allocate(accessor.count * size);
  const auto copy = [&](const Accessor& from, std::size_t element, std::size_t to) {
    std::memcpy(&dense[to * size], &from.bytes[element * from.stride], size);
  };
  for (std::size_t i = 0; !accessor.bytes.empty() && i < accessor.count; ++i) copy(accessor, i, i);

  if (sparse) {
    Accessor indices{.count = sparse["count"].integer(),
                     .type = read_component_type(sparse["indices"]["componentType"])};
    check_indices(indices, sparse["indices"]);
    if (indices.count > accessor.count) sparse["count"].reject("at most its accessor's");
    Accessor values = accessor;
    values.count = indices.count;
    locate(sparse["indices"], index, indices);
    locate(sparse["values"], index, values);
    for (std::size_t i = 0; i < indices.count; ++i) {
      if (indices.index_at(i) >= accessor.count) sparse["indices"].reject("within its accessor");
      copy(values, i, indices.index_at(i));
    }
  }
  accessor.bytes = {dense.data(), dense.size()};
  accessor.stride = size;
}

}  // namespace statecast::gltf
