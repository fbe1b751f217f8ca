// The functions of the expression language.
#include <algorithm>

#include "compiler/expression/builder.h"

namespace statecast {

struct ExpressionBuilder::Function {
  std::string_view name;
  std::string_view parameters;
  Term (*build)(ExpressionBuilder&, std::span<const Term>);

  std::size_t arguments() const { return std::ranges::count(parameters, ',') + 1; }
};

std::span<const ExpressionBuilder::Function> ExpressionBuilder::functions() {
  using Builder = ExpressionBuilder;
  using Terms = std::span<const Term>;
  static constexpr auto length = [](Builder& b, Terms x) {
    const Term v = b.convert(x[0], Type::Vector);
    return Term{Type::Float, {b.step(Op::Length, v.parts[0], v.parts[1], v.parts[2])}};
  };
  static constexpr auto table = std::to_array<Function>({
      {"min", "a, b", [](Builder& b, Terms x) { return b.on_numbers(Op::Min, x[0], x[1]); }},
      {"max", "a, b", [](Builder& b, Terms x) { return b.on_numbers(Op::Max, x[0], x[1]); }},
      {"clamp", "value, low, high",
       [](Builder& b, Terms x) {
         return b.on_numbers(Op::Min, b.on_numbers(Op::Max, x[0], x[1]), x[2]);
       }},
      {"abs", "number",
       [](Builder& b, Terms x) { return b.on_numbers(Op::Abs, x[0], {Type::Int, {0}}); }},
      {"floor", "number", [](Builder& b, Terms x) { return b.round(Op::Floor, x[0]); }},
      {"ceil", "number", [](Builder& b, Terms x) { return b.round(Op::Ceil, x[0]); }},
      {"round", "number", [](Builder& b, Terms x) { return b.round(Op::Round, x[0]); }},
      {"sqrt", "number",
       [](Builder& b, Terms x) { return b.on_float(Op::Sqrt, x[0], Type::Float); }},
      {"sin", "degrees",
       [](Builder& b, Terms x) { return b.on_float(Op::Sin, x[0], Type::Float); }},
      {"cos", "degrees",
       [](Builder& b, Terms x) { return b.on_float(Op::Cos, x[0], Type::Float); }},
      {"pow", "base, exponent", [](Builder& b, Terms x) { return b.power(x[0], x[1]); }},
      {"if", "condition, yes, no", [](Builder& b, Terms x) { return b.select(x[0], x[1], x[2]); }},
      {"random", "low, high",
       [](Builder& b, Terms x) { return b.random(Type::Float, x[0], x[1]); }},
      {"random_int", "low, high",
       [](Builder& b, Terms x) { return b.random(Type::Int, x[0], x[1]); }},
      {"vector", "x, y, z",
       [](Builder& b, Terms x) {
         return Term{Type::Vector, {b.float_of(x[0]), b.float_of(x[1]), b.float_of(x[2])}};
       }},
      {"length", "vector", length},
      {"distance", "a, b",
       [](Builder& b, Terms x) {
         return length(b, std::array{b.binary("-", b.convert(x[0], Type::Vector), x[1])});
       }},
      {"yaw_of", "vector",
       [](Builder& b, Terms x) {
         const Term v = b.convert(x[0], Type::Vector);
         return Term{Type::Float, {b.step(Op::Yaw, v.parts[0], v.parts[2])}};
       }},
      {"direction", "yaw",
       [](Builder& b, Terms x) {
         const StepIndex yaw = b.float_of(x[0]);
         return Term{Type::Vector, {b.step(Op::Sin, yaw), 0, b.step(Op::Cos, yaw)}};
       }},
      {"size", "list", [](Builder& b, Terms x) { return b.size(x[0]); }},
      {"full", "list",
       [](Builder& b, Terms x) {
         const Term size = b.size(x[0]);
         return b.binary(">=", size, b.capacity(x[0]));
       }},
      {"contains", "list, value",
       [](Builder& b, Terms x) {
         const Term whole = b.as_collection(x[0]);
         if (b.facts_[whole.parts[0]].table != nullptr)
           return Term{Type::Bool,
                       {b.step(Op::Not, b.step(Op::Not, b.row_of(whole, x[1]).parts[0]))}};
         return Term{Type::Bool, {b.step(Op::Less, b.constant(-1), b.find(whole, x[1]))}};
       }},
      {"index", "list, value",
       [](Builder& b, Terms x) { return Term{Type::Int, {b.find(b.as_collection(x[0]), x[1])}}; }},
      {"sum", "list", [](Builder& b, Terms x) { return b.aggregate_all("sum", x[0]); }},
      {"best", "list", [](Builder& b, Terms x) { return b.aggregate_all("best", x[0]); }},
      {"first", "list", [](Builder& b, Terms x) { return b.aggregate_all("first", x[0]); }},
      {"pick", "list", [](Builder& b, Terms x) { return b.aggregate_all("pick", x[0]); }},
      {"range", "count", [](Builder& b, Terms x) { return b.range(x[0]); }},
      {"as", "entity, kind", [](Builder& b, Terms x) { return b.as_kind(x[0], x[1]); }},
      {"format", "text", [](Builder& b, Terms x) { return b.format(x[0]); }},
  });
  return table;
}

std::vector<ExpressionBuilder::Signature> ExpressionBuilder::signatures() {
  constexpr std::string_view loop = "x in list where condition";
  std::vector<Signature> all{{"in", "state"}, {"any", loop}, {"all", loop}, {"count", loop}};
  for (const Function& function : functions()) all.push_back({function.name, function.parameters});
  return all;
}

CompiledExpression::Term ExpressionBuilder::call(std::string_view function,
                                                 std::span<const Term> arguments) {
  // A game's own come first, so that a new built-in function breaks no game.
  if (const auto defined = scope_->definition(function);
      defined && (!defined->definition->parameters.empty() || arguments.empty()))
    return expand(*defined, arguments, subject_);
  if (const std::size_t dot = function.rfind('.'); dot != std::string_view::npos) {
    const Term entity = name(function.substr(0, dot));
    if (entity.type.base == Type::Entity) {
      if (auto defined = defined_member(entity, function.substr(dot + 1), arguments))
        return *defined;
    }
  }
  if (function == "any" || function == "all" || function == "count") {
    throw NameError{fmt::format("write it as {}(x in list where condition){}", function,
                                function == "count" ? ", or use size()" : "")};
  }
  const auto found = std::ranges::find(functions(), function, &Function::name);
  if (found == functions().end()) {
    std::vector<std::string> known = names_of(signatures(), &Signature::name);
    for (const std::string& other : scope_->names()) {
      if (scope_->definition(other)) known.push_back(other);
    }
    throw NameError{fmt::format("no function named \"{}\"{}", function, suggest(function, known))};
  }
  if ((function == "min" || function == "max") && arguments.size() == 1 &&
      arguments[0].type.is_collection())
    throw NameError{"a list's highest is best(list), and its lowest is best(x in list by -x)"};
  if (arguments.size() != found->arguments()) {
    throw NameError{fmt::format("{} takes {} value{}, but has {}", function, found->arguments(),
                                found->arguments() == 1 ? "" : "s", arguments.size()),
                    arguments.size() > found->arguments()};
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
  if (yes.type.is_collection() || no.type.is_collection())
    throw NameError{R"(if() cannot choose between lists; use the action "if")"};
  const Type type = common_type(yes.type, no.type);
  const StepIndex test = type.words() > 1 ? once(truth_of(condition)) : truth_of(condition);
  const Term a = convert(yes, type);
  const Term b = convert(no, type);
  Term term{a.type};
  for (std::size_t i = 0; i < a.parts.size(); ++i) {
    term.parts.push_back(step(Op::Select, test, a.parts[i], b.parts[i]));
  }
  return term;
}

void ExpressionBuilder::require_may_draw(std::string_view function) const {
  if (may_draw_) return;
  if (loops_ > 0) {
    throw NameError{fmt::format(
        R"({} cannot be used here, after "where" or "by"; use "for", "shuffle" or pick())",
        function)};
  }
  throw NameError{fmt::format(
      "{} cannot be used here, because this is read again and again; set a variable to it in an "
      "action, and use that",
      function)};
}

CompiledExpression::Term ExpressionBuilder::random(const Type& type, const Term& low,
                                                   const Term& high) {
  require_may_draw("random()");
  const Term least = convert(low, type);
  Term drawn = on_parts(Op::Random, least, convert(high, type));
  facts_.back().is_of_floats = type.base == Type::Float;
  return drawn;
}

}  // namespace statecast
