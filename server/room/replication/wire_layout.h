// Numbers a game's visible variables, events and tables for the wire, and writes the game's
// manifest.
#pragma once

#include <unordered_map>
#include <vector>

#include "core/message_bytes.h"
#include "model/game.h"
#include "room/replication/manifest_tail.h"
#include "runtime/entity_view.h"
#include "wire/manifest_generated.h"

namespace statecast {

/// The parts of a manifest that differ from client to client.
struct ManifestOptions {
  std::string_view resume_key;  ///< Empty if it cannot resume.
  bool predicts = false;
  bool knows_edition = false;  ///< If so, it has the program already.
  bool is_replay = false;
  std::uint64_t revision = 0;
  std::uint32_t instance = 0;
  std::string_view guest;  ///< Empty unless the player is saved as a guest.
};

class WireLayout {
 public:
  /// One word of a visible variable.
  struct PublicWord {
    const Variable* variable;
    Slot slot;
    Visibility visible_to;
    bool has_value;  ///< False for a trigger, a list and a map.
  };

  explicit WireLayout(const Game& game);
  /// The layout that all the rooms of a game share. Any thread may call this.
  static std::shared_ptr<const WireLayout> of(const Game& game);

  const Game& game() const { return game_; }
  /// A hash of all that a manifest says of the game. Never 0.
  std::uint64_t edition() const { return edition_; }
  /// By their numbers on the wire.
  std::span<const PublicWord> words(KindId kind) const { return words_[index_of(kind)]; }
  /// Empty if clients may not see it.
  std::optional<std::uint16_t> word_of(KindId kind, Slot slot) const;
  /// Whether the kind has variables or states that only its team or owner may see.
  bool has_secrets(KindId kind) const { return has_secrets_[index_of(kind)]; }
  bool has_hidden_states(KindId kind) const { return has_hidden_states_[index_of(kind)]; }
  /// About how many bytes the full state of an entity takes.
  Word full_state_bytes(const EntityView& self) const;
  bool has_teams() const { return has_teams_; }
  /// The events that some action emits, by their numbers on the wire.
  std::span<const EventId> events() const { return events_; }
  std::uint16_t number_of(EventId event) const { return event_numbers_.at(event); }
  /// The tables that clients are sent, by their numbers on the wire.
  std::span<const Table* const> tables() const { return tables_; }
  std::uint16_t number_of(const Table& table) const;

  /// A quarter of a second, in whole send intervals.
  Ticks heartbeat_interval() const;

  /// Writes only what differs from client to client. The rest of the manifest is in
  /// `manifest_tail`, which must follow the builder's finished bytes to make a whole buffer.
  flatbuffers::Offset<wire::Manifest> write_manifest(flatbuffers::FlatBufferBuilder& builder,
                                                     EntityId player,
                                                     const ManifestOptions& manifest_options) const;
  SharedBytes manifest_tail(const ManifestOptions& manifest_options) const;

 private:
  /// Adds the tables whose rows a value of the type can hold, and those that they lead to.
  void add_tables_of(const Type& type);
  void add_table(const Table& table);
  void find_tables();

  const Game& game_;
  /// Keeps the game alive, since `of` looks layouts up by the game's address.
  std::shared_ptr<const Game> keeps_game_ = game_.weak_from_this().lock();
  std::uint64_t edition_ = 0;
  std::shared_ptr<const ManifestTail> tail_;
  std::vector<std::vector<PublicWord>> words_;
  std::vector<bool> has_secrets_;
  std::vector<bool> has_hidden_states_;
  bool has_teams_ = false;
  std::vector<const Table*> tables_;
  std::unordered_map<EventId, std::uint16_t> event_numbers_;
  std::vector<EventId> events_;
};

}  // namespace statecast
