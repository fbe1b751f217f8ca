// Compiles a scenario's assertions: `expect`, `states`, `always` and `never`.
#include <fmt/format.h>

#include "tools/scenario/steps.h"

namespace statecast::scenario {
namespace {

constexpr Ticks default_seconds_for_states = 10;

struct Condition {
  CompiledExpression expression;
  Place place;
};

Condition read_condition(const Node& node, ScenarioRoles& roles) {
  const std::size_t errors_before = roles.diagnostics().error_count();
  Condition condition{roles.expression(node, Type::Bool), node.place};
  if (condition.expression.constant() && roles.diagnostics().error_count() == errors_before)
    roles.diagnostics().error(node.place, "this reads nothing of the world, so it tests nothing");
  return condition;
}

/// `demand` is a format string, with {} for the condition's source.
ScenarioFailure failure_of(const Condition& condition, const std::string& demand,
                           const ScenarioRunner& runner) {
  const CompiledExpression& expression = condition.expression;
  ScenarioFailure failure{condition.place,
                          printable(fmt::format(fmt::runtime(demand), expression.source))};
  for (const CompiledExpression::Term& term : expression.named) {
    const std::vector<Word> words = expression.value(term, runner, runner.world().now());
    failure.message +=
        "\n  " + printable(fmt::format("{} = {}", term.name, show_value(term.type, words)));
    const auto role = runner.roles().split(
        std::string_view{term.name}.substr(term.name.starts_with("in(") ? 3 : 0));
    if (role && std::ranges::count(failure.roles, role->first) == 0)
      failure.roles.push_back(role->first);
    if (!role) continue;
    // "bag" of "bag[0].count", and "Chase" of "Fight/Chase)".
    const std::string_view part = role->second.substr(role->second.rfind('/') + 1);
    failure.topics.emplace(part.substr(0, part.find_first_of(".[)")));
  }
  return failure;
}

/// The states that one entity must enter in order, and how many it has entered so far.
struct StateSequence {
  std::size_t role = 0;
  Place place;
  std::vector<std::string> paths;
  std::size_t reached = 0;

  bool is_done() const { return reached == paths.size(); }

  void begin(const ScenarioRunner& runner) {
    const Entity* entity = runner.entity_of(role);
    if (entity == nullptr) return;
    runner.world().inspect(*entity).states().each(
        [&](StateId, const State& state) { note_entry(state); });
  }

  void follow(const ScenarioRunner& runner) {
    const World& world = runner.world();
    const Entity* entity = runner.entity_of(role);
    for (const auto& [id, state] : world.changes().entries) {
      if (entity != nullptr && id == entity->id())
        note_entry(world.game()[entity->kind].behaviour[state]);
    }
  }

  void note_entry(const State& state) {
    reached += !is_done() && paths[reached] == state.path.text ? 1 : 0;
  }
};

}  // namespace

ScenarioStep read_invariant(const Node& node, bool wanted, ScenarioRoles& roles) {
  return [condition = read_condition(node, roles), wanted](ScenarioRunner& runner) {
    runner.add_invariant([=, &runner] {
      if (runner.holds(condition.expression) != wanted)
        throw failure_of(condition, wanted ? "expected {} always" : "expected {} never to hold",
                         runner);
    });
  };
}

ScenarioStep read_expect(const Fields& fields, ScenarioRoles& roles) {
  std::vector<Condition> conditions;
  for (const Node& node : fields.list("expect")) conditions.push_back(read_condition(node, roles));
  if (conditions.empty())
    roles.diagnostics().error(fields.find("expect")->place, "expected a condition");
  const auto read_time = [&](const char* key) -> std::pair<Ticks, std::string> {
    const Node* node = fields.find(key);
    if (node == nullptr) return {0, "expected {}"};
    const Ticks ticks = roles.duration(*node);
    return {ticks, fmt::format("expected {{}} {} {}s", key,
                               to_string(roles.game().settings.seconds(ticks)))};
  };
  return [conditions, within = read_time("within"),
          hold_for = read_time("for")](ScenarioRunner& runner) {
    const auto first_unmet = [&] {
      return std::ranges::find_if(
          conditions, [&](const Condition& one) { return !runner.holds(one.expression); });
    };
    const Tick deadline = runner.world().now() + within.first;
    if (runner.has_pending_actions()) runner.tick();
    while (first_unmet() != conditions.end()) {
      if (runner.world().now() >= deadline) throw failure_of(*first_unmet(), within.second, runner);
      runner.tick();
    }
    for (Ticks left = hold_for.first; left > 0; --left) {
      runner.tick();
      if (first_unmet() != conditions.end())
        throw failure_of(*first_unmet(), hold_for.second, runner);
    }
  };
}

ScenarioStep read_states(const Fields& fields, ScenarioRoles& roles) {
  std::vector<StateSequence> all;
  for (const Node& entry : fields.entries("states")) {
    const auto role = roles.role(entry.key_node());
    if (!role) continue;
    StateSequence& sequence = all.emplace_back(StateSequence{*role, entry.place});
    for (const Node& state : read_list(entry)) sequence.paths.push_back(roles.state(*role, state));
  }
  if (fields.entries("states").empty() || std::ranges::any_of(all, &StateSequence::is_done))
    roles.diagnostics().error(fields.find("states")->place,
                              "expected states, as in {{ hero: [Idle, Walk] }}");
  const Node* within = fields.find("within");
  const Ticks ticks =
      within != nullptr ? roles.duration(*within) : default_seconds_for_states * roles.tick_rate();
  return [all, ticks, &roles](ScenarioRunner& runner) {
    std::vector<StateSequence> left = all;
    for (StateSequence& sequence : left) sequence.begin(runner);
    const Tick deadline = runner.world().now() + ticks;
    while (runner.has_pending_actions() || (runner.world().now() < deadline &&
                                            !std::ranges::all_of(left, &StateSequence::is_done))) {
      runner.tick();
      for (StateSequence& sequence : left) sequence.follow(runner);
    }
    for (const auto& [role, place, paths, reached] : left) {
      if (reached == paths.size()) continue;
      throw ScenarioFailure{
          place,
          printable(fmt::format("expected {} to enter {}{} within {}s", roles[role].name,
                                paths[reached], reached == 0 ? "" : " after " + paths[reached - 1],
                                to_string(roles.game().settings.seconds(ticks)))),
          {role},
          {paths[reached].substr(paths[reached].rfind('/') + 1)}};
    }
  };
}

}  // namespace statecast::scenario
