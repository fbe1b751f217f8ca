// Carries events between a world and its host.
#pragma once

#include "room/hosting.h"
#include "world/world.h"

namespace statecast {

class Liaison {
 public:
  /// `world` runs `game`, and has not been stepped. The host hears of its tick at once.
  Liaison(const World& world, std::shared_ptr<const Game> game, Hosting hosting);

  /// Appends what the host has sent, as far as one tick takes it.
  void collect(std::vector<Command>& commands) const;
  /// From now on the host's events are for this game.
  void reload(std::shared_ptr<const Game> game) const;
  /// Call it after each step. What the host throws is logged, and the game goes on.
  void report() const;

 private:
  const World& world_;
  Hosting hosting_;
  Inbox inbox_;
};

}  // namespace statecast
