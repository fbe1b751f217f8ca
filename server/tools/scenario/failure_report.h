// Explains why a scenario failed, in a few lines for each entity that the failure is about.
#pragma once

#include "tools/scenario/runner.h"

namespace statecast::scenario {

/// A role's state and position, its last transitions, and what holds back the transitions that bear
/// on the failure.
std::string describe_role(const ScenarioRunner& runner, std::size_t role,
                          const ScenarioFailure& failure);

}  // namespace statecast::scenario
