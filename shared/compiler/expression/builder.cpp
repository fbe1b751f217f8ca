#include "compiler/expression/builder.h"

#include <algorithm>

#include "document/scalars.h"

namespace statecast {
namespace {

using Term = CompiledExpression::Term;

std::string describe_term(const Term& term) {
  if (term.name.empty() || term.type.base == Type::Enum) return describe(term.type);
  return fmt::format("\"{}\", which is {}", term.name, describe(term.type));
}

std::string_view conversion_hint(const Type& from, const Type& to) {
  if (from.base == Type::Float && to.base == Type::Int) return "; use round(), floor() or ceil()";
  if (from.is_number() && to.is_truth()) return R"(; compare it, as in "x > 0")";
  if (from.base == Type::Entity && to.is_truth()) return R"(; compare it, as in "x != nobody")";
  return "";
}

bool names_a_state(Scope& scope, std::string_view name) {
  try {
    scope.in_state(name);
    return true;
  } catch (const NameError&) {
    return false;
  }
}

}  // namespace

Term ExpressionBuilder::literal(const Constant& constant) { return load(Symbol::of(constant)); }

Term ExpressionBuilder::name(std::string_view name) {
  // The longest known start of a dotted name wins, and the rest are its members.
  std::string_view known = name;
  std::optional<Symbol> symbol = scope_.find(known);
  while (!symbol && known.find('.') != std::string_view::npos) {
    known = known.substr(0, known.rfind('.'));
    symbol = scope_.find(known);
  }
  if (const auto truth = parse_bool(name); truth && !symbol) {
    return literal({Type::Bool, {*truth ? 1 : 0}});
  }
  if (!symbol && names_a_state(scope_, name)) {
    throw NameError{
        fmt::format(R"x("{0}" is a state; write in({0}) to ask whether it is active)x", name)};
  }
  if (!symbol) {
    throw NameError{fmt::format("nothing is named \"{}\"{}", name, suggest(name, scope_.names()))};
  }
  Term term = load(*symbol);
  const bool is_literal = term.type.base == Type::Enum && symbol->source.index() == 0;
  if (is_literal && known == name) return term;

  while (known.size() < name.size()) {
    term.name = known;
    const std::string_view rest = name.substr(known.size() + 1);
    const std::string_view part = rest.substr(0, rest.find('.'));
    known = name.substr(0, known.size() + 1 + part.size());
    try {
      term = member(term, part);
    } catch (const NameError&) {
      const std::string hint = suggest(name, scope_.names());
      if (!hint.starts_with("; did")) throw;
      throw NameError{fmt::format("nothing is named \"{}\"{}", name, hint)};
    }
  }
  return remember(std::move(term), std::string{name});
}

Term ExpressionBuilder::in_state(std::string_view state) {
  const std::string written = fmt::format("in({})", state);
  try {
    return remember(load(scope_.in_state(state)), written);
  } catch (const NameError&) {
    // A state's own name may have dots in it, so that is tried first.
    const std::size_t dot = state.rfind('.');
    if (dot == std::string_view::npos || state.substr(0, dot) == "room") throw;
    const Term entity = convert(name(state.substr(0, dot)), Type::Entity);
    return remember(load(scope_.member_in_state(state.substr(dot + 1)), entity.parts[0]), written);
  }
}

Term ExpressionBuilder::member(const Term& owner, std::string_view name) {
  if (owner.type.base == Type::Entity) return load(scope_.member(name), owner.parts[0]);
  if (owner.type.base == Type::Vector && (name == "x" || name == "y" || name == "z")) {
    return {Type::Float, {owner.parts[name[0] - 'x']}};
  }
  throw NameError{fmt::format("\"{}\" is {}, and has no part named \"{}\"", owner.name,
                              describe(owner.type), name)};
}

Term ExpressionBuilder::remember(Term term, std::string name) {
  term.name = std::move(name);
  if (std::ranges::find(expression_.named, term.name, &Term::name) == expression_.named.end()) {
    expression_.named.push_back(term);
  }
  return term;
}

Term ExpressionBuilder::load(const Symbol& symbol, std::optional<StepIndex> subject) {
  Term term{symbol.type};
  for (std::size_t part = 0; part < symbol.type.words(); ++part) {
    if (const auto* stored = std::get_if<Symbol::Stored>(&symbol.source)) {
      ExpressionStep step{.op = Op::Load, .value = static_cast<Word>(stored->slot + part)};
      if (const auto& bounds = stored->ramp) {
        step = {Op::LoadRamp, constant(bounds->low), constant(bounds->high), 0, stored->slot};
        expression_.drifts = true;
      }
      expression_.reads |= reads_slot(stored->slot);
      if (symbol.type.is_trigger()) expression_.triggers.push_back(stored->slot);
      term.parts.push_back(add(step));
    } else if (const auto* queried = std::get_if<Symbol::Queried>(&symbol.source)) {
      const auto number = std::ssize(expression_.queries);
      expression_.queries.emplace_back(queried->query).part = static_cast<std::uint8_t>(part);
      expression_.reads |= queried->reads;
      expression_.drifts |= queried->query.drift != Drift::None;
      const StepIndex about = subject ? *subject : constant(queried->subject.number);
      term.parts.push_back(add({.op = Op::Ask, .a = about, .value = number}));
    } else {
      term.parts.push_back(
          constant(std::get<std::vector<Word>>(symbol.source)[part], symbol.exact));
      continue;
    }
    facts_.back().is_of_floats = symbol.type.is_fixed_point();
  }
  return term;
}

Term ExpressionBuilder::convert(const Term& term, const Type& type) {
  if (type.includes(term.type)) return {type, term.parts, term.name};
  if (type.base == Type::Float && term.type.base == Type::Int) {
    return {type, {step(Op::MultiplyInt, term.parts[0], constant(Fixed::scale))}};
  }
  if (type.base == Type::Vector && term.type.base == Type::Entity && !term.name.empty()) {
    return convert(name(term.name + ".position"), type);
  }
  if (type.base == Type::Int && expression_.steps[term.parts[0]].op == Op::Random) {
    throw NameError{"expected an int, but random() gives a float; use random_int()"};
  }
  throw NameError{fmt::format("expected {}, but found {}{}", describe(type), describe_term(term),
                              conversion_hint(term.type, type))};
}

std::pair<Term, Term> ExpressionBuilder::unify(const Term& left, const Term& right) {
  const bool widen = right.type.includes(left.type) ||
                     (left.type.base == Type::Int && right.type.base == Type::Float) ||
                     (left.type.base == Type::Entity && right.type.base == Type::Vector);
  const Type& type = widen ? right.type : left.type;
  return {convert(left, type), convert(right, type)};
}

Term ExpressionBuilder::on_numbers(Op op, const Term& left, const Term& right) {
  const bool whole = left.type.base == Type::Int && right.type.base == Type::Int;
  const Type type = whole ? Type::Int : Type::Float;
  const Term first = convert(left, type);
  return on_parts(op, first, convert(right, type));
}

Term ExpressionBuilder::on_parts(Op op, const Term& left, const Term& right) {
  Term term{left.type};
  for (std::size_t i = 0; i < left.parts.size(); ++i) {
    term.parts.push_back(step(op, left.parts[i], right.parts[i % right.parts.size()]));
  }
  return term;
}

Term ExpressionBuilder::unary(std::string_view mark, const Term& operand) {
  if (mark == "not") return {Type::Bool, {step(Op::Not, truth_of(operand))}};
  return multiply(operand, literal({Type::Int, {mark == "-" ? -1 : 1}}));
}

Term ExpressionBuilder::binary(std::string_view mark, const Term& left, const Term& right) {
  if (mark == "and" || mark == "or") {
    const StepIndex first = truth_of(left);
    return {Type::Bool, {step(mark == "and" ? Op::And : Op::Or, first, truth_of(right))}};
  }
  if (mark == "==") return equal(left, right);
  if (mark == "!=") return unary("not", equal(left, right));
  if (mark == "<") return {Type::Bool, on_numbers(Op::Less, left, right).parts};
  if (mark == ">") return binary("<", right, left);  // NOLINT(*-suspicious-call-argument)
  if (mark == "<=") return unary("not", binary(">", left, right));
  if (mark == ">=") return unary("not", binary("<", left, right));
  if (mark == "*") return multiply(left, right);
  if (mark == "//") return round(Op::Floor, binary("/", left, right));
  if (mark == "%") return on_numbers(Op::Remainder, left, right);

  const bool is_point = left.type.base == Type::Vector || left.type.base == Type::Entity;
  if (mark == "/") {
    const Term dividend = convert(left, is_point ? Type::Vector : Type::Float);
    return on_parts(Op::Divide, dividend, convert(right, Type::Float));
  }
  const Op op = mark == "+" ? Op::Add : Op::Subtract;
  if (!is_point) return on_numbers(op, left, right);
  const Term point = convert(left, Type::Vector);
  return on_parts(op, point, convert(right, Type::Vector));
}

Term ExpressionBuilder::equal(const Term& left, const Term& right) {
  const auto [a, b] = unify(left, right);
  const Term same = on_parts(Op::Equal, a, b);
  StepIndex all = same.parts[0];
  for (const StepIndex part : std::span{same.parts}.subspan(1)) all = step(Op::And, all, part);
  return {Type::Bool, {all}};
}

Term ExpressionBuilder::multiply(const Term& left, const Term& right) {
  const bool swap = right.type.base == Type::Vector || left.type.base == Type::Int;
  const Term& value = swap ? right : left;
  const Term& factor = swap ? left : right;
  const bool as_is = value.type.base == Type::Vector || value.type.base == Type::Int;
  const Term scaled = as_is ? value : convert(value, Type::Float);
  if (factor.type.base == Type::Int) return on_parts(Op::MultiplyInt, scaled, factor);
  return on_parts(Op::MultiplyFloat, scaled, convert(factor, Type::Float));
}

Term ExpressionBuilder::round(Op op, const Term& number) {
  if (number.type.base == Type::Int) return {Type::Int, number.parts};
  const StepIndex operand = float_of(number);
  const Op last = expression_.steps[operand].op;
  if (last == Op::Constant) return {Type::Int, {step(op, operand)}};
  // A stored float is already rounded, so it must be compared with values rounded alike: a variable
  // set to 1 / 7 must contain 1 / 7 exactly once. So only a final division is exact.
  const Word levels = !facts_[operand].is_of_floats ? max_word : last == Op::Divide ? 1 : 0;
  return {Type::Int, {add({.op = op, .a = operand, .value = levels})}};
}

StepIndex ExpressionBuilder::constant(Word value, const std::optional<Rational>& exact) {
  const StepIndex index = add({.value = value});
  if (exact && *exact != Rational{value}) expression_.exact_constants.emplace_back(index, *exact);
  return index;
}

StepIndex ExpressionBuilder::step(Op op, StepIndex a, StepIndex b, StepIndex c) {
  const auto& steps = expression_.steps;
  const auto is_constant = [&](StepIndex i) { return steps[i].op == Op::Constant; };
  const bool folds = op != Op::Random && is_constant(a) && is_constant(b) && is_constant(c);
  return folds ? fold(op, a, b, c) : add({op, a, b, c});
}

StepIndex ExpressionBuilder::fold(Op op, StepIndex a, StepIndex b, StepIndex c) {
  const auto word = [&](StepIndex i) { return expression_.steps[i].value; };
  const auto exact = [&](StepIndex i) {
    return expression_.exact_constant(i).value_or(Rational{word(i)});
  };
  if (is_rounding(op)) return constant(saturate(apply_exactly(op, exact(a), {}).floor()));
  const Word value = apply(op, word(a), word(b), word(c));
  if (is_arithmetic(op)) return constant(value, apply_exactly(op, exact(a), exact(b)));
  return op == Op::Select ? constant(value, exact(word(a) != 0 ? b : c)) : constant(value);
}

StepIndex ExpressionBuilder::add(const ExpressionStep& step) {
  Facts facts{.cost = 1, .draws = step.op == Op::Random, .is_of_floats = step.op >= Op::Sqrt};
  const bool passes_on = is_arithmetic(step.op) || step.op == Op::Select;
  for (const StepIndex index : {step.a, step.b, step.c}) {
    Facts& operand = facts_[index];
    if (operand.draws && std::exchange(operand.used, true)) {
      throw NameError{"this would draw more than one random number; put it in a variable first"};
    }
    facts.cost += operand.cost;
    facts.draws |= operand.draws;
    facts.is_of_floats |= passes_on && operand.is_of_floats;
  }
  if (std::max(facts.cost, facts_.size()) > limits::expression_steps) {
    throw NameError{fmt::format("this expression takes more than {} steps; split it up",
                                limits::expression_steps)};
  }
  facts_.push_back(facts);
  expression_.steps.push_back(step);
  return static_cast<StepIndex>(expression_.steps.size() - 1);
}

CompiledExpression ExpressionBuilder::finish(Term result, std::string source) && {
  expression_.result = std::move(result);
  expression_.source = std::move(source);
  return std::move(expression_);
}

}  // namespace statecast
