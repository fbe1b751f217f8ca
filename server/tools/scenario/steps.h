// Compiles the parts of a scenario into steps. Each function reports its errors to
// `roles.diagnostics()`. After an error, the step that it returns must not be run.
#pragma once

#include "tools/scenario/grammar.h"
#include "tools/scenario/runner.h"

namespace statecast::scenario {

inline Fields fields_of(const Node& node, const Form& form, const ScenarioRoles& roles) {
  return {node, form.what, form.keys, roles.diagnostics()};
}

// actions.cpp
/// Adds the entries of a `cast` map to `roles`.
ScenarioStep read_cast(std::span<const Node> entries, ScenarioRoles& roles);
/// `node` is the item of a step whose key names the action. Empty if the key is not an action.
ScenarioStep read_action(const Node& node, ScenarioRoles& roles);

// messages.cpp
ScenarioStep read_send(const Node& node, ScenarioRoles& roles);
/// `role` is an entry of `cast` that has "join". The returned function may throw ScenarioFailure.
std::function<Command(const ScenarioRunner&)> read_join(const Fields& role, ScenarioRoles& roles);

// expectations.cpp
/// Compiles a condition of `always`, or of `never` if `wanted` is false.
ScenarioStep read_invariant(const Node& node, bool wanted, ScenarioRoles& roles);
ScenarioStep read_expect(const Fields& fields, ScenarioRoles& roles);
ScenarioStep read_states(const Fields& fields, ScenarioRoles& roles);

}  // namespace statecast::scenario
