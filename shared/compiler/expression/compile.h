// From the text of an expression to its compiled form, with names and types checked.
#pragma once

#include <variant>

#include "document/diagnostics.h"
#include "model/expression/expression.h"

namespace statecast {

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
  };

  Type type;
  std::variant<std::vector<Word>, Stored, Queried> source;
  std::optional<Rational> exact;  ///< See `Constant::exact`.

  static Symbol of(const Constant& constant) {
    return {constant.type, constant.words, constant.exact};
  }
};

/// Thrown by a scope to refuse a name with a reason of its own.
struct NameError {
  std::string message;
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
  /// For suggestions.
  virtual std::vector<std::string> names() const = 0;

  virtual Ticks tick_rate() const = 0;
};

struct Expected {
  std::optional<Type> type;  ///< The result is converted to it. Anything will do if it is empty.
  bool may_draw = false;     ///< Whether random() is allowed. Conditions must change nothing.
};

/// Compiles a scalar, or a list of three numbers as a vector. Reports at most one error.
std::optional<CompiledExpression> compile_expression(const Node& node, const Expected& expected,
                                                     Scope& scope, Diagnostics& diagnostics);

}  // namespace statecast
