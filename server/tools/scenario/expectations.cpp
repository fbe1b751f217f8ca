// What a scenario demands of its world.
#include <fmt/format.h>

#include "tools/scenario/beats.h"

namespace statecast::scenario {
namespace {

constexpr Ticks default_seconds_for_states = 10;

struct Condition {
  CompiledExpression expression;
  Place place;
};

Condition read_condition(const Node& node, Cast& cast) {
  const std::size_t errors_before = cast.diagnostics().error_count();
  Condition condition{cast.expression(node, Type::Bool), node.place};
  if (condition.expression.constant() && cast.diagnostics().error_count() == errors_before)
    cast.diagnostics().error(node.place, "this reads nothing of the world, so it tests nothing");
  return condition;
}

/// `demand` has a {} for the condition.
Failed failure_of(const Condition& condition, const std::string& demand, const Performance& play,
                  const Cast& cast) {
  const CompiledExpression& expression = condition.expression;
  Failed failed{condition.place, printable(fmt::format(fmt::runtime(demand), expression.source))};
  for (const CompiledExpression::Term& term : expression.named) {
    std::vector<Word> words(term.parts.size());
    expression.evaluate(term, play, play.world().now(), words);
    failed.message +=
        "\n  " + printable(fmt::format("{} = {}", term.name, format_value(term.type, words)));
    const auto role =
        cast.split(std::string_view{term.name}.substr(term.name.starts_with("in(") ? 3 : 0));
    if (role && std::ranges::count(failed.roles, role->first) == 0)
      failed.roles.push_back(role->first);
  }
  return failed;
}

/// How far one entity has got through the states that it must go through.
struct Itinerary {
  std::size_t role = 0;
  Place place;
  std::vector<std::string> paths;
  std::size_t reached = 0;

  bool is_done() const { return reached == paths.size(); }

  void begin(const Performance& play) {
    const Entity* entity = play.world().population().find(play.id_of(role));
    if (entity == nullptr) return;
    play.world().inspect(*entity).states().each([&](StateId, const State& state) { meet(state); });
  }

  void follow(const Performance& play) {
    const World& world = play.world();
    const Entity* entity = world.population().find(play.id_of(role));
    for (const auto& [id, state] : world.changes().entries) {
      if (entity != nullptr && id == entity->id())
        meet(world.game()[entity->kind].behaviour[state]);
    }
  }

  void meet(const State& state) {
    reached += !is_done() && paths[reached] == state.path.text ? 1 : 0;
  }
};

}  // namespace

Beat read_invariant(const Node& node, bool wanted, Cast& cast) {
  return [condition = read_condition(node, cast), wanted, &cast](Performance& play) {
    play.watch([=, &play, &cast] {
      if (play.holds(condition.expression) != wanted)
        throw failure_of(condition, wanted ? "expected {} always" : "expected {} never to hold",
                         play, cast);
    });
  };
}

Beat read_expect(const Fields& step, Cast& cast) {
  std::vector<Condition> conditions;
  for (const Node& node : step.list("expect")) conditions.push_back(read_condition(node, cast));
  if (conditions.empty())
    cast.diagnostics().error(step.find("expect")->place, "expected a condition");
  const auto read_time = [&](const char* key) -> std::pair<Ticks, std::string> {
    const Node* node = step.find(key);
    if (node == nullptr) return {0, "expected {}"};
    const Ticks ticks = cast.duration(*node);
    return {ticks, fmt::format("expected {{}} {} {}s", key,
                               to_string(cast.game().settings.seconds(ticks)))};
  };
  return [conditions, within = read_time("within"), lasting = read_time("for"),
          &cast](Performance& play) {
    const auto first_unmet = [&] {
      return std::ranges::find_if(
          conditions, [&](const Condition& one) { return !play.holds(one.expression); });
    };
    const Tick deadline = play.world().now() + within.first;
    if (play.has_cues()) play.tick();
    while (first_unmet() != conditions.end()) {
      if (play.world().now() >= deadline)
        throw failure_of(*first_unmet(), within.second, play, cast);
      play.tick();
    }
    for (Ticks left = lasting.first; left > 0; --left) {
      play.tick();
      if (first_unmet() != conditions.end())
        throw failure_of(*first_unmet(), lasting.second, play, cast);
    }
  };
}

Beat read_states(const Fields& step, Cast& cast) {
  std::vector<Itinerary> all;
  for (const Node& entry : step.entries("states")) {
    const auto role = cast.role(entry.key_node());
    if (!role) continue;
    Itinerary& itinerary = all.emplace_back(Itinerary{*role, entry.place});
    for (const Node& state : read_list(entry)) itinerary.paths.push_back(cast.state(*role, state));
  }
  if (step.entries("states").empty() || std::ranges::any_of(all, &Itinerary::is_done))
    cast.diagnostics().error(step.find("states")->place,
                             "expected states, as in {{ hero: [Idle, Walk] }}");
  const Node* within = step.find("within");
  const Ticks ticks =
      within != nullptr ? cast.duration(*within) : default_seconds_for_states * cast.tick_rate();
  return [all, ticks, &cast](Performance& play) {
    std::vector<Itinerary> left = all;
    for (Itinerary& itinerary : left) itinerary.begin(play);
    const Tick deadline = play.world().now() + ticks;
    while (play.has_cues() ||
           (play.world().now() < deadline && !std::ranges::all_of(left, &Itinerary::is_done))) {
      play.tick();
      for (Itinerary& itinerary : left) itinerary.follow(play);
    }
    for (const auto& [role, place, paths, reached] : left) {
      if (reached == paths.size()) continue;
      throw Failed{
          place,
          printable(fmt::format("expected {} to enter {}{} within {}s", cast[role].name,
                                paths[reached], reached == 0 ? "" : " after " + paths[reached - 1],
                                to_string(cast.game().settings.seconds(ticks)))),
          {role}};
    }
  };
}

}  // namespace statecast::scenario
