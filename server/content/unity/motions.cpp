// Imports what a Unity state plays: a clip, a blend tree or nothing.
#include <algorithm>

#include "compiler/grammar.h"
#include "content/unity/import.h"
#include "core/limits.h"

namespace statecast::assets {
namespace {

Node pair_of(std::string x, std::string y, const Place& place) {
  Node pair = Node::list(place);
  pair.add(Node::scalar(std::move(x), place));
  pair.add(Node::scalar(std::move(y), place));
  return pair;
}

Fixed coordinate(const UnityValue& value) {
  return value.number(-limits::blend_coordinate, limits::blend_coordinate);
}

class MotionWriter {
 public:
  MotionWriter(UnityImport& import, const std::string& state) : import_(import), state_(state) {}

  void write(const UnityObject& owner, const UnityValue& reference, Node& into, std::size_t depth) {
    if (++import_.motions > limits::motions) {
      fail(reference.place(),
           "counting each use of a blend tree, the controller has over {} motions",
           limits::motions);
    }
    const UnityId id = owner.target(reference);
    const UnityObject* tree = import_.project.find(id, UnityClass::BlendTree);
    if (tree != nullptr && !(*tree)["m_Childs"].items().empty()) {
      into.set("blend", blend_of(*tree, depth + 1));
    } else if (tree != nullptr || id.is_null() || warn_if_missing(owner, id, reference)) {
      set_scalar(into, "empty", "true");
    } else {
      const std::string user = depth == 0 ? state_ : fmt::format("{} {}", state_, ++clips_);
      const std::string clip = import_.clips.use(id, user, reference.place());
      if (depth > 0 || clip != state_) set_scalar(into, "clip", clip);
    }
  }

 private:
  /// Warns and returns true if the motion is missing, unless it may be a clip in another file.
  bool warn_if_missing(const UnityObject& owner, const UnityId& id,
                       const UnityValue& reference) const {
    constexpr std::int64_t tree_asset = static_cast<std::int64_t>(UnityClass::BlendTree) * 100'000;
    if (import_.project.find(id, UnityClass::Clip) != nullptr) return false;
    if (id.guid != owner.id.guid) {
      if (id.local != tree_asset) return false;
      import_.diagnostics.warning(reference.place(),
                                  "the blend tree asset (guid {}) was not found, so nothing plays "
                                  "here; add it and its .meta file to the project",
                                  id.guid);
      return true;
    }
    import_.diagnostics.warning(reference.place(),
                                "the file has no motion with the id {}, so nothing plays here",
                                id.local);
    return true;
  }

  Node blend_of(const UnityObject& tree, std::size_t depth) {
    if (depth > limits::blend_depth) {
      fail(tree.place(), "blend trees nest more than {} deep here, or this one contains itself",
           limits::blend_depth);
    }
    const std::int64_t number = tree["m_BlendType"].integer();
    if (number < 0 || number > 4) {
      fail(tree["m_BlendType"].place(), "m_BlendType should be from 0 to 4, but is {}", number);
    }
    const std::string_view type = grammar::blend_type.words[number];
    const auto parameter = [&](std::string_view key) {
      return import_.parameters.blend_operand(tree[key]);
    };
    std::vector<UnityValue> children = tree["m_Childs"].items();

    Node blend = Node::map(tree.place());
    if (type == "linear") {
      set_scalar(blend, "by", parameter("m_BlendParameter"));
      std::ranges::stable_sort(
          children, {}, [](const UnityValue& child) { return coordinate(child["m_Threshold"]); });
    } else if (type == "direct") {
      set_scalar(blend, "type",
                 tree["m_NormalizedBlendValues"].flag() ? "normalised_direct" : "direct");
    } else {
      set_scalar(blend, "type", std::string{type});
      blend.set("by", pair_of(parameter("m_BlendParameter"), parameter("m_BlendParameterY"),
                              tree.place()));
    }
    Node motions = Node::list(tree.place());
    for (const UnityValue& child : children) motions.add(child_of(tree, type, child, depth));
    blend.set("motions", std::move(motions));
    return blend;
  }

  Node child_of(const UnityObject& tree, std::string_view type, const UnityValue& child,
                std::size_t depth) {
    Node motion = Node::map(child.place());
    if (type == "linear") {
      set_scalar(motion, "at", to_string(coordinate(child["m_Threshold"])));
    } else if (type == "direct") {
      set_scalar(motion, "weight",
                 import_.parameters.blend_operand(child["m_DirectBlendParameter"]));
    } else {
      const UnityValue position = child["m_Position"];
      motion.set("at", pair_of(to_string(coordinate(position["x"])),
                               to_string(coordinate(position["y"])), child.place()));
    }
    write(tree, child["m_Motion"], motion, depth);
    if (motion.find("clip") == nullptr) return motion;

    // Unity's editor offers speed and cycle offset only for clips, and keeps a speed from reaching
    // 0.
    const Fixed speed =
        child["m_TimeScale"].number(-limits::clip_speed, limits::clip_speed, Fixed::one());
    if (speed != Fixed::one())
      set_scalar(motion, "speed", speed == Fixed{} ? "0.01" : to_string(speed));
    const Fixed offset = coordinate(child["m_CycleOffset"]);
    if (offset != Fixed{}) set_scalar(motion, "cycle_offset", to_string(offset));
    return motion;
  }

  UnityImport& import_;
  const std::string& state_;
  int clips_ = 0;
};

}  // namespace

void write_motion(UnityImport& import, const UnityObject& owner, const UnityValue& reference,
                  const std::string& state, Node& into) {
  MotionWriter{import, state}.write(owner, reference, into, 0);
}

}  // namespace statecast::assets
