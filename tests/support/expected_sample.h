// Captures the server's state of one entity on one tick, to check a client's sample against.
#pragma once

#include <statecast/session.h>

#include <map>
#include <string>
#include <vector>

#include "world/world.h"

namespace statecast::test {

struct ExpectedSample {
  struct ExpectedClip {
    std::string name;
    double seconds, weight;
  };

  struct ExpectedState {
    std::string name;
    std::uint32_t entered;
    Visibility visible_to;
  };

  ExpectedSample(const World& world, const Entity& entity);

  /// Empty if the sample agrees within the manifest's tolerances. `player` is null if the client
  /// has no entity, and then only what everyone may see is compared.
  std::string difference_from(const client::Sample& sample, const client::GameInfo& game,
                              const ExpectedSample* player) const;

  client::Vector position;
  double yaw;
  EntityId id, owner;
  std::optional<Word> team;
  bool always_in_view;
  std::vector<ExpectedState> states;
  /// The replicated variables. Ints are among the values too, and here in full.
  std::map<std::string, std::pair<client::Value, Visibility>> variables;
  std::map<std::string, Word> ints;
  std::vector<std::pair<std::string, std::vector<ExpectedClip>>> layers;  ///< Each with its state.
};

/// What a client should make of a flat value.
client::Value expected_value(const Type& type, std::span<const Word> words);

}  // namespace statecast::test
