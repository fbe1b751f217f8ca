// The rooms of one process: opening them, ticking them on all its threads, and closing them. Like a
// room, it has no socket or clock.
#pragma once

#include "host/rooms/background_jobs.h"
#include "host/rooms/game_variants.h"
#include "host/rooms/room_slot.h"
#include "host/rooms/tick_pool.h"
#include "net/auth/tickets.h"

namespace statecast::rooms {

struct RoomsOptions {
  std::size_t threads = 1;
  std::size_t max_rooms = 1000;
  Ticks idle_seconds = 30;  ///< How long a room may stay empty.
};

/// Call it from the main thread.
class Rooms final : public LinkRouter {
 public:
  /// Runs as a background job. Returns null if another node owns the room, and may throw.
  using Opening = std::function<std::unique_ptr<RoomInstance>(const GameVariants&)>;
  using Slots = std::map<std::string, RoomSlot, std::less<>>;

  struct Counts {
    std::uint64_t opened = 0;
    std::uint64_t failed = 0;
  };

  /// The tickets must outlive it.
  Rooms(const RoomsOptions& options, std::shared_ptr<const GameVariants> variants,
        access::Tickets& tickets);

  void tick() override;
  /// The recordings are whole once the jobs have settled.
  void shut_down() override;

  /// Runs the completions of finished background jobs. Call it before each tick.
  void update();
  BackgroundJobs& jobs() { return jobs_; }

  // No slot may have the name already.
  void add(const RoomSpec& spec, std::unique_ptr<RoomInstance> instance);
  RoomSlot& open(RoomSpec spec, Opening opening);
  /// What kept a room from opening, from one update until the next.
  std::exception_ptr failure_to_open(std::string_view name) const;

  /// The room must be open.
  void close(RoomSlot& slot, StopReason reason);
  /// Rooms that are still opening close as soon as they are open.
  void close_all(StopReason reason);
  /// Called for each closed room, once its files are closed and its name is free.
  std::function<void(const RoomSpec&, StopReason)> on_closed;

  /// Tells every client the URLs of the cluster's nodes, if those have changed.
  void set_nodes(std::vector<std::string> nodes);

  /// Moves every room to another version of the game.
  void reload(std::shared_ptr<const GameVariants> variants);
  const GameVariants& variants() const { return *variants_; }

  const Slots& slots() const { return slots_; }
  RoomSlot* find(std::string_view name);
  /// Counts connected players, ticket holders, and players who may resume.
  std::size_t seats_taken(const RoomSlot& slot) const;
  bool is_full() const { return slots_.size() >= options_.max_rooms; }
  const RoomsOptions& options() const { return options_; }
  const Counts& counts() const { return counts_; }
  /// The error of the last recording that could not be finished, or empty.
  const std::string& recording_failure() const { return recording_failure_; }

 private:
  std::variant<Admission, Goodbye> redeem(std::string_view ticket) override;
  void install(RoomSlot& slot, std::unique_ptr<RoomInstance> instance);
  void reload_room(const RoomSlot& slot);
  void after_tick(RoomSlot& slot);

  RoomsOptions options_;
  std::shared_ptr<const GameVariants> variants_;
  access::Tickets& tickets_;
  Slots slots_;
  std::shared_ptr<const std::vector<std::string>> nodes_;  ///< Null outside a cluster.
  std::vector<RoomSlot*> ticking_;
  std::map<std::string, std::exception_ptr, std::less<>> failures_to_open_;
  bool has_freed_memory_ = false;  ///< By a closing or a reload, since the last release of pages.
  Counts counts_;
  std::string recording_failure_;
  TickPool tick_pool_;
  BackgroundJobs jobs_;
};

}  // namespace statecast::rooms
