// Decodes primitives that use KHR_draco_mesh_compression.
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <cstring>

#include "content/gltf/accessors.h"

namespace statecast::gltf {
namespace {

/// Draco allocates whatever a stream asks for, so this checks each size first.
template <typename Decoder>
class BoundedDecoder final : public Decoder {
 public:
  explicit BoundedDecoder(const Buffers& buffers) : buffers_(buffers) {}

 private:
  /// Both of Draco's encodings start with the counts of vertices and faces. Edgebreaker then has
  /// the number of attributes with seams, and each such attribute needs tables of its own.
  bool DecodeConnectivity() override {
    constexpr std::size_t table_bytes = 48;  // For one vertex or face.
    draco::DecoderBuffer ahead = *this->buffer();
    std::array<std::uint32_t, 2> counts{};
    std::uint8_t seam_attributes = 0;
    for (std::uint32_t& count : counts) {
      if (!draco::DecodeVarint(&count, &ahead)) return false;
    }
    if (std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder> && !ahead.Decode(&seam_attributes))
      return false;
    buffers_.check_memory_limit((std::size_t{counts[0]} + counts[1]) * table_bytes *
                                (1 + seam_attributes));
    return Decoder::DecodeConnectivity();
  }

  bool DecodeAllAttributes() override {
    constexpr std::size_t component_bytes = 12;  // Three copies: stored, predicted and output.
    const draco::Mesh& mesh = *this->mesh();
    std::size_t components = 0;
    for (int i = 0; i < mesh.num_attributes(); ++i) {
      components += mesh.attribute(i)->num_components();
      buffers_.check_memory_limit(components * component_bytes * mesh.num_points());
    }
    return Decoder::DecodeAllAttributes();
  }

  const Buffers& buffers_;
};

void decode_mesh(const Value& compression, Buffers& buffers, draco::Mesh& mesh) {
  const std::string_view bytes = buffers.view(compression["bufferView"]);
  draco::DecoderBuffer source;
  source.Init(bytes.data(), bytes.size());
  draco::DecoderBuffer ahead = source;
  draco::DracoHeader header{};
  draco::Status status = draco::PointCloudDecoder::DecodeHeader(&ahead, &header);
  if (status.ok() && (header.version_major != 2 || header.version_minor != 2)) {
    fail("{} is in version {}.{} of Draco's format, and glTF needs 2.2; export it again",
         compression.path(), header.version_major, header.version_minor);
  }
  if (status.ok()) {
    status =
        header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
            ? BoundedDecoder<draco::MeshSequentialDecoder>{buffers}.Decode({}, &source, &mesh)
            : BoundedDecoder<draco::MeshEdgebreakerDecoder>{buffers}.Decode({}, &source, &mesh);
  }
  if (!status.ok()) fail("the data of {} is damaged; export it again", compression.path());
}

std::optional<ComponentType> component_type_of(const draco::PointAttribute& attribute) {
  switch (attribute.data_type()) {
    case draco::DT_INT8: return ComponentType::Byte;
    case draco::DT_UINT8: return ComponentType::UnsignedByte;
    case draco::DT_INT16: return ComponentType::Short;
    case draco::DT_UINT16: return ComponentType::UnsignedShort;
    case draco::DT_UINT32: return ComponentType::UnsignedInt;
    case draco::DT_FLOAT32: return ComponentType::Float;
    default: return std::nullopt;
  }
}

Accessor attribute_of(const draco::Mesh& mesh, const Value& id, const Value& accessor,
                      Buffers& buffers) {
  const draco::PointAttribute* attribute =
      mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.integer()));
  const auto type = attribute == nullptr ? std::nullopt : component_type_of(*attribute);
  Accessor result = layout_of(accessor);
  if (!type || attribute->num_components() != result.components) {
    id.reject(fmt::format("the id of an attribute like {}", accessor.path()));
  }
  result.type = *type;
  result.count = mesh.num_points();
  result.stride = result.element_bytes();
  const std::span<char> bytes = buffers.allocate(result.count * result.stride);
  for (draco::PointIndex point{0}; point < mesh.num_points(); ++point) {
    attribute->GetMappedValue(point, &bytes[point.value() * result.stride]);
  }
  result.bytes = {bytes.data(), bytes.size()};
  return result;
}

Accessor indices_of(const draco::Mesh& mesh, Buffers& buffers) {
  Accessor indices{.stride = sizeof(std::uint32_t), .count = std::size_t{3} * mesh.num_faces()};
  const std::span<char> bytes = buffers.allocate(indices.count * indices.stride);
  for (std::size_t i = 0; i < indices.count; ++i) {
    const draco::FaceIndex face{static_cast<std::uint32_t>(i / 3)};
    const std::uint32_t point = mesh.face(face).at(i % 3).value();
    std::memcpy(&bytes[i * indices.stride], &point, sizeof point);
  }
  indices.bytes = {bytes.data(), bytes.size()};
  return indices;
}

}  // namespace

Primitive decode_draco(const Value& primitive, Buffers& buffers) {
  const Value compression = primitive["extensions"][draco_extension];
  draco::Mesh mesh;
  decode_mesh(compression, buffers, mesh);
  Primitive result{.indices = indices_of(mesh, buffers)};
  for (const Value& id : compression["attributes"].items()) {
    if (const Value reference = primitive["attributes"][id.key()]) {
      const Value accessor = buffers.file()["accessors"].item(reference);
      result.attributes[id.key()] = attribute_of(mesh, id, accessor, buffers);
    }
  }
  return result;
}

}  // namespace statecast::gltf
