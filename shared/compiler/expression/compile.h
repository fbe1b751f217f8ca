// From the text of an expression to its compiled form, with names and types checked.
#pragma once

#include <variant>

#include "document/diagnostics.h"
#include "model/definition.h"
#include "model/expression/expression.h"
#include "statecast/arguments.h"

namespace statecast {

class Scope;
struct Game;
struct State;

/// What a name stands for.
struct Symbol {
  struct Stored {
    Slot slot = 0;
    std::optional<Range> ramp;  ///< Its bounds, if it has a rate.
  };
  struct Queried {
    PropertyQuery query;
    Reads reads = 0;
    EntityId subject;
    bool is_of_subject = false;  ///< It is about the entity whose named expression is being read.
    std::optional<Slot> subject_local;  ///< Or about the entity in this local.
  };
  struct Local {
    Slot slot = 0;
  };
  /// A list or a map in the event's payload.
  struct Carried {
    PropertyQuery count;
    std::size_t field_words = 0;
    std::vector<std::pair<PropertyQuery, std::size_t>> earlier;  ///< Each count, and its stride.
  };
  /// A named expression, and what the names in it mean.
  struct Defined {
    std::shared_ptr<const Definition> definition;
    std::shared_ptr<Scope> scope;
  };

  Type type;
  std::variant<std::vector<Word>, Stored, Queried, Local, Carried, Defined, const Table*> source;
  std::optional<Rational> exact;       ///< See `Constant::exact`.
  const Variable* variable = nullptr;  ///< If it reads one.
  /// Another kind has a variable of the same name, which cannot hold every value of this one.
  bool has_narrower_namesake = false;
  const State* state = nullptr;  ///< If it asks about that one state.

  static Symbol of(const Constant& constant) {
    return {constant.type, constant.words, constant.exact};
  }
};

/// Thrown by a scope to refuse a name with a reason of its own.
struct NameError {
  std::string message;
  bool has_extra_values = false;  ///< A decimal comma may be the cause.
};

/// A scalar, or a part of one, that names a state.
struct StateMention {
  const Node& scalar;
  std::string_view spelling;  ///< A part of the scalar's own text.
  std::string_view path;
  const State* state = nullptr;  ///< Null if it means every state of that name, in any kind.
};

/// The names that an expression may use.
class Scope {
 public:
  virtual ~Scope() = default;

  /// A name may have dots in it: "target.visible".
  virtual std::optional<Symbol> find(std::string_view name) = 0;
  /// Looks up `name` on another entity. The expression supplies the query's subject.
  virtual Symbol member(std::string_view name) = 0;
  /// Whether the state that `name` means is active.
  virtual Symbol in_state(std::string_view name) = 0;
  /// Whether another entity is in a state of that name. The expression supplies the subject.
  virtual Symbol member_in_state(std::string_view /*name*/) {
    throw NameError{"the states of other entities cannot be asked about here"};
  }
  virtual std::optional<Symbol::Defined> definition(std::string_view /*name*/) {
    return std::nullopt;
  }
  virtual void note_use(const Definition& /*definition*/) {}
  virtual void note_table(const Table& /*table*/) {}
  virtual void note_state(const StateMention& /*mention*/) const {}
  /// Null where there are no tables.
  virtual const Game* game_of_tables() const { return game_of_members(); }
  /// Null where other entities cannot be read.
  virtual const Game* game_of_members() const { return nullptr; }
  /// For suggestions.
  virtual std::vector<std::string> names() const = 0;

  virtual Ticks tick_rate() const = 0;
};

struct Expected {
  std::optional<Type> type;  ///< The result is converted to it. Anything will do if it is empty.
  bool may_draw = false;     ///< Whether random() is allowed. Conditions must change nothing.
  bool is_plain = false;     ///< Text is written as it is, with no quotes of its own.
};

/// The end of a message about a mistake in a named expression or action.
std::string used_at(std::string_view name, const Place& place);

// Each of these reports at most one error, and then gives nothing.

/// Compiles a scalar as an expression, a list as a vector or a list, and a map as a record or a
/// map.
std::optional<CompiledExpression> compile_expression(const Node& node, const Expected& expected,
                                                     Scope& scope, Diagnostics& diagnostics);

/// A change to a variable, or to a part of one. `code.holder` says if it is another entity's.
struct CompiledChange {
  const Variable* variable = nullptr;
  CompiledExpression code;
};

/// `target` is such as `bag[3].count`.
std::optional<CompiledChange> compile_assignment(const Node& target, const Node& value,
                                                 Scope& scope, Diagnostics& diagnostics);
/// `value` and `index` are for `Edit::Insert`, and `index` may be null.
std::optional<CompiledChange> compile_edit(Edit edit, const Node& target, const Node* value,
                                           const Node* index, Scope& scope,
                                           Diagnostics& diagnostics);

/// The loop of a `for`, and the names that it binds.
struct CompiledLoop {
  CompiledExpression code;
  std::vector<std::pair<std::string, Symbol>> names;
  Slot words = 0;  ///< Of locals, from `code.local` on.
};

std::optional<CompiledLoop> compile_loop(const Node& node, Slot first_local, Scope& scope,
                                         Diagnostics& diagnostics);

struct CompiledHolder {
  const Variable* variable = nullptr;
  CompiledExpression entity;
};

/// Empty unless the node, which is known to compile, names a variable of an entity that may vary.
std::optional<CompiledHolder> compile_holder(const Node& node, Scope& scope);

}  // namespace statecast
