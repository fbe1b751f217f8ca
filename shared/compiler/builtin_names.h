// The names that every entity has, and the symbols that read them and its variables.
#pragma once

#include "compiler/expression/compile.h"
#include "model/game.h"
#include "model/types.h"
#include "runtime/entity_ref.h"

namespace statecast {

struct Builtin {
  std::string_view name;
  Property property;
  Type::Base type;
  Drift drift = Drift::None;
  Reads reads = 0;

  Type type_in(const Game& game) const {
    return property == Property::Kind ? game.kind_type : type;
  }
};

/// The properties that can be read from any entity.
inline constexpr auto entity_builtins = std::to_array<Builtin>({
    {"exists", Property::Exists, Type::Bool},
    {"kind", Property::Kind, Type::Enum},
    {"owner", Property::Owner, Type::Entity, Drift::None, reads_body},
    {"home", Property::Home, Type::Vector},
    {"position", Property::Position, Type::Vector, Drift::OneWay, reads_body},
    {"yaw", Property::Yaw, Type::Float, Drift::None, reads_body},
    {"speed", Property::Speed, Type::Float, Drift::None, reads_body},
    {"grounded", Property::Grounded, Type::Bool, Drift::None, reads_body},
    {"velocity", Property::Velocity, Type::Vector, Drift::None, reads_body},
});

/// The properties that an entity can read only from itself, or from the expression's own state.
inline constexpr auto own_builtins = std::to_array<Builtin>({
    {"self", Property::Id, Type::Entity},
    {"time", Property::Time, Type::Float, Drift::OneWay},
    {"elapsed", Property::Elapsed, Type::Float, Drift::OneWay, reads_states},
    {"done", Property::Done, Type::Bool, Drift::None, reads_states},
    {"failed", Property::Failed, Type::Bool, Drift::None, reads_states},
});

inline const Builtin* find_builtin(std::span<const Builtin> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Builtin::name);
  return found == table.end() ? nullptr : &*found;
}

inline Symbol query_symbol(Type type, Property property, Word detail, Drift drift = Drift::None,
                           Reads reads = 0, EntityId subject = {}) {
  return {std::move(type),
          Symbol::Queried{{static_cast<std::uint8_t>(property), 0, drift, detail}, reads, subject}};
}

inline Symbol stored_symbol(const Variable& variable) {
  const auto ramp = variable.has_rate ? std::optional{variable.bounds} : std::nullopt;
  return {variable.type, Symbol::Stored{variable.slot, ramp}, {}, &variable};
}

}  // namespace statecast
