// Arithmetic with no rounding, for where a float's 60,000ths would give a wrong result: under
// floor(), ceil() and round(), and in a rate.
#include <cassert>

#include "model/expression/expression.h"

namespace statecast {

Rational apply_exactly(Op op, const Rational& a, const Rational& b) {
  constexpr Rational scale{Fixed::scale};
  switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::MultiplyInt: return a * b;
    case Op::MultiplyFloat: return a * b / scale;
    case Op::Divide: return b.sign() == 0 ? Rational{Wide{a.sign()} * max_word} : a / b * scale;
    case Op::Remainder: return b.sign() == 0 ? b : a - b * Rational{(a / b).floor()};
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Abs: return abs(a);
    case Op::Floor: return Rational{(a / scale).floor()};
    case Op::Ceil: return Rational{(a / scale).ceil()};
    case Op::Round: return Rational{(a / scale).round()};
    default: assert(false && "neither arithmetic nor rounding"); return {};
  }
}

Rational CompiledExpression::evaluate_exactly(StepIndex index, const Environment& environment,
                                              Tick tick, Word levels) const {
  if (levels == 0) return Rational{evaluate(index, environment, tick)};
  const Step& step = steps[index];
  const auto operand = [&](StepIndex i) {
    return evaluate_exactly(i, environment, tick, levels - 1);
  };
  if (step.op == Op::Select)
    return operand(evaluate(step.a, environment, tick) != 0 ? step.b : step.c);
  if (!is_arithmetic(step.op))
    return exact_constant(index).value_or(Rational{evaluate(index, environment, tick)});
  // In this order, since both may draw random numbers.
  const Rational a = operand(step.a);
  return apply_exactly(step.op, a, operand(step.b));
}

std::optional<Rational> CompiledExpression::exact_constant(StepIndex index) const {
  for (const auto& [step, exact] : exact_constants) {
    if (step == index) return exact;
  }
  return std::nullopt;
}

}  // namespace statecast
