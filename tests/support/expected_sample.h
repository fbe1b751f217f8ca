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

  ExpectedSample(const World& world, const Entity& entity);

  /// Empty if the sample agrees within the manifest's tolerances. `player` is null if the client
  /// has no entity, and then only variables that everyone may see are compared.
  std::string difference_from(const client::Sample& sample, const client::GameInfo& game,
                              const ExpectedSample* player) const;

  client::Vector position;
  double yaw;
  EntityId id, owner;
  std::optional<Word> team;
  bool always_in_view;
  std::vector<std::pair<std::string, std::uint32_t>> leaves;
  /// The replicated variables, formatted as a file would write them.
  std::map<std::string, std::pair<std::string, Visibility>> variables;
  std::vector<std::pair<std::string, std::vector<ExpectedClip>>> layers;  ///< Each with its state.
};

}  // namespace statecast::test
