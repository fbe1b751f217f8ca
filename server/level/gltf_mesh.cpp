#include <fmt/format.h>
#include <tiny_gltf.h>

#include <cmath>
#include <cstring>

#include "assets/reading.h"
#include "core/limits.h"
#include "level/mesh.h"
#include "level/navmesh.h"

namespace statecast::level {
namespace {

namespace fs = std::filesystem;

using Point = std::array<double, 3>;

/// The images of the three axes, and of the origin.
struct Transform {
  std::array<Point, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}}};

  Point apply(const Point& p, double w = 1) const {
    Point out{};
    for (std::size_t i = 0; i < 3; ++i)
      out[i] =
          columns[0][i] * p[0] + columns[1][i] * p[1] + columns[2][i] * p[2] + columns[3][i] * w;
    return out;
  }
  Transform operator*(const Transform& inner) const {
    const auto& [x, y, z, origin] = inner.columns;
    return {{apply(x, 0), apply(y, 0), apply(z, 0), apply(origin)}};
  }
  bool mirrors() const {
    const auto& [x, y, z, origin] = columns;
    return x[0] * (y[1] * z[2] - y[2] * z[1]) - x[1] * (y[0] * z[2] - y[2] * z[0]) +
               x[2] * (y[0] * z[1] - y[1] * z[0]) <
           0;
  }
};

Transform transform_of(const tinygltf::Node& node) {
  Transform t;
  if (const auto& m = node.matrix; m.size() == 16) {
    return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}}};
  }
  if (node.rotation.size() == 4) {
    const auto [x, y, z, w] =
        std::array{node.rotation[0], node.rotation[1], node.rotation[2], node.rotation[3]};
    t.columns = {{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                  {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                  {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}}};
  }
  for (std::size_t axis = 0; axis < 3 && node.scale.size() == 3; ++axis) {
    for (double& part : t.columns.at(axis)) part *= node.scale[axis];
  }
  if (node.translation.size() == 3) std::ranges::copy(node.translation, t.columns[3].begin());
  return t;
}

template <typename Item>
const Item& item_of(const std::vector<Item>& items, int index, std::string_view what) {
  if (index < 0 || index >= std::ssize(items))
    throw LevelError{fmt::format("it refers to {} {}, which it does not have", what, index)};
  return items[index];
}

/// The elements of an accessor, once their range has been checked.
class Elements {
 public:
  Elements(const tinygltf::Model& model, int index)
      : accessor(item_of(model.accessors, index, "accessor")) {
    if (accessor.sparse.isSparse || accessor.bufferView < 0)
      throw LevelError{"its geometry is compressed or sparse; export it without that"};
    const tinygltf::BufferView& view =
        item_of(model.bufferViews, accessor.bufferView, "buffer view");
    const std::span<const unsigned char> buffer =
        item_of(model.buffers, view.buffer, "buffer").data;
    const int size = tinygltf::GetComponentSizeInBytes(accessor.componentType) *
                     tinygltf::GetNumComponentsInType(accessor.type);
    const int stride = accessor.ByteStride(view);
    const Wide start = Wide{view.byteOffset} + accessor.byteOffset;
    if (size <= 0 || stride < size || accessor.count == 0 ||
        start + Wide{accessor.count - 1} * stride + size > Wide{buffer.size()}) {
      throw LevelError{fmt::format("accessor {} reaches outside its buffer", index)};
    }
    bytes_ = buffer.subspan(static_cast<std::size_t>(start));
    size_ = size;
    stride_ = stride;
  }

  /// glTF is little-endian, so a short index fills the low end of a long one.
  template <typename Element>
  Element at(std::size_t i) const {
    if (i >= accessor.count)
      throw LevelError{
          fmt::format("a triangle refers to vertex {}, which its mesh does not have", i)};
    Element element{};
    std::memcpy(&element, &bytes_[i * stride_], std::min(size_, sizeof element));
    return element;
  }

  const tinygltf::Accessor& accessor;

 private:
  std::span<const unsigned char> bytes_;
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
};

class SceneReader {
 public:
  explicit SceneReader(const tinygltf::Model& model)
      : model_(model), is_visited_(model.nodes.size()) {}

  std::vector<Triangle> read() && {
    if (model_.scenes.empty()) throw LevelError{"it has no scene"};
    std::vector<std::pair<int, Transform>> pending;
    for (const int root : item_of(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes)
      pending.emplace_back(root, Transform{});
    while (!pending.empty()) {
      const auto [index, outer] = pending.back();
      pending.pop_back();
      const tinygltf::Node& node = item_of(model_.nodes, index, "node");
      if (is_visited_[index]) throw LevelError{fmt::format("node {} is in its scene twice", index)};
      is_visited_[index] = true;
      const Transform transform = outer * transform_of(node);
      for (const int child : node.children) pending.emplace_back(child, transform);
      if (node.mesh < 0) continue;
      for (const auto& primitive : item_of(model_.meshes, node.mesh, "mesh").primitives)
        add(primitive, transform);
    }
    if (triangles_.empty()) throw LevelError{"its scene has no triangles"};
    return std::move(triangles_);
  }

 private:
  void add(const tinygltf::Primitive& primitive, const Transform& transform) {
    const auto position = primitive.attributes.find("POSITION");
    if (position == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES) return;
    if (primitive.mode != TINYGLTF_MODE_TRIANGLES)
      throw LevelError{"it has strips or fans; export it as plain triangles"};
    const Elements vertices{model_, position->second};
    if (vertices.accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT ||
        vertices.accessor.type != TINYGLTF_TYPE_VEC3) {
      throw LevelError{"its positions are quantised; export it without that"};
    }
    const auto indices = primitive.indices < 0
                             ? std::nullopt
                             : std::make_optional<Elements>(model_, primitive.indices);
    const std::size_t count = (indices ? *indices : vertices).accessor.count / 3;
    if (triangles_.size() + count > limits::level_triangles) {
      throw LevelError{fmt::format("it has over {} triangles; use a simpler model for collision",
                                   limits::level_triangles)};
    }
    const auto corner = [&](std::size_t i) {
      const auto [x, y, z] =
          vertices.at<std::array<float, 3>>(indices ? indices->at<std::uint32_t>(i) : i);
      return rounded(transform.apply({x, y, z}));
    };
    const std::uint32_t colour = colour_of(primitive);
    const std::size_t second = transform.mirrors() ? 2 : 1;
    for (std::size_t i = 0; i < 3 * count; i += 3)
      triangles_.push_back({{corner(i), corner(i + second), corner(i + 3 - second)}, colour});
  }

  /// To the millimetre, so that floors which were meant to be level are.
  static Vec3 rounded(const Point& point) {
    const auto axis = [](double metres) {
      if (!(2 * std::abs(metres) <= limits::solid_level_metres)) {
        throw LevelError{
            fmt::format("it reaches {:g} from the origin, and may reach {}; is it in metres?",
                        metres, limits::solid_level_metres / 2)};
      }
      return Fixed::ratio(std::llround(metres * 1000), 1000);
    };
    return {axis(point[0]), axis(point[1]), axis(point[2])};
  }

  std::uint32_t colour_of(const tinygltf::Primitive& primitive) const {
    constexpr std::uint32_t grey = 0xb4b4b4;
    if (primitive.material < 0) return grey;
    const auto& linear = item_of(model_.materials, primitive.material, "material")
                             .pbrMetallicRoughness.baseColorFactor;
    if (linear.size() < 3) return grey;
    const auto channel = [&](std::size_t i) {
      return static_cast<std::uint32_t>(
          std::lround(255 * std::pow(std::clamp(linear[i], 0.0, 1.0), 1 / 2.2)));
    };
    return channel(0) << 16 | channel(1) << 8 | channel(2);
  }

  const tinygltf::Model& model_;
  std::vector<bool> is_visited_;
  std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<Triangle> read_gltf_mesh(const fs::path& file) {
  std::string bytes;
  try {
    bytes = assets::read_asset_file(file);
  } catch (const assets::Unreadable& unreadable) {
    throw LevelError{unreadable.reason.message};
  }
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader([](auto...) { return true; }, nullptr);
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const std::string folder = file.parent_path().string();
  const bool loaded =
      bytes.starts_with("glTF")
          ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                        reinterpret_cast<const unsigned char*>(bytes.data()), size,
                                        folder)
          : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, folder);
  if (!loaded)
    throw LevelError{"it is not valid glTF 2.0: " +
                     error.substr(0, std::min<std::size_t>(error.find('\n'), 200))};
  return SceneReader{model}.read();
}

}  // namespace statecast::level
