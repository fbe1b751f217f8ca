#include "model/expression/expression.h"

#include <cassert>
#include <numeric>

namespace statecast {

Expression::Expression() {
  static const Expression zero{CompiledExpression{}};
  *this = zero;
}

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

Word CompiledExpression::compute(const ExpressionStep& step, const Environment& environment,
                                 Tick tick) const {
  const auto operand = [&](StepIndex i) { return evaluate(i, environment, tick); };
  switch (step.op) {
    case Op::Ask: return environment.ask(queries[index_of(step.value)], operand(step.a), tick);
    case Op::Not: return operand(step.a) == 0 ? 1 : 0;
    case Op::And: return operand(step.a) != 0 ? operand(step.b) : 0;
    case Op::Or: return operand(step.a) != 0 ? 1 : operand(step.b);
    case Op::Select: return operand(operand(step.a) != 0 ? step.b : step.c);
    case Op::Equal:
    case Op::Less: {
      const Word a = operand(step.a);
      const Word b = operand(step.b);
      return (step.op == Op::Less ? a < b : a == b) ? 1 : 0;
    }
    default:
      return step.op >= Op::Local ? compute_from_data(step, environment, tick)
                                  : compute_arithmetic(step, environment, tick);
  }
}

// Not inlined, since its large frame would slow the comparisons that most conditions are made of.
[[gnu::noinline]] Word CompiledExpression::compute_arithmetic(const ExpressionStep& step,
                                                              const Environment& environment,
                                                              Tick tick) const {
  const auto operand = [&](StepIndex i) { return evaluate(i, environment, tick); };
  switch (step.op) {
    case Op::LoadRamp:
      return environment.ramp(static_cast<Slot>(step.value))
          .at(tick, {steps[step.a].value, steps[step.b].value});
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

void CompiledExpression::read(const Term& term, const Environment& environment, Tick tick,
                              FunctionRef<void(std::span<const Word>)> visit) const {
  if (is_collection(term)) {
    const CollectionView list = view(term.parts.front(), environment, tick);
    std::vector<Word> range(list.stride == 0 ? list.size : 0);
    std::iota(range.begin(), range.end(), 0);
    return visit(list.stride == 0 ? range : list.words);
  }
  std::array<Word, max_value_words + 1> few;  // An element may come with its index.
  std::vector<Word> many(term.parts.size() > few.size() ? term.parts.size() : 0);
  visit(evaluate(term, environment, tick, many.empty() ? std::span<Word>{few} : many));
}

std::vector<Word> CompiledExpression::value(const Term& term, const Environment& environment,
                                            Tick tick) const {
  std::vector<Word> copy;
  read(term, environment, tick,
       [&](std::span<const Word> words) { copy.assign(words.begin(), words.end()); });
  return copy;
}

std::vector<Word> CompiledExpression::value(const Environment& environment, Tick tick) const {
  std::vector<Word> words;
  with_hoisted(environment, tick, [&] { words = value(result, environment, tick); });
  return words;
}

void CompiledExpression::bind_hoisted(std::size_t first, const Environment& environment, Tick tick,
                                      FunctionRef<void()> body) const {
  if (first == hoisted.size()) return body();
  const Word word = evaluate(hoisted[first], environment, tick);
  environment.bind(first_hoisted_local + static_cast<Word>(first), {&word, 1},
                   [&] { bind_hoisted(first + 1, environment, tick, body); });
}

Word CompiledExpression::evaluate_after_hoisted(const Environment& environment, Tick tick) const {
  Word word = 0;
  bind_hoisted(0, environment, tick,
               [&] { word = evaluate(result.parts.front(), environment, tick); });
  return word;
}

std::vector<StepIndex> CompiledExpression::live_steps() const {
  std::vector<bool> is_live(steps.size());
  is_live[0] = true;
  for (const StepIndex part : result.parts) is_live[part] = true;
  for (const StepIndex step : hoisted) is_live[step] = true;
  is_live[holder.value_or(0)] = true;
  std::vector<StepIndex> live;
  for (std::size_t i = steps.size(); i-- > 0;) {
    if (!is_live[i]) continue;
    is_live[steps[i].a] = is_live[steps[i].b] = is_live[steps[i].c] = true;
    live.push_back(static_cast<StepIndex>(i));
  }
  std::ranges::reverse(live);
  return live;
}

std::optional<Constant> CompiledExpression::constant(const Term& term) const {
  if (is_collection(term)) {
    const CollectionSource& list = collections[index_of(steps[term.parts.front()].value)];
    return list.words ? std::optional{Constant{term.type, *list.words}} : std::nullopt;
  }
  Constant constant{term.type, {}};
  for (const StepIndex part : term.parts) {
    if (steps[part].op != Op::Constant) return std::nullopt;
    constant.words.push_back(steps[part].value);
  }
  if (term.type.base == Type::Float) constant.exact = exact_constant(term.parts.front());
  return constant;
}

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
  const ExpressionStep& step = steps[index];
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
