#include "content/assets/root_path.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "content/node_builders.h"
#include "core/limits.h"

namespace statecast::assets {
namespace {

constexpr double sway_metres = 0.02;
/// A path is simplified until it is this near its curve, or has this many keys.
constexpr double tolerance_metres = 0.002;
constexpr std::size_t most_keys = 64;
constexpr std::size_t samples = 600;

using Place2D = std::array<double, 2>;

/// The samples to keep: the ends, and then again and again the one that is furthest off.
std::set<std::size_t> simplified(const std::vector<Place2D>& path) {
  std::set<std::size_t> kept{0, path.size() - 1};
  while (kept.size() < most_keys) {
    std::pair<double, std::size_t> worst;
    for (auto to = std::next(kept.begin()); to != kept.end(); ++to) {
      const std::size_t from = *std::prev(to);
      for (std::size_t i = from + 1; i < *to; ++i) {
        const double share = static_cast<double>(i - from) / static_cast<double>(*to - from);
        const auto error = [&](std::size_t axis) {
          return path[i].at(axis) - std::lerp(path[from].at(axis), path[*to].at(axis), share);
        };
        worst = std::max(worst, {std::hypot(error(0), error(1)), i});
      }
    }
    if (worst.first <= tolerance_metres) break;
    kept.insert(worst.second);
  }
  return kept;
}

}  // namespace

double Curve::at(double seconds) const {
  if (keys.empty()) return 0;
  const auto next =
      std::ranges::find_if(keys, [&](const Key& key) { return key.seconds > seconds; });
  if (next == keys.begin()) return next->value;
  const Key& last = *std::prev(next);
  if (next == keys.end() || interpolation == Interpolation::Step) return last.value;
  const double span = next->seconds - last.seconds;
  const double t = (seconds - last.seconds) / span;
  if (interpolation == Interpolation::Linear) return std::lerp(last.value, next->value, t);
  // A cubic Hermite spline.
  const double rest = 1 - t;
  return std::lerp(last.value, next->value, t * t * (3 - 2 * t)) +
         span * t * rest * (last.slope_out * rest - next->slope_in * t);
}

bool RootCurve::moves() const {
  return std::ranges::any_of(std::array{&x, &z}, [](const Curve* curve) {
    return std::ranges::any_of(curve->keys, [&](const Curve::Key& key) {
      return std::abs(key.value - curve->keys.front().value) > sway_metres;
    });
  });
}

void write_root_path(const RootCurve& curve, double start, double end, Node& clip) {
  if (!curve.moves() || !(end > start)) return;
  std::vector<Place2D> path;
  for (std::size_t i = 0; i <= samples; ++i) {
    const double seconds = std::lerp(start, end, static_cast<double>(i) / samples);
    path.push_back(
        {curve.x.at(seconds) - curve.x.at(start), curve.z.at(seconds) - curve.z.at(start)});
    if (!(std::hypot(path.back()[0], path.back()[1]) <= limits::root_metres)) return;
  }

  const auto number = [](double value) {
    return to_string(Fixed::ratio(std::llround(value * 10'000), 10'000));
  };
  Node keys = Node::list(clip.place);
  for (const std::size_t i : simplified(path)) {
    Node key = Node::map(clip.place);
    // As a percentage, so that the path still fits a clip that is given another length.
    set_scalar(key, "at", number(100 * static_cast<double>(i) / samples) + "%");
    set_scalar(key, "x", number(path[i][0]));
    set_scalar(key, "z", number(path[i][1]));
    keys.add(std::move(key));
  }
  set_scalar(clip, "root_motion", "false");
  clip.set("root_path", std::move(keys));
}

}  // namespace statecast::assets
