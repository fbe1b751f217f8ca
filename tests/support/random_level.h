// Random levels of several storeys and random bodies, with the same shapes in floats for checking.
#pragma once

#include <cmath>
#include <numbers>

#include "support/levels.h"

namespace statecast::test {

/// A number of hundredths, which a file spells exactly.
inline double draw_between(Random& random, double low, double high) {
  return static_cast<double>(random.between(std::lround(low * 100), std::lround(high * 100))) / 100;
}

struct RandomBody {
  explicit RandomBody(Random& random)
      : radius(draw_between(random, 0.15, 0.8)),
        height(draw_between(random, 0.6, 2.4)),
        step(draw_between(random, 0.1, std::min(0.6, height / 2))),
        slope(draw_between(random, 25, 60)) {}

  std::string yaml() const {
    return fmt::format("{{ radius: {}, height: {}, step: {}, slope: {} }}", radius, height, step,
                       slope);
  }

  double radius, height, step, slope;
};

/// A box, or with a `rise` a ramp that goes up along its own Z.
struct RandomSolid {
  double x, y, z, width, height, depth, yaw;
  bool is_ramp = false;

  /// From an upright line, to the part of the solid that is between two heights.
  double gap(double px, double pz, double bottom, double top) const {
    if (bottom >= y + height || top <= y) return INFINITY;
    const double turn = yaw * std::numbers::pi / 180;
    const double across = (px - x) * std::cos(turn) - (pz - z) * std::sin(turn);
    const double along = (px - x) * std::sin(turn) + (pz - z) * std::cos(turn);
    const double first = is_ramp ? (std::max(bottom - y, 0.0) / height - 0.5) * depth : -depth / 2;
    return std::hypot(std::max(std::abs(across) - width / 2, 0.0),
                      std::max({first - along, along - depth / 2, 0.0}));
  }

  std::string yaml() const {
    if (!is_ramp) {
      return fmt::format("{{ at: [{:.3f}, {:.3f}, {:.3f}], size: [{}, {:.3f}, {}], yaw: {} }},", x,
                         y, z, width, height, depth, yaw);
    }
    const double dx = std::sin(yaw * std::numbers::pi / 180) * depth / 2;
    const double dz = std::cos(yaw * std::numbers::pi / 180) * depth / 2;
    return fmt::format("{{ from: [{:.4f}, {}, {:.4f}], to: [{:.4f}, {}, {:.4f}], width: {} }},",
                       x - dx, y, z - dz, x + dx, y + height, z + dz, width);
  }
};

/// Two upper floors, with a ramp to one and stairs to the other, among walls, crates, beams and
/// slopes. The origin is clear.
class RandomLevel {
 public:
  static constexpr double half = 12;

  explicit RandomLevel(Random& random) {
    const auto draw = [&](double low, double high) { return draw_between(random, low, high); };
    const double first = draw(1.5, 3.2);
    const double second = first + draw(1.5, 3.2);
    solids = {{0, first - 0.2, 7.5, 20, 0.2, 7, 0},
              {-6, second - 0.2, 7.5, 8, 0.2, 7, 0},
              {7, 0, 0, draw(1.5, 4), first, 8, 0, true}};
    const double tread = draw(0.25, 0.5);
    const double stairs = std::ceil((second - first) / draw(0.1, 0.3));
    const double rise = (second - first) / stairs;
    for (int i = 0; i < static_cast<int>(stairs); ++i)
      solids.push_back({-2 + (i + 0.5) * tread, second - (i + 1) * rise, 9, tread, rise, 3, 0});

    for (int added = 0; added < 18;) {
      const double base = std::array{0.0, 0.0, first, draw(0.5, 4)}.at(added % 4);
      const bool is_ramp = added % 5 == 0;
      const double length = is_ramp ? draw(1, 4) : added % 3 == 0 ? 0.05 : draw(0.3, 2);
      const RandomSolid solid{draw(-10, 10), base,   draw(-10, 10), draw(0.5, 5),
                              draw(0.1, 3),  length, draw(0, 360),  is_ramp};
      if (solid.gap(0, 0, -1, 9) < 2) continue;
      solids.push_back(solid);
      ++added;
    }
  }

  /// The game of `level_game`, in which both kinds have this body.
  Files game(const RandomBody& body, const std::string& rest, const std::string& npc = "") const {
    std::string boxes;
    std::string ramps;
    for (const RandomSolid& solid : solids) (solid.is_ramp ? ramps : boxes) += solid.yaml();
    const std::string level = fmt::format(
        "{{ width: {0}, depth: {0}, boxes: [{1}], ramps: [{2}] }}", 2 * half, boxes, ramps);
    return with_body(with_body(level_game(level, rest, npc), "npc", body.yaml()), "player",
                     body.yaml());
  }

  /// How far a body is inside any solid. Stairs and ramps rise into the bottom of its cylinder, so
  /// down there only its axis is tested.
  double overlap(const RandomBody& body, const Vec3& feet) const {
    constexpr double rounding = 0.002;
    const double x = feet.x.to_double();
    const double y = feet.y.to_double();
    const double z = feet.z.to_double();
    const double stairs =
        2 * body.step + body.radius * std::tan(body.slope * std::numbers::pi / 180);
    const double head = y + body.height - rounding;
    double deepest = 0;
    for (const RandomSolid& solid : solids) {
      if (solid.gap(x, z, y + body.step + rounding, head) == 0) return body.radius;
      if (stairs < body.height)
        deepest = std::max(deepest, body.radius - solid.gap(x, z, y + stairs + rounding, head));
    }
    return deepest;
  }

  std::vector<RandomSolid> solids;
};

}  // namespace statecast::test
