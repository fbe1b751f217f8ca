// Imports a Unity controller: its chain of overrides, its layers and masks, and its scripts.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/grammar.h"
#include "content/unity/import.h"
#include "core/text.h"

namespace statecast::assets {
namespace {

/// Unity's editor starts with all of a mask's humanoid parts and transforms switched on. If the
/// user narrowed only one of the two lists, the other list is left out, since it would cover every
/// bone.
Node mask_of(const UnityObject& mask, const Place& place) {
  constexpr std::size_t digits_per_part = 8;
  const std::string flags = mask["m_Mask"].text();
  const std::size_t part_count =
      std::min(grammar::body_part.words.size(), flags.size() / digits_per_part);
  Node parts = Node::list(place);
  for (std::size_t i = 0; i < part_count; ++i) {
    if (flags.substr(i * digits_per_part, digits_per_part) != "00000000")
      parts.add(Node::scalar(grammar::body_part.words[i], place));
  }

  // Unity lists every bone, parents first. An animator lists the bones that differ from their
  // parent.
  std::map<std::string, bool> is_moved;
  bool has_all_bones = true;
  Node bones = Node::list(place);
  Node except = Node::list(place);
  for (const UnityValue& element : mask["m_Elements"].items()) {
    const std::string path = element["m_Path"].text();
    if (path.empty()) continue;
    const std::size_t slash = path.rfind('/');
    const bool inherited = slash != std::string::npos && is_moved[path.substr(0, slash)];
    const bool moved = is_moved[path] = element["m_Weight"].number(0, 1) > Fixed{};
    has_all_bones &= moved;
    if (moved != inherited) (moved ? bones : except).add(Node::scalar(printable(path), place));
  }

  const bool has_all_parts = parts.items.size() == part_count;
  if (has_all_parts && !has_all_bones) parts.items.clear();
  if (has_all_bones && !has_all_parts && !parts.items.empty()) bones.items.clear();
  Node node = Node::map(place);
  set_unless_empty(node, "parts", std::move(parts));
  set_unless_empty(node, "bones", std::move(bones));
  set_unless_empty(node, "except", std::move(except));
  return node;
}

/// `top`, then each controller that it overrides in turn, ending with the base controller.
std::vector<const UnityObject*> override_chain(UnityProject& project, const UnityObject& top) {
  std::vector chain{&top};
  while (chain.back()->type == UnityClass::OverrideController) {
    const UnityValue reference = (*chain.back())["m_Controller"];
    const UnityId id = chain.back()->target(reference);
    if (id.is_null()) fail(reference.place(), "this overrides no controller; choose one in Unity");
    const UnityObject* base = project.find(id, UnityClass::Controller);
    if (base == nullptr) base = project.find(id, UnityClass::OverrideController);
    if (base == nullptr) {
      fail(
          reference.place(),
          "the controller that this overrides (guid {}) was not found; keep both, with their .meta "
          "files, in one Unity project or one folder",
          id.guid);
    }
    if (std::ranges::find(chain, base) != chain.end())
      fail(reference.place(), "these controllers override each other without end");
    chain.push_back(base);
  }
  return chain;
}

class ControllerWriter {
 public:
  ControllerWriter(UnityImport& import, const UnityObject& controller)
      : import_(import), controller_(controller), layers_(controller["m_AnimatorLayers"].items()) {}

  Node layers() {
    if (layers_.size() > limits::layers) {
      fail(layers_[limits::layers].place(), "a controller may have at most {} layers",
           limits::layers);
    }
    Node all = Node::map(controller_.place());
    UniqueNames names;
    std::vector<std::map<UnityId, std::string>> paths(layers_.size());
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      Node& layer =
          all.set(names.add(sanitise_name(layers_[i]["m_Name"].text(), "Layer")), blending_of(i));
      if (!sync_source_of(i)) paths[i] = write_states(layers_[i], layer);
    }
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      if (const auto source = sync_source_of(i))
        write_sync(layers_[i], all.items[*source].key, paths[*source], all.items[i]);
    }
    return all;
  }

 private:
  std::optional<std::size_t> sync_source_of(std::size_t layer) const {
    const auto synced_to = [&](std::size_t i) {
      return layers_[i]["m_SyncedLayerIndex"].integer(-1);
    };
    const std::int64_t index = synced_to(layer);
    if (index < 0) return std::nullopt;
    if (index < std::ssize(layers_) && synced_to(index) < 0) return index;
    import_.diagnostics.warning(layers_[layer].place(),
                                "this layer is synced to none that has states, so it runs its own");
    return std::nullopt;
  }

  Node blending_of(std::size_t index) const {
    const UnityValue& layer = layers_[index];
    Node node = Node::map(layer.place());
    const Fixed weight = layer["m_DefaultWeight"].number(0, 1);
    if (index > 0 && weight != Fixed::one()) set_scalar(node, "weight", to_string(weight));
    if (layer["m_BlendingMode"].flag()) set_scalar(node, "additive", "true");
    const UnityId id = controller_.target(layer["m_Mask"]);
    if (const UnityObject* mask = import_.project.find(id, UnityClass::Mask)) {
      node.set("mask", mask_of(*mask, node.place));
    } else if (!id.is_null()) {
      import_.diagnostics.warning(
          layer["m_Mask"].place(),
          R"(this layer's mask (guid {}) was not found, so it moves every bone; add the .mask )"
          R"(file and its .meta file to the project, or give the layer a "mask")",
          id.guid);
    }
    return node;
  }

  std::map<UnityId, std::string> write_states(const UnityValue& layer, Node& into) const {
    const UnityId id = controller_.target(layer["m_StateMachine"]);
    if (const UnityObject* root = import_.project.find(id, UnityClass::Machine))
      return write_layer_states(import_, *root, into);
    if (!id.is_null()) {
      fail(layer["m_StateMachine"].place(),
           "there is no state machine with the id {}; the file may be cut short or badly merged",
           id.local);
    }
    into.set("states", Node::map(into.place));
    return {};
  }

  void write_sync(const UnityValue& layer, const std::string& source,
                  const std::map<UnityId, std::string>& paths, Node& into) const {
    set_scalar(into, "sync", source);
    if (layer["m_SyncedLayerAffectsTiming"].flag()) set_scalar(into, "timing", "true");
    Node motions = Node::map(into.place);
    for (const UnityValue& pair : layer["m_Motions"].items()) {
      const auto path = paths.find(controller_.target(pair["m_State"]));
      if (path == paths.end()) continue;
      write_motion(import_, controller_, pair["m_Motion"], path->second,
                   motions.set(path->second, Node::map(pair.place())));
    }
    set_unless_empty(into, "motions", std::move(motions));
    for (const UnityValue& pair : layer["m_Behaviours"].items()) {
      import_.record_scripts(controller_, pair["m_StateMachineBehaviours"], into.key);
    }
  }

  UnityImport& import_;
  const UnityObject& controller_;
  std::vector<UnityValue> layers_;
};

/// The first few names in quotes, and how many more there are.
std::string abbreviated_list(std::span<const std::string> names) {
  constexpr std::size_t max_named = 5;
  const auto named = names.first(std::min(names.size(), max_named));
  const std::size_t others = names.size() - named.size();
  return fmt::format(R"("{}"{})", fmt::join(named, "\", \""),
                     others > 0 ? fmt::format(" and {} more", others) : "");
}

void warn_of_scripts(const UnityImport& import) {
  for (const auto& [name, script] : import.scripts) {
    import.diagnostics.warning(
        script.place,
        "the StateMachineBehaviour script {} on {} is not run; do its work in the entity's "
        "behaviour",
        name, abbreviated_list(script.users));
  }
}

void warn_of_curves(const UnityImport& import, const UnityObject& controller) {
  for (const UnityValue& parameter : controller["m_AnimatorParameters"].items()) {
    const std::string name = parameter["m_Name"].text();
    const std::span<const std::string> clips = import.clips.with_curve(name);
    if (clips.empty()) continue;
    import.diagnostics.warning(
        parameter.place(),
        R"(parameter "{}" is driven by a curve in {}, and the server plays no curves; if a )"
        "transition, a blend or a speed reads it, set it in the entity's behaviour",
        name, abbreviated_list(clips));
  }
}

}  // namespace

void UnityImport::record_scripts(const UnityObject& owner, const UnityValue& list,
                                 const std::string& user) {
  for (const UnityValue& reference : list.items()) {
    const UnityObject* behaviour = project.find(owner.target(reference), UnityClass::Script);
    if (behaviour == nullptr) continue;
    const std::string guid = behaviour->target((*behaviour)["m_Script"]).guid;
    const auto file = project.path_of(guid);
    const std::string name = file ? file->filename().string() : "with guid " + guid;
    scripts.try_emplace(name, Script{reference.place()}).first->second.users.push_back(user);
  }
}

Node read_unity(const std::filesystem::path& file, Diagnostics& diagnostics) {
  UnityProject project{file, diagnostics};
  const UnityObject& top = project.main_object();
  const std::string name = sanitise_name(top["m_Name"].text(), file.stem().string());
  UnityClips clips{project, top.place()};
  if (top.type == UnityClass::Clip) {
    clips.use(top.id, name, top.place());
    return animator_from_clips(name, clips.table());
  }

  const std::vector<const UnityObject*> chain = override_chain(project, top);
  const UnityObject& controller = *chain.back();
  const std::int64_t version = controller["serializedVersion"].integer(3);
  if (version < 3) {
    fail(controller["serializedVersion"].place(),
         "this controller is in the format of Unity 4; open it in Unity 5 or later and save it "
         "again, "
         "or call AssetDatabase.ForceReserializeAssets");
  }
  if (controller["m_AnimatorLayers"].is_absent()) {
    fail(controller.place(), "the controller has no m_AnimatorLayers; the file may be cut short");
  }
  for (std::size_t i = chain.size() - 1; i-- > 0;) clips.add_overrides(*chain[i]);

  UnityImport import{project, diagnostics, {controller, diagnostics}, std::move(clips)};
  Node layers = ControllerWriter{import, controller}.layers();
  warn_of_scripts(import);
  warn_of_curves(import, controller);

  Node animator = Node::map(top.place());
  set_scalar(animator, "animator", name);
  set_unless_empty(animator, "parameters", import.parameters.declarations());
  set_unless_empty(animator, "clips", import.clips.table());
  animator.set("layers", std::move(layers));
  return animator;
}

}  // namespace statecast::assets
