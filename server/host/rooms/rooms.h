// The rooms of one process: opening them, ticking them on all its threads, and closing them. Like a
// room, it has no socket or clock.
#pragma once

#include "host/rooms/crew.h"
#include "host/rooms/errands.h"
#include "host/rooms/tenant.h"
#include "host/rooms/variants.h"
#include "net/auth/tickets.h"

namespace statecast::rooms {

struct RoomsOptions {
  std::size_t threads = 1;
  std::size_t max_rooms = 1000;
  Ticks idle_seconds = 30;  ///< For which a room may be empty.
};

/// Why a room stops here. The first three are its end, even in a cluster.
enum class Ending : std::uint8_t {
  Empty,
  Closed,  ///< By an admin.
  Failed,
  Shutdown,
  HandedOver,
  Lost,  ///< Another node may have it already, so it must not tick again.
};

/// Call it from one thread, the main one.
class Rooms final : public LinkRouter {
 public:
  /// An errand. It gives null if the room turns out to be another's, and may throw.
  using Opening = std::function<std::unique_ptr<Venue>(const Variants&)>;
  using Tenants = std::map<std::string, Tenant, std::less<>>;

  struct Counts {
    std::uint64_t opened = 0;
    std::uint64_t failed = 0;
  };

  /// The tickets must outlive it.
  Rooms(const RoomsOptions& options, std::shared_ptr<const Variants> variants,
        access::Tickets& tickets);

  void tick() override;
  /// The recordings are whole once the errands have settled.
  void shut_down() override;

  /// Takes up what errands have done. Call it before each tick.
  void update();
  Errands& errands() { return errands_; }

  // No tenant may have the name already.
  void add(const Charter& charter, std::unique_ptr<Venue> venue);
  Tenant& open(Charter charter, Opening opening);
  /// What kept a room from opening, from one update until the next.
  std::exception_ptr failure_to_open(std::string_view name) const;

  /// It must be open.
  void close(Tenant& tenant, Ending ending);
  /// Those that are still opening too, as soon as they have.
  void close_all(Ending ending);
  /// Hears of each room that has closed, once its files have and its name is free.
  std::function<void(const Charter&, Ending)> on_closed;

  /// Moves every room to another version of the game.
  void reload(std::shared_ptr<const Variants> variants);
  const Variants& variants() const { return *variants_; }

  const Tenants& tenants() const { return tenants_; }
  Tenant* find(std::string_view name);
  /// By players, and by those who are on their way or may come back.
  std::size_t seats_taken(const Tenant& tenant) const;
  bool is_full() const { return tenants_.size() >= options_.max_rooms; }
  const RoomsOptions& options() const { return options_; }
  const Counts& counts() const { return counts_; }
  /// Of the last recording that could not be finished; empty if there was none.
  const std::string& recording_failure() const { return recording_failure_; }

 private:
  std::variant<Admission, Goodbye> redeem(std::string_view ticket) override;
  void move_in(Tenant& tenant, std::unique_ptr<Venue> venue);
  void refresh(const Tenant& tenant);
  void review(Tenant& tenant);
  void tidy_up();

  RoomsOptions options_;
  std::shared_ptr<const Variants> variants_;
  access::Tickets& tickets_;
  Tenants tenants_;
  std::vector<Tenant*> ticking_;
  std::map<std::string, Ending, std::less<>> unwanted_;  ///< Of those that are opening.
  std::map<std::string, std::exception_ptr, std::less<>> failures_to_open_;
  std::uint64_t ticks_ = 0;
  bool has_freed_memory_ = false;  ///< A room has closed or reloaded since the last tidying.
  Counts counts_;
  std::string recording_failure_;
  Crew crew_;
  Errands errands_;
};

}  // namespace statecast::rooms
