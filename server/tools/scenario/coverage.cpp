#include "tools/scenario/coverage.h"

#include <fmt/format.h>

namespace statecast::scenario {
namespace {

std::string name_of(const Destination& to, const Layer& layer, const LayerRules& rules) {
  if (to.type == Destination::Type::State) return layer.states[to.index].name;
  return to.type == Destination::Type::Exit ? "exit" : rules.machines[to.index].name;
}

}  // namespace

Coverage::Coverage(const Game& game) {
  for (const Kind& kind : game.kinds) {
    for (const State& state : kind.behaviour.states) {
      if (state.parent != StateId::None && !state.is_history())
        add(state.place, false, state.name, state.path.text);
      for (const Transition& transition : state.transitions)
        add(transition.place, true, transition.label, describe(kind.behaviour, transition));
    }
    add_animator(kind);
  }
}

void Coverage::add_animator(const Kind& kind) {
  for (std::size_t i = 0; i < kind.animator.layers.size(); ++i) {
    const Layer& layer = kind.animator.layers[i];
    const LayerRules& rules = kind.animator_rules.layers[i];
    const auto add_transitions = [&](std::string_view from,
                                     std::span<const AnimatorTransition> transitions) {
      for (const AnimatorTransition& transition : transitions) {
        add(transition.place, true, transition.label,
            fmt::format("{}: {} -> {}{}{}", layer.name.text, from,
                        name_of(transition.to, layer, rules), transition.label.empty() ? "" : ", ",
                        transition.label));
      }
    };
    add_transitions("any state", rules.from_any);
    for (std::size_t state = 0; state < rules.states.size(); ++state) {
      const AnimatorState& shown = layer.states[state];
      add(rules.states[state].place, false, shown.name, layer.name.text + ": " + shown.path.text);
      add_transitions(shown.name, rules.states[state].transitions);
    }
  }
}

void Coverage::observe(const World& world) {
  const Game& game = world.game();
  const Changes& changes = world.changes();
  std::map<EntityId, KindId> kinds_by_entity;  // For entities removed on this same tick.
  for (const Changes::Decision& decision : changes.decisions) {
    kinds_by_entity[decision.entity] = decision.kind;
    for (const TransitionReport& candidate : decision.candidates) {
      if (candidate.taken)
        mark_reached(candidate.transition->place, true, candidate.transition->label);
    }
  }
  for (const auto& [id, entered] : changes.entries) {
    const Entity* entity = world.population().find(id);
    if (entity == nullptr && !kinds_by_entity.contains(id)) continue;
    const State& state =
        game[entity != nullptr ? entity->kind : kinds_by_entity[id]].behaviour[entered];
    mark_reached(state.place, false, state.name);
  }
  for (const auto& [id, kind, layer, state, by] : changes.plays) {
    mark_reached(game[kind].animator_rules.layers[layer].states[state].place, false,
                 game[kind].animator.layers[layer].states[state].name);
    if (by != nullptr) mark_reached(by->place, true, by->label);
  }
}

std::vector<Coverage::Item> Coverage::items() const {
  std::vector<Item> items;
  items.reserve(items_.size());
  for (const auto& [key, item] : items_) items.push_back(item);
  return items;
}

void Coverage::add(const Place& place, bool is_transition, const std::string& name,
                   std::string text) {
  items_.try_emplace(key_of(place, is_transition, name),
                     Item{is_transition, place, std::move(text)});
}

void Coverage::mark_reached(const Place& place, bool is_transition, const std::string& name) {
  const auto item = items_.find(key_of(place, is_transition, name));
  if (item != items_.end()) item->second.is_reached = true;
}

}  // namespace statecast::scenario
