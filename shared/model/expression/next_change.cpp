// How long an expression's value will last. Interval arithmetic bounds the value over a span of
// ticks, and a search finds the longest span over which the bounds admit just one value.
#include <algorithm>

#include "model/expression/expression.h"

namespace statecast {
namespace {

struct ExactRange {
  Rational low, high;

  bool holds_zero() const { return low.sign() <= 0 && high.sign() >= 0; }
};

/// Bounds an expression's value over the ticks from `from` to `to`.
struct IntervalBounds {
  const CompiledExpression& expression;
  const Environment& environment;
  Tick from, to;

  bool is_steady() const {
    return std::ranges::all_of(expression.result.parts,
                               [&](StepIndex part) { return bounds(part).is_single(); });
  }

  static constexpr Range anything{};
  static constexpr Range either{0, 1};

  Range bounds(StepIndex index) const {
    const ExpressionStep& step = expression.steps[index];
    switch (step.op) {
      case Op::Constant:
      case Op::Load: return Range::only(at(index, from));
      case Op::LoadRamp: return Range::spanning(at(index, from), at(index, to));
      case Op::Ask: return answer_bounds(index);
      case Op::Random: return anything;
      case Op::Floor:
      case Op::Ceil:
      case Op::Round: return rounding_bounds(step);
      default: break;
    }
    if (step.op >= Op::Local) return is_fixed(step) ? Range::only(at(index, from)) : anything;
    return combine(step.op, bounds(step.a), bounds(step.b), bounds(step.c));
  }

  /// Whether a step that reads a table or a collection has one value throughout.
  bool is_fixed(const ExpressionStep& step) const {
    const auto is_single = [&](StepIndex index) { return bounds(index).is_single(); };
    if (step.op == Op::Pick || !is_single(step.a)) return false;
    if (step.op == Op::Collection) {
      const Drift drift = expression.collections[index_of(step.value)].query.drift;
      if (drift == Drift::Unknown && at(step.a, from) != 0) return false;
    }
    if (!is_loop(step.op)) return is_single(step.b) && is_single(step.c);

    const auto size = static_cast<Word>(expression.view(step.a, environment, from).size);
    Word index = 0;
    environment.bind(step.value, {&index, 1}, [&] {
      while (index < size && is_single(step.b) && (at(step.b, from) == 0 || is_single(step.c)))
        ++index;
    });
    return index == size;
  }

  Range answer_bounds(StepIndex index) const {
    const ExpressionStep& step = expression.steps[index];
    const Range subject = bounds(step.a);
    const Drift drift = expression.queries[index_of(step.value)].drift;
    // A property of no entity is constant.
    if (!subject.is_single() || (drift == Drift::Unknown && subject.low != 0)) return anything;
    return Range::spanning(at(index, from), at(index, to));
  }

  Range rounding_bounds(const ExpressionStep& step) const {
    const std::optional<ExactRange> operand = exact_bounds(step.a, step.value);
    if (!operand) return anything;
    return {saturate(apply_exactly(step.op, operand->low, {}).floor()),
            saturate(apply_exactly(step.op, operand->high, {}).floor())};
  }

  /// Bounds on what `evaluate_exactly` gives. Empty if it is unbounded.
  std::optional<ExactRange> exact_bounds(StepIndex index, Word levels) const {
    const ExpressionStep& step = expression.steps[index];
    if (const auto exact = levels > 0 ? expression.exact_constant(index) : std::nullopt)
      return ExactRange{*exact, *exact};
    if (levels == 0 || (step.op != Op::Select && !is_arithmetic(step.op))) {
      const Range range = bounds(index);
      return ExactRange{Rational{range.low}, Rational{range.high}};
    }
    if (step.op != Op::Select)
      return combine(step.op, exact_bounds(step.a, levels - 1), exact_bounds(step.b, levels - 1));
    const Range test = bounds(step.a);
    if (test.is_single()) return exact_bounds(test.low != 0 ? step.b : step.c, levels - 1);
    const auto yes = exact_bounds(step.b, levels - 1);
    const auto no = exact_bounds(step.c, levels - 1);
    if (!yes || !no) return std::nullopt;
    return ExactRange{std::min(yes->low, no->low), std::max(yes->high, no->high)};
  }

  static std::optional<ExactRange> combine(Op op, const std::optional<ExactRange>& a,
                                           const std::optional<ExactRange>& b) {
    if (!a || !b) return std::nullopt;
    const bool moves = a->low != a->high || b->low != b->high;
    if (moves && (op == Op::Remainder || (op == Op::Divide && b->holds_zero())))
      return std::nullopt;
    const auto [low, high] =
        std::minmax({apply_exactly(op, a->low, b->low), apply_exactly(op, a->low, b->high),
                     apply_exactly(op, a->high, b->low), apply_exactly(op, a->high, b->high)});
    return ExactRange{op == Op::Abs && a->holds_zero() ? Rational{} : low, high};
  }

  static Range combine(Op op, Range a, Range b, Range c) {
    if (a.is_single() && b.is_single() && c.is_single()) {
      return Range::only(apply(op, a.low, b.low, c.low));
    }
    switch (op) {
      case Op::Not:
      case Op::And:
      case Op::Or: return at_corners(op, as_truth(a), as_truth(b));
      case Op::Select:
        if (a.is_single()) return a.low != 0 ? b : c;
        return {std::min(b.low, c.low), std::max(b.high, c.high)};
      case Op::Equal: return a.high < b.low || b.high < a.low ? Range::only(0) : either;
      case Op::Divide: return b.low <= 0 && b.high >= 0 ? anything : at_corners(op, a, b);
      case Op::Abs: return magnitude(a);
      case Op::Length: {
        const auto [x, y, z] = std::array{magnitude(a), magnitude(b), magnitude(c)};
        return {apply(op, x.low, y.low, z.low), apply(op, x.high, y.high, z.high)};
      }
      case Op::Remainder:
      case Op::Sin:
      case Op::Cos:
      case Op::Yaw: return anything;
      default: return at_corners(op, a, b);
    }
  }

  /// For operations that are monotonic in each operand.
  static Range at_corners(Op op, Range a, Range b) {
    const auto [low, high] =
        std::minmax({apply(op, a.low, b.low, 0), apply(op, a.low, b.high, 0),
                     apply(op, a.high, b.low, 0), apply(op, a.high, b.high, 0)});
    return {low, high};
  }

  static Range as_truth(Range range) { return range.is_single() ? range : either; }

  static Range magnitude(Range range) {
    return {std::max({Word{0}, range.low, -range.high}), std::max(range.high, -range.low)};
  }

  Word at(StepIndex index, Tick tick) const {
    return expression.evaluate(index, environment, tick);
  }
};

}  // namespace

Tick CompiledExpression::find_next_change(const Environment& environment, Tick tick,
                                          Tick limit) const {
  const auto steady_for = [&](Ticks span) {
    return IntervalBounds{*this, environment, tick, tick + span}.is_steady();
  };
  const Ticks longest = limit - tick - 1;
  if (steady_for(longest)) return limit;

  if (longest == 0 || !steady_for(0)) return tick;
  Ticks steady = 0;
  Ticks unsure = 1;
  for (; unsure < longest && steady_for(unsure); unsure *= 4) steady = unsure;
  unsure = std::min(unsure, longest);
  while (unsure - steady > 1) {
    const Ticks middle = steady + (unsure - steady) / 2;
    (steady_for(middle) ? steady : unsure) = middle;
  }
  return tick + unsure;
}

}  // namespace statecast
