// Measures what a keyframe costs its tick, and what it costs to resume a recording. Prints JSON.
#include <sstream>

#include "bench/harness.h"
#include "recording/files.h"
#include "recording/resume.h"
#include "world/bots.h"

namespace statecast::bench {
namespace {

constexpr const char* usage =
    "usage: keyframe_bench keyframe GAME PLAYERS TICKS [NAME=VALUE...]\n"
    "       keyframe_bench resume RECORDING";

double resume_milliseconds(std::istream& recording, const Content& known, Figures& figures) {
  const Vocabulary vocabulary = Vocabulary::standard();
  std::optional<ResumedRecording> resumed;
  const double milliseconds = cpu_milliseconds_of([&] {
    resumed =
        resume_recording(recording, vocabulary, {}, known, Tick::never(), [](const World&) {});
  });
  // A restored world wakes every entity on its first tick.
  figures["first_tick_ms"] = cpu_milliseconds_of([&] { resumed->world.step(); });
  return milliseconds;
}

Figures measure_keyframe(const Content& content, int players, int ticks) {
  World world{*content.game};
  std::stringstream file;
  const auto append = [&](const StoredBytes& bytes) {
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  };
  std::function<std::vector<StoredBytes>()> later;
  Recorder deferring{{.write = append, .write_later = [&](auto job) { later = std::move(job); }},
                     content.sources,
                     world};
  Recorder immediate{{[](const StoredBytes&) {}}, content.sources, world};

  Figures figures;
  Bots bots{world, players, 1};
  for (int tick = 0; tick < ticks; ++tick) {
    const std::span<const Command> commands = bots.next_commands();
    figures["tick_ms"] += cpu_milliseconds_of([&] { world.step(commands); }) / ticks;
    deferring.record(commands);
    immediate.record(commands);
  }
  if (later) throw std::runtime_error{"the ticks must end well before the first periodic keyframe"};

  const auto tick_with_work = [&](std::chrono::nanoseconds work) {
    world.step();
    immediate.record({});
    return cpu_milliseconds_of([&] { deferring.record({}, work); });
  };
  const auto run_later = [&] {
    std::vector<StoredBytes> blocks;
    const double milliseconds = cpu_milliseconds_of([&] {
      if (later) blocks = std::exchange(later, nullptr)();
    });
    figures["keyframe_bytes"] = 0;
    for (const StoredBytes& block : blocks) {
      append(block);
      figures["keyframe_bytes"] += static_cast<double>(block.size());
    }
    return milliseconds;
  };
  const std::chrono::nanoseconds due = work_between_keyframes(world.population().bytes());

  // A keyframe that comes with no notice, such as that of a clean stop.
  figures["unprepared_copy_ms"] = cpu_milliseconds_of([&] { deferring.write_keyframe(); });
  run_later();
  figures["reserve_ms"] = tick_with_work(due * 9 / 10);
  figures["prefault_ms"] = run_later();
  figures["copy_ms"] = tick_with_work(due);
  figures["encode_ms"] = run_later();
  figures["at_once_ms"] = cpu_milliseconds_of([&] { immediate.write_keyframe(); });
  figures["work_between_ms"] = std::chrono::duration<double, std::milli>{due}.count();
  figures["resume_ms"] = resume_milliseconds(file, content, figures);
  return figures;
}

Figures measure_resume(const std::string& path) {
  std::ifstream file = open_recording(path);
  Figures figures;
  figures["index_ms"] = cpu_milliseconds_of([&] { read_index(file); });
  figures["resume_ms"] = resume_milliseconds(file, {}, figures);
  return figures;
}

Figures run(const Words& words) {
  constexpr std::size_t fixed_words = 4;
  if (words.size() == 2 && words[0] == "resume") return measure_resume(words[1]);
  if (words.size() < fixed_words || words[0] != "keyframe") throw std::runtime_error{usage};
  const int ticks = std::stoi(words[3]);
  if (ticks < 1) throw std::runtime_error{"there must be a tick"};
  return measure_keyframe(load(words[1], std::span{words}.subspan(fixed_words)),
                          std::stoi(words[2]), ticks);
}

}  // namespace
}  // namespace statecast::bench

int main(int argc, char** argv) {
  return statecast::bench::report({argv + 1, argv + argc}, statecast::bench::run);
}
