// The rooms of one process: opening them, watching over them, and closing them. It has no socket,
// and takes its time from the scheduler that ticks the rooms.
#pragma once

#include "host/rooms/game_variants.h"
#include "host/rooms/room_slot.h"
#include "host/threads/background_jobs.h"
#include "net/auth/tickets.h"
#include "room/link_router.h"

namespace statecast::rooms {

struct RoomsOptions {
  std::size_t max_rooms = 1000;
  Ticks idle_seconds = 30;  ///< How long a room may stay empty.
  Instant tick_origin;      ///< Of the rooms' TickGrid.
  /// Called after each tick of each room, on its thread.
  decltype(RoomRunner::Hooks::on_tick) on_tick;
  /// Called on any thread, when `update` has something to do.
  std::function<void()> wake = [] {};
};

/// Call it from the main thread. No call waits for a room.
class Rooms {
 public:
  /// Runs as a background job. Returns null if another node owns the room, and may throw.
  using Opening = std::function<std::unique_ptr<RoomInstance>(const GameVariants&)>;
  using Slots = std::map<std::string, RoomSlot, std::less<>>;
  struct Counts {
    std::uint64_t opened = 0;
    std::uint64_t failed = 0;
  };

  /// Both references must outlive it, and every room must have closed before it is destroyed.
  Rooms(RoomsOptions options, std::shared_ptr<const GameVariants> variants,
        access::Tickets& tickets, Scheduler& scheduler);

  /// Runs the completions of background jobs, and closes empty rooms. Call it when woken, and
  /// several times a second.
  void update();
  BackgroundJobs& jobs() { return jobs_; }

  /// For the rooms that open from now on. The log must outlive them.
  void note_faults_in(const FaultLog& faults) { faults_ = &faults; }

  // No slot may have the name already. A rewind must be added.
  void add(const RoomSpec& spec, std::unique_ptr<RoomInstance> instance);
  RoomSlot& open(RoomSpec spec, Opening opening);
  /// What kept a room from opening, from one update until the next.
  std::exception_ptr failure_to_open(std::string_view name) const;

  void close_all(StopReason reason);
  /// Called for each closed room but a rewind, once its files are closed and its name is free.
  std::function<void(const RoomSpec&, StopReason)> on_closed;

  /// Tells every client the URLs of the cluster's nodes.
  void set_nodes(std::vector<std::string> nodes);
  /// Moves every room to another version of the game.
  void reload(std::shared_ptr<const GameVariants> variants);
  /// Sets the errors in the game's files as last saved, which every room's status reports.
  void show_errors(std::vector<Diagnostic> errors) { errors_ = std::move(errors); }
  const std::vector<Diagnostic>& errors() const { return errors_; }
  /// Has each open room call `work` on its own thread.
  void post_to_all(const std::function<void(RoomInstance&)>& work);

  /// As a LinkRouter's `Redeem`. Any thread may call it.
  std::variant<LinkRouter::Admission, Goodbye> redeem(std::string_view ticket);

  const GameVariants& variants() const { return *variants_; }
  const Slots& slots() const { return slots_; }
  RoomSlot* find(std::string_view name);
  /// Counts connected players, ticket holders, and players who may resume.
  std::size_t seats_taken(const RoomSlot& slot) const;
  /// Whether the room is in a tick that has run for a second or more.
  bool is_stalled(const RoomSlot& slot) const;
  /// Whether every room that is left has been in one tick for so long that it may never end.
  bool are_all_stuck() const;
  /// Rewinds do not count.
  bool is_full() const;
  const RoomsOptions& options() const { return options_; }
  const Counts& counts() const { return counts_; }
  /// The error of the last recording that could not be finished, or empty.
  const std::string& recording_failure() const { return recording_failure_; }

 private:
  /// How I/O threads find an open room.
  struct RoomAddress {
    std::string room_id;
    std::shared_ptr<RoomInbox> inbox;
    std::size_t admitted = 0;  ///< Tickets redeemed. Each brings the room one Hello.
  };

  void install(RoomSlot& slot, std::unique_ptr<RoomInstance> instance);
  /// Runs on the room's thread.
  void finish_room(const RoomSpec& spec, std::shared_ptr<RoomInstance> instance, StopReason reason);
  /// Null if faults in that room are not noted.
  const FaultLog* faults_of(const RoomSpec& spec) const {
    return spec.is_rewind ? nullptr : faults_;
  }
  void reload_room(const RoomSlot& slot);
  void inspect(RoomSlot& slot, Instant now);

  RoomsOptions options_;
  std::shared_ptr<const GameVariants> variants_;
  access::Tickets& tickets_;
  Scheduler& scheduler_;
  const FaultLog* faults_ = nullptr;
  Slots slots_;
  std::shared_ptr<const std::vector<std::string>> nodes_;  ///< Null outside a cluster.
  std::vector<Diagnostic> errors_;
  std::map<std::string, std::exception_ptr, std::less<>> failures_to_open_;
  Instant next_inspection_;
  Instant next_memory_release_;
  bool has_freed_memory_ = false;  ///< By a closing or a reload, since the last release of pages.
  Counts counts_;
  std::string recording_failure_;

  /// Also held while a ticket is redeemed, so that its seat is never left uncounted.
  mutable std::mutex addresses_mutex_;
  std::map<std::string, RoomAddress> addresses_;

  BackgroundJobs jobs_{options_.wake};
};

}  // namespace statecast::rooms
