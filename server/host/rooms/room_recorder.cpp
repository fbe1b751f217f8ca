#include "host/rooms/room_recorder.h"

#include <spdlog/spdlog.h>

#include "host/webhook/event_json.h"

namespace statecast::rooms {
namespace {

/// The recorder flushes by the game's time, which stands still in a pause and lags in a slow room.
constexpr std::chrono::milliseconds longest_unflushed{600};
constexpr std::chrono::seconds restart_interval{5};

}  // namespace

RoomRecorder::RoomRecorder(const World& world, std::shared_ptr<const Sources> sources,
                           const RoomSpec& spec, RecentEvents recent, RoomStorage storage,
                           RoomServices& services)
    : world_(world),
      sources_(std::move(sources)),
      spec_(spec),
      services_(services),
      has_files_(storage.files != nullptr),
      storage_(std::move(storage)) {
  if (has_files_) {
    if (services.files_kept) storage_.files->keep_only(*services.files_kept);
    spdlog::info("recording to {}", printable(storage_.files->path().string()));
  }
  Webhook* webhook = services.webhook ? &*services.webhook : nullptr;
  writer_ = std::make_shared<RoomWriter>(services.disk, spec, std::move(storage_.files), webhook,
                                         storage_.is_owned);
  if (!recent.lines.empty()) {
    writer_->add_events(recent.first, std::move(recent.lines));
    // Even a file that starts on tick 0, with no keyframe, must come after them.
    writer_->add_action([] {});
  }
  if (has_files_) start_recording();
  add_events();
  writer_->submit();
}

RoomRecorder::~RoomRecorder() {
  if (writer_) writer_->finish(false);
}

void RoomRecorder::start_recording() {
  first_tick_ = world_.now();
  RecordingSink sink = writer_->sink(services_.file_bytes);
  sink.next_file = [this, next_file = std::move(sink.next_file)] {
    first_tick_ = world_.now();
    next_file();
  };
  try {
    recorder_.emplace(std::move(sink), sources_, world_);
    if (storage_.on_resumable) writer_->add_action(storage_.on_resumable);
  } catch (const RecordingError& error) {
    cut_short(error.what());
  }
}

void RoomRecorder::add_events() {
  std::string lines = services_.webhook ? keyed_event_lines(world_, spec_) : "";
  if (!lines.empty()) writer_->add_events(world_.now(), std::move(lines));
}

void RoomRecorder::record(std::span<const Command> commands, std::chrono::nanoseconds work) {
  if (const Reload* reload = reload_among(commands)) sources_ = reload->sources;
  // A crash must lose neither a player's seat nor the tick of an event that the host is sent.
  const auto seats = [](const Command& each) { return std::holds_alternative<Identify>(each); };
  add_events();
  const bool is_urgent =
      std::ranges::any_of(commands, seats) ||
      std::ranges::count(world_.changes().emitted, Audience::Host, &Changes::Emission::to) > 0;
  with_recorder([&](Recorder& recorder) {
    recorder.record(commands, work);
    if (is_urgent) recorder.flush();
  });
  if (writer_->submit(is_urgent)) flush_by_ = std::chrono::steady_clock::now() + longest_unflushed;
}

void RoomRecorder::maintain(Instant now) {
  if (!has_files_) return;
  if (!recorder_ && writer_->is_idle() && now >= restart_at_) {
    writer_->sink(0).next_file();
    start_recording();
  } else if (recorder_ && writer_->is_overloaded()) {
    cut_short(
        fmt::format("{} bytes are waiting for the disk", services_.disk.waiting_bytes.load()));
  }
  with_recorder([&](Recorder& recorder) {
    if (writer_->has_lost_file()) {
      recorder.roll_over();
      if (services_.faults) writer_->add_action([&faults = *services_.faults] { faults.repair(); });
      if (storage_.on_resumable) writer_->add_action(storage_.on_resumable);
    } else if (is_file_too_large() && recorder.may_roll_over()) {
      recorder.roll_over();
    } else if (now >= flush_by_) {
      recorder.flush();
      flush_by_ = now + longest_unflushed;
    }
  });
  writer_->submit();
}

/// An open room needs its last two files. Together, those of all rooms get half of the data limit.
bool RoomRecorder::is_file_too_large() const {
  const std::uint64_t share =
      services_.data_bytes / 4 / std::max<std::size_t>(services_.disk.recordings, 1);
  return writer_->file_bytes() > std::max<std::uint64_t>(share, limits::least_file_bytes);
}

void RoomRecorder::flush() {
  with_recorder([](Recorder& recorder) { recorder.flush(); });
  writer_->submit();
}

void RoomRecorder::find_file(std::function<void(const std::filesystem::path&)> then) {
  with_recorder([](Recorder& recorder) { recorder.flush(); });
  writer_->find_file(std::move(then));
  writer_->submit();
}

void RoomRecorder::write_keyframe() {
  with_recorder([](Recorder& recorder) { recorder.write_keyframe(); });
}

void RoomRecorder::finish(bool has_ended) {
  with_recorder([](Recorder& recorder) { recorder.finish(); });
  const std::string failure = std::exchange(writer_, nullptr)->finish(has_ended);
  if (has_ended && storage_.on_end) storage_.on_end();
  if (!failure_.empty()) throw RecordingError{failure_};
  if (!failure.empty()) throw RecordingError{failure + "; the recording is cut short"};
}

void RoomRecorder::with_recorder(FunctionRef<void(Recorder&)> work) {
  try {
    if (recorder_) work(*recorder_);
  } catch (const RecordingError& error) {
    cut_short(error.what());
  }
}

void RoomRecorder::cut_short(std::string_view why) {
  failure_ = fmt::format("{}; the recording is cut short at tick {}", why, world_.now().number);
  spdlog::error("{}, and goes on in a new file once the disk has caught up", failure_);
  recorder_.reset();
  restart_at_ = std::chrono::steady_clock::now() + restart_interval;
}

}  // namespace statecast::rooms
