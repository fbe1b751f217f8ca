// Verifies a program's expressions.
#include "program/kind_reader.h"
#include "runtime/entity_view.h"

namespace statecast::client {
namespace {

PropertyQuery read_query(const KindReader& reader, const wire::Query& source) {
  const auto property = static_cast<Property>(source.property());
  const Word detail = source.detail();
  const bool is_vector = property == Property::Position || property == Property::Home ||
                         property == Property::Velocity;
  std::size_t parts = is_vector ? 3 : 1;
  bool is_known = property <= Property::Other && property != Property::Variable;
  if (source.of_another()) {
    is_known = property <= Property::InNamed || property == Property::In;
    if (property == Property::Variable) parts = max_value_words;
  } else if (property == Property::Payload) {
    constexpr Word words = limits::payload_words;
    parts = detail >= 0 && detail < words ? static_cast<std::size_t>(words - detail) : 0;
  } else if (property >= Property::In && property <= Property::Failed) {
    is_known = detail >= 0 && detail < std::ssize(reader.definition.states);
  }
  reader.require(is_known && source.part() < parts, "an expression asks for what is not there");
  // The runtime sends a query of unknown drift to the world, and answers any other itself.
  return {source.property(), source.part(), source.of_another() ? Drift::Unknown : Drift::None,
          detail};
}

/// Whether a step whose operands exist reads only what is there.
bool is_sound(const KindReader& reader, const CompiledExpression& expression,
              const ExpressionStep& step) {
  const auto is_constant = [&](StepIndex index) {
    return expression.steps[index].op == Op::Constant;
  };
  switch (step.op) {
    case Op::Load: return step.value >= 0 && step.value < std::ssize(reader.behaviour.initial);
    case Op::LoadRamp:
      return reader.variable(step.value).has_rate && is_constant(step.a) && is_constant(step.b) &&
             expression.steps[step.a].value <= expression.steps[step.b].value;
    case Op::Ask:
      return step.value >= 0 && step.value < std::ssize(expression.queries) &&
             (step.a == 0 ||
              expression.queries[static_cast<std::size_t>(step.value)].drift == Drift::Unknown);
    case Op::Random: return false;
    default: return step.op <= Op::Yaw && (!is_rounding(step.op) || step.value >= 0);
  }
}

/// Steps may share operands, so a short list can take exponential time to evaluate.
void read_steps(const KindReader& reader, const wire::Formula& source,
                CompiledExpression& expression) {
  std::vector<std::size_t> costs{0};
  for (const wire::Step& each : reader.copier.view(source.steps())) {
    const ExpressionStep step{static_cast<Op>(each.op()), each.a(), each.b(), each.c(),
                              saturate(each.value())};
    if (!reader.require(std::max({step.a, step.b, step.c}) < costs.size(),
                        "a step comes before its operand"))
      return;
    costs.push_back(1 + costs[step.a] + costs[step.b] + costs[step.c]);
    reader.require(std::max(costs.back(), expression.steps.size()) <= limits::expression_steps,
                   "an expression takes too many steps");
    if (!reader.require(is_sound(reader, expression, step), "an expression has a bad step")) return;
    expression.steps.push_back(step);
  }
}

Rational read_exact(const KindReader& reader, const wire::ExactConstant& source) {
  // The terms of a Rational have 126 bits.
  constexpr Word bound = Word{1} << 62;
  const auto term = [&](Word high, std::uint64_t low) {
    return reader.require(high >= -bound && high < bound, "a fraction is too large")
               ? Wide{high} << 64 | low
               : 1;
  };
  const Wide denominator = term(source.denominator_high(), source.denominator_low());
  if (!reader.require(denominator > 0, "a fraction has no denominator")) return {};
  return {term(source.numerator_high(), source.numerator_low()), denominator};
}

}  // namespace

CompiledExpression read_formula(const KindReader& reader, const wire::Formula& source,
                                std::size_t words) {
  ManifestCopier& copier = reader.copier;
  CompiledExpression expression;
  copier.spend(sizeof expression);
  for (const wire::Query& query : copier.view(source.queries()))
    expression.queries.push_back(read_query(reader, query));
  read_steps(reader, source, expression);

  const auto exact_constants = copier.view(source.exact_constants());
  reader.require(exact_constants.size() <= expression.steps.size(),
                 "an expression has too many fractions");
  for (const wire::ExactConstant& exact : exact_constants)
    expression.exact_constants.emplace_back(exact.step(), read_exact(reader, exact));
  for (const Slot slot : copier.view(source.triggers())) {
    reader.require(reader.variable(slot).type.is_trigger(),
                   "an expression uses up what is not a trigger");
    expression.triggers.push_back(slot);
  }

  const auto result = copier.view(source.result());
  const auto exists = [&](StepIndex index) { return index < expression.steps.size(); };
  const bool has_size =
      words == 0 ? !result.empty() && result.size() <= max_value_words : result.size() == words;
  if (reader.require(has_size && std::ranges::all_of(result, exists),
                     "an expression has the wrong result"))
    expression.result.parts.assign(result.begin(), result.end());
  return expression;
}

std::optional<CompiledExpression> read_optional_formula(const KindReader& reader,
                                                        const wire::Formula* source) {
  return source == nullptr ? std::nullopt : std::optional{read_formula(reader, *source, 1)};
}

}  // namespace statecast::client
