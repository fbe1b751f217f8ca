// Writes one room's recording and host events on the disk's threads, so that no tick waits for
// them.
#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <variant>

#include "host/rooms/room_spec.h"
#include "host/storage/periodic_sync.h"
#include "host/threads/thread_pool.h"
#include "host/webhook/webhook.h"
#include "recording/files.h"

namespace statecast::rooms {

/// What the writers of all rooms share.
struct Disk {
  static constexpr std::size_t concurrency = 2;
  static constexpr std::size_t most_threads = 64;

  std::chrono::milliseconds retry_after{1000};
  std::size_t most_waiting_bytes = limits::unwritten_bytes;

  std::atomic<std::size_t> waiting_bytes = 0;
  std::atomic<std::uint64_t> failures = 0;
  std::atomic<std::size_t> recordings = 0;  ///< That are being written.
  PeriodicSync periodic_sync;
  ThreadPool threads{concurrency, most_threads};
};

/// It works through a queue, and retries a step that fails, so nothing is lost if a full disk is
/// freed in time. Two rules of order make crashes safe:
///
/// - An event goes to the webhook's spool only once its tick is synced. So the host never hears of
///   a tick that a resumed room lacks.
/// - A keyframe is written only once all earlier events are in the spool. So resuming, which runs
///   again the ticks after the last keyframe, finds every event that the spool may lack.
class RoomWriter final : public Task, public std::enable_shared_from_this<RoomWriter> {
 public:
  /// `files` and `webhook` may be null. `is_owned` says that no other node can have the room yet.
  RoomWriter(Disk& disk, RoomSpec room, std::unique_ptr<RecordingFiles> files, Webhook* webhook,
             std::function<bool()> is_owned);

  // These are for the room's thread. The first four take effect together, on `submit`.

  RecordingSink sink(std::uint64_t file_bytes);
  /// Lines of JSON, the first of which is of `tick`. Submit them with that tick's block.
  void add_events(Tick tick, std::string lines) {
    staged_.emplace_back(Events{tick, std::move(lines)});
  }
  /// Runs once all that is before it is synced. It is retried if it throws DiskError.
  void add_action(std::function<void()> action) { staged_.emplace_back(Action{std::move(action)}); }
  /// Gives `then` the recording's path, once all that is before it is in that file.
  void find_file(std::function<void(const std::filesystem::path&)> then) {
    add_action([this, then = std::move(then)] { then(files_->path()); });
  }
  /// Returns whether there was anything. What is not urgent may wait a tenth of a second, to be
  /// written together with other rooms' blocks.
  bool submit(bool is_urgent = true);

  // These two are false and zero while the next file has yet to be started.
  /// Whether the file has been deleted, or the disk has lost some of it.
  bool has_lost_file() const { return files_to_start_ == 0 && has_lost_file_; }
  std::uint64_t file_bytes() const { return files_to_start_ == 0 ? file_bytes_.load() : 0; }
  /// Whether the last try to write failed.
  bool is_failing() const { return is_failing_; }
  bool is_idle() const { return waiting_bytes_ == 0; }
  /// Whether it has a share in a backlog that has passed the limit.
  bool is_overloaded() const {
    return !is_idle() && disk_.waiting_bytes > disk_.most_waiting_bytes;
  }

  /// Waits for a last try at all that is queued, and closes the files. Returns the error, or "".
  /// If the room will not be resumed, events that the disk would not take are posted all the same.
  std::string finish(bool has_ended);

 private:
  struct Events {
    Tick tick;
    std::string lines;
  };
  struct Keyframe {
    std::function<std::vector<StoredBytes>()> encode;
  };
  struct NextFile {};
  struct Action {
    std::function<void()> run;
  };
  using Step = std::variant<StoredBytes, Events, Keyframe, NextFile, Action>;

  std::optional<Instant> run(Instant now) override;
  /// Returns false if it must wait, because the room may no longer be this node's.
  bool write_queue(Instant now);
  void take_first_step();
  void encode(const Keyframe& keyframe);
  /// Syncs the recording, and then spools the events. False if the room is not owned.
  bool commit();
  void sync();
  void sync_soon();
  void note_lost_file(std::string_view why);
  void note_outcome(const std::string& failure);
  /// Gives the webhook the queued events, though they are not on disk.
  void release_events();
  void count(std::ptrdiff_t bytes);

  Disk& disk_;
  RoomSpec room_;
  Webhook* webhook_;
  std::function<bool()> is_owned_;

  std::vector<Step> staged_;  ///< The room's thread has this.

  std::mutex mutex_;  ///< Guards the next two.
  std::vector<Step> submitted_;
  std::optional<bool> has_ended_;  ///< Set by `finish`.
  std::promise<std::string> finished_;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<int> files_to_start_ = 0;
  std::atomic<std::uint64_t> file_bytes_ = 0;
  std::atomic<bool> has_lost_file_ = false;
  std::atomic<bool> is_failing_ = false;

  // The disk's threads have these.
  std::unique_ptr<RecordingFiles> files_;
  std::deque<Step> queue_;
  Events unspooled_;
  Instant check_at_;  ///< When to look whether the file has been deleted.
  Instant retry_at_;
  bool has_unsynced_ = false;
  std::string failure_;  ///< Of the last try.
  bool is_finished_ = false;
};

}  // namespace statecast::rooms
