// Exchanges: changes to the variables of several entities, which all stand or are all undone.
//
// An exchange is the one way in which an entity writes to another. The other must then do just what
// it would have done had it been awake: run on this tick if its turn is still to come, and else go
// through the later phases and run on the next.
#include <fmt/format.h>

#include "world/world.h"

namespace statecast {
namespace {

std::string cause_of(const Exchange& exchange) {
  using Failure = Exchange::Failure;
  if (exchange.failure == Failure::Leaving) return "the entity is leaving";
  if (exchange.failure == Failure::Unmet)
    return fmt::format(R"("{}" is false)", exchange.condition->source);
  const Variable& variable = *exchange.variable;
  return fmt::format(
      fmt::runtime(exchange.failure == Failure::NoHolder
                       ? R"(the entity whose "{}" it changes is gone or leaving, or has none)"
                   : variable.type.is_collection() ? R"("{}" is full, or lacks the element)"
                                                   : R"("{}" would pass its bounds)"),
      variable.name.text);
}

}  // namespace

void World::begin_exchange(const EntityView& self) {
  exchange_.log.clear();
  exchange_.words.clear();
  exchange_.edits = changes_.edits.size();
  const bool is_leaving = population_[self.id().index()].remove_at <= now();
  exchange_.failure = is_leaving ? Exchange::Failure::Leaving : Exchange::Failure::None;
}

void World::abort_exchange(const CompiledExpression& cause) {
  if (exchange_.has_failed()) return;
  exchange_.failure = Exchange::Failure::Unmet;
  exchange_.condition = &cause;
}

void World::change_in_exchange(EntityRef& by, const Variable& variable,
                               const CompiledExpression& code) {
  if (exchange_.has_failed()) return;
  exchange_.failure = Exchange::Failure::NoHolder;
  exchange_.variable = &variable;
  Entity* holder = population_.find(
      code.holder ? EntityId::from_word(code.evaluate(*code.holder, by, now())) : by.id());
  if (holder == nullptr || holder->remove_at <= now()) return;
  // Every entity must see the same room during a tick.
  if (holder->kind == game().room && holder->id() != by.id()) return;
  const Variable* own =
      code.holder ? population_.kind_of(*holder).behaviour.find_variable(variable.name.key)
                  : &variable;
  if (own == nullptr || !own->is_reversible() ||
      (own != &variable && !own->type.includes(variable.type)))
    return;

  EntityRef other = self_of(*holder);
  const auto is_logged = [&](const Exchange::Before& before) {
    return before.entity == holder->id() && before.variable == own;
  };
  if (std::ranges::none_of(exchange_.log, is_logged)) {
    const ConstWords elements = own->type.is_collection() ? other.elements(*own) : ConstWords{};
    exchange_.log.push_back({holder->id(), own, exchange_.words.size(), elements.size()});
    for (const ConstWords words :
         {ConstWords{population_.record(*holder).subspan(own->slot, own->record_words())},
          elements})
      exchange_.words.insert(exchange_.words.end(), words.begin(), words.end());
  }
  const bool fits = (holder->id() == by.id() ? by : other).change(*own, code, by);
  exchange_.failure = fits ? Exchange::Failure::None : Exchange::Failure::DoesNotFit;
}

bool World::end_exchange(EntityRef& self) {
  for (const auto& [id, variable, first_word, element_words] : exchange_.log) {
    Entity& entity = population_[id.index()];
    if (!exchange_.has_failed()) {
      if (id != self.id()) wake_after_exchange(self, entity);
      continue;
    }
    const ConstWords words = std::span{exchange_.words}.subspan(first_word);
    std::ranges::copy(words.first(variable->record_words()),
                      &population_.record(entity)[variable->slot]);
    if (!variable->type.is_collection()) continue;
    const ConstWords elements = words.subspan(variable->record_words(), element_words);
    population_.collections(entity)[variable->collection].assign(elements.begin(), elements.end());
  }
  if (!exchange_.has_failed()) return true;
  changes_.edits.resize(exchange_.edits);
  explain_exchange(self);
  return false;
}

void World::explain_exchange(const EntityView& self) {
  if (changes_.decisions.empty() || changes_.decisions.back().entity != self.id()) return;
  for (TransitionReport& candidate : changes_.decisions.back().candidates) {
    if (candidate.taken)
      candidate.readings.push_back({"exchange", "failed, as " + cause_of(exchange_)});
  }
}

void World::wake_after_exchange(const EntityView& by, Entity& changed) {
  changed.has_idle_layers = false;
  if (round_ == Round::Room) return wake(changed);
  if (round_ == Round::Awake && changed.index() > by.id().index()) {
    const auto place = std::ranges::lower_bound(to_run_, changed.index(), std::greater{});
    if (place == to_run_.end() || *place != changed.index()) to_run_.insert(place, changed.index());
    return;
  }
  changed_late_.push_back(changed.index());
  sleepless_.insert(changed.index());
}

void World::run_changed_sleepers(EntityIndex index) {
  while (!to_run_.empty() && to_run_.back() <= index) {
    const EntityIndex next = to_run_.back();
    to_run_.pop_back();
    if (next == index) return;
    changed_late_.push_back(next);
    run_logic(population_[next]);
  }
}

void World::add_changed_entities(std::size_t awake) {
  if (changed_late_.empty()) return;
  // `awake_` is empty between the logic phase and the next tick.
  for (const EntityIndex index : changed_late_) awake_.insert(index);
  changed_late_.clear();
  for (const EntityIndex index : running_) awake_.erase(index);
  const std::ptrdiff_t ran = std::ssize(running_);
  awake_.drain([&](EntityIndex index) { running_.push_back(index); });
  const auto spawned = std::rotate(running_.begin() + static_cast<std::ptrdiff_t>(awake),
                                   running_.begin() + ran, running_.end());
  std::sort(running_.begin(), spawned);
}

}  // namespace statecast
