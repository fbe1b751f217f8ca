// Presents a `GameInfo` as the C API's structs.
#pragma once

#include "statecast/game.h"
#include "storage.h"

namespace statecast::c {

class GameView {
 public:
  /// It borrows the level's mesh, and the paths of files, from `game`.
  GameView(const client::GameInfo& game, Names& names);
  GameView(const GameView&) = delete;
  GameView& operator=(const GameView&) = delete;

  const statecast_game* get() const { return &game_; }

 private:
  statecast_level view_level(const client::LevelInfo& level);
  const statecast_field* const* view_fields(std::span<const client::FieldInfo> fields,
                                            Names& names);

  PointerList<statecast_blocker> blockers_;
  PointerList<statecast_control> controls_;
  PointerList<statecast_kind> kinds_;
  PointerList<statecast_message> messages_;
  PointerList<statecast_table> tables_;
  std::deque<PointerList<statecast_field>> fields_;
  statecast_level level_;
  statecast_game game_;
};

}  // namespace statecast::c
