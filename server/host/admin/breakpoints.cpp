#include "host/admin/breakpoints.h"

#include <fmt/format.h>

#include "compiler/query.h"
#include "embedded/lookup.h"
#include "world/renames.h"
#include "world/transition_log.h"

namespace statecast::admin {
namespace {

/// A reload may move a transition among its state's, or change its condition. So one that reads as
/// it did comes before one that has its id.
const Transition& find_transition(const Behaviour& behaviour, const Breakpoint& breakpoint) {
  const std::string_view source =
      std::string_view{breakpoint.what}.substr(0, breakpoint.what.rfind('#'));
  const auto state = behaviour.states_by_key.find(name_key(source));
  const Transition* best = nullptr;
  int best_score = 0;
  for (const Transition& transition : state == behaviour.states_by_key.end()
                                          ? std::span<const Transition>{}
                                          : behaviour[state->second].transitions) {
    const int score = ("takes " + describe(behaviour, transition) == breakpoint.text ? 2 : 0) +
                      (transition_id(behaviour, transition) == breakpoint.what ? 1 : 0);
    if (score > best_score) std::tie(best, best_score) = std::pair{&transition, score};
  }
  if (best == nullptr)
    throw MachineError{fmt::format(R"(there is no transition "{}")", breakpoint.what)};
  return *best;
}

void follow_renames(Breakpoint& breakpoint, const Game& from, const Game& to) {
  if (breakpoint.on != Breakpoint::On::State && breakpoint.on != Breakpoint::On::Transition) return;
  std::string& what = breakpoint.what;
  const std::string path =
      breakpoint.on == Breakpoint::On::State ? what : what.substr(0, what.rfind('#'));
  if (const auto renamed = path_after_reload(from, to, breakpoint.kind, path))
    what.replace(0, path.size(), *renamed);
}

EventId find_event(const EventTable& events, const std::string& name) {
  const EventId id = events.closest(name);
  if (events[id].name.text == name) return id;
  throw MachineError{
      fmt::format(R"(no event is named "{}"{})", name, suggest(name, events.names()))};
}

CompiledExpression compile_condition(const Game& game, const Kind& kind, std::string_view text) {
  Diagnostics diagnostics;
  std::optional<CompiledExpression> condition = compile_query(game, kind, text, diagnostics);
  if (!condition) throw MachineError{error_lines(diagnostics)};
  if (condition->result.type.base != Type::Bool)
    throw MachineError{"a condition must be true or false, as in health < 30"};
  return std::move(*condition);
}

}  // namespace

void Breakpoints::add(Breakpoint breakpoint) {
  if (all_.size() == most)
    throw MachineError{fmt::format("a room may have at most {} breakpoints", most)};
  Bound bound{std::move(breakpoint)};
  bind(bound);
  bound.matching = find_matching(bound);
  bound.breakpoint.id = ++last_id_;
  all_.push_back(std::move(bound));
}

bool Breakpoints::remove(int id) {
  return all_.remove_if([id](const Bound& bound) { return bound.breakpoint.id == id; }) > 0;
}

std::vector<Breakpoint> Breakpoints::list() const {
  std::vector<Breakpoint> breakpoints;
  breakpoints.reserve(all_.size());
  for (const Bound& bound : all_) breakpoints.push_back(bound.breakpoint);
  return breakpoints;
}

void Breakpoints::bind(Bound& bound) const {
  const Game& game = world_.game();
  bound.game = session_.content().game;
  Breakpoint& breakpoint = bound.breakpoint;
  const Kind* kind = game.find_kind(breakpoint.kind);
  if (kind == nullptr) throw MachineError{fmt::format(R"(there is no kind "{}")", breakpoint.kind)};
  bound.kind = kind->id;
  switch (breakpoint.on) {
    case Breakpoint::On::State: {
      const StateId state = bound.target.emplace<StateId>(find_state(*kind, breakpoint.what));
      if (kind->behaviour[state].is_history())
        throw MachineError{"a history is never entered; stop on a transition to it instead"};
      breakpoint.what = kind->behaviour[state].path.text;
      breakpoint.text = "enters " + breakpoint.what;
      break;
    }
    case Breakpoint::On::Transition: {
      const Transition& transition = find_transition(kind->behaviour, breakpoint);
      bound.target = &transition;
      breakpoint.what = transition_id(kind->behaviour, transition);
      breakpoint.text = "takes " + describe(kind->behaviour, transition);
      break;
    }
    case Breakpoint::On::Event:
      bound.target = find_event(game.events, breakpoint.what);
      breakpoint.text = "receives " + breakpoint.what;
      break;
    case Breakpoint::On::Condition:
      bound.target = compile_condition(game, *kind, breakpoint.what);
      breakpoint.text = "meets " + breakpoint.what;
      break;
  }
}

void Breakpoints::bind_again(Bound& bound) const {
  follow_renames(bound.breakpoint, *bound.game, world_.game());
  try {
    bind(bound);
    bound.breakpoint.problem.clear();
  } catch (const MachineError& error) {
    bound.target = std::monostate{};
    bound.breakpoint.problem = error.what();
  }
}

void Breakpoints::restart() {
  for (Bound& bound : all_) {
    bind_again(bound);
    bound.matching = find_matching(bound);
  }
}

bool Breakpoints::needs_explained(EntityId id) const {
  const Entity* entity = world_.population().find(id);
  // By name, because a reload's tick runs before the breakpoints are bound to its game.
  return entity != nullptr && std::ranges::any_of(all_, [&](const Bound& bound) {
           const Breakpoint& breakpoint = bound.breakpoint;
           return (breakpoint.on == Breakpoint::On::Transition ||
                   breakpoint.on == Breakpoint::On::Event) &&
                  (breakpoint.entity ? breakpoint.entity == id
                                     : breakpoint.kind == world_.game()[entity->kind].name.text);
         });
}

std::optional<Breakpoints::Hit> Breakpoints::check() {
  std::optional<Hit> hit;
  // All are checked, so that each condition knows which entities meet it.
  for (Bound& bound : all_) {
    if (world_.changes().reloaded) bind_again(bound);
    const EntityId entity =
        std::visit([&](const auto& target) { return met_by(bound, target); }, bound.target);
    if (entity && !hit) hit = {bound.breakpoint.id, entity};
  }
  return hit;
}

EntityId Breakpoints::met_by(Bound& bound, StateId state) const {
  for (const auto& [id, entered] : world_.changes().entries) {
    const Kind* kind = entered == state ? kind_of(world_, id) : nullptr;
    if (kind != nullptr && bound.covers(id, kind->id)) return id;
  }
  return {};
}

EntityId Breakpoints::met_by(Bound& bound, const Transition* transition) const {
  const auto takes_it = [&](const TransitionReport& candidate) {
    return candidate.taken && candidate.transition == transition;
  };
  for (const Changes::Decision& decision : world_.changes().decisions) {
    if (bound.covers(decision.entity, decision.kind) &&
        std::ranges::any_of(decision.candidates, takes_it))
      return decision.entity;
  }
  return {};
}

EntityId Breakpoints::met_by(Bound& bound, EventId event) const {
  for (const Changes::Decision& decision : world_.changes().decisions) {
    if (bound.covers(decision.entity, decision.kind) && decision.event &&
        world_.game().events.matches(event, decision.event->id))
      return decision.entity;
  }
  return {};
}

EntityId Breakpoints::met_by(Bound& bound, const CompiledExpression& /*condition*/) const {
  const std::vector<EntityId> before = std::exchange(bound.matching, find_matching(bound));
  const auto newcomer = std::ranges::find_if(
      bound.matching, [&](EntityId id) { return !std::ranges::binary_search(before, id); });
  return newcomer == bound.matching.end() ? EntityId{} : *newcomer;
}

/// By rising id.
std::vector<EntityId> Breakpoints::find_matching(const Bound& bound) const {
  const auto* condition = std::get_if<CompiledExpression>(&bound.target);
  if (condition == nullptr) return {};
  const Population& population = world_.population();
  std::vector<EntityId> matching;
  const auto consider = [&](const Entity& entity) {
    if (entity.kind == bound.kind && world_.inspect(entity).holds(*condition))
      matching.push_back(entity.id());
  };
  if (!bound.breakpoint.entity) {
    for (const EntityIndex index : population.of_kind(bound.kind)) consider(population[index]);
  } else if (const Entity* entity = population.find(bound.breakpoint.entity)) {
    consider(*entity);
  }
  std::ranges::sort(matching);
  return matching;
}

}  // namespace statecast::admin
