#include "content/gltf/root_paths.h"

#include <algorithm>
#include <ranges>

#include "content/gltf/accessors.h"
#include "content/gltf/transform.h"

namespace statecast::gltf {
namespace {

/// An animation's channel for a node's translation.
struct Translation {
  std::size_t animation = 0;
  std::size_t node = 0;
  Value sampler;
};

std::vector<Translation> translations_of(const File& model) {
  std::vector<Translation> found;
  for (std::size_t i = 0; i < model["animations"].size(); ++i) {
    const Value animation = model["animations"].at(i);
    for (const Value& channel : animation["channels"].items()) {
      const Value target = channel["target"];
      if (target["path"].text() == "translation" && target["node"])
        found.push_back(
            {i, target["node"].integer(), animation["samplers"].item(channel["sampler"])});
    }
  }
  return found;
}

class Hierarchy {
 public:
  explicit Hierarchy(const File& model) : nodes_(model["nodes"]) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      for (const Value& child : nodes_.at(i)["children"].items()) parents_[child.integer()] = i;
    }
  }

  /// Nearest first.
  std::vector<std::size_t> ancestors(std::size_t node) const {
    std::vector<std::size_t> found;
    for (auto up = parents_.find(node); up != parents_.end(); up = parents_.find(up->second)) {
      if (found.size() == parents_.size()) fail("its nodes form a loop");
      found.push_back(up->second);
    }
    return found;
  }

  /// From the space of a node's translation to the model's, with its ancestors at rest.
  Transform to_model(std::size_t node) const {
    Transform transform;
    for (const std::size_t above : ancestors(node))
      transform = transform_of(nodes_.at(above)) * transform;
    return transform;
  }

 private:
  Value nodes_;
  std::map<std::size_t, std::size_t> parents_;
};

/// The curves of X and Z, in the model's space.
std::array<assets::Curve, 2> read_curves(const Value& sampler, const Transform& to_model,
                                         Accessors& accessors) {
  const Accessor& times = accessors.read(sampler["input"], 1);
  const Accessor& values = accessors.read(sampler["output"], 3);
  const std::string_view interpolation = sampler["interpolation"].text();
  // A cubic key is its slope in, its value and its slope out.
  const bool is_cubic = interpolation == "CUBICSPLINE";
  if (values.count != times.count * (is_cubic ? 3 : 1))
    sampler["output"].reject("an accessor with a value for each time");

  using enum assets::Curve::Interpolation;
  const auto type = is_cubic ? Cubic : interpolation == "STEP" ? Step : Linear;
  std::array<assets::Curve, 2> curves{{{type}, {type}}};
  const auto vector_at = [&](std::size_t i) {
    return to_model.apply({values.at(i, 0), values.at(i, 1), values.at(i, 2)}, 0);
  };
  for (std::size_t i = 0; i < times.count; ++i) {
    const Point value = vector_at(is_cubic ? 3 * i + 1 : i);
    const Point in = is_cubic ? vector_at(3 * i) : Point{};
    const Point out = is_cubic ? vector_at(3 * i + 2) : Point{};
    curves[0].keys.push_back({times.at(i), value[0], in[0], out[0]});
    curves[1].keys.push_back({times.at(i), value[2], in[2], out[2]});
  }
  return curves;
}

}  // namespace

void each_root_curve(const File& model,
                     FunctionRef<void(std::size_t, const assets::RootCurve&)> visit) {
  const Hierarchy hierarchy{model};
  Buffers buffers{model};
  Accessors accessors{buffers};
  const auto curve_of = [&](const Translation& each) {
    auto [x, z] = read_curves(each.sampler, hierarchy.to_model(each.node), accessors);
    return assets::RootCurve{std::move(x), std::move(z)};
  };

  std::vector<Translation> translations = translations_of(model);
  std::map<std::size_t, std::size_t> depths;
  for (const Translation& each : translations) {
    if (!depths.contains(each.node)) depths[each.node] = hierarchy.ancestors(each.node).size();
  }
  std::ranges::stable_sort(translations, {},
                           [&](const Translation& each) { return depths.at(each.node); });
  const auto root = std::ranges::find_if(
      translations, [&](const Translation& each) { return curve_of(each).moves(); });
  for (const Translation& each : translations) {
    if (root != translations.end() && each.node == root->node)
      visit(each.animation, curve_of(each));
  }
}

}  // namespace statecast::gltf
