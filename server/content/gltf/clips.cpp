// Imports a glTF model's animations as clips. The JSON has their lengths, and the buffers have
// the paths of their roots.
#include <algorithm>

#include "content/assets/animator_document.h"
#include "content/gltf/root_paths.h"
#include "core/limits.h"

namespace statecast::assets {
namespace {

/// The time of the animation's last keyframe, in seconds.
double duration_of(const gltf::File& model, std::size_t animation) {
  double seconds = 0;
  try {
    for (const gltf::Value& sampler : model["animations"].at(animation)["samplers"].items()) {
      seconds = std::max(seconds, model["accessors"].item(sampler["input"])["max"].at(0).number());
    }
  } catch (const ContentError&) {
    fail(R"(animation {} is not valid glTF: each of its samplers needs an "input" accessor )"
         R"(with a "max")",
         animation);
  }
  return seconds;
}

}  // namespace

Node read_gltf_clips(const std::filesystem::path& file, Diagnostics& diagnostics) {
  const Place place = Place::in_file(file.string());
  const gltf::File model{file};
  const gltf::Value animations = model["animations"];
  if (animations.size() == 0) fail(place, "the model has no animations; export it again with them");
  if (animations.size() > limits::states) {
    fail(place, "a model may have at most {} animations", limits::states);
  }

  Node clips = Node::map(place);
  UniqueNames names;
  for (std::size_t i = 0; i < animations.size(); ++i) {
    const std::string name =
        sanitise_name(animations.at(i)["name"].text(), fmt::format("animation_{}", i));
    const auto seconds = Fixed::parse(fmt::format("{:.6f}", duration_of(model, i)));
    set_scalar(clips.set(names.add(name), Node::map(place)), "length",
               as_seconds(seconds.value_or(Fixed::max())));
  }
  try {
    gltf::each_root_curve(model, [&](std::size_t animation, const RootCurve& curve) {
      write_root_path(curve, 0, duration_of(model, animation), clips.items[animation]);
    });
  } catch (const ContentError& error) {
    diagnostics.warning(place, "its clips can have no root motion: {}", error.message);
  }
  return animator_from_clips(file.stem().string(), std::move(clips));
}

}  // namespace statecast::assets
