// statecast replay
#include "recording/replay.h"

#include <fmt/format.h>

#include <fstream>

#include "cli/shell.h"
#include "world/world.h"

namespace statecast::cli {
namespace {

struct ReplayCommand {
  std::string file;
  ReplayOptions replay;
  bool json = false;
};

std::string describe_failure(const ReplayResult& result) {
  if (!result.divergence) {
    return result.ticks == Tick{}
               ? result.error
               : fmt::format("{}; every tick up to {} matches", result.error, result.ticks.number);
  }
  const auto& [tick, entity, field, keyframe] = *result.divergence;
  std::string text = fmt::format("the replay differs on tick {}", tick.number);
  if (entity)
    text += fmt::format("; by tick {} that shows in \"{}\" of entity {}", keyframe.number,
                        printable(field), entity.number);
  if (result.recorded_simulation_version != simulation_version) {
    text += fmt::format(
        "; it was recorded under simulation version {} and this is version {}, whose results "
        "differ",
        result.recorded_simulation_version, simulation_version);
  }
  return text;
}

Json to_json(const ReplayResult& result) {
  Json json{{"ok", result.ok()},
            {"ticks", result.ticks.number},
            {"hash", to_hex(result.hash)},
            {"truncated", result.truncated}};
  if (result.divergence) {
    const auto& [tick, entity, field, keyframe] = *result.divergence;
    json["divergence"] = {{"tick", tick.number},
                          {"entity", entity ? Json(entity.number) : Json()},
                          {"field", entity ? Json(field) : Json()}};
  }
  if (!result.ok()) json["error"] = describe_failure(result);
  return json;
}

void replay_file(const ReplayCommand& options, const Vocabulary& vocabulary) {
  std::ifstream file{options.file, std::ios::binary};
  ReplayResult result;
  if (std::error_code ignored; !file || std::filesystem::is_directory(options.file, ignored)) {
    result.error = "cannot read it: " + std::generic_category().message(file ? EISDIR : errno);
  } else {
    result = replay(file, vocabulary, options.replay);
  }

  if (options.json) print_json(to_json(result));
  if (!result.ok())
    throw Failure{fmt::format("{}: {}", printable(options.file), describe_failure(result))};
  if (options.json) return;
  fmt::print("All {} ticks match; hash {}.{}\n", result.ticks.number, to_hex(result.hash),
             result.truncated ? " The recording was cut short there." : "");
}

}  // namespace

void add_replay(CLI::App& app, const Vocabulary& vocabulary) {
  const auto [command, options] = add_command(
      app, "replay", "Play a recording again and verify every tick", replay_file, vocabulary);
  command.add_option("FILE", options.file, "A recording")->required();
  command.add_flag("--wake-everyone", options.replay.wake_everyone,
                   "Let no entity sleep; no hash may change");
  command.add_flag("--json", options.json, "Print the result as JSON");
}

}  // namespace statecast::cli
