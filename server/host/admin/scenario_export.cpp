#include "host/admin/scenario_export.h"

#include <fmt/format.h>

#include <fstream>

#include "content/yaml/yaml.h"
#include "recording/files.h"
#include "recording/replayer.h"

namespace statecast::admin {
namespace {

namespace fs = std::filesystem;

// How much of the recording is kept on each side of the moment.
constexpr Ticks seconds_before = 5;
constexpr Ticks seconds_after = 30;

/// Rounded down to the millisecond, which is still after the tick before.
std::string time_of(const Moment& moment) {
  const Word milliseconds = moment.tick.number * 1000 / moment.tick_rate;
  return fmt::format("{}s", to_string(Fixed::from_int(milliseconds) / 1000));
}

Node map_of(std::initializer_list<std::pair<std::string, Node>> items) {
  Node map = Node::map();
  for (const auto& [key, value] : items) map.set(key, value);
  return map;
}

void copy_excerpt(const Moment& moment, const fs::path& from, RecordingFiles& to,
                  const Vocabulary& vocabulary, Content known) {
  std::ifstream file = open_recording(from);
  const RecordingIndex index = read_index(file);
  Replayer replayer{file, vocabulary, {}, std::move(known)};
  replayer.go_to(std::max(moment.tick - seconds_before * moment.tick_rate, index.first), index);
  // A recording cannot hold a jump, which one of an earlier simulation may make.
  replayer.disable_resync();
  Recorder recorder{sink_of(to), replayer.content().sources, replayer.world()};
  const Tick last = moment.tick + seconds_after * moment.tick_rate;
  while (replayer.world().now() < std::min(last, index.last) && replayer.step())
    recorder.record(replayer.commands());
  recorder.finish();
  to.sync();
}

}  // namespace

Moment::Moment(const World& world, const Entity* subject)
    : tick(world.now()), tick_rate(world.game().settings.tick_rate) {
  if (subject == nullptr) return;
  entity = subject->id();
  kind = world.game()[subject->kind].name.text;
  world.inspect(*subject).states().each([&](StateId, const State& active) {
    if (active.is_leaf() && state.empty()) state = active.path.text;
  });
}

std::string scenario_text(const Moment& moment, const std::string& recording) {
  const std::string time = time_of(moment);
  Node scenario = map_of(
      {{"scenario",
        Node::scalar(moment.state.empty()
                         ? "What happens at " + time
                         : fmt::format("The {} is in {} at {}", moment.kind, moment.state, time))},
       {"from", map_of({{"recording", Node::scalar(recording)}, {"at", Node::scalar(time)}})}});
  if (moment.entity) {
    const Node id = Node::scalar(std::to_string(moment.entity.number));
    scenario.set("cast", map_of({{"subject", map_of({{"id", id}})}}));
  }
  if (moment.state.empty())
    return write_yaml(scenario) + "# Add steps that say what should happen from here.\n";
  scenario.set("steps", Node::list())
      .add(map_of({{"states", map_of({{"subject", Node::scalar(moment.state)}})},
                   {"within", Node::scalar("1s")}}));
  return write_yaml(scenario) + "# That is what happened. Change it to what should happen.\n";
}

fs::path save_scenario(const Moment& moment, const fs::path& recording, const fs::path& game_folder,
                       const Vocabulary& vocabulary, Content known) {
  const fs::path folder = game_folder / "tests";
  std::error_code ignored;  // Creating the files reports any failure.
  if (fs::is_symlink(folder, ignored))
    throw RecordingError{"the game's tests folder is a link, which may lead outside the game"};
  fs::create_directory(folder, ignored);
  const std::string stem = fmt::format(
      "{}-tick-{}", recording_name(moment.entity ? moment.kind : "room"), moment.tick.number);
  const auto is_taken = [&](const std::string& name) {
    return fs::exists(fs::symlink_status(folder / (name + ".yaml"), ignored)) ||
           fs::exists(fs::symlink_status(folder / (name + ".screc"), ignored));
  };
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{}-{}", stem, number);

  RecordingFiles excerpt{folder / (name + ".screc")};
  try {
    copy_excerpt(moment, recording, excerpt, vocabulary, std::move(known));
    // Unlike the recording, it holds nothing private, so it gets the usual permissions.
    std::ofstream scenario{folder / (name + ".yaml"), std::ios::binary};
    scenario << scenario_text(moment, name + ".screc");
    if (!scenario.flush()) throw RecordingError{fmt::format("cannot write tests/{}.yaml", name)};
  } catch (const RecordingError&) {
    // With no scenario, `statecast test` would take it for a test of its own.
    fs::remove(excerpt.path(), ignored);
    throw;
  }
  return fs::path{"tests"} / (name + ".yaml");
}

}  // namespace statecast::admin
