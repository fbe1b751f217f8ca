// The records of one entity that all of its viewers may see: those of one tick, or a snapshot.
#pragma once

#include <optional>
#include <vector>

#include "animation/layer_state.h"
#include "wire/values.h"

namespace statecast {

struct EntityUpdate {
  std::optional<wire::Movement> movement;
  std::vector<wire::StateEntry> states;
  std::vector<wire::FullValue> values;
  std::vector<wire::Track> tracks;

  // A snapshot has none of the rest.

  wire::Movement previous_movement;
  std::optional<Tick> last_teleport;
  /// Set if `movement` goes straight ahead, as a Stride does.
  std::optional<std::int16_t> forward_speed;
  /// For each layer in `tracks`, what it played before.
  std::vector<LayerState> previous_layers;

  bool is_empty() const { return !movement && states.empty() && values.empty() && tracks.empty(); }
  void clear() {
    movement.reset();
    states.clear();
    values.clear();
    tracks.clear();
    previous_layers.clear();
  }
};

}  // namespace statecast
