// From the parts of a scenario to what they do. Each reports its errors through the cast, and what
// it then gives must not be run.
#pragma once

#include "tools/scenario/grammar.h"
#include "tools/scenario/performance.h"

namespace statecast::scenario {

inline Fields fields_of(const Node& node, const Form& form, const Cast& cast) {
  return {node, form.what, form.keys, cast.diagnostics()};
}

// actions.cpp
/// Adds the roles to the cast.
Beat read_cast(std::span<const Node> entries, Cast& cast);
/// `node` is the item of a step whose key names the action. Empty if that key names none.
Beat read_action(const Node& node, Cast& cast);

// sending.cpp
Beat read_send(const Node& node, Cast& cast);
/// `role` is a member of the cast that has "join". What it gives may throw Failed.
std::function<Command(const Performance&)> read_join(const Fields& role, Cast& cast);

// expectations.cpp
/// Of `always`, or of `never` if `wanted` is false.
Beat read_invariant(const Node& node, bool wanted, Cast& cast);
Beat read_expect(const Fields& step, Cast& cast);
Beat read_states(const Fields& step, Cast& cast);

}  // namespace statecast::scenario
