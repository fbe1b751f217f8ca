#include "tools/analysis/conditions.h"

#include "runtime/entity_ref.h"

namespace statecast::tools {
namespace {

constexpr std::size_t max_cases = 16;
constexpr std::size_t max_quantities = 16;  ///< In one case.

Disjunction bounded(Disjunction disjunction) {
  const auto is_large = [](const Conjunction& one) { return one.size() > max_quantities; };
  if (disjunction.cases.size() > max_cases || std::ranges::any_of(disjunction.cases, is_large))
    return {{}, false};
  return disjunction;
}

Disjunction disjoin(Disjunction a, const Disjunction& b) {
  if (!a.is_known || !b.is_known) return {{}, false};
  a.cases.insert(a.cases.end(), b.cases.begin(), b.cases.end());
  return bounded(std::move(a));
}

Range overlap(Range a, Range b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

Disjunction inside(const Quantity& quantity, Range range) {
  range = overlap(range, quantity.bounds);
  if (range.low > range.high) return {};
  return {{Conjunction{{&quantity, range}}}};
}

/// The cases in which `quantity` is inside `range`, or outside it if `is_in` is false.
Disjunction where_in(const Quantity& quantity, Range range, bool is_in) {
  if (is_in) return inside(quantity, range);
  return disjoin(
      range.low > -max_word ? inside(quantity, {-max_word, range.low - 1}) : Disjunction{},
      range.high < max_word ? inside(quantity, {range.high + 1, max_word}) : Disjunction{});
}

void depend(Quantity& whole, const Quantity& part) {
  whole.source = std::max(whole.source, part.source);
  for (const Variable* variable : part.reads) {
    if (std::ranges::count(whole.reads, variable) == 0) whole.reads.push_back(variable);
  }
}

}  // namespace

Disjunction conjoin(const Disjunction& a, const Disjunction& b) {
  if (a.is_never() || b.is_never()) return {};
  if (!a.is_known || !b.is_known) return {{}, false};
  Disjunction result;
  for (const Conjunction& first : a.cases) {
    for (Conjunction joint : b.cases) {
      const auto narrow = [&](const auto& entry) {
        Range& range = joint[entry.first];
        range = overlap(range, entry.second);
        return range.low <= range.high;
      };
      if (std::ranges::all_of(first, narrow)) result.cases.push_back(std::move(joint));
    }
  }
  return bounded(std::move(result));
}

Conditions::Conditions(const Behaviour& behaviour, std::span<const PayloadField> room_parameters)
    : behaviour_(behaviour), room_parameters_(room_parameters) {
  for (const Variable& variable : behaviour.variables) variables_[variable.slot] = &variable;
}

const Disjunction& Conditions::where(const Transition& transition, bool holds) {
  const auto [entry, is_new] = solved_.try_emplace({&transition, holds});
  if (!is_new) return entry->second;
  const auto is_parameter = [&](const CompiledExpression::Term& term) {
    return std::ranges::count(room_parameters_, term.name, &PayloadField::name) > 0;
  };
  if (!transition.when) {
    if (holds) entry->second = Disjunction::always();
  } else if (std::ranges::any_of(transition.when->named, is_parameter)) {
    entry->second.is_known = false;
  } else {
    entry->second = solve(*transition.when, transition.when->result.parts.front(), holds);
  }
  return entry->second;
}

Disjunction Conditions::solve(const CompiledExpression& condition, StepIndex index, bool holds) {
  const ExpressionStep& step = condition.steps[index];
  switch (step.op) {
    case Op::Constant: return (step.value != 0) == holds ? Disjunction::always() : Disjunction{};
    case Op::Not: return solve(condition, step.a, !holds);
    case Op::And:
    case Op::Or: {
      const Disjunction a = solve(condition, step.a, holds);
      const Disjunction b = solve(condition, step.b, holds);
      return (step.op == Op::And) == holds ? conjoin(a, b) : disjoin(a, b);
    }
    case Op::Equal:
    case Op::Less: return compare(condition, step, holds);
    default: return inside(quantity(condition, index), Range::only(holds ? 1 : 0));
  }
}

Disjunction Conditions::compare(const CompiledExpression& condition, const ExpressionStep& step,
                                bool holds) {
  const ExpressionStep& left = condition.steps[step.a];
  const ExpressionStep& right = condition.steps[step.b];
  // Rewrite the comparison as a quantity against a constant, which is on the left if `flipped`.
  bool flipped = left.op == Op::Constant;
  const Quantity* subject = &quantity(condition, flipped ? step.b : step.a);
  Word constant = flipped ? left.value : right.value;
  if (!flipped && right.op != Op::Constant) {
    const Quantity& other = quantity(condition, step.b);
    flipped = numbers_.at(&other) < numbers_.at(subject);
    subject = flipped ? &difference(other, *subject) : &difference(*subject, other);
    constant = 0;
  }
  if (step.op == Op::Equal) return where_in(*subject, Range::only(constant), holds);
  return where_in(*subject, flipped ? Range{-max_word, constant} : Range{constant, max_word},
                  !holds);
}

const Quantity& Conditions::quantity(const CompiledExpression& condition, StepIndex index) {
  const ExpressionStep& step = condition.steps[index];
  // Memoised, since a step may be an operand of many others.
  const Quantity*& known = by_step_[&step];
  if (known != nullptr) return *known;
  Quantity made{.source = Quantity::Source::Variable};
  std::vector<Word> key{static_cast<Word>(step.op), step.value};
  if (step.op == Op::Ask) {
    const PropertyQuery& question = condition.queries[step.value];
    // `detail` is the asking state, which matters only to a query about a state.
    const bool has_detail = static_cast<Property>(question.property) >= Property::Variable;
    key = {key.front(), question.property, question.part, has_detail ? question.detail : 0};
    const ExpressionStep& subject = condition.steps[step.a];
    describe_question(question, subject.op == Op::Constant && subject.value == 0, made);
  } else if (step.op == Op::Load || step.op == Op::LoadRamp) {
    describe_variable(static_cast<Slot>(step.value), made);
  } else if (step.op == Op::Collection) {
    const CollectionSource& list = condition.collections[index_of(step.value)];
    key = {key.front(), static_cast<Word>(list.from), list.slot, list.query.detail};
    if (list.words) key.push_back(digest_word(digest_of(*list.words)));
    if (list.from == CollectionSource::From::Own) describe_variable(list.slot, made);
    if (list.from == CollectionSource::From::Query) made.source = Quantity::Source::World;
  } else if (step.op != Op::Constant) {
    // These two count within their own expression.
    if (step.op == Op::Cell) {
      const auto& [table, column] = condition.columns[index_of(step.value)];
      key = {key.front(), static_cast<Word>(table->index), static_cast<Word>(column)};
    }
    if (step.op == Op::Format) key.push_back(name_key(condition.source));
    made.source = Quantity::Source::Derived;
    made.is_float = step.op == Op::Length || step.op == Op::Divide || step.op == Op::Yaw;
  }
  const bool keeps_type = is_arithmetic(step.op) || is_of_floats(step.op);
  for (const StepIndex operand : {step.a, step.b, step.c}) {
    if (step.op == Op::Constant) break;
    const Quantity& part = quantity(condition, operand);
    key.push_back(numbers_.at(&part));
    depend(made, part);
    made.is_float |= keeps_type && part.is_float;
  }
  for (const CompiledExpression::Term& term : condition.named) {
    if (term.parts != std::vector{index}) continue;
    made.name = term.name;
    made.is_float = term.type.base == Type::Float;
  }
  known = &quantities_.try_emplace(key, std::move(made)).first->second;
  numbers_.try_emplace(known, std::ssize(numbers_));
  return *known;
}

const Quantity& Conditions::difference(const Quantity& a, const Quantity& b) {
  Quantity made{.is_float = a.is_float || b.is_float, .crosses_zero = true};
  depend(made, a);
  depend(made, b);
  return quantities_.try_emplace({-1, numbers_.at(&a), numbers_.at(&b)}, made).first->second;
}

void Conditions::describe_variable(Slot slot, Quantity& quantity) const {
  using Source = Quantity::Source;
  const Variable& variable = *std::prev(variables_.upper_bound(slot))->second;
  quantity.reads = {&variable};
  quantity.bounds = variable.type.is_truth() ? Range{0, 1} : variable.bounds;
  quantity.is_float = variable.type.is_fixed_point();
  quantity.crosses_zero = variable.has_rate;
  if (variable.type.is_trigger()) {
    quantity.source = Source::Machine;
  } else if (std::ranges::count(behaviour_.latches, &variable, &Latch::variable) > 0) {
    quantity.source = Source::Derived;
  } else if (!variable.set_by.empty()) {
    quantity.source = variable.name.text.starts_with("input.") ? Source::Input : Source::World;
  }
}

void Conditions::describe_question(const PropertyQuery& question, bool is_own,
                                   Quantity& quantity) const {
  const auto topic = static_cast<Property>(question.property);
  // An entity's own body counts as Source::Machine, since actions such as jump change it.
  quantity.source = is_own && topic != Property::Position && topic != Property::Home
                        ? Quantity::Source::Machine
                        : Quantity::Source::World;
  if (topic != Property::Done && topic != Property::Failed) return;
  const State& state = behaviour_.states[question.detail];
  const Endings endings = state.activity ? state.activity->endings() : Endings{false, false};
  const bool can_be =
      topic == Property::Done ? endings.success || state.done_event : endings.failure;
  quantity.bounds = {0, can_be ? 1 : 0};
}

}  // namespace statecast::tools
