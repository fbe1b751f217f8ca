// Checks a kind's model, so that any model which the server accepts will load in the game page.
#include <algorithm>
#include <set>
#include <utility>

#include "content/gltf/accessors.h"
#include "core/limits.h"
#include "core/text.h"

namespace statecast::gltf {
namespace {

using Values = std::vector<Value>;

constexpr std::string_view texture_remedy = "export it with PNG, JPEG, WebP or AVIF textures";

/// The items of `list` that `references` index, without repeats.
Values resolve(const Values& references, const Value& list) {
  Values found;
  std::set<std::size_t> seen;
  for (const Value& reference : references) {
    if (seen.insert(reference.integer()).second) found.push_back(list.item(reference));
  }
  return found;
}

/// Applies one step of a `select` path, other than an "@" step.
Values children_of(const Values& parents, std::string_view step) {
  const bool is_required = step.ends_with('!');
  if (is_required) step.remove_suffix(1);
  const bool is_pattern = step.starts_with('*');
  Values found;
  for (const Value& parent : parents) {
    for (Value& child : is_pattern ? parent.items() : Values{parent[step]}) {
      if (is_pattern && !child.key().ends_with(step.substr(1))) continue;
      if (!child && is_required) fail("it is not valid glTF 2.0: {} is missing", child.path());
      if (child) found.push_back(std::move(child));
    }
  }
  return found;
}

/// Everything at a path below `found`. Each step of the path is one of these:
///   "mesh"      that property, where there is one
///   "*"         every item; "*Texture" is every property whose name ends so
///   "joints!"   as without the "!", but it fails where there is none
///   "@meshes"   the items of that top-level list which the values index; it fails on a bad index
Values select(const File& model, Values found, std::string_view path) {
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    found =
        step.starts_with('@') ? resolve(found, model[step.substr(1)]) : children_of(found, step);
  }
  return found;
}

/// As above, from the top level. The first step is the name of a property.
Values select(const File& model, std::string_view path) {
  const std::size_t slash = path.find('/');
  const Value top = model[path.substr(0, slash)];
  return top ? select(model, {top}, path.substr(slash + 1)) : Values{};
}

/// The page loads only the meshes that nodes use, and only their materials and textures.
Values primitives_of(const File& model, Values nodes) {
  return select(model, std::move(nodes), "mesh/@meshes/primitives!/*!");
}

void check_self_contained(const File& model) {
  for (const std::string list : {"buffers", "images"}) {
    for (const Value& uri : select(model, list + "/*/uri")) {
      if (uri.text().starts_with("data:")) continue;
      fail(R"(it needs the file "{}"; export it with its {} embedded)", uri.text(), list);
    }
  }
}

void check_references(const File& model) {
  for (const char* path :
       {"scene/@scenes", "scenes/*!/nodes/*!/@nodes", "nodes/*!/children/*!/@nodes",
        "nodes/*/skin/@skins", "skins/*!/joints!/*!/@nodes", "cameras/*!",
        "animations/*!/channels!/*!/sampler!"}) {
    select(model, path);
  }
  for (const Value& animation : model["animations"].items()) {
    const Values samplers =
        resolve(select(model, {animation}, "channels/*/sampler"), animation["samplers"]);
    for (const char* path : {"input!/@accessors", "output!/@accessors"})
      select(model, samplers, path);
    select(model, {animation}, "channels/*/target!/node/@nodes");
  }
}

/// Checks the data that each node's skin, morph weights, camera or light needs.
void check_attachments(const File& model) {
  Values skinned;
  Values morphed;
  for (const Value& node : model["nodes"].items()) {
    if (node["skin"]) skinned.push_back(node);
    if (node["weights"].size() > 0) morphed.push_back(node);
  }
  for (const char* path : {"attributes!/JOINTS_0!", "attributes!/WEIGHTS_0!"})
    select(model, primitives_of(model, skinned), path);
  select(model, primitives_of(model, morphed), "targets!");

  for (const Value& camera : select(model, "nodes/*/camera/@cameras")) {
    const std::string_view type = camera["type"].text();
    if (type != "perspective" && type != "orthographic")
      camera["type"].reject("perspective or orthographic");
    if (!camera[type]) camera[type].reject("an object");
  }
  for (const Value& light : resolve(select(model, "nodes/*/extensions/KHR_lights_punctual/light"),
                                    model["extensions"]["KHR_lights_punctual"]["lights"])) {
    const std::string_view type = light["type"].text();
    if (type != "directional" && type != "point" && type != "spot")
      light["type"].reject("directional, point or spot");
  }
}

/// three.js enables some extensions only if "extensionsUsed" lists them. It detects the rest
/// itself.
void check_listed(const File& model, const Values& users, std::string_view extension) {
  if (!select(model, users, fmt::format("extensions/{}", extension)).empty() &&
      !model.lists("extensionsUsed", extension)) {
    model["extensionsUsed"].reject(fmt::format("a list with {}", extension));
  }
}

/// A loader would wait for ever on a node that is its own ancestor.
void check_hierarchy(const File& model) {
  std::vector<std::size_t> parents(model["nodes"].size());
  for (const Value& child : select(model, "nodes/*/children/*")) ++parents[child.integer()];
  std::vector<std::size_t> reached;
  for (std::size_t node = 0; node < parents.size(); ++node) {
    if (parents[node] == 0) reached.push_back(node);
  }
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Value& child : model["nodes"].at(reached[i])["children"].items()) {
      if (--parents[child.integer()] == 0) reached.push_back(child.integer());
    }
  }
  if (reached.size() < parents.size()) fail("one of its nodes is among its own descendants");
}

/// Decodes all the data that the page will decode.
void check_data(const File& model, const Values& primitives, Buffers& buffers) {
  Accessors accessors{buffers};
  select(model, primitives, "attributes!");
  for (const Value& primitive : primitives) {
    if (primitive["mode"].integer(0) > 6) primitive["mode"].reject("from 0 to 6");
    accessors.read_primitive(primitive);
  }
  for (const char* path :
       {"nodes/*/mesh/@meshes/primitives/*/targets/*!/*!", "skins/*/inverseBindMatrices",
        "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*!",
        "animations/*/samplers/*/output"}) {
    for (const Value& reference : select(model, path)) accessors.read(reference);
  }
  for (const Value& times : select(model, "animations/*/samplers/*/input")) {
    if (accessors.read(times).count == 0) times.reject("of at least one keyframe");
  }
}

bool is_browser_image(std::string_view bytes) {
  const auto has = [&](std::size_t offset, std::string_view signature) {
    return bytes.substr(std::min(offset, bytes.size())).starts_with(signature);
  };
  return has(0, "\x89PNG") || has(0, "\xff\xd8\xff") || has(8, "WEBP") || has(4, "ftypavi") ||
         has(0, "GIF8") || has(0, "BM");
}

/// The index of the image that the page takes for a texture.
Value source_of(const File& model, const Value& texture) {
  // The KTX2 transcoder runs generated code, which the page's content security policy forbids.
  if (texture["extensions"]["KHR_texture_basisu"] &&
      model.lists("extensionsRequired", "KHR_texture_basisu")) {
    fail("the game page cannot show KTX2 textures (KHR_texture_basisu); {}", texture_remedy);
  }
  for (const char* extension : {"EXT_texture_webp", "EXT_texture_avif"}) {
    if (const Value other = texture["extensions"][extension]) return other["source"];
  }
  if (!texture["source"])
    fail("{} has no image that the game page can show; {}", texture.path(), texture_remedy);
  return texture["source"];
}

Values images_of(const File& model, const Values& materials) {
  // Where three.js looks for textures.
  constexpr auto holders = std::to_array<std::string_view>(
      {"", "pbrMetallicRoughness/", "extensions/EXT_materials_bump/",
       "extensions/KHR_materials_anisotropy/", "extensions/KHR_materials_clearcoat/",
       "extensions/KHR_materials_iridescence/", "extensions/KHR_materials_sheen/",
       "extensions/KHR_materials_specular/", "extensions/KHR_materials_transmission/",
       "extensions/KHR_materials_volume/"});
  Values sources;
  for (const std::string_view holder : holders) {
    for (const Value& texture :
         select(model, materials, fmt::format("{}*Texture!/index!/@textures", holder)))
      sources.push_back(source_of(model, texture));
  }
  return resolve(sources, model["images"]);
}

/// three.js fails on an image that has no data. An image that it cannot decode is only left out, so
/// that is a warning.
void check_images(const Values& images, Buffers& buffers, std::vector<std::string>& warnings) {
  for (const Value& image : images) {
    const Value view = image["bufferView"];
    if (is_browser_image(view || !image["uri"] ? buffers.view(view)
                                               : buffers.resource(image["uri"])))
      continue;
    const Value name = image["name"];
    warnings.push_back(fmt::format(
        "{}{} is in no format that the game page can show, so the page leaves that texture out; {}",
        image.path(), name ? fmt::format(R"( ("{}"))", printable(name.text())) : "",
        texture_remedy));
  }
}

}  // namespace
}  // namespace statecast::gltf

std::string statecast::assets::read_gltf_model(const std::filesystem::path& file,
                                               std::vector<std::string>& warnings) {
  const gltf::File model{file};
  if (!model.is_binary()) fail("this is not binary glTF; export it as one .glb");
  if (model.bytes().size() > limits::model_bytes) {
    fail("a model for clients may have at most {} MiB", limits::model_bytes >> 20);
  }
  if (const gltf::Value version = model["asset"]["version"]; !version) version.reject("2.0");
  gltf::check_self_contained(model);
  gltf::check_references(model);
  gltf::check_hierarchy(model);
  gltf::check_attachments(model);
  const gltf::Values primitives = gltf::primitives_of(model, model["nodes"].items());
  const gltf::Values materials = gltf::select(model, primitives, "material/@materials");
  gltf::check_listed(model, primitives, gltf::draco_extension);
  gltf::check_listed(model, materials, "KHR_materials_unlit");
  gltf::Buffers buffers{model};
  gltf::check_data(model, primitives, buffers);
  gltf::check_images(gltf::images_of(model, materials), buffers, warnings);
  return model.with_standard_padding();
}
