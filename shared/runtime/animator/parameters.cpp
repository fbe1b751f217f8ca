#include "runtime/animator/parameters.h"

namespace statecast {
namespace {

const Variable* find_damped(const EntityView& self, Slot slot) {
  for (const Damping& damping : self.kind().animator_rules.dampings) {
    if (damping.variable->slot == slot) return damping.variable;
  }
  return nullptr;
}

/// The ramp itself shows which goal it was aimed at, so damping needs no memory of its own.
void damp(EntityRef& self, const Damping& damping, bool at_once) {
  const Variable& variable = *damping.variable;
  const Word goal = self.get(*variable.goal);
  const Ramp ramp = self.ramp(variable.slot);
  if (!ramp.rate && ramp.base == goal) return;

  const auto rate_from = [&](Word start) {
    // A rate has 32 bits on the wire.
    return std::clamp<Word>(saturating_add(goal, -start) / damping.ticks, -INT32_MAX, INT32_MAX);
  };
  const bool on_course = ramp.rate && ramp.rate.whole == rate_from(ramp.base);
  if (on_course && self.now() < ramp.since + damping.ticks) return;
  const Word rate = on_course || at_once ? 0 : rate_from(self.get(variable));
  self.set_ramp(variable, rate == 0 ? goal : self.get(variable), rate);
}

}  // namespace

void update_parameters(EntityRef& self, bool is_first_tick) {
  const AnimatorRules& rules = self.kind().animator_rules;
  for (const StateBinding& binding : rules.state_bindings) {
    const auto active = std::ranges::find_if(
        binding.values, [&](const auto& value) { return self.states().is_active(value.first); });
    self.set(*binding.variable,
             active == binding.values.end() ? binding.otherwise : active->second);
  }
  for (const Assignment& binding : rules.bindings) self.set(*binding.variable, binding.value);
  for (const Damping& damping : rules.dampings) damp(self, damping, is_first_tick);
}

void plan_parameter_sleep(const EntityRef& self, Sleep& sleep) {
  const AnimatorRules& rules = self.kind().animator_rules;
  for (const Assignment& binding : rules.bindings) {
    const CompiledExpression& value = binding.value.compiled();
    if ((value.reads & self.written()) != 0) sleep.no_later_than(self.now() + 1);
    sleep.watch_for_change(self, value, self.now());
  }
  for (const Damping& damping : rules.dampings) {
    const Ramp ramp = self.ramp(damping.variable->slot);
    if (ramp.rate) sleep.no_later_than(ramp.since + damping.ticks);
  }
}

bool is_any_parameter_damping(const EntityView& self) {
  return std::ranges::any_of(self.kind().animator_rules.dampings, [&](const Damping& damping) {
    return self.ramp(damping.variable->slot).rate != Slope{};
  });
}

Fixed PresentParameters::operator()(Slot slot) const {
  const Variable* damped = find_damped(self, slot);
  return Fixed::from_raw(damped != nullptr ? self.get(*damped) : self.word(slot));
}

Fixed SettledParameters::operator()(Slot slot) const {
  const Variable* damped = find_damped(self, slot);
  return Fixed::from_raw(self.word(damped != nullptr ? damped->goal->slot : slot));
}

}  // namespace statecast
