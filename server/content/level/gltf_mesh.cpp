#include <algorithm>
#include <cmath>

#include "content/gltf/accessors.h"
#include "content/gltf/transform.h"
#include "content/level/mesh.h"
#include "core/limits.h"

namespace statecast::level {
namespace {

using gltf::Accessor, gltf::Point, gltf::Quaternion, gltf::Transform, gltf::Value;
using gltf::no_rotation, gltf::no_scale;

/// A primitive's "mode". Lower values are points and lines.
enum class Topology : std::size_t { Triangles = 4, Strip, Fan };

/// A triangle in its mesh's own space, before a node transforms it.
struct MeshFace {
  std::array<Point, 3> corners;
  std::uint32_t colour = 0;
};

template <std::size_t Count>
std::array<double, Count> element_of(const Accessor& accessor, std::size_t index) {
  std::array<double, Count> element{};
  for (std::size_t i = 0; i < Count; ++i) element.at(i) = accessor.at(index, i);
  return element;
}

/// A quantised quaternion is not quite of unit length, and would scale what it rotates.
Quaternion unit_quaternion(const Quaternion& rotation) {
  const auto [x, y, z, w] = rotation;
  const double length = std::sqrt(x * x + y * y + z * z + w * w);
  return length > 0 ? Quaternion{x / length, y / length, z / length, w / length} : no_rotation;
}

/// The positions of triangle `i`'s corners in its primitive's list of indices.
std::array<std::size_t, 3> corners_of(Topology topology, std::size_t i) {
  if (topology == Topology::Strip) return {i, i + 1 + i % 2, i + 2 - i % 2};
  if (topology == Topology::Fan) return {i + 1, i + 2, 0};
  return {3 * i, 3 * i + 1, 3 * i + 2};
}

/// Rounds to the millimetre, so that floors which were meant to be flat are exactly flat.
Vec3 rounded(const Point& point) {
  const auto axis = [](double metres) {
    if (!(std::abs(metres) <= limits::level_reach_metres)) {
      fail("it reaches {:g} from the origin, and may reach {}; is it in metres?", metres,
           limits::level_reach_metres);
    }
    return Fixed::ratio(std::llround(metres * 1000), 1000);
  };
  return {axis(point[0]), axis(point[1]), axis(point[2])};
}

class SceneReader {
 public:
  explicit SceneReader(const gltf::File& model)
      : model_(model), buffers_(model), accessors_(buffers_) {}

  std::vector<Triangle> read() && {
    const Value scenes = model_["scenes"];
    if (scenes.size() == 0) fail("it has no scene");
    const Value scene = model_["scene"] ? scenes.item(model_["scene"]) : scenes.at(0);
    std::vector<bool> is_visited(model_["nodes"].size());
    std::vector<std::pair<Value, Transform>> pending;
    for (const Value& root : scene["nodes"].items()) pending.emplace_back(root, Transform{});
    while (!pending.empty()) {
      const auto [reference, outer] = std::move(pending.back());
      pending.pop_back();
      const Value node = model_["nodes"].item(reference);
      if (is_visited[reference.integer()])
        fail("node {} is in its scene twice", reference.integer());
      is_visited[reference.integer()] = true;
      const Transform transform = outer * transform_of(node);
      for (const Value& child : node["children"].items()) pending.emplace_back(child, transform);
      if (node["mesh"]) add_node(node, transform);
    }
    if (triangles_.empty()) fail("its scene has no triangles");
    return std::move(triangles_);
  }

 private:
  void add_node(const Value& node, const Transform& transform) {
    const std::vector<MeshFace>& faces = faces_of(node["mesh"]);
    if (faces.empty()) return;
    const Value instances = node["extensions"][gltf::instancing_extension]["attributes"];
    if (instances.items().empty()) return place(faces, transform);

    const std::size_t count = accessors_.read(instances.items().front()).count;
    if (count == 0) instances.reject("accessors with at least one element");
    check_triangle_limit(count * faces.size());
    const auto read = [&]<std::size_t Count>(const char* name, std::size_t index,
                                             const std::array<double, Count>& fallback) {
      if (!instances[name]) return fallback;
      const Accessor& accessor = accessors_.read(instances[name], Count);
      if (accessor.count != count) instances.reject("accessors of one length");
      return element_of<Count>(accessor, index);
    };
    for (std::size_t i = 0; i < count; ++i) {
      place(faces, transform * Transform::of(read("TRANSLATION", i, Point{}),
                                             unit_quaternion(read("ROTATION", i, no_rotation)),
                                             read("SCALE", i, no_scale)));
    }
  }

  void place(std::span<const MeshFace> faces, const Transform& transform) {
    check_triangle_limit(faces.size());
    const std::size_t second = transform.mirrors() ? 2 : 1;
    for (const MeshFace& face : faces) {
      const auto corner = [&](std::size_t i) {
        return rounded(transform.apply(face.corners.at(i)));
      };
      triangles_.push_back({{corner(0), corner(second), corner(3 - second)}, face.colour});
    }
  }

  const std::vector<MeshFace>& faces_of(const Value& reference) {
    const Value mesh = model_["meshes"].item(reference);
    const auto [entry, is_new] = meshes_.try_emplace(reference.integer());
    if (is_new) {
      for (const Value& primitive : mesh["primitives"].items())
        read_faces(primitive, entry->second);
    }
    return entry->second;
  }

  void read_faces(const Value& primitive, std::vector<MeshFace>& faces) {
    const Topology topology{primitive["mode"].integer(4)};
    if (topology > Topology::Fan) primitive["mode"].reject("from 0 to 6");
    if (topology < Topology::Triangles || !primitive["attributes"]["POSITION"]) return;
    const auto [attributes, indices] = accessors_.read_primitive(primitive);
    const Accessor& positions = attributes.at("POSITION");
    const std::size_t listed = indices.value_or(positions).count;
    const std::size_t count =
        topology == Topology::Triangles ? listed / 3 : std::max<std::size_t>(listed, 2) - 2;
    check_triangle_limit(faces.size() + count);

    const std::uint32_t colour = colour_of(primitive["material"]);
    for (std::size_t i = 0; i < count; ++i) {
      MeshFace& face = faces.emplace_back(MeshFace{.colour = colour});
      for (std::size_t corner = 0; corner < 3; ++corner) {
        std::size_t vertex = corners_of(topology, i).at(corner);
        if (indices) vertex = indices->index_at(vertex);
        if (vertex >= positions.count) {
          fail("a triangle refers to vertex {}, which its mesh does not have", vertex);
        }
        face.corners.at(corner) = element_of<3>(positions, vertex);
      }
    }
  }

  void check_triangle_limit(std::size_t more) const {
    if (triangles_.size() + more > limits::mesh_triangles) {
      fail("it has over {} triangles, counting each instance; use a simpler model for collision",
           limits::mesh_triangles);
    }
  }

  std::uint32_t colour_of(const Value& material) const {
    constexpr std::uint32_t grey = 0xb4b4b4;
    if (!material) return grey;
    const Value surface = model_["materials"].item(material)["pbrMetallicRoughness"];
    // The material's colours are all in its texture, which is not read.
    if (surface["baseColorTexture"] && !surface["baseColorFactor"]) return grey;
    const auto linear = surface["baseColorFactor"].numbers<4>({1, 1, 1, 1});
    const auto channel = [&](std::size_t i) {
      return static_cast<std::uint32_t>(
          std::lround(255 * std::pow(std::clamp(linear.at(i), 0.0, 1.0), 1 / 2.2)));
    };
    return channel(0) << 16 | channel(1) << 8 | channel(2);
  }

  const gltf::File& model_;
  gltf::Buffers buffers_;
  gltf::Accessors accessors_;
  std::map<std::size_t, std::vector<MeshFace>> meshes_;
  std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<Triangle> read_gltf_mesh(const std::filesystem::path& file) {
  const gltf::File model{file};
  return SceneReader{model}.read();
}

}  // namespace statecast::level
