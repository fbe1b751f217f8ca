#include "recording/difference.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "world/fields.h"

namespace statecast {
namespace {

enum class Priority : std::uint8_t { States, Variable, Other };

struct Finding {
  Priority priority;
  std::string field;
  std::string recorded, today;
};

Word key_in(const Kind& kind, Word name) { return static_cast<Word>(combine(kind.name.key, name)); }

std::set<Word> declared_names(const Game& game) {
  std::set<Word> keys;
  for (const Kind& kind : game.kinds) {
    for (const Name& name : kind.behaviour.persistent_names) keys.insert(key_in(kind, name.key));
    for (const State& state : kind.behaviour.states) {
      for (const Name& name : state.frame_names) keys.insert(key_in(kind, name.key));
    }
    for (const Layer& layer : kind.animator.layers) keys.insert(key_in(kind, layer.name.key));
  }
  return keys;
}

std::string value_of(const EntityView& self, const FieldId& field, Word word) {
  const std::string_view part = field.part.text;
  for (const Layer& layer : self.kind().animator.layers) {
    for (const AnimatorState& state : layer.states) {
      if (part == "track state" && state.path.key == word) return state.path.text;
    }
  }
  for (const EventTable::Entry& event : self.game().events.entries()) {
    if (part == "event" && event.name.key == word) return event.name.text;
  }
  std::string number = to_string(Fixed::from_raw(saturate(word)));
  if (part.size() == 1 || field.of.text.starts_with("(yaw")) return number;
  // An activity's memory is untyped, so show the word both as an integer and as a float.
  const bool may_be_fixed = field.of.text.find("(do.") != std::string_view::npos && word != 0;
  return may_be_fixed ? fmt::format("{} (as a float, {})", word, number) : std::to_string(word);
}

std::set<Word> active_leaves(const EntityView& self) {
  std::set<Word> keys;
  self.states().each([&](StateId, const State& state) {
    if (state.is_leaf()) keys.insert(state.path.key);
  });
  return keys;
}

std::optional<Finding> compare_variables(const EntityView& recorded, const EntityView& today) {
  for (const Variable& old : recorded.behaviour().variables) {
    const Variable* variable = today.behaviour().find_variable(old.name.key);
    if (variable == nullptr) continue;
    Finding finding{Priority::Variable, old.name.text, format_value(old.type, recorded.value(old)),
                    format_value(variable->type, today.value(*variable))};
    if (finding.recorded != finding.today) return finding;
  }
  return std::nullopt;
}

std::optional<Finding> compare_entity(const World& recorded, const World& today, EntityId id,
                                      const std::unordered_set<Word>& unshared_names) {
  const Entity* old = recorded.population().find(id);
  const Entity* entity = today.population().find(id);
  const auto kind_of = [](const World& world, const Entity* one) {
    return one == nullptr ? "nobody" : world.game()[one->kind].name.text;
  };
  if (kind_of(recorded, old) != kind_of(today, entity))
    return Finding{Priority::Variable, "(kind)", kind_of(recorded, old), kind_of(today, entity)};
  if (old == nullptr || entity == nullptr || old->digest() == entity->digest()) return std::nullopt;

  const std::array views{recorded.inspect(*old), today.inspect(*entity)};
  if (active_leaves(views[0]) != active_leaves(views[1]))
    return Finding{Priority::States, std::string{states_field}, leaves_of(views[0]),
                   leaves_of(views[1])};

  struct Pair {
    FieldId field;
    std::array<Word, 2> words{};
  };
  std::vector<Pair> pairs;
  const auto collect = [&](std::size_t side) {
    return [&, side](const FieldId& field, Word word) {
      // A fade's rank is the index of its transition, which an unrelated edit can change.
      if (unshared_names.contains(key_in(views[0].kind(), field.of.key)) ||
          field.part.text == "layer rank")
        return;
      const auto known =
          std::ranges::find(pairs, field.key(), [](const Pair& pair) { return pair.field.key(); });
      (known == pairs.end() ? pairs.emplace_back(Pair{field}) : *known).words.at(side) = word;
    };
  };
  each_field(recorded, *old, collect(0));
  each_field(today, *entity, collect(1));
  const auto pair =
      std::ranges::find_if(pairs, [](const Pair& one) { return one.words[0] != one.words[1]; });
  if (pair == pairs.end()) return std::nullopt;
  if (auto finding = compare_variables(views[0], views[1])) return finding;
  return Finding{Priority::Other, pair->field.text(),
                 value_of(views[0], pair->field, pair->words[0]),
                 value_of(views[1], pair->field, pair->words[1])};
}

/// "plop", or "splash (size: 3)".
std::string text_of(const Event& event, const EventTable& events) {
  std::set<std::string> values;
  for (const PayloadField& field : events.payload(event.id)) {
    const auto words = field_value(events.payload(event.id), field, event.payload);
    values.insert(fmt::format("{}: {}", field.name, format_value(field.type, words)));
  }
  return events[event.id].name.text +
         (values.empty() ? "" : fmt::format(" ({})", fmt::join(values, ", ")));
}

Difference::Side side_of(const World& world, EntityId id, std::string value) {
  std::vector<TakenTransition> transitions = transitions_taken(world);
  std::erase_if(transitions, [&](const TakenTransition& taken) { return taken.entity != id; });
  return {std::move(value), std::move(transitions)};
}

std::optional<Difference> first_in_emissions(const World& recorded, const World& today) {
  struct Sender {
    const Kind* kind;
    std::array<std::multiset<std::string>, 2> events;
  };
  std::map<EntityId, Sender> senders;
  for (std::size_t side = 0; const World* world : {&recorded, &today}) {
    const Game& game = world->game();
    for (const Changes::Emission& emission : world->changes().emitted) {
      const auto entry = senders.try_emplace(emission.event.sender, Sender{&game[emission.kind]});
      entry.first->second.events.at(side).insert(text_of(emission.event, game.events));
    }
    ++side;
  }
  const auto listed = [](const std::multiset<std::string>& events) {
    return events.empty() ? "nothing" : fmt::format("{}", fmt::join(events, ", "));
  };
  for (const auto& [id, sender] : senders) {
    if (sender.events[0] == sender.events[1]) continue;
    return Difference{recorded.now(),
                      id,
                      sender.kind->name.text,
                      "(emitted)",
                      side_of(recorded, id, listed(sender.events[0])),
                      side_of(today, id, listed(sender.events[1]))};
  }
  return std::nullopt;
}

}  // namespace

WorldComparer::WorldComparer(const Game& recorded, const Game& today) {
  std::ranges::set_symmetric_difference(declared_names(recorded), declared_names(today),
                                        std::inserter(unshared_names_, unshared_names_.end()));
}

std::optional<Difference> WorldComparer::first(const World& recorded, const World& today) const {
  if (recorded.digest() == today.digest()) return first_in_emissions(recorded, today);
  std::set<EntityId> touched;
  for (const World* world : {&recorded, &today}) {
    touched.insert(world->changes().touched.begin(), world->changes().touched.end());
    touched.insert(world->changes().removed.begin(), world->changes().removed.end());
  }
  std::optional<Finding> best;
  EntityId whose;
  for (const EntityId id : touched) {
    auto finding = compare_entity(recorded, today, id, unshared_names_);
    if (!finding || (best && best->priority <= finding->priority)) continue;
    best = std::move(finding);
    whose = id;
  }
  if (!best) return first_in_emissions(recorded, today);
  const World& holder = recorded.population().find(whose) != nullptr ? recorded : today;
  return Difference{recorded.now(),
                    whose,
                    holder.game()[holder.population().find(whose)->kind].name.text,
                    best->field,
                    side_of(recorded, whose, best->recorded),
                    side_of(today, whose, best->today)};
}

std::string to_string(const Difference& difference, Ticks tick_rate) {
  std::string text = printable(
      fmt::format("tick {} ({:.2f}s): {} {} differs in {}", difference.tick.number,
                  static_cast<double>(difference.tick.number) / static_cast<double>(tick_rate),
                  difference.kind, difference.entity.number,
                  difference.field == states_field ? "its states" : '"' + difference.field + '"'));
  const auto add = [&](std::string_view name, const Difference::Side& side) {
    text += fmt::format("\n  {:<10}{}", name, printable(side.value));
    for (const TakenTransition& taken : side.transitions)
      text += fmt::format("\n{:12}took {}", "", to_string(taken));
    if (side.transitions.empty()) text += fmt::format("\n{:12}took no transition", "");
  };
  add("recorded:", difference.recorded);
  add("today:", difference.today);
  return text;
}

}  // namespace statecast
