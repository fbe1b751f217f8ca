// The names that every entity has, and the symbols that read them and its variables.
#pragma once

#include "behaviour/self.h"
#include "expr/compile.h"

namespace statecast {

struct Builtin {
  std::string_view name;
  Topic topic;
  Type::Base type;
  Drift drift = Drift::None;
  Reads reads = 0;
};

/// What can be asked of any entity.
inline constexpr auto entity_builtins = std::to_array<Builtin>({
    {"exists", Topic::Exists, Type::Bool},
    {"kind", Topic::Kind, Type::Enum},
    {"owner", Topic::Owner, Type::Entity},
    {"home", Topic::Home, Type::Vector},
    {"position", Topic::Position, Type::Vector, Drift::OneWay, reads_body},
    {"yaw", Topic::Yaw, Type::Float, Drift::None, reads_body},
    {"speed", Topic::Speed, Type::Float, Drift::None, reads_body},
    {"grounded", Topic::Grounded, Type::Bool, Drift::None, reads_body},
});

/// What an entity can ask only of itself, or of the state in which the expression stands.
inline constexpr auto own_builtins = std::to_array<Builtin>({
    {"self", Topic::Id, Type::Entity},
    {"time", Topic::Time, Type::Float, Drift::OneWay},
    {"elapsed", Topic::Elapsed, Type::Float, Drift::OneWay, reads_states},
    {"done", Topic::Done, Type::Bool, Drift::None, reads_states},
    {"failed", Topic::Failed, Type::Bool, Drift::None, reads_states},
});

inline const Builtin* find_builtin(std::span<const Builtin> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Builtin::name);
  return found == table.end() ? nullptr : &*found;
}

inline Symbol asking(Type type, Topic topic, Word detail, Drift drift = Drift::None,
                     Reads reads = 0, EntityId subject = {}) {
  return {std::move(type),
          Symbol::Asked{{static_cast<std::uint8_t>(topic), 0, drift, detail}, reads, subject}};
}

inline Symbol stored_symbol(const Variable& variable) {
  const auto ramp = variable.has_rate ? std::optional{variable.bounds} : std::nullopt;
  return {variable.type, Symbol::Stored{variable.slot, ramp}};
}

}  // namespace statecast
