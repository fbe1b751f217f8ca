#include "model/expression/expression.h"

#include <cassert>

namespace statecast {

Expression::Expression() : Expression(CompiledExpression{}) {}

Expression::Expression(CompiledExpression compiled)
    : compiled_(std::make_shared<const CompiledExpression>(std::move(compiled))) {}

Word apply(Op op, Word a, Word b, Word c) {
  const Fixed x = Fixed::from_raw(a);
  const Fixed y = Fixed::from_raw(b);
  switch (op) {
    case Op::Not: return a == 0 ? 1 : 0;
    case Op::And: return a != 0 && b != 0 ? 1 : 0;
    case Op::Or: return a != 0 || b != 0 ? 1 : 0;
    case Op::Select: return a != 0 ? b : c;
    case Op::Equal: return a == b ? 1 : 0;
    case Op::Less: return a < b ? 1 : 0;
    case Op::Add: return (x + y).raw();
    case Op::Subtract: return (x - y).raw();
    case Op::MultiplyInt: return saturating_multiply(a, b);
    case Op::MultiplyFloat: return (x * y).raw();
    case Op::Divide: return (x / y).raw();
    case Op::Remainder: return wrap(a, b);
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Abs: return abs(x).raw();
    case Op::Sqrt: return sqrt(x).raw();
    case Op::Sin: return sin(x).raw();
    case Op::Cos: return cos(x).raw();
    case Op::Length: return length({x, y, Fixed::from_raw(c)}).raw();
    case Op::Yaw: return yaw_of({x, {}, y}).raw();
    default: assert(false && "not a function of its operands"); return 0;
  }
}

Word CompiledExpression::compute(const Step& step, const Environment& environment,
                                 Tick tick) const {
  const auto operand = [&](StepIndex i) { return evaluate(i, environment, tick); };
  switch (step.op) {
    case Op::LoadRamp:
      return environment.ramp(static_cast<Slot>(step.value))
          .at(tick, {steps[step.a].value, steps[step.b].value});
    case Op::Ask: return environment.ask(questions[step.value], operand(step.a), tick);
    case Op::And: return operand(step.a) != 0 ? operand(step.b) : 0;
    case Op::Or: return operand(step.a) != 0 ? 1 : operand(step.b);
    case Op::Select: return operand(operand(step.a) != 0 ? step.b : step.c);
    case Op::Floor:
    case Op::Ceil:
    case Op::Round:
      return saturate(
          apply_exactly(step.op, evaluate_exactly(step.a, environment, tick, step.value), {})
              .floor());
    default: break;
  }
  // Operands may draw random numbers, so their order is not left to the compiler.
  const Word a = operand(step.a);
  const Word b = operand(step.b);
  const Word c = operand(step.c);
  return step.op == Op::Random ? environment.draw(a, b) : apply(step.op, a, b, c);
}

std::span<const Word> CompiledExpression::evaluate(const Term& term, const Environment& environment,
                                                   Tick tick, std::span<Word> out) const {
  for (std::size_t i = 0; i < term.parts.size(); ++i) {
    out[i] = evaluate(term.parts[i], environment, tick);
  }
  return out.first(term.parts.size());
}

std::optional<Constant> CompiledExpression::constant() const {
  Constant constant{result.type, {}};
  for (const StepIndex part : result.parts) {
    if (steps[part].op != Op::Constant) return std::nullopt;
    constant.words.push_back(steps[part].value);
  }
  if (result.type.base == Type::Float) constant.exact = exact_constant(result.parts.front());
  return constant;
}

}  // namespace statecast
