// Builds a compiled expression: checks the types of operators and functions, and lowers values of
// several words to steps on single words.
#pragma once

#include "compiler/expression/compile.h"

namespace statecast {

/// Throws NameError for a mistake, which the parser gives a place.
class ExpressionBuilder {
 public:
  using Term = CompiledExpression::Term;

  ExpressionBuilder(Scope& scope, bool may_draw) : scope_(scope), may_draw_(may_draw) {}

  Term literal(const Constant& constant);
  Term name(std::string_view name);
  Term in_state(std::string_view state);
  Term unary(std::string_view mark, const Term& operand);
  Term binary(std::string_view mark, const Term& left, const Term& right);
  Term call(std::string_view function, std::span<const Term> arguments);
  Term convert(const Term& term, const Type& type);

  CompiledExpression finish(Term result, std::string source) &&;

 private:
  struct Function;
  static std::span<const Function> functions();

  Term load(const Symbol& symbol, std::optional<StepIndex> subject = {});
  Term member(const Term& owner, std::string_view name);
  Term remember(Term term, std::string name);

  Term equal(const Term& left, const Term& right);
  Term multiply(const Term& left, const Term& right);
  /// `op` is Floor, Ceil or Round.
  Term round(Op op, const Term& number);
  Term power(const Term& base, const Term& exponent);
  Term select(const Term& condition, const Term& yes, const Term& no);
  Term random(const Type& type, const Term& low, const Term& high);

  /// Converts both to the type that holds them both.
  std::pair<Term, Term> unify(const Term& left, const Term& right);
  /// `op` on two numbers, giving an int if both are ints.
  Term on_numbers(Op op, const Term& left, const Term& right);
  /// `op` on each pair of words; a `right` of one word is paired with each.
  Term on_parts(Op op, const Term& left, const Term& right);
  Term on_float(Op op, const Term& operand, const Type& result) {
    return {result, {step(op, float_of(operand))}};
  }
  StepIndex float_of(const Term& term) { return convert(term, Type::Float).parts[0]; }
  StepIndex truth_of(const Term& term) { return convert(term, Type::Bool).parts[0]; }

  StepIndex constant(Word value, const std::optional<Rational>& exact = {});
  /// Folds operations on constants.
  StepIndex step(Op op, StepIndex a, StepIndex b = 0, StepIndex c = 0);
  StepIndex fold(Op op, StepIndex a, StepIndex b, StepIndex c);
  StepIndex add(const ExpressionStep& step);

  struct Facts {
    std::size_t cost = 0;  ///< Steps run to evaluate it. Parts of a vector may share operands.
    bool draws = false;
    bool used = false;
    bool is_of_floats = false;  ///< Its arithmetic starts from a float that is not a constant.
  };

  Scope& scope_;
  bool may_draw_;
  CompiledExpression expression_;
  std::vector<Facts> facts_{Facts{}};
};

}  // namespace statecast
