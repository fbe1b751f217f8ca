// Reads a glTF file's accessors (its arrays of numbers), whether quantised, sparse or compressed.
#pragma once

#include <optional>

#include "content/gltf/buffers.h"

namespace statecast::gltf {

enum class ComponentType : std::uint16_t {
  Byte = 5120,
  UnsignedByte,
  Short,
  UnsignedShort,
  UnsignedInt = 5125,
  Float,
};

/// An array of `count` elements, which have been checked to lie within `bytes`.
struct Accessor {
  std::string_view bytes;
  std::size_t stride = 0;
  std::size_t count = 0;
  std::size_t components = 1;
  ComponentType type = ComponentType::UnsignedInt;
  bool is_normalised = false;

  std::size_t element_bytes() const;
  double at(std::size_t element, std::size_t component = 0) const;
  /// For an accessor that holds indices.
  std::size_t index_at(std::size_t element) const { return static_cast<std::size_t>(at(element)); }
};

struct Primitive {
  std::map<std::string, Accessor> attributes;
  std::optional<Accessor> indices;
};

/// The accessors that it returns are valid for as long as `buffers` is.
class Accessors {
 public:
  explicit Accessors(Buffers& buffers) : buffers_(buffers) {}

  /// The accessor whose index `reference` holds.
  const Accessor& read(const Value& reference);
  /// As above, but fails unless each element has this many components.
  const Accessor& read(const Value& reference, std::size_t components);
  /// Checks that POSITION has three components, and that the indices are unsigned integers.
  Primitive read_primitive(const Value& primitive);

 private:
  /// Points `accessor` at the "bufferView" and "byteOffset" of `source`.
  void locate(const Value& source, std::size_t index, Accessor& accessor);
  void apply_sparse(const Value& sparse, std::size_t index, Accessor& accessor);

  Buffers& buffers_;
  std::map<std::size_t, Accessor> read_;
};

/// An accessor's count and types, with tightly packed elements and no bytes yet.
Accessor layout_of(const Value& accessor);
/// Returns the indices and the compressed attributes of a primitive that uses Draco.
Primitive decode_draco(const Value& primitive, Buffers& buffers);

}  // namespace statecast::gltf
