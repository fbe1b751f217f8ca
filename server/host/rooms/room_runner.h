// Runs one room on its own clock. Other threads reach the room only through this, and none of them
// waits for a tick.
#pragma once

#include <atomic>

#include "host/rooms/room_instance.h"
#include "host/storage/fault_log.h"
#include "host/threads/scheduler.h"
#include "net/tick_clock.h"
#include "room/room_inbox.h"

namespace statecast::rooms {

/// What a room was like after its last tick.
struct RoomStatus {
  std::size_t clients = 0;
  std::size_t seats_taken = 0;
  std::size_t spectators = 0;
  std::size_t max_players = 0;
  std::size_t hellos = 0;  ///< That it has read, whatever came of them.
  std::size_t entities = 0;
  bool is_recorded = false;
  bool is_slow = false;
};

/// Any thread may use it.
class RoomRunner final : public Task, public std::enable_shared_from_this<RoomRunner> {
 public:
  /// These are called on the room's thread.
  struct Hooks {
    std::function<void(net::Clock::duration took, net::Clock::duration period)> on_tick;
    /// Takes the instance, which has yet to `finish`.
    std::function<void(std::unique_ptr<RoomInstance>, StopReason)> on_stop;
  };
  /// Its argument is null if the room has stopped. What it throws ends the room.
  using Request = std::function<void(RoomInstance*)>;
  struct RunningTick {
    Tick tick;
    net::Clock::duration so_far;
  };

  /// `fault_file` is for a FaultLog::Scope.
  RoomRunner(std::string name, std::unique_ptr<RoomInstance> instance, Scheduler& scheduler,
             Instant tick_origin, std::string fault_file, Hooks hooks);

  void start() { scheduler_.schedule(shared_from_this(), scheduler_.now()); }
  /// Runs the request between two ticks, as soon as it can.
  void post(Request request);
  std::size_t waiting_requests() const;
  /// Only `Lost` replaces an earlier reason. The others wait while the room is not owned.
  void stop(StopReason reason);

  const std::shared_ptr<RoomInbox>& inbox() const { return inbox_; }
  RoomStatus status() const;
  bool can_resume(std::string_view resume_key) const;
  /// Empty between ticks.
  std::optional<RunningTick> running_tick(Instant now) const;

 private:
  std::optional<Instant> run(Instant now) override;
  void answer_requests();
  void tick(Instant now);
  void publish(Instant now);
  /// Once a call has thrown, the instance cannot be trusted, so later calls are skipped.
  void guard(FunctionRef<void()> work);
  void close(StopReason reason);

  std::string name_;
  Scheduler& scheduler_;
  std::string fault_file_;
  Hooks hooks_;
  std::shared_ptr<RoomInbox> inbox_ = std::make_shared<RoomInbox>();

  // The room's thread has these.
  std::unique_ptr<RoomInstance> instance_;  ///< Null once it has stopped.
  net::TickClock clock_;
  bool has_started_ = false;
  std::optional<std::string> failure_;

  mutable std::mutex mutex_;  ///< Guards the rest. It is never held while the room runs.
  std::vector<Request> requests_;
  std::optional<StopReason> stop_reason_;
  bool has_stopped_ = false;
  RoomStatus status_;
  std::shared_ptr<const ResumeKeys> resume_keys_;
  std::optional<std::pair<Tick, Instant>> running_;
};

}  // namespace statecast::rooms
