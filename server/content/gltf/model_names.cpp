#include "content/gltf/model_names.h"

#include <algorithm>

#include "content/assets/animator_document.h"
#include "content/error.h"
#include "content/gltf/file.h"

namespace statecast {
namespace {

std::vector<std::string> node_names(const gltf::File& file) {
  std::set<std::string> names;
  for (const gltf::Value& node : file["nodes"].items()) names.emplace(node["name"].text());
  names.erase("");
  return {names.begin(), names.end()};
}

/// As clients name them, with repeats numbered.
std::vector<std::string> animation_names(const gltf::File& file) {
  std::vector<std::string> names;
  assets::UniqueNames unique;
  for (const gltf::Value& animation : file["animations"].items()) {
    const std::string name{animation["name"].text()};
    names.push_back(unique.add(name.empty() ? fmt::format("animation_{}", names.size()) : name));
  }
  return names;
}

void check_hidden_parts(const Model& model, const gltf::File& file, Diagnostics& diagnostics) {
  const std::vector<std::string> nodes = node_names(file);
  for (std::size_t i = 0; i < model.hidden_parts.size(); ++i) {
    const std::string& name = model.hidden_parts[i];
    if (std::ranges::binary_search(nodes, name)) continue;
    diagnostics.error(model.hidden_places[i], R"(the model "{}" has no node named "{}"{})",
                      model.file, name, suggest(name, nodes));
  }
}

void check_animations(const Model& model, const Animator& animator, const gltf::File& file,
                      Diagnostics& diagnostics) {
  const std::vector<std::string> animations = animation_names(file);
  for (const Clip& clip : animator.clips) {
    if (clip.animation.empty() || std::ranges::count(animations, clip.animation) > 0) continue;
    diagnostics.warning(model.place,
                        R"(the model "{}" has no animation named "{}" for the clip "{}"{})",
                        model.file, clip.animation, clip.name, suggest(clip.animation, animations));
  }
}

}  // namespace

void check_model_names(const Kind& kind, const std::filesystem::path& file,
                       Diagnostics& diagnostics) {
  const auto is_mapped = [](const Clip& clip) { return !clip.animation.empty(); };
  if (!kind.model) return;
  const Model& model = *kind.model;
  if (model.hidden_parts.empty() && std::ranges::none_of(kind.animator.clips, is_mapped)) return;
  try {
    const gltf::File parsed{file};
    check_hidden_parts(model, parsed, diagnostics);
    check_animations(model, kind.animator, parsed, diagnostics);
  } catch (const ContentError& error) {
    diagnostics.error(model.place, R"(the model "{}": {})", file.string(), error.message);
  }
}

}  // namespace statecast
