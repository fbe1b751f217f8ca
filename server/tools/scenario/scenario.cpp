#include "tools/scenario/scenario.h"

#include <fmt/format.h>

#include "document/scalars.h"
#include "tools/scenario/beats.h"

namespace statecast::scenario {
namespace {

/// Runs until the tick before the time, if what comes next is an action, and otherwise to the time.
Beat read_time_of_step(const Node& at, bool is_action, Cast& cast) {
  return
      [tick = Tick::from_word(cast.duration(at)), is_action, place = at.place](Performance& play) {
        const Tick until = is_action ? std::max(tick, Tick{1}) - 1 : tick;
        if (play.world().now() > until) throw Failed{place, "this time has passed already"};
        while (play.world().now() < until) play.tick();
      };
}

void read_step(const Node& node, Cast& cast, std::vector<Beat>& beats) {
  const Fields step = fields_of(node, forms::step, cast);
  const auto is_verb = [](const Node& item) {
    return item.key != "at" && item.key != "within" && item.key != "for";
  };
  const auto verb = std::ranges::find_if(node.items, is_verb);
  const std::string does = verb == node.items.end() ? "" : verb->key;
  if (std::ranges::count_if(node.items, is_verb) > 1)
    return cast.diagnostics().error(node.place,
                                    "a step does one thing; start the next with a dash of its own");
  if (const Node* within = step.find("within");
      within != nullptr && does != "expect" && does != "states")
    cast.diagnostics().error(within->key_place, R"("within" goes with "expect" or "states")");
  if (const Node* lasting = step.find("for"); lasting != nullptr && does != "expect")
    cast.diagnostics().error(lasting->key_place, R"("for" goes with "expect")");

  Beat action = does.empty() ? Beat{} : read_action(*verb, cast);
  if (const Node* at = step.find("at"))
    beats.push_back(read_time_of_step(*at, action != nullptr, cast));
  if (action) beats.push_back(std::move(action));
  if (does == "expect") beats.push_back(read_expect(step, cast));
  if (does == "states") beats.push_back(read_states(step, cast));
  if (does != "wait") return;
  beats.emplace_back([ticks = cast.duration(*verb)](Performance& play) {
    for (Ticks left = ticks; left > 0; --left) play.tick();
  });
}

Origin read_origin(const Fields& fields, const Setting& setting, Cast& cast) {
  Origin origin;
  if (const Node* seed = fields.find("seed")) {
    const auto number = parse_unsigned(seed->text);
    if (!number) cast.diagnostics().error(seed->place, "a seed is a whole number from 0 up");
    origin.seed = number.value_or(origin.seed);
    if (fields.find("from") != nullptr)
      cast.diagnostics().error(seed->key_place, "a recording has a seed of its own");
  }
  const Node* from = fields.find("from");
  if (from == nullptr) return origin;
  origin.recording = recording_named_by(*from, setting.folder);
  if (from->is_scalar()) return origin;
  const Fields details = fields_of(*from, forms::origin, cast);
  if (const Node* at = details.find("at")) origin.at = Tick::from_word(cast.duration(*at));
  origin.plays_inputs = details.flag("inputs", true);
  return origin;
}

/// Those of a recording that it starts from come first.
std::vector<Override> read_overrides(const Fields& fields, const Setting& setting,
                                     Diagnostics& diagnostics) {
  std::vector<Override> overrides;
  if (const Node* from = fields.find("from")) {
    const std::filesystem::path path = recording_named_by(*from, setting.folder);
    try {
      std::ifstream file = open_recording(path);
      overrides = outline_of(file).sources.overrides;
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

Scenario::Scenario(const Node& document, const Setting& setting) : place_(document.place) {
  const Fields fields{document, forms::scenario.what, forms::scenario.keys, diagnostics_};
  const Content* content =
      setting.game(read_overrides(fields, setting, diagnostics_), diagnostics_);
  std::vector<Beat> beats;
  Origin origin;
  if (content != nullptr) {
    Cast& cast = cast_.emplace(*content->game, diagnostics_);
    origin = read_origin(fields, setting, cast);
    beats.push_back(read_cast(fields.entries("cast"), cast));
    for (const Node& node : fields.list("always"))
      beats.push_back(read_invariant(node, true, cast));
    for (const Node& node : fields.list("never"))
      beats.push_back(read_invariant(node, false, cast));
    for (const Node& node : fields.list("steps")) read_step(node, cast, beats);
  }
  attempt([&] {
    const Tape tape = setting.record.empty() ? Tape{} : tape_of(files_.emplace(setting.record));
    runner_.emplace(*content, *cast_, setting.vocabulary, origin, setting.on_tick, tape);
    runner_->check_faults();
    for (const Beat& beat : beats) beat(*runner_);
  });
}

void Scenario::perform(const Node& steps) {
  if (!verdict_.passed()) return;
  std::vector<Beat> beats;
  for (const Node& node : read_list(steps)) read_step(node, *cast_, beats);
  attempt([&] {
    for (const Beat& beat : beats) beat(*runner_);
  });
}

std::string Scenario::evaluate(const Node& expression) {
  if (!verdict_.passed()) return "";
  const CompiledExpression value = cast_->expression(expression, std::nullopt);
  std::string text;
  attempt([&] {
    if (runner_->has_cues()) runner_->tick();
    text = format_value(value.result.type, runner_->evaluate(value));
  });
  return text;
}

void Scenario::finish() {
  attempt([&] { runner_->play_out(); });
  if (runner_) runner_->finish();
}

void Scenario::attempt(const std::function<void()>& work) {
  if (!verdict_.passed()) return;
  try {
    if (diagnostics_.ok()) work();
  } catch (const RecordingError& error) {
    diagnostics_.error(place_, "its recording: {}", error.what());
  } catch (const Failed& failed) {
    const World& world = runner_->world();
    verdict_.result = Verdict::Result::Failed;
    verdict_.report = fmt::format(
        "{}: on tick {} ({:.2f}s): {}",
        printable(to_string(failed.place.file ? failed.place : place_)), world.now().number,
        world.game().settings.seconds(world.now().number).to_double(), failed.message);
    for (const std::size_t role : failed.roles) verdict_.report += "\n" + runner_->story_of(role);
  }
  if (runner_) verdict_.tick = runner_->world().now();
  for (const Diagnostic& error : diagnostics_.errors()) {
    verdict_.result = Verdict::Result::Malformed;
    verdict_.report += (verdict_.report.empty() ? "" : "\n") + to_string(error);
  }
}

}  // namespace statecast::scenario
