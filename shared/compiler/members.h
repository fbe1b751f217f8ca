// What an expression can read of another entity, and the names that are the same everywhere.
#pragma once

#include "compiler/expression/compile.h"
#include "model/game.h"

namespace statecast {

struct Builtin;

/// The kinds that an entity of this type may be of.
std::vector<const Kind*> kinds_of(const Game& game, const Type& entity);
/// The built-in property that `name` means on any entity, or null.
const Builtin* find_entity_builtin(const Game& game, std::string_view name);
/// Reads the variable from whichever entity the expression supplies.
Symbol member_symbol(const Variable& variable);

/// Look up a property or variable, or a state, on another entity. These throw NameError.
Symbol find_member(const Game& game, std::string_view name, const Type& entity = Type::Entity);
Symbol find_member_in_state(const Game& game, std::string_view name);
/// Throws NameError unless the room has a variable of that name.
Symbol find_room_variable(const Game& game, std::string_view name);

/// Whether `entity.name` is to be read as a named expression.
bool is_defined_member(const Game& game, std::string_view name, const Type& entity);
/// A kind's named expression, for another entity to read. Its names mean that entity's members.
std::optional<Symbol::Defined> member_definition(const Game& game, const Kind& kind,
                                                 std::string_view name);

/// A table, or else a choice: of an enum, a kind, a level, a route, or a table's key.
std::optional<Symbol> find_table_or_choice(const Game& game, std::string_view name);

}  // namespace statecast
