// What a room knows of one client and its player. It outlasts a lost connection for the game's
// `resume_grace`. Times are on the room's clock.
#pragma once

#include "room/input_buffer.h"
#include "room/link.h"
#include "room/message_log.h"
#include "room/replication/replicator.h"
#include "world/message_validator.h"

namespace statecast {

struct RoomClient {
  Link* link = nullptr;  ///< Null while the connection is lost.
  Ticks deadline = 0;    ///< By when it must have sent a message, or have reconnected.
  Ticks last_heard = 0;

  std::uint32_t spectator = 0;  ///< As in Identity.
  std::string user;
  std::string guest_secret;      ///< Empty unless the user is a guest.
  std::string token_parameters;  ///< As in Identity.
  std::string pass;              ///< Likewise.
  Ticks arrived = 0;
  bool is_loaded = false;                 ///< The room holds the user's save.
  std::optional<Changes::Travel> travel;  ///< Where the game has sent it, until it can leave.
  Join join;
  std::string resume_key;  ///< Empty for a restored player, until its client is back.
  std::string key_hash;    ///< Empty if it cannot resume.
  bool wants_to_predict = false;
  bool has_joined = false;  ///< False while its Join waits for a tick.
  EntityId player;
  MessageValidator validator;
  MessageLog messages;
  InputBuffer inputs;

  // The rest is for the FrameSender.
  View* view = nullptr;     ///< Null until it has joined, and during a gap.
  Viewpoint viewpoint;      ///< Of its last view.
  std::uint32_t epoch = 0;  ///< As last sent. 0 on a new connection, which needs a manifest.
  std::uint64_t edition = 0;
  std::shared_ptr<const std::vector<std::string>> nodes;  ///< As last sent.
  bool knows_of_pause = false;
  std::optional<Ticks> held_since;  ///< Since when its link has not been ready.
  bool is_loading = false;          ///< Its link has not been ready since its view's first frame.
  std::optional<Tick> gap_from;
  std::vector<Word> own;  ///< Its player's record as last sent, for client-side prediction.
};

}  // namespace statecast
