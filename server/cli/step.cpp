// statecast step
#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "animation/pose.h"
#include "cli/command.h"
#include "tools/stepper.h"

namespace statecast::cli {
namespace {

struct StepOptions {
  std::string file;
  std::optional<Ticks> tick_rate;
  std::vector<Override> overrides;
  std::uint64_t seed = 1;
  bool json = false;
};

/// What each layer of the machine's animator is playing. Times are in seconds.
Json layers_json(const InspectableMachine& machine) {
  Json layers = Json::array();
  if (machine.entity() == nullptr) return layers;
  const Animator& animator = machine.kind().animator;
  const EntityView self = machine.world().inspect(*machine.entity());
  const PresentParameters parameters{self};
  const auto states = machine.world().population().layers(*machine.entity());
  const auto tick_rate = static_cast<double>(machine.game().settings.tick_rate);
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Layer& layer = animator.layers[i];
    const LayerState& state = states[animator.source_of(i)];
    Json clips = Json::array();
    pose_layer(animator, layer, state, moment_of(machine.now()), parameters,
               [&](const ClipPose& pose) {
                 clips.push_back({{"clip", animator.clips[pose.clip].name},
                                  {"time", pose.time.to_double() / tick_rate},
                                  {"weight", pose.weight.to_double()}});
               });
    layers.push_back(
        {{"name", layer.name.text},
         {"state", layer.states.empty() ? Json{} : Json(layer.states[state.current().state].name)},
         {"weight", layer.weight.value(parameters).to_double()},
         {"clips", std::move(clips)}});
  }
  return layers;
}

/// `candidate` is a report on a transition, of a behaviour or of an animator.
Json verdict_json(const std::string& description, const auto& candidate) {
  return {{"transition", description},
          {"file", candidate.transition->place.file_name()},
          {"line", candidate.transition->place.line},
          {"verdict", candidate.verdict},
          {"values", values_json(candidate.readings)}};
}

Json why_json(const Behaviour& behaviour, std::span<const TransitionReport> candidates) {
  return json_list(candidates, [&](const TransitionReport& candidate) {
    return verdict_json(describe(behaviour, *candidate.transition), candidate);
  });
}

Json activities_json(const Behaviour& behaviour, std::span<const ActivityReport> reports) {
  return json_list(reports, [&](const ActivityReport& report) {
    return Json{{"state", behaviour[report.state].name},
                {"activity", report.origin->name},
                {"status", std::string{to_string(report.status)}},
                {"running", names_of(report.running, &ActivityOrigin::name)},
                {"values", values_json(report.readings)}};
  });
}

Json senses_json(std::span<const SenseReport> reports) {
  return json_list(reports, [](const SenseReport& report) {
    return Json{{"sense", report.name},
                {"verdicts", names_of(report.verdicts, &SenseVerdict::text)}};
  });
}

Json animator_json(const Kind& kind, std::span<const LayerReport> reports) {
  Json layers = Json::array();
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const Layer& layer = kind.animator.layers[i];
    Json reasons = Json::object();
    for (std::size_t state = 0; state < layer.states.size(); ++state) {
      const std::string& reason = reports[i].reasons[state];
      if (!reason.empty()) reasons[layer.states[state].path.text] = reason;
    }
    const auto transition_json = [&](const AnimatorTransitionReport& candidate) {
      return verdict_json(describe(kind, i, candidate), candidate);
    };
    layers.push_back({{"layer", layer.name.text},
                      {"why", json_list(reports[i].candidates, transition_json)},
                      {"not_showing", std::move(reasons)}});
  }
  return layers;
}

void print_reply_json(const InspectableMachine& machine, const tools::StepReply& reply) {
  Json json{{"tick", machine.now().number},
            {"active", machine.leaves()},
            {"layers", layers_json(machine)}};
  if (reply.why) {
    json["why"] = why_json(machine.kind().behaviour, *reply.why);
    json["activities"] = activities_json(machine.kind().behaviour, reply.activities);
    json["senses"] = senses_json(reply.senses);
    json["animator"] = animator_json(machine.kind(), reply.layers);
  }
  if (reply.hold) json["held"] = true;
  if (reply.value) json["value"] = *reply.value;
  if (reply.error) json["error"] = *reply.error;
  print_json(json);
}

std::string status_of(const InspectableMachine& machine) {
  std::string status = fmt::format("{}", fmt::join(machine.leaves(), ", "));
  if (!machine.is_running()) status += machine.entity() == nullptr ? "(removed)" : " (ended)";
  for (const Json& layer : layers_json(machine)) {
    if (layer["state"].is_null()) continue;
    status += fmt::format("  [{}: {}]", layer["name"].get<std::string>(),
                          layer["state"].get<std::string>());
  }
  return printable(status);
}

void print_reply(const InspectableMachine& machine, const tools::StepReply& reply, bool has_moved) {
  // If all that happened is one state entry on this tick, the status line already shows it.
  const bool is_told = reply.log.size() == 1 && reply.log[0].tick == machine.now() &&
                       reply.log[0].what == "enters " + machine.state();
  for (const auto& [tick, what] : reply.log) {
    if (!is_told) fmt::print("  tick {}: {}\n", tick.number, printable(what));
  }
  if (reply.hold) fmt::print("  {}\n", *reply.hold);
  if (reply.why) {
    if (reply.why->empty() && reply.layers.empty())
      fmt::print("  no transition leaves the active states\n");
    for (const TransitionReport& candidate : *reply.why) {
      fmt::print("{}\n", describe(machine.kind().behaviour, candidate));
    }
  }
  for (const ActivityReport& report : reply.activities) {
    fmt::print("{}\n", describe(machine.kind().behaviour, report));
  }
  for (const SenseReport& report : reply.senses) fmt::print("{}\n", describe(report));
  for (std::size_t i = 0; i < reply.layers.size(); ++i)
    fmt::print("{}\n", describe(machine.kind(), i, reply.layers[i]));
  if (reply.value) fmt::print("{}\n", printable(*reply.value));
  if (reply.note) fmt::print("{}\n", *reply.note);
  if (has_moved) fmt::print("tick {}: {}\n", machine.now().number, status_of(machine));
  std::fflush(stdout);
}

/// Empty at the end of the input. A script may have been saved with a byte order mark and CRLF.
std::optional<std::string> read_step_line(bool prompt) {
  if (prompt) fmt::print(stderr, "> ");
  std::string line;
  if (!std::getline(std::cin, line)) return std::nullopt;
  if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
  if (line.ends_with('\r')) line.pop_back();
  return line == "quit" ? std::nullopt : std::optional{line};
}

void step(const StepOptions& options, const Vocabulary& vocabulary) {
  std::vector<Override> overrides = options.overrides;
  if (options.tick_rate) overrides.push_back({"tick_rate", std::to_string(*options.tick_rate)});
  InspectableMachine machine{load_file(options.file, overrides, vocabulary), options.seed};
  tools::Stepper stepper{machine};

  std::optional<Tick> shown;
  const auto show = [&](const tools::StepReply& reply) {
    for (const std::string& fault : reply.faults) fmt::print(stderr, "{}\n", printable(fault));
    if (options.json) {
      print_reply_json(machine, reply);
    } else {
      print_reply(machine, reply, std::exchange(shown, machine.now()) != machine.now());
    }
  };
  const bool is_person = !options.json && isatty(STDIN_FILENO) != 0;
  if (is_person) fmt::print(stderr, "Type \"help\" for the commands.\n");
  show(stepper.start());

  bool understood = true;
  for (std::size_t number = 1; const auto line = read_step_line(is_person); ++number) {
    const tools::StepReply reply = stepper.run(*line);
    if (reply.error) fmt::print(stderr, "line {}: {}\n", number, *reply.error);
    understood &= !reply.error;
    show(reply);
  }
  if (!understood && !is_person) throw Failure{};
}

}  // namespace

void add_step(CLI::App& app, const Vocabulary& vocabulary) {
  auto [command, options] =
      add_command(app, "step", "Drive one machine by hand, and ask it why", step, vocabulary);
  command
      .add_option("FILE", options.file,
                  "A behaviour, an animator, a Unity controller or an SCXML chart")
      ->required();
  command
      .add_option("--tick-rate", options.tick_rate,
                  "Ticks per second; the game's, or 30, unless given")
      ->transform(decimal(1, limits::tick_rate));
  add_set_option(command, options.overrides);
  add_seed_option(command, options.seed);
  command.add_flag("--json", options.json,
                   "Print one line of JSON at the start, and one for each line read");
}

}  // namespace statecast::cli
