// The world's side of `WorldInterface`: looks up entities, and records what they do in `Changes`.
#include <fmt/format.h>

#include "runtime/behaviour/explain.h"
#include "world/world.h"

namespace statecast {

std::optional<EntityView> World::find(EntityId id) const {
  const Entity* entity = population_.find(id);
  return entity == nullptr ? std::nullopt : std::optional{inspect(*entity)};
}

Word World::ask(EntityId id, const PropertyQuery& query, Tick tick) const {
  const Entity* entity = population_.find(id);
  return entity == nullptr ? 0 : inspect(*entity).answer(query, tick);
}

void World::entered(const EntityView& self, StateId state) {
  if (state != StateId::Root) changes_.entries.push_back({self.id(), state});
}

void World::fired(const EntityView& self, const Variable& trigger) {
  changes_.fired.push_back({self.id(), &trigger});
}

void World::emitted(const EntityView& self, const Event& event, Audience to) {
  changes_.emitted.push_back({event, self.kind().id, to, self.actor().owner, self.team()});
}

void World::emitted_to(const EntityView& self, const Event& event, EntityId player) {
  changes_.emitted.push_back({event, self.kind().id, Audience::Player, player});
}

void World::edited(const EntityView& self, const Variable& collection, const Splice& splice) {
  if (collection.visible_to != Visibility::Nobody)
    changes_.edits.push_back({self.id(), &collection, splice});
}

void World::looped_too_long(const EntityView& self) {
  fault(self,
        fmt::format(
            R"(skipped a "for": a loop takes at most {} rounds, and one machine's loops {} a tick)",
            limits::elements, limits::loop_rounds));
}

void World::teleporting(const EntityView& self) {
  population_.note_teleport(population_[self.id().index()], now());
  changes_.teleported.push_back(self.id());
}

bool World::deciding(const EntityView& self, const Event* event,
                     std::span<const Transition* const> transitions) {
  for (const Transition* transition : transitions) {
    if (!transition->targets.empty()) ++changes_.transitions;
  }
  const bool lists_all = is_traced(self.id());
  if (!lists_all && !is_explained(self.id())) return false;
  Changes::Decision& decision = changes_.decisions.emplace_back(
      Changes::Decision{.entity = self.id(),
                        .kind = self.kind().id,
                        .event = event == nullptr ? std::nullopt : std::optional{*event},
                        .first_entry = changes_.entries.size()});
  if (lists_all || !transitions.empty()) decision.candidates = explain(self, event, transitions);
  if (transitions.empty()) return false;
  for (const Variable& variable : self.behaviour().variables) {
    if (variable.set_by.empty() && !variable.type.is_trigger())
      decision.writes.push_back({&variable, self.value(variable)});
  }
  return true;
}

void World::decided(const EntityView& self) {
  Changes::Decision& decision = changes_.decisions.back();
  decision.end_entry = changes_.entries.size();
  for (Changes::Write& write : decision.writes) write.to = self.value(*write.variable);
  std::erase_if(decision.writes,
                [](const Changes::Write& write) { return write.from == write.to; });
}

void World::playing(const EntityView& self, std::size_t layer, std::uint16_t state,
                    const AnimatorTransition* by) {
  if (is_explained(self.id()))
    changes_.plays.push_back({self.id(), self.kind().id, layer, state, by});
}

void World::stalled(const EntityView& self, std::span<const Transition* const> taken) {
  constexpr std::size_t most_looked_at = 32;
  std::set<std::string> cycle;
  for (const Transition* transition : taken.last(std::min(taken.size(), most_looked_at)))
    cycle.insert(cite(self.behaviour(), *transition));
  fault(self, fmt::format("did not settle within {} steps of one tick, going round {}; "
                          "it is held for a second",
                          limits::steps_per_tick, fmt::join(cycle, " and ")));
}

void World::fault(const EntityView& self, std::string message) {
  // An entity that faults once tends to repeat the fault a thousand times.
  const bool is_repeat = !changes_.faults.empty() && changes_.faults.back().message == message &&
                         changes_.faults.back().entity == self.id();
  if (!is_repeat) changes_.faults.push_back({self.id(), self.kind().id, std::move(message)});
}

}  // namespace statecast
