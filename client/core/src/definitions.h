// A validated copy of a manifest, in which every index can be trusted.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "animation/animator.h"
#include "core/ramp.h"
#include "manifest_copier.h"
#include "model/controls.h"
#include "statecast/sample.h"
#include "variable_layout.h"

namespace statecast::client {

// Each `string_view` here is from the session's NamePool.

struct StateDefinition {
  std::string_view name;
  std::uint16_t parent = 0;
  bool parallel = false;
  bool blocks = false;
  /// A depth-first numbering, in which the state's descendants directly follow it.
  std::size_t order = 0;
  std::size_t descendants = 0;

  bool is_leaf() const { return descendants == 0; }
  /// A state contains itself.
  bool contains(const StateDefinition& other) const {
    return other.order >= order && other.order <= order + descendants;
  }
};

/// The names that samples and callbacks give, in the order of the animator's own lists.
struct AnimatorNames {
  struct OfClip {
    std::string_view name, animation;
    std::vector<std::string_view> events;
    std::vector<std::string_view> versions;
  };
  struct OfState {
    std::string_view name, path;
  };
  struct OfLayer {
    std::string_view name;
    const LayerMask* mask = nullptr;
    std::vector<OfState> states;
  };

  std::vector<OfClip> clips;
  std::vector<OfLayer> layers;
};

struct KindDefinition {
  std::string_view name;
  double tick_seconds = 0;
  std::vector<StateDefinition> states;
  std::vector<VariableInfo> variables;
  std::vector<VariableLayout> layouts;  ///< One for each variable.
  std::vector<std::size_t> variable_of_word;
  Animator animator;  ///< Has no layers if the kind has no animator.
  AnimatorNames animator_names;
  bool has_clip_events = false;
};

struct EventDefinition {
  std::string_view name;
  std::vector<VariableLayout> layouts;  ///< One for each field.
  std::size_t words = 0;                ///< Of its payload, before any elements.
};

struct Definitions {
  GameInfo game;
  std::vector<Control> controls;
  std::vector<KindDefinition> kinds;
  std::vector<EventDefinition> events;
};

/// The result is meaningless unless `copier` is still ok.
Definitions read_manifest(const wire::Manifest& manifest, ManifestCopier& copier);

}  // namespace statecast::client
