// An animator layer as a graph, in which entries, exits and any-states are vertices too.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/animator_rules.h"

namespace statecast {

struct LayerGraph {
  struct Vertex {
    enum class Type : std::uint8_t { State, Entry, Exit, AnyState };

    Type type = Type::State;
    std::uint16_t machine = 0;
  };

  struct Arrow {
    std::optional<std::size_t> source;  ///< Empty for any state of the whole layer.
    std::size_t target = 0;
    std::size_t number = 0;  ///< Among the arrows from its source, in the order of trying.
    /// At most one of these is set. With neither, it is the way on if no branch is taken.
    const AnimatorTransition* transition = nullptr;
    const Junction::Branch* branch = nullptr;
  };

  /// `rules` are those of a layer that is not synced.
  explicit LayerGraph(const LayerRules& rules);

  const Arrow& arrow_of(const AnimatorTransition& transition) const {
    return arrows[transition_arrows.at(&transition)];
  }

  /// The layer's states keep their indices. An entry with no branches is left out, since it only
  /// passes on to its initial state, and so is an exit that nothing leads to.
  std::vector<Vertex> vertices;
  std::vector<Arrow> arrows;
  std::size_t initial = 0;
  /// By vertex: its arrows, as indices.
  std::vector<std::vector<std::size_t>> arrows_from;
  /// By machine: its any-state transitions' arrows.
  std::vector<std::vector<std::size_t>> any_state_arrows;
  std::map<const AnimatorTransition*, std::size_t> transition_arrows;
};

}  // namespace statecast
