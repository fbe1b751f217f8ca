// The affine transforms that place a glTF model's nodes.
#pragma once

#include <array>

#include "content/gltf/value.h"

namespace statecast::gltf {

using Point = std::array<double, 3>;
using Quaternion = std::array<double, 4>;

/// A matrix whose columns are the transformed X, Y and Z axes and the translation.
struct Transform {
  std::array<Point, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}}};

  static Transform of(const Point& translation, const Quaternion& rotation, const Point& scale) {
    const auto [x, y, z, w] = rotation;
    Transform t{{{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                  {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                  {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)},
                  translation}}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (double& part : t.columns.at(axis)) part *= scale.at(axis);
    }
    return t;
  }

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

inline constexpr Quaternion no_rotation{0, 0, 0, 1};
inline constexpr Point no_scale{1, 1, 1};

inline Transform transform_of(const Value& node) {
  if (node["matrix"]) {
    const auto m = node["matrix"].numbers<16>({});
    return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}}};
  }
  return Transform::of(node["translation"].numbers(Point{}), node["rotation"].numbers(no_rotation),
                       node["scale"].numbers(no_scale));
}

}  // namespace statecast::gltf
