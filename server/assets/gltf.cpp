// What the server needs to know of a glTF model. Its JSON has it all, so no buffer is opened.
#include <nlohmann/json.hpp>

#include "assets/reading.h"
#include "assets/writing.h"
#include "core/limits.h"

namespace statecast::assets {
namespace {

using Json = nlohmann::json;

std::string_view json_of(std::string_view bytes, const Place& place) {
  if (!bytes.starts_with("glTF")) return bytes;
  constexpr std::size_t header_bytes = 20;
  const auto number_at = [&](std::size_t offset) {
    std::size_t number = 0;
    for (std::size_t i = 4; i-- > 0;)
      number = number << 8 | static_cast<unsigned char>(bytes[offset + i]);
    return number;
  };
  if (bytes.size() < header_bytes || number_at(8) > bytes.size() ||
      number_at(12) > bytes.size() - header_bytes) {
    refuse(place, "the model is cut short; export or copy it again");
  }
  if (number_at(4) != 2) {
    refuse(place, "the model is glTF version {}; export it as glTF 2.0", number_at(4));
  }
  return bytes.substr(header_bytes, number_at(12));
}

Json parse_gltf(std::string_view bytes, const Place& place) {
  Json model = Json::parse(json_of(bytes, place), nullptr, false);
  if (!model.contains("asset")) refuse(place, "this is not a glTF model; export it as glTF 2.0");
  return model;
}

/// The time of its last keyframe.
double seconds_of(const Json& animation, const Json& model) {
  double seconds = 0;
  for (const Json& sampler : animation.at("samplers")) {
    const Json& times = model.at("accessors").at(sampler.at("input").get<std::size_t>());
    seconds = std::max(seconds, times.at("max").at(0).get<double>());
  }
  return seconds;
}

}  // namespace

std::string read_whole_glb(const std::filesystem::path& file) {
  const Place place = Place::in_file(file.string());
  std::string bytes = read_asset_file(file);
  if (!bytes.starts_with("glTF")) refuse(place, "this is not binary glTF; export it as one .glb");
  if (bytes.size() > limits::model_bytes) {
    refuse(place, "a model for clients may have at most {} MiB", limits::model_bytes >> 20);
  }
  const Json model = parse_gltf(bytes, place);
  for (const char* list : {"buffers", "images"}) {
    if (!model.contains(list)) continue;
    for (const Json& item : model[list]) {
      if (!item.contains("uri") || !item["uri"].is_string()) continue;
      const auto& uri = item["uri"].get_ref<const std::string&>();
      if (uri.starts_with("data:")) continue;
      refuse(place, R"(it needs the file "{}"; export it with its {} embedded)", uri, list);
    }
  }
  return bytes;
}

Node read_gltf(const std::filesystem::path& file) {
  const Place place = Place::in_file(file.string());
  const Json model = parse_gltf(read_asset_file(file), place);
  if (!model.contains("animations") || model["animations"].empty()) {
    refuse(place, "the model has no animations; export it again with them");
  }
  if (model["animations"].size() > limits::states) {
    refuse(place, "a model may have at most {} animations", limits::states);
  }

  Node clips = Node::map(place);
  Names names;
  for (const Json& animation : model["animations"]) {
    const std::size_t index = clips.items.size();
    try {
      const std::string name =
          tidy_name(animation.value("name", ""), fmt::format("animation_{}", index));
      const auto seconds = Fixed::parse(fmt::format("{:.6f}", seconds_of(animation, model)));
      put(clips.set(names.claim(name), Node::map(place)), "length",
          as_seconds(seconds.value_or(Fixed::max())));
    } catch (const Json::exception&) {
      refuse(
          place,
          R"(animation {} is not valid glTF: each of its samplers needs an "input" accessor with a "max")",
          index);
    }
  }
  return animator_of_clips(file.stem().string(), std::move(clips));
}

}  // namespace statecast::assets
