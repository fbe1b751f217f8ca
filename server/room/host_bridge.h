// Carries events between a world and the program that hosts it.
#pragma once

#include "statecast/hosting.h"
#include "world/world.h"

namespace statecast {

/// What the last tick emitted `to: host`.
std::vector<HostEvent> host_events(const World& world);

/// Throws ArgumentError if the game does not know the event, or the values do not fit it.
Order order_to_send(const Game& game, EntityId to, std::string_view event,
                    const NamedArguments& values);

/// Runs the host's code. What it throws is logged, and the game goes on.
void call_host(std::string_view occasion, FunctionRef<void()> call);
std::string occasion_of(const HostEvent& event);

class HostBridge {
 public:
  /// `world` runs `game`, and has not been stepped. The host gets its first events at once.
  HostBridge(const World& world, std::shared_ptr<const Game> game, Hosting hosting,
             std::string room = "main");

  /// Appends the host's events, up to the limit for one tick.
  void collect(std::vector<Command>& commands) const;
  /// From now on the host's events are for this game.
  void reload(std::shared_ptr<const Game> game) const;
  /// Call it after each step.
  void report() const;
  void report_end(bool has_moved) const;

 private:
  const World& world_;
  Hosting hosting_;
  Inbox inbox_;
};

}  // namespace statecast
