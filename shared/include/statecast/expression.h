// An expression from a game's file, compiled. `Self` evaluates it.
#pragma once

#include <memory>

namespace statecast {

struct CompiledExpression;
struct Variable;

/// It is immutable, and cheap to copy.
class Expression {
 public:
  /// The constant 0.
  Expression();
  explicit Expression(CompiledExpression compiled);

  const CompiledExpression& compiled() const { return *compiled_; }

 private:
  std::shared_ptr<const CompiledExpression> compiled_;
};

/// The value may stand for a change to a part of the variable, such as one element of a list.
struct Assignment {
  const Variable* variable = nullptr;
  Expression value;
};

}  // namespace statecast
