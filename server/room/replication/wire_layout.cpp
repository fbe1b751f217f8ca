#include "room/replication/wire_layout.h"

#include "room/replication/program_writer.h"
#include "system/weak_cache.h"
#include "wire/codec.h"

namespace statecast {
namespace {

Word key_of(std::span<const std::uint8_t> bytes) {
  return name_key({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

bool wants_program(const ManifestOptions& manifest_options) {
  return manifest_options.predicts && !manifest_options.knows_edition;
}

}  // namespace

WireLayout::WireLayout(const Game& game) : game_(game) {
  for (const Kind& kind : game.kinds) {
    std::vector<PublicWord>& words = words_.emplace_back();
    for (const Variable& variable : kind.behaviour.variables) {
      if (variable.visible_to == Visibility::Nobody) continue;
      const bool has_value = !variable.type.is_trigger() && !variable.type.is_collection();
      for (Slot part = 0; part < variable.type.words(); ++part)
        words.push_back({&variable, variable.slot + part, variable.visible_to, has_value});
    }
    has_hidden_states_.push_back(std::ranges::any_of(kind.behaviour.states, [](const State& state) {
      return state.visible_to != Visibility::All;
    }));
    has_secrets_.push_back(has_hidden_states_.back() ||
                           std::ranges::count(words, Visibility::All, &PublicWord::visible_to) !=
                               std::ssize(words));
    has_teams_ |= kind.team != nullptr;
  }
  for (std::size_t i = 0; i < game.events.entries().size(); ++i) {
    const auto event = static_cast<EventId>(i);
    if (!game.events[event].emitted) continue;
    event_numbers_[event] = static_cast<std::uint16_t>(events_.size());
    events_.push_back(event);
  }
  find_tables();
  // Games that differ only in what clients are not sent, such as room parameters, share a tail.
  static WeakCache<Word, ManifestTail> tails;
  ManifestTail tail = write_manifest_tail(*this);
  const Word tail_key = key_of(tail.bytes);
  tail_ = tails.intern(tail_key, std::move(tail));

  const ManifestOptions fullest{.predicts = game.program != nullptr};
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(write_manifest(builder, {}, fullest));
  const Hash head_key = key_of({builder.GetBufferPointer(), builder.GetSize()});
  edition_ = combine(head_key, tail_key) >> 1 | 1;
}

void WireLayout::find_tables() {
  for (const Table& table : game_.tables) {
    // The first column has the keys, which are visible only in a table that is sent.
    if (std::ranges::any_of(std::span{table.columns}.subspan(1), &Column::is_visible))
      add_table(table);
  }
  for (const auto& words : words_) {
    for (const PublicWord& word : words) add_tables_of(word.variable->type);
  }
  for (const EventId event : events_) {
    for (const PayloadField& field : game_.events.payload(event)) add_tables_of(field.type);
  }
  for (const MessageType& message : game_.messages) {
    for (const PayloadField& field : message.fields) add_tables_of(field.type);
  }
  if (!game_.program || tables_.size() == game_.tables.size()) return;
  // Only writing the program tells which keys it reads.
  flatbuffers::FlatBufferBuilder unwanted;
  write_program(unwanted, *this, [&](const Table& table) {
    add_table(table);
    return number_of(table);
  });
}

void WireLayout::add_tables_of(const Type& type) {
  if (type.base == Type::Row) add_table(*type.table);
  for (const Field& member : type.fields()) add_tables_of(member.type);
}

void WireLayout::add_table(const Table& table) {
  if (std::ranges::count(tables_, &table) > 0) return;
  tables_.push_back(&table);
  for (const Column& column : table.columns) {
    if (column.is_visible) add_tables_of(column.type);
  }
}

std::uint16_t WireLayout::number_of(const Table& table) const {
  return static_cast<std::uint16_t>(std::ranges::find(tables_, &table) - tables_.begin());
}

std::shared_ptr<const WireLayout> WireLayout::of(const Game& game) {
  static WeakCache<const Game*, WireLayout> in_use;
  return in_use.get(&game, [&] { return std::make_shared<const WireLayout>(game); });
}

std::optional<std::uint16_t> WireLayout::word_of(KindId kind, Slot slot) const {
  // Variables are given their slots in the order in which they are listed.
  const std::span<const PublicWord> all = words(kind);
  const auto found = std::ranges::lower_bound(all, slot, {}, &PublicWord::slot);
  if (found == all.end() || found->slot != slot) return std::nullopt;
  return static_cast<std::uint16_t>(found - all.begin());
}

Word WireLayout::full_state_bytes(const EntityView& self) const {
  const KindId kind = self.kind().id;
  std::size_t element_bytes = 0;
  for (const Variable* variable : self.behaviour().collections) {
    if (variable->visible_to == Visibility::All)
      element_bytes += self.elements(*variable).size_bytes();
  }
  // Words that are zero, as half of them are, are left out.
  return static_cast<Word>(element_bytes + sizeof(wire::Enter) + sizeof(wire::Movement) +
                           sizeof(wire::StateEntry) * game_[kind].behaviour.header_count +
                           sizeof(wire::Value) * words(kind).size() / 2 +
                           sizeof(wire::Track) * game_[kind].animator.layers.size());
}

Ticks WireLayout::heartbeat_interval() const {
  const Settings& settings = game_.settings;
  return std::max<Ticks>(settings.tick_rate / 4 / settings.send_interval, 1) *
         settings.send_interval;
}

SharedBytes WireLayout::manifest_tail(const ManifestOptions& manifest_options) const {
  const std::span bytes{tail_->bytes};
  return {tail_, wants_program(manifest_options) ? bytes : bytes.last(tail_->size_without_program)};
}

flatbuffers::Offset<wire::Manifest> WireLayout::write_manifest(
    flatbuffers::FlatBufferBuilder& builder, EntityId player,
    const ManifestOptions& manifest_options) const {
  using flatbuffers::uoffset_t;
  builder.Align(wire::message_alignment);  // The finished head then leaves the tail aligned.
  const auto name = builder.CreateString(game_.name);
  const auto key =
      manifest_options.resume_key.empty() ? 0 : builder.CreateString(manifest_options.resume_key);
  const auto guest =
      manifest_options.guest.empty() ? 0 : builder.CreateString(manifest_options.guest);
  // The builder refuses an offset that points past its own end, so these go in as numbers.
  const auto tail_size = static_cast<uoffset_t>(manifest_tail(manifest_options).bytes.size());
  const auto add_from_tail = [&](flatbuffers::voffset_t field, uoffset_t from_end) {
    builder.Align(sizeof(uoffset_t));
    const uoffset_t to_tail = builder.GetSize() + uoffset_t{sizeof(uoffset_t)};
    builder.AddElement<uoffset_t>(field, to_tail + tail_size - from_end, 0);
  };

  const Settings& settings = game_.settings;
  wire::ManifestBuilder manifest{builder};
  manifest.add_edition(edition_);
  manifest.add_revision(manifest_options.revision);
  add_from_tail(wire::Manifest::VT_CONTROLS, tail_->controls);
  add_from_tail(wire::Manifest::VT_KINDS, tail_->kinds);
  add_from_tail(wire::Manifest::VT_EVENTS, tail_->events);
  add_from_tail(wire::Manifest::VT_MESSAGES, tail_->messages);
  add_from_tail(wire::Manifest::VT_LEVEL, tail_->level);
  if (tail_->tables != 0) add_from_tail(wire::Manifest::VT_TABLES, tail_->tables);
  if (wants_program(manifest_options)) add_from_tail(wire::Manifest::VT_PROGRAM, tail_->program);
  manifest.add_instance(manifest_options.instance);
  manifest.add_game(name);
  manifest.add_player(player.number);
  manifest.add_room(game_.room ? room_entity.number : 0);
  manifest.add_view_radius(to_float(settings.view_radius));
  manifest.add_position_tolerance(to_float(settings.position_tolerance));
  manifest.add_yaw_tolerance(to_float(settings.yaw_tolerance));
  manifest.add_resume_key(key);
  manifest.add_guest(guest);
  manifest.add_resume_seconds(to_float(settings.resume_grace));
  manifest.add_protocol(wire::protocol_version);
  manifest.add_tick_rate(static_cast<std::uint16_t>(settings.tick_rate));
  manifest.add_send_interval(static_cast<std::uint16_t>(settings.send_interval));
  manifest.add_heartbeat_interval(static_cast<std::uint16_t>(heartbeat_interval()));
  manifest.add_replay(manifest_options.is_replay);
  return manifest.Finish();
}

}  // namespace statecast
