// Posts what games emit to their host to a URL, in order, from a thread of its own.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "host/rooms/room_spec.h"
#include "net/auth/token.h"
#include "net/http/json.h"
#include "net/http/post_client.h"
#include "statecast/hosting.h"
#include "world/world.h"

namespace statecast::rooms {

Json host_event_json(const HostEvent& event, std::string_view room);

/// The last tick's host events. Each has a unique `key`, which stays the same if the tick is
/// replayed, so that the receiver can drop duplicates.
std::vector<Json> keyed_events(const World& world, const RoomSpec& spec);

struct WebhookOptions {
  std::string url;
  std::optional<access::Secret> secret;  ///< Signs each post.
  /// It doubles with each failure in a row, up to 128 times this.
  std::chrono::milliseconds retry_after{250};
  std::chrono::milliseconds give_up_after = std::chrono::seconds{limits::host_event_seconds};
  std::size_t most_waiting = limits::waiting_host_events;
};

class Webhook {
 public:
  explicit Webhook(WebhookOptions options) : options_(std::move(options)) {}

  /// Never waits. An event that cannot be delivered is logged, whole.
  void post(const Json& event);
  /// Allows this long for the waiting events to be delivered, and stops.
  void finish(std::chrono::milliseconds patience);

  std::size_t waiting() const { return posted_ - delivered_ - dropped_; }
  std::uint64_t delivered() const { return delivered_; }
  std::uint64_t dropped() const { return dropped_; }
  std::uint64_t failures() const { return failures_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Event {
    std::string json;
    Clock::time_point deadline;
  };
  enum class Result : std::uint8_t { Delivered, Refused, Failed };

  void run(const std::stop_token& stop);
  Result send(const std::string& body, const std::stop_token& stop);
  void drop(const std::string& json, std::string_view why);

  WebhookOptions options_;
  http::PostClient poster_;
  std::atomic<std::uint64_t> posted_ = 0;
  std::atomic<std::uint64_t> delivered_ = 0;
  std::atomic<std::uint64_t> dropped_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Event> events_;
  bool is_finishing_ = false;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

}  // namespace statecast::rooms
