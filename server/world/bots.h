// Players that play at random, for a world that has no network.
#pragma once

#include <vector>

#include "model/bot.h"
#include "world/world.h"

namespace statecast {

class Bots {
 public:
  Bots(const World& world, Word count, std::uint64_t seed)
      : world_(world), to_join_(count), seed_(seed) {}

  /// The commands for the world's next step. Bots join as fast as a room would let them.
  std::span<const Command> next_commands() {
    for (const EntityId id : world_.changes().joined) {
      players_.push_back({Bot{combine(seed_, id.number), world_.game().settings.tick_rate}, {id}});
    }
    commands_.assign(std::min<Word>(to_join_, limits::joins_per_tick), Join{});
    to_join_ -= std::ssize(commands_);
    for (auto& [bot, last] : players_) {
      const InputState& state = bot.next(world_.game().controls);
      last.state.clear_edges();
      if (state == last.state) continue;
      last = {last.player, last.sequence + 1, world_.now(), state};
      commands_.emplace_back(last);
    }
    return commands_;
  }

 private:
  const World& world_;
  Word to_join_;
  std::uint64_t seed_;
  std::vector<std::pair<Bot, Input>> players_;
  std::vector<Command> commands_;
};

}  // namespace statecast
