#include "replication/catalogue.h"

#include "replication/animation.h"
#include "replication/prediction.h"
#include "replication/tables.h"
#include "wire/codec.h"

namespace statecast {
namespace {

auto write_variable(flatbuffers::FlatBufferBuilder& builder, const std::string& name,
                    const Type& type, std::size_t word, Range bounds, Visibility visible_to,
                    const std::vector<Word>* initial = nullptr) {
  std::vector<flatbuffers::Offset<wire::Choice>> choices;
  if (type.choices) {
    choices = tables_of(*type.choices, [&](const Name& choice) {
      return wire::CreateChoiceDirect(builder, choice.text.c_str(), choice.key);
    });
  }
  return wire::CreateVariableDirect(
      builder, name.c_str(), static_cast<wire::VariableType>(type.base),
      static_cast<std::uint16_t>(word), bounds.low, bounds.high,
      choices.empty() ? nullptr : &choices, static_cast<wire::Visibility>(visible_to), initial);
}

auto write_signature(flatbuffers::FlatBufferBuilder& builder, const std::string& name,
                     std::span<const PayloadField> payload) {
  const auto fields = tables_of(payload, [&](const PayloadField& field) {
    return write_variable(builder, field.name, field.type, field.word, field.bounds,
                          Visibility::All, &field.initial);
  });
  return wire::CreateSignatureDirect(builder, name.c_str(), &fields);
}

auto write_look(flatbuffers::FlatBufferBuilder& builder, const Look& look) {
  return wire::CreateLook(builder, static_cast<wire::Shape>(look.shape), to_float(look.size.x),
                          to_float(look.size.y), to_float(look.size.z), look.colour,
                          to_float(look.opacity));
}

auto write_kind(flatbuffers::FlatBufferBuilder& builder, const Kind& kind,
                const Catalogue& catalogue) {
  const auto states = tables_of(kind.behaviour.states, [&](const State& state) {
    const StateId parent = state.parent == StateId::None ? StateId::Root : state.parent;
    return wire::CreateStateDirect(builder, state.name.c_str(), static_cast<std::uint16_t>(parent),
                                   state.type == State::Type::Parallel, state.blocks);
  });
  std::vector<flatbuffers::Offset<wire::Variable>> variables;
  for (const Variable& variable : kind.behaviour.variables) {
    if (const auto word = catalogue.word_of(kind.id, variable.slot))
      variables.push_back(write_variable(builder, variable.name.text, variable.type, *word,
                                         variable.bounds, variable.visible_to));
  }
  const auto look = kind.look ? write_look(builder, *kind.look) : 0;
  const auto& players = catalogue.game().players;
  const bool playable =
      players && std::ranges::count(players->placements, kind.id, &Placement::kind) > 0;
  return wire::CreateKindDirect(builder, kind.name.text.c_str(), &states, &variables,
                                write_animator(builder, kind, catalogue),
                                kind.model ? kind.model->url.c_str() : nullptr, look,
                                kind.always_in_view, playable);
}

}  // namespace

Catalogue::Catalogue(const Game& game) : game_(game), level_(game) {
  for (const Kind& kind : game.kinds) {
    std::vector<PublicWord>& words = words_.emplace_back();
    for (const Variable& variable : kind.behaviour.variables) {
      if (variable.visible_to == Visibility::Nobody) continue;
      for (Slot part = 0; part < variable.type.words(); ++part)
        words.push_back({&variable, variable.slot + part, variable.visible_to});
    }
    has_secrets_.push_back(std::ranges::count(words, Visibility::All, &PublicWord::visible_to) !=
                           std::ssize(words));
    has_teams_ |= kind.team != nullptr;
  }
  for (std::size_t i = 0; i < game.events.entries().size(); ++i) {
    const auto event = static_cast<EventId>(i);
    if (!game.events[event].emitted) continue;
    event_numbers_[event] = static_cast<std::uint16_t>(events_.size());
    events_.push_back(event);
  }
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(write_manifest(builder, {}, {.predicts = game.script != nullptr}));
  edition_ =
      name_key({reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()});
}

std::optional<std::uint16_t> Catalogue::word_of(KindId kind, Slot slot) const {
  // Variables are given their slots in the order in which they are listed.
  const std::span<const PublicWord> all = words(kind);
  const auto found = std::ranges::lower_bound(all, slot, {}, &PublicWord::slot);
  if (found == all.end() || found->slot != slot) return std::nullopt;
  return static_cast<std::uint16_t>(found - all.begin());
}

Word Catalogue::full_state_bytes(KindId kind) const {
  // Words that are zero, as half of them are, are left out.
  return static_cast<Word>(sizeof(wire::Enter) + sizeof(wire::Movement) +
                           sizeof(wire::StateEntry) * game_[kind].behaviour.header_count +
                           sizeof(wire::Value) * words(kind).size() / 2 +
                           sizeof(wire::Track) * game_[kind].animator.layers.size());
}

Ticks Catalogue::heartbeat_interval() const {
  const Settings& settings = game_.settings;
  return std::max<Ticks>(settings.tick_rate / 4 / settings.send_interval, 1) *
         settings.send_interval;
}

flatbuffers::Offset<wire::Manifest> Catalogue::write_manifest(
    flatbuffers::FlatBufferBuilder& builder, EntityId player, const Welcome& welcome) const {
  const auto controls = tables_of(game_.controls, [&](const Control& control) {
    return wire::CreateControlDirect(builder, control.name.c_str(),
                                     static_cast<wire::ControlType>(control.type), control.index);
  });
  const auto kinds =
      tables_of(game_.kinds, [&](const Kind& kind) { return write_kind(builder, kind, *this); });
  const auto events = tables_of(events_, [&](EventId id) {
    return write_signature(builder, game_.events[id].name.text, game_.events.payload(id));
  });
  const auto messages = tables_of(game_.messages, [&](const MessageType& message) {
    return write_signature(builder, message.name, message.fields);
  });
  const auto level = level_.write(builder);
  const auto script =
      welcome.predicts && !welcome.knows_edition ? write_wire_script(builder, *game_.script) : 0;
  const Settings& settings = game_.settings;
  const std::string key{welcome.resume_key};
  return wire::CreateManifestDirect(
      builder, wire::protocol_version, game_.name.c_str(),
      static_cast<std::uint16_t>(settings.tick_rate),
      static_cast<std::uint16_t>(settings.send_interval),
      static_cast<std::uint16_t>(heartbeat_interval()), player.number,
      game_.room ? room_entity.number : 0, to_float(settings.view_radius),
      to_float(settings.position_tolerance), to_float(settings.yaw_tolerance), &controls, &kinds,
      &events, level, &messages, key.empty() ? nullptr : key.c_str(),
      to_float(settings.resume_grace), script, edition_, welcome.is_replay, welcome.revision);
}

}  // namespace statecast
