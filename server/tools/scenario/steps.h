// From the parts of a scenario to what they do. Each reports its errors through the cast, and what
// it then gives must not be run.
#pragma once

#include "tools/scenario/grammar.h"
#include "tools/scenario/runner.h"

namespace statecast::scenario {

inline Fields fields_of(const Node& node, const Form& form, const ScenarioRoles& roles) {
  return {node, form.what, form.keys, roles.diagnostics()};
}

// actions.cpp
/// Adds the roles to the cast.
ScenarioStep read_cast(std::span<const Node> entries, ScenarioRoles& roles);
/// `node` is the item of a step whose key names the action. Empty if that key names none.
ScenarioStep read_action(const Node& node, ScenarioRoles& roles);

// sending.cpp
ScenarioStep read_send(const Node& node, ScenarioRoles& roles);
/// `role` is a member of the cast that has "join". What it gives may throw Failed.
std::function<Command(const ScenarioRunner&)> read_join(const Fields& role, ScenarioRoles& roles);

// expectations.cpp
/// Of `always`, or of `never` if `wanted` is false.
ScenarioStep read_invariant(const Node& node, bool wanted, ScenarioRoles& roles);
ScenarioStep read_expect(const Fields& fields, ScenarioRoles& roles);
ScenarioStep read_states(const Fields& fields, ScenarioRoles& roles);

}  // namespace statecast::scenario
