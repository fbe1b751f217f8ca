// Delivers what games emit to their host to a URL, at least once, from a thread of its own.
#pragma once

#include <condition_variable>
#include <thread>

#include "host/storage/data_folder.h"
#include "host/webhook/event_poster.h"
#include "host/webhook/event_spool.h"
#include "host/webhook/post_schedule.h"

namespace statecast::rooms {

struct WebhookOptions {
  std::string url;
  std::optional<access::Secret> secret;  ///< Signs each post.
  /// It doubles with each failure in a row, up to 128 times this.
  std::chrono::milliseconds retry_after{250};
};

/// Any thread may use it. Rooms are given by their ids.
class Webhook {
 public:
  /// Also delivers what earlier servers of the game left in the folder. Throws DiskError.
  Webhook(const WebhookOptions& options, const DataFolder& data);

  /// Takes lines of JSON, the first of which is of `tick`. Waits for the disk, or throws DiskError.
  void add(const std::string& room, Tick tick, std::string_view lines);
  /// For events that the disk will not take. Those that memory cannot hold either are logged.
  void add_from_memory(const std::string& room, Tick tick, const std::string& lines);
  /// Takes over what the room's last owner has yet to deliver, so that the events stay in order.
  void take_over(const std::string& room);
  /// Goes on for at most this long while posts succeed, and stops. The rest stays on disk.
  void finish(std::chrono::milliseconds patience);

  std::size_t waiting() const { return spool_.waiting(); }
  std::uint64_t delivered() const { return delivered_; }
  /// Those that were put in the dead-letter file, or logged.
  std::uint64_t dropped() const { return dropped_; }
  std::uint64_t failures() const { return failures_; }

 private:
  void run(const std::stop_token& stop);
  void tend_spool(const std::set<std::string>& taken_over);
  /// Returns whether all of the batch was dealt with.
  bool post_batch(const std::vector<std::string>& rooms, const std::stop_token& stop);
  bool keep_refused(const std::string& event);
  void log_lost(std::string_view lines);
  void notify();

  PostSchedule schedule_;
  std::filesystem::path undelivered_;
  EventPoster poster_;
  EventSpool spool_;
  std::atomic<std::uint64_t> delivered_ = 0;
  std::atomic<std::uint64_t> dropped_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::set<std::string> taken_over_;
  bool has_news_ = false;
  bool is_finishing_ = false;
  bool has_finished_ = false;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

}  // namespace statecast::rooms
