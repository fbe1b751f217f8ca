#include "tools/scenario/scenario.h"

#include <fmt/format.h>

#include "document/scalars.h"
#include "tools/scenario/failure_report.h"
#include "tools/scenario/steps.h"

namespace statecast::scenario {
namespace {

/// Compiles a step's `at`. Before an action it stops a tick early, so the action lands on time.
ScenarioStep read_time_of_step(const Node& at, bool is_action, ScenarioRoles& roles) {
  return [tick = Tick::from_word(roles.duration(at)), is_action,
          place = at.place](ScenarioRunner& runner) {
    const Tick until = is_action ? std::max(tick, Tick{1}) - 1 : tick;
    if (runner.world().now() > until) throw ScenarioFailure{place, "this time has passed already"};
    while (runner.world().now() < until) runner.tick();
  };
}

void read_step(const Node& node, ScenarioRoles& roles, Steps& steps) {
  const Fields fields = fields_of(node, forms::step, roles);
  const auto is_verb = [](const Node& item) {
    return item.key != "at" && item.key != "within" && item.key != "for";
  };
  const auto verb = std::ranges::find_if(node.items, is_verb);
  const std::string verb_name = verb == node.items.end() ? "" : verb->key;
  if (std::ranges::count_if(node.items, is_verb) > 1)
    return roles.diagnostics().error(
        node.place, "a step does one thing; start the next with a dash of its own");
  if (const Node* within = fields.find("within");
      within != nullptr && verb_name != "expect" && verb_name != "states")
    roles.diagnostics().error(within->key_place, R"("within" goes with "expect" or "states")");
  if (const Node* hold_for = fields.find("for"); hold_for != nullptr && verb_name != "expect")
    roles.diagnostics().error(hold_for->key_place, R"("for" goes with "expect")");

  const auto first = std::ssize(steps);
  const bool is_action = !verb_name.empty() && read_action(*verb, roles, steps);
  if (const Node* at = fields.find("at"))
    steps.insert(steps.begin() + first, read_time_of_step(*at, is_action, roles));
  if (verb_name == "expect") steps.push_back(read_expect(fields, roles));
  if (verb_name == "states") steps.push_back(read_states(fields, roles));
  if (verb_name != "wait") return;
  steps.emplace_back([ticks = roles.duration(*verb)](ScenarioRunner& runner) {
    for (Ticks left = ticks; left > 0; --left) runner.tick();
  });
}

StartingPoint read_starting_point(const Fields& fields, const ScenarioOptions& options,
                                  ScenarioRoles& roles) {
  StartingPoint origin;
  if (const Node* seed = fields.find("seed")) {
    const auto number = parse_unsigned(seed->text);
    if (!number) roles.diagnostics().error(seed->place, "a seed is a whole number from 0 up");
    origin.seed = number.value_or(origin.seed);
    if (fields.find("from") != nullptr)
      roles.diagnostics().error(seed->key_place, "a recording has a seed of its own");
  }
  const Node* from = fields.find("from");
  if (from == nullptr) return origin;
  origin.recording = recording_named_by(*from, options.folder);
  if (from->is_scalar()) return origin;
  const Fields details = fields_of(*from, forms::origin, roles);
  if (const Node* at = details.find("at")) origin.at = Tick::from_word(roles.duration(*at));
  origin.plays_inputs = details.flag("inputs", true);
  return origin;
}

/// The overrides of the recording that the scenario starts from, if any, come first.
std::vector<Override> read_overrides(const Fields& fields, const ScenarioOptions& options,
                                     Diagnostics& diagnostics) {
  std::vector<Override> overrides;
  if (const Node* from = fields.find("from")) {
    const std::filesystem::path path = recording_named_by(*from, options.folder);
    try {
      std::ifstream file = open_recording(path);
      overrides = read_index(file).sources.overrides;
    } catch (const RecordingError& error) {
      diagnostics.error(from->place, "{}: {}", path.string(), error.what());
    }
  }
  for (const Node& entry : fields.entries("set"))
    overrides.push_back({entry.key, read_text(entry, diagnostics).value_or("")});
  return overrides;
}

}  // namespace

std::filesystem::path recording_named_by(const Node& from, const std::filesystem::path& folder) {
  const Node* name = from.is_map() ? from.find("recording") : &from;
  std::string written = name == nullptr ? "" : name->text;
  std::ranges::replace(written, '\\', '/');
  return (folder / written).lexically_normal();
}

Scenario::Scenario(const Node& document, const ScenarioOptions& options) : place_(document.place) {
  const Fields fields{document, forms::scenario.what, forms::scenario.keys, diagnostics_};
  const Content* content =
      options.game(read_overrides(fields, options, diagnostics_), diagnostics_);
  Steps steps;
  StartingPoint origin;
  if (content != nullptr) {
    ScenarioRoles& roles = roles_.emplace(*content->game, diagnostics_);
    origin = read_starting_point(fields, options, roles);
    read_cast(fields.entries("cast"), roles, steps);
    for (const Node& node : fields.list("always"))
      steps.push_back(read_invariant(node, true, roles));
    for (const Node& node : fields.list("never"))
      steps.push_back(read_invariant(node, false, roles));
    for (const Node& node : fields.list("steps")) read_step(node, roles, steps);
  }
  attempt([&] {
    if (!options.record.empty()) files_.emplace(options.record);
    runner_.emplace(*content, *roles_, options.vocabulary, origin, options.on_tick,
                    files_ ? sink_of(*files_) : RecordingSink{});
    runner_->check_faults();
    for (const ScenarioStep& step : steps) step(*runner_);
  });
}

void Scenario::run_steps(const Node& list) {
  if (!verdict_.passed()) return;
  Steps steps;
  for (const Node& node : read_list(list)) read_step(node, *roles_, steps);
  attempt([&] {
    for (const ScenarioStep& step : steps) step(*runner_);
  });
}

std::string Scenario::evaluate(const Node& expression) {
  if (!verdict_.passed()) return "";
  const CompiledExpression value = roles_->expression(expression, std::nullopt);
  std::string text;
  attempt([&] {
    if (runner_->has_pending_actions()) runner_->tick();
    text = format_value(value.result.type, runner_->evaluate(value));
  });
  return text;
}

void Scenario::finish() {
  attempt([&] { runner_->run_to_end(); });
  if (runner_) runner_->finish();
}

void Scenario::attempt(const std::function<void()>& work) {
  if (!verdict_.passed()) return;
  try {
    if (diagnostics_.ok()) work();
  } catch (const RecordingError& error) {
    diagnostics_.error(place_, "its recording: {}", error.what());
  } catch (const ScenarioFailure& failure) {
    const World& world = runner_->world();
    verdict_.result = Verdict::Result::Failed;
    verdict_.report = fmt::format(
        "{}: on tick {} ({:.2f}s): {}",
        printable(to_string(failure.place.file ? failure.place : place_)), world.now().number,
        world.game().settings.seconds(world.now().number).to_double(), failure.message);
    for (const std::size_t role : failure.roles)
      verdict_.report += "\n" + describe_role(*runner_, role, failure);
  }
  if (runner_) verdict_.tick = runner_->world().now();
  for (const Diagnostic& error : diagnostics_.errors()) {
    verdict_.result = Verdict::Result::Malformed;
    verdict_.report += (verdict_.report.empty() ? "" : "\n") + to_string(error);
  }
}

}  // namespace statecast::scenario
