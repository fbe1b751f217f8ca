#include "tools/types/client_types.h"

#include <cstddef>
#include <set>
#include <span>

#include "model/types.h"

namespace statecast::tools {
namespace {

ClientTypes::Field client_field(const std::string& name, const Type& type) {
  ClientTypes::Field field{name, type.base};
  if (type.base == Type::Enum) {
    field.choices = choice_names(type);
    if (type.may_be_none) field.choices.emplace_back(none);
  }
  for (const Field& member : type.fields())
    field.members.push_back(client_field(member.name, member.type));
  return field;
}

std::vector<ClientTypes::Field> client_fields(std::span<const PayloadField> payload) {
  std::vector<ClientTypes::Field> fields;
  for (const PayloadField& each : payload) fields.push_back(client_field(each.name, each.type));
  return fields;
}

ClientTypes::Kind client_kind(const Kind& kind) {
  ClientTypes::Kind described{.name = kind.name.text};
  std::set<std::string> seen;
  for (const State& state : kind.behaviour.states) {
    if (state.parent != StateId::None && !state.is_history() && seen.insert(state.name).second)
      described.states.push_back(state.name);
  }
  for (const Variable& variable : kind.behaviour.variables) {
    if (variable.visible_to != Visibility::Nobody)
      described.variables.push_back(client_field(variable.name.text, variable.type));
  }
  return described;
}

std::vector<ClientTypes::Signature> client_events(const EventTable& table,
                                                  std::span<const ClientTypes::Kind> kinds) {
  std::vector<ClientTypes::Signature> events;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < table.entries().size(); ++i) {
    const auto id = static_cast<EventId>(i);
    if (table[id].emitted && seen.insert(table[id].name.text).second)
      events.push_back({table[id].name.text, client_fields(table.payload(id))});
  }
  for (const ClientTypes::Kind& kind : kinds) {
    for (const ClientTypes::Field& variable : kind.variables) {
      if (variable.type == Type::Trigger && seen.insert(variable.name).second)
        events.push_back({.name = variable.name});
    }
  }
  return events;
}

}  // namespace

ClientTypes client_types_of(const Game& game) {
  ClientTypes types{.game = game.name,
                    .controls = game.controls,
                    .room_parameters = client_fields(game.parameters)};
  for (const Kind& kind : game.kinds) types.kinds.push_back(client_kind(kind));
  for (const MessageType& message : game.messages)
    types.messages.push_back({message.name, client_fields(message.fields)});
  types.events = client_events(game.events, types.kinds);
  for (const PayloadField& parameter : game.join_parameters()) {
    if (!parameter.is_trusted && parameter.name != "user")
      types.parameters.push_back(client_field(parameter.name, parameter.type));
  }
  for (const Table& table : game.tables) {
    ClientTypes::Signature visible{table.name};
    for (const Column& column : table.columns) {
      if (column.is_visible) visible.fields.push_back(client_field(column.name, column.type));
    }
    if (visible.fields.size() > 1) types.tables.push_back(std::move(visible));
  }
  return types;
}

}  // namespace statecast::tools
