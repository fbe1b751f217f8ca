// Compiles the parts of a scenario into steps. Each function reports its errors to
// `roles.diagnostics()`. After an error, the step that it returns must not be run.
#pragma once

#include "tools/scenario/grammar.h"
#include "tools/scenario/runner.h"

namespace statecast::scenario {

using Steps = std::vector<ScenarioStep>;

inline Fields fields_of(const Node& node, const Form& form, const ScenarioRoles& roles) {
  return {node, form.what, form.keys, roles.diagnostics()};
}

// actions.cpp
void read_cast(std::span<const Node> entries, ScenarioRoles& roles, Steps& steps);
/// `node` is the item of a step whose key names the action. Returns false if it names none.
bool read_action(const Node& node, ScenarioRoles& roles, Steps& steps);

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
