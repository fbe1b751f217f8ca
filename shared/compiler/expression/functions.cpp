// The functions of the expression language.
#include <algorithm>

#include "compiler/expression/builder.h"

namespace statecast {

struct ExpressionBuilder::Function {
  std::string_view name;
  std::size_t arguments;
  Term (*build)(ExpressionBuilder&, std::span<const Term>);
};

std::span<const ExpressionBuilder::Function> ExpressionBuilder::functions() {
  using Builder = ExpressionBuilder;
  using Terms = std::span<const Term>;
  static constexpr auto length = [](Builder& b, Terms x) {
    const Term v = b.convert(x[0], Type::Vector);
    return Term{Type::Float, {b.step(Op::Length, v.parts[0], v.parts[1], v.parts[2])}};
  };
  static constexpr std::array<Function, 19> table{{
      {"min", 2, [](Builder& b, Terms x) { return b.on_numbers(Op::Min, x[0], x[1]); }},
      {"max", 2, [](Builder& b, Terms x) { return b.on_numbers(Op::Max, x[0], x[1]); }},
      {"clamp", 3,
       [](Builder& b, Terms x) {
         return b.on_numbers(Op::Min, b.on_numbers(Op::Max, x[0], x[1]), x[2]);
       }},
      {"abs", 1, [](Builder& b, Terms x) { return b.on_numbers(Op::Abs, x[0], {Type::Int, {0}}); }},
      {"floor", 1, [](Builder& b, Terms x) { return b.round(Op::Floor, x[0]); }},
      {"ceil", 1, [](Builder& b, Terms x) { return b.round(Op::Ceil, x[0]); }},
      {"round", 1, [](Builder& b, Terms x) { return b.round(Op::Round, x[0]); }},
      {"sqrt", 1, [](Builder& b, Terms x) { return b.on_float(Op::Sqrt, x[0], Type::Float); }},
      {"sin", 1, [](Builder& b, Terms x) { return b.on_float(Op::Sin, x[0], Type::Float); }},
      {"cos", 1, [](Builder& b, Terms x) { return b.on_float(Op::Cos, x[0], Type::Float); }},
      {"pow", 2, [](Builder& b, Terms x) { return b.power(x[0], x[1]); }},
      {"if", 3, [](Builder& b, Terms x) { return b.select(x[0], x[1], x[2]); }},
      {"random", 2, [](Builder& b, Terms x) { return b.random(Type::Float, x[0], x[1]); }},
      {"random_int", 2, [](Builder& b, Terms x) { return b.random(Type::Int, x[0], x[1]); }},
      {"vector", 3,
       [](Builder& b, Terms x) {
         return Term{Type::Vector, {b.float_of(x[0]), b.float_of(x[1]), b.float_of(x[2])}};
       }},
      {"length", 1, length},
      {"distance", 2,
       [](Builder& b, Terms x) {
         return length(b, std::array{b.binary("-", b.convert(x[0], Type::Vector), x[1])});
       }},
      {"yaw_of", 1,
       [](Builder& b, Terms x) {
         const Term v = b.convert(x[0], Type::Vector);
         return Term{Type::Float, {b.step(Op::Yaw, v.parts[0], v.parts[2])}};
       }},
      {"direction", 1,
       [](Builder& b, Terms x) {
         const StepIndex yaw = b.float_of(x[0]);
         return Term{Type::Vector, {b.step(Op::Sin, yaw), 0, b.step(Op::Cos, yaw)}};
       }},
  }};
  return table;
}

CompiledExpression::Term ExpressionBuilder::call(std::string_view function,
                                                 std::span<const Term> arguments) {
  const auto found = std::ranges::find(functions(), function, &Function::name);
  if (found == functions().end()) {
    std::vector<std::string> known{"in"};
    for (const Function& other : functions()) known.emplace_back(other.name);
    throw NameError{fmt::format("no function named \"{}\"{}", function, suggest(function, known))};
  }
  if (arguments.size() != found->arguments) {
    const bool extra = arguments.size() > found->arguments;
    throw NameError{fmt::format("{} takes {} value{}, but has {}{}", function, found->arguments,
                                found->arguments == 1 ? "" : "s", arguments.size(),
                                extra ? "; is one a decimal comma? Write 3.5, not 3,5" : "")};
  }
  return found->build(*this, arguments);
}

CompiledExpression::Term ExpressionBuilder::power(const Term& base, const Term& exponent) {
  constexpr Word highest = 64;
  const ExpressionStep times = expression_.steps[exponent.parts[0]];
  if (exponent.type.base != Type::Int || times.op != Op::Constant || times.value < 0 ||
      times.value > highest) {
    throw NameError{fmt::format("the power must be a whole constant from 0 to {}", highest)};
  }
  Term product = literal({Type::Int, {1}});
  for (Word i = 0; i < times.value; ++i) product = multiply(product, base);
  return product;
}

CompiledExpression::Term ExpressionBuilder::select(const Term& condition, const Term& yes,
                                                   const Term& no) {
  const StepIndex test = truth_of(condition);
  // Two choices of an enum have no common type of their own; what they are put in checks them.
  Type type = yes.type;
  if (type.base == Type::Enum && no.type.base == Type::Enum) {
    auto choices = std::make_shared<std::vector<Name>>(*yes.type.choices);
    choices->insert(choices->end(), no.type.choices->begin(), no.type.choices->end());
    type.choices = std::move(choices);
  }
  const auto [a, b] = unify(convert(yes, type), no);
  Term term{a.type};
  for (std::size_t i = 0; i < a.parts.size(); ++i) {
    term.parts.push_back(step(Op::Select, test, a.parts[i], b.parts[i]));
  }
  return term;
}

CompiledExpression::Term ExpressionBuilder::random(const Type& type, const Term& low,
                                                   const Term& high) {
  if (!may_draw_) {
    throw NameError{
        "random() cannot be used here, because this is read again and again; set a "
        "variable to it in an action, and use that"};
  }
  const Term least = convert(low, type);
  Term drawn = on_parts(Op::Random, least, convert(high, type));
  facts_.back().is_of_floats = type.base == Type::Float;
  return drawn;
}

}  // namespace statecast
