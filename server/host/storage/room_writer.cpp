#include "host/storage/room_writer.h"

#include <spdlog/spdlog.h>

#include "core/text.h"
#include "host/rooms/log_scope.h"

namespace statecast::rooms {
namespace {

using BatchInterval = std::chrono::duration<std::int64_t, std::deci>;
constexpr std::chrono::milliseconds check_interval{900};
constexpr std::chrono::milliseconds ownership_poll{100};

}  // namespace

RoomWriter::RoomWriter(Disk& disk, RoomSpec room, std::unique_ptr<RecordingFiles> files,
                       Webhook* webhook, std::function<bool()> is_owned)
    : disk_(disk),
      room_(std::move(room)),
      webhook_(webhook),
      is_owned_(std::move(is_owned)),
      files_(std::move(files)) {
  if (files_) ++disk_.recordings;
}

RecordingSink RoomWriter::sink(std::uint64_t file_bytes) {
  return {
      .write = [this](StoredBytes bytes) { staged_.emplace_back(std::move(bytes)); },
      .next_file =
          [this] {
            ++files_to_start_;
            staged_.emplace_back(NextFile{});
          },
      .file_bytes = file_bytes,
      .write_later = [this](auto encode) { staged_.emplace_back(Keyframe{std::move(encode)}); }};
}

bool RoomWriter::submit(bool is_urgent) {
  if (staged_.empty()) return false;
  for (const Step& step : staged_) {
    if (const auto* bytes = std::get_if<StoredBytes>(&step)) count(std::ssize(*bytes));
    if (const auto* events = std::get_if<Events>(&step)) count(std::ssize(events->lines));
  }
  {
    const std::scoped_lock lock{mutex_};
    std::ranges::move(staged_, std::back_inserter(submitted_));
  }
  staged_.clear();
  const Instant now = disk_.threads.now();
  disk_.threads.schedule(shared_from_this(),
                         is_urgent ? now : std::chrono::ceil<BatchInterval>(now));
  return true;
}

std::string RoomWriter::finish(bool has_ended) {
  submit();
  std::future<std::string> failure = finished_.get_future();
  {
    const std::scoped_lock lock{mutex_};
    has_ended_ = has_ended;
  }
  disk_.threads.schedule(shared_from_this(), disk_.threads.now());
  return failure.get();
}

std::optional<Instant> RoomWriter::run(Instant now) {
  if (is_finished_) return std::nullopt;
  const LogScope scope{room_.name};
  std::unique_lock lock{mutex_};
  std::ranges::move(submitted_, std::back_inserter(queue_));
  submitted_.clear();
  const std::optional<bool> has_ended = has_ended_;
  lock.unlock();
  if (now < retry_at_ && !has_ended) return retry_at_;

  bool is_done = false;
  try {
    is_done = write_queue(now);
    if (has_ended) sync();
    note_outcome("");
  } catch (const RecordingError& error) {
    note_outcome(error.what());
    retry_at_ = now + disk_.retry_after;
    if (is_overloaded()) release_events();
  }
  if (!has_ended) {
    if (!failure_.empty()) return retry_at_;
    return is_done ? now + check_interval : now + ownership_poll;
  }

  if (*has_ended) release_events();
  count(-static_cast<std::ptrdiff_t>(waiting_bytes_));
  queue_.clear();
  if (files_) --disk_.recordings;
  files_.reset();  // On a network file system, other machines see it all only once it is closed.
  is_finished_ = true;
  finished_.set_value(failure_);
  return std::nullopt;
}

bool RoomWriter::write_queue(Instant now) {
  if (files_ && now >= check_at_) {
    check_at_ = now + check_interval;
    if (files_->file()->is_deleted())
      note_lost_file(fmt::format("{} has been deleted", files_->path().string()));
  }
  while (!queue_.empty()) {
    const Step& step = queue_.front();
    const bool may_pass_events =
        std::holds_alternative<StoredBytes>(step) || std::holds_alternative<Events>(step);
    if (!may_pass_events && !commit()) return false;
    take_first_step();
  }
  sync_soon();
  return commit();
}

void RoomWriter::take_first_step() {
  Step& step = queue_.front();
  if (const auto* bytes = std::get_if<StoredBytes>(&step)) {
    if (!has_lost_file_) files_->write(*bytes);
    has_unsynced_ = true;
    file_bytes_ = files_->size();
    count(-std::ssize(*bytes));
  } else if (const auto* events = std::get_if<Events>(&step)) {
    if (unspooled_.lines.empty()) unspooled_.tick = events->tick;
    unspooled_.lines += events->lines;
  } else if (const auto* keyframe = std::get_if<Keyframe>(&step)) {
    encode(*keyframe);
  } else if (const auto* action = std::get_if<Action>(&step)) {
    sync();
    action->run();
  } else {
    sync();
    files_->next_file();
    has_lost_file_ = false;
    file_bytes_ = 0;
    --files_to_start_;
  }
  queue_.pop_front();
}

/// Queues the keyframe's blocks behind the keyframe, which is the first step.
void RoomWriter::encode(const Keyframe& keyframe) {
  try {
    std::vector<StoredBytes> blocks = keyframe.encode();
    for (const StoredBytes& block : blocks) count(std::ssize(block));
    queue_.insert(queue_.begin() + 1, std::move_iterator{blocks.begin()},
                  std::move_iterator{blocks.end()});
  } catch (const std::exception& error) {
    spdlog::error("a keyframe is left out of the recording: {}", printable(error.what()));
  }
}

bool RoomWriter::commit() {
  if (unspooled_.lines.empty()) return true;
  sync();
  // If the room is still this node's now, then its next owner will read the ticks just synced.
  if (!is_owned_()) return false;
  webhook_->add(room_.id, unspooled_.tick, unspooled_.lines);
  count(-std::ssize(std::exchange(unspooled_.lines, {})));
  return true;
}

void RoomWriter::sync() {
  if (!files_ || has_lost_file_) return;
  try {
    files_->sync();
  } catch (const DiskError& error) {
    // The kernel reports such a failure once and drops the pages, so a retry would prove nothing.
    note_lost_file(error.what());
    throw;
  }
}

void RoomWriter::sync_soon() {
  if (!std::exchange(has_unsynced_, false)) return;
  if (!files_->was_ever_synced()) return sync();  // Its name must reach the disk too.
  disk_.periodic_sync.add(files_->file(), [self = weak_from_this()](const DiskError& error) {
    if (const auto writer = self.lock()) writer->note_lost_file(error.what());
  });
}

void RoomWriter::note_lost_file(std::string_view why) {
  if (has_lost_file_.exchange(true)) return;
  ++disk_.failures;
  const LogScope scope{room_.name};
  spdlog::warn("{}; the recording goes on in a new file", printable(why));
}

void RoomWriter::note_outcome(const std::string& failure) {
  is_failing_ = !failure.empty();
  if (is_failing_) ++disk_.failures;
  if (std::exchange(failure_, failure) == failure) return;
  failure.empty()
      ? spdlog::info("the room's files are being written again")
      : spdlog::error("{}; the game goes on, and its recording and events wait in memory",
                      printable(failure));
}

void RoomWriter::release_events() {
  const auto release = [this](Events& events) {
    if (events.lines.empty()) return;
    count(-std::ssize(events.lines));
    webhook_->add_from_memory(room_.id, events.tick, std::exchange(events.lines, {}));
  };
  release(unspooled_);
  for (Step& step : queue_) {
    if (auto* events = std::get_if<Events>(&step)) release(*events);
  }
}

void RoomWriter::count(std::ptrdiff_t bytes) {
  waiting_bytes_ += static_cast<std::size_t>(bytes);
  disk_.waiting_bytes += static_cast<std::size_t>(bytes);
}

}  // namespace statecast::rooms
