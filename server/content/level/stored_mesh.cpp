#include "content/level/mesh.h"
#include "stored/level_generated.h"

namespace statecast::level {

std::string store_mesh(std::span<const Triangle> triangles) {
  std::vector<stored::Triangle> packed;
  for (const Triangle& triangle : triangles) {
    const auto& [a, b, c] = triangle.corners;
    const std::array numbers{a.x.raw(), a.y.raw(), a.z.raw(), b.x.raw(), b.y.raw(),
                             b.z.raw(), c.x.raw(), c.y.raw(), c.z.raw()};
    packed.emplace_back(flatbuffers::span<const std::int32_t, 9>{numbers.data(), numbers.size()},
                        triangle.colour);
  }
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(stored::CreateMeshDirect(builder, &packed));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

std::optional<std::vector<Triangle>> load_stored_mesh(const std::string& bytes) {
  flatbuffers::Verifier verifier{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  if (!verifier.VerifyBuffer<stored::Mesh>(nullptr)) return std::nullopt;
  std::vector<Triangle> triangles;
  for (const stored::Triangle* packed :
       *flatbuffers::GetRoot<stored::Mesh>(bytes.data())->triangles()) {
    const auto number = [&](flatbuffers::uoffset_t i) {
      return Fixed::from_raw(packed->corners()->Get(i));
    };
    const auto corner = [&](flatbuffers::uoffset_t i) {
      return Vec3{number(i), number(i + 1), number(i + 2)};
    };
    triangles.push_back({{corner(0), corner(3), corner(6)}, packed->colour()});
  }
  return triangles;
}

}  // namespace statecast::level
