#include "host/rooms/step_logger.h"

#include <spdlog/spdlog.h>

namespace statecast {
namespace {

constexpr std::size_t faults_logged_per_second = 10;

}  // namespace

StepLogger::StepLogger(const World& world, std::shared_ptr<const Sources> sources,
                       RecordingSink sink)
    : world_(world) {
  if (sink.write) recorder_.emplace(std::move(sink), std::move(sources), world);
  log_changes();
}

void StepLogger::observe(std::span<const Command> commands) {
  log_changes();
  write([&](Recorder& recorder) { recorder.record(commands); });
}

void StepLogger::flush() {
  write([](Recorder& recorder) { recorder.flush(); });
}

void StepLogger::write(FunctionRef<void(Recorder&)> work) {
  try {
    if (recorder_) work(*recorder_);
  } catch (const RecordingError& error) {
    recording_failure_ =
        fmt::format("{}; it is cut short at tick {}", error.what(), world_.now().number);
    spdlog::error("{}", recording_failure_);
    recorder_.reset();
  }
}

void StepLogger::finish() {
  if (!recording_failure_.empty()) throw RecordingError{recording_failure_};
  if (recorder_) recorder_->finish();
}

void StepLogger::log_changes() {
  const Changes& changes = world_.changes();
  const auto who = [&](KindId kind, EntityId id) {
    return fmt::format("tick {}: {} {}", changes.tick.number, world_.game()[kind].name.text,
                       id.number);
  };
  if (changes.tick - second_start_ >= world_.game().settings.tick_rate) {
    second_start_ = changes.tick;
    faults_this_second_ = 0;
  }
  for (const auto& [id, kind, message] : changes.faults) {
    if (++faults_this_second_ <= faults_logged_per_second)
      spdlog::warn("{} {}", who(kind, id), printable(message));
    if (faults_this_second_ == faults_logged_per_second + 1)
      spdlog::warn("more faults in this second are not logged");
  }
  for (const auto& [id, kind, event, candidates, first_entry] : changes.decisions) {
    if (!world_.is_traced(id)) continue;
    std::string text = who(kind, id) + (event.empty() ? " decides" : " hears " + printable(event));
    for (const TransitionReport& candidate : candidates)
      text.append("\n") += describe(world_.game()[kind].behaviour, candidate);
    spdlog::info("{}", text);
  }
}

}  // namespace statecast
