#include "content/scxml/ecmascript.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "content/error.h"
#include "content/node_builders.h"
#include "core/limits.h"

namespace statecast::scxml {
namespace {

/// The precedence of Statecast's operators. ECMAScript's order is the same, except for "!".
enum Precedence : std::uint8_t { Lowest, Or, And, Not, Equality, Ordering, Sum, Product, Highest };

struct Operator {
  std::string_view ecmascript, native;
  Precedence precedence;
};

/// An operator comes before any operator that is its prefix.
constexpr auto operators = std::to_array<Operator>({
    {"||", "or", Or},
    {"&&", "and", And},
    {"===", "==", Equality},
    {"!==", "!=", Equality},
    {"==", "==", Equality},
    {"!=", "!=", Equality},
    {"<=", "<=", Ordering},
    {">=", ">=", Ordering},
    {"<", "<", Ordering},
    {">", ">", Ordering},
    {"+", "+", Sum},
    {"-", "-", Sum},
    {"*", "*", Product},
    {"/", "/", Product},
    {"%", "%", Product},
});

struct MathFunction {
  std::string_view name;
  ValueType min_type;
  bool is_integer = false;  ///< The result is an integer whatever the arguments are.
};

constexpr auto math_functions = std::to_array<MathFunction>({
    {"Math.min", ValueType::Int},
    {"Math.max", ValueType::Int},
    {"Math.abs", ValueType::Int},
    {"Math.pow", ValueType::Int},
    {"Math.sqrt", ValueType::Float},
    {"Math.floor", ValueType::Int, true},
    {"Math.ceil", ValueType::Int, true},
});

struct Expression : Translation {
  Precedence precedence = Highest;

  std::string as_operand(Precedence minimum) const {
    return precedence >= minimum ? text : '(' + text + ')';
  }
};

Expression to_condition(const Expression& value) {
  if (value.type == ValueType::Bool) return value;
  const std::string_view falsy = value.type == ValueType::Text ? "''" : "0";
  return {
      {fmt::format("{} != {}", value.as_operand(Sum), falsy), ValueType::Bool, value.is_constant},
      Equality};
}

class Translator {
 public:
  Translator(const Node& source, Use use, const VariableTypes& variables, bool suggests_names)
      : source_(source), use_(use), variables_(variables), suggests_names_(suggests_names) {}

  Translation translate() {
    const Expression result = conditional();
    if (!rest().empty()) fail_unsupported(fmt::format("\"{}\"", rest()));
    return use_ == Use::Condition ? to_condition(result) : result;
  }

 private:
  Expression conditional() {
    increase_depth();
    Expression result = binary(Lowest);
    if (accept("?")) {
      const Expression yes = conditional();
      expect(":");
      const Expression no = conditional();
      result = {{fmt::format("if({}, {}, {})", to_condition(result).text, yes.text, no.text),
                 std::max(yes.type, no.type),
                 result.is_constant && yes.is_constant && no.is_constant}};
    }
    --depth_;
    return result;
  }

  Expression binary(Precedence above) {
    Expression left = unary();
    for (;;) {
      const auto found = std::ranges::find_if(
          operators, [&](const Operator& other) { return rest().starts_with(other.ecmascript); });
      if (found == operators.end() || found->precedence <= above) return left;
      check_no_increment();
      offset_ += found->ecmascript.size();
      left = join(left, *found, binary(found->precedence));
      if (left.text.size() > limits::expression_bytes) fail_unsupported("an expression this long");
    }
  }

  Expression join(Expression left, const Operator& op, Expression right) const {
    ValueType type = std::max({left.type, right.type, ValueType::Int});
    const bool is_constant = left.is_constant && right.is_constant;
    if (op.precedence <= And) {
      // In ECMAScript, "&&" and "||" return an operand. In Statecast they return true or false.
      if (use_ == Use::Value && (left.type != ValueType::Bool || right.type != ValueType::Bool)) {
        fail_unsupported(
            fmt::format("\"{}\" between values that are not true or false", op.ecmascript));
      }
      left = to_condition(left);
      right = to_condition(right);
    }
    if (op.precedence >= Sum && type == ValueType::Text) fail_unsupported("arithmetic on strings");
    if (op.precedence < Sum) type = ValueType::Bool;
    if (op.native == "/") type = ValueType::Float;
    if (op.native == "%") {
      // A remainder has the dividend's sign in ECMAScript, and the divisor's sign in Statecast.
      return {{fmt::format("if({0} < 0, -1, 1) * (abs({0}) % abs({1}))", left.text, right.text),
               type, is_constant},
              Product};
    }
    const bool compares = op.precedence == Equality || op.precedence == Ordering;
    const auto tighter = static_cast<Precedence>(op.precedence + 1);
    return {{fmt::format("{} {} {}", left.as_operand(compares ? Sum : op.precedence), op.native,
                         right.as_operand(compares ? Sum : tighter)),
             type, is_constant},
            op.precedence};
  }

  Expression unary() {
    check_no_increment();
    const bool negates = accept("!");
    if (!negates && !accept("-")) return primary();
    increase_depth();
    Expression result = negates ? to_condition(unary()) : unary();
    --depth_;
    result.text = (negates ? "not " : "-") + result.as_operand(Highest);
    result.precedence = negates ? Not : Highest;
    return result;
  }

  Expression primary() {
    if (accept("(")) {
      Expression result = conditional();
      expect(")");
      return result;
    }
    if (rest().starts_with('\'') || rest().starts_with('"')) {
      return {{std::string{string()}, ValueType::Text}};
    }
    const auto ends_word = [](char c) { return !is_word_character(c) && c != '.' && c != '$'; };
    const std::string_view word{rest().begin(), std::ranges::find_if(rest(), ends_word)};
    if (word.empty())
      fail_unsupported(rest().empty() ? "a missing value" : fmt::format("\"{}\"", rest()));
    if (word == "In" || word.starts_with("Math.")) return call(word);
    Expression result = is_digit(word.front()) || word.front() == '.' ? number(word) : name(word);
    offset_ += word.size();
    return result;
  }

  Expression number(std::string_view word) const {
    const bool is_integer = std::ranges::all_of(word, is_digit);
    const bool is_octal = is_integer && word.size() > 1 && word.front() == '0';
    if (is_octal || word.find_first_not_of("0123456789.eE") != std::string_view::npos) {
      fail_unsupported(fmt::format("the number \"{}\"", word));
    }
    return {{std::string{word}, is_integer ? ValueType::Int : ValueType::Float}};
  }

  Expression name(std::string_view word) const {
    if (word == "true" || word == "false") return {{std::string{word}, ValueType::Bool}};
    if (const auto variable = variables_.find(word); variable != variables_.end()) {
      return {{quote_name(word), variable->second, false}};
    }
    if (word.starts_with('_')) fail_unsupported(fmt::format("the system variable \"{}\"", word));
    std::vector<std::string> known;
    if (suggests_names_) known = names_of(variables_, &VariableTypes::value_type::first);
    fail(place(), "\"{}\" is not supported, and no <data> has that id{}", word,
         suggest(word, known));
  }

  Expression call(std::string_view word) {
    const auto function = std::ranges::find(math_functions, word, &MathFunction::name);
    if (word != "In" && function == math_functions.end()) fail_unsupported(std::string{word});
    offset_ += word.size();
    expect("(");
    if (word == "In") {
      const std::string state = quote_name(*string_literal(string()));
      expect(")");
      return {{fmt::format("in({})", state), ValueType::Bool, false}};
    }
    Expression result{{std::string{word.substr(word.find('.') + 1)}, function->min_type}};
    for (bool first = true; first || accept(","); first = false) {
      const Expression argument = conditional();
      result.text += (first ? "(" : ", ") + argument.text;
      result.is_constant &= argument.is_constant;
      if (!function->is_integer) result.type = std::max(result.type, argument.type);
    }
    expect(")");
    result.text += ')';
    return result;
  }

  /// Consumes a string literal, and returns it with its quotes.
  std::string_view string() {
    const std::string_view text = rest();
    const std::string_view literal = text.substr(0, text.find(text.substr(0, 1), 1) + 1);
    if (!string_literal(literal))
      fail_unsupported("anything but a quoted string without \"\\\" here");
    offset_ += literal.size();
    return literal;
  }

  std::string_view rest() {
    offset_ = std::min(source_.text.find_first_not_of(" \t\n", offset_), source_.text.size());
    return std::string_view{source_.text}.substr(offset_);
  }
  bool accept(std::string_view token) {
    const bool found = rest().starts_with(token);
    if (found) offset_ += token.size();
    return found;
  }
  void expect(std::string_view token) {
    if (!accept(token)) fail(place(), "expected \"{}\" here", token);
  }
  void increase_depth() {
    if (++depth_ > limits::expression_depth) fail_unsupported("nesting this deep");
  }
  void check_no_increment() {
    if (rest().starts_with("++") || rest().starts_with("--")) fail_unsupported(R"("++" or "--")");
  }
  [[noreturn]] void fail_unsupported(const std::string& what) const {
    fail(place(), "{} is not supported in an expression", what);
  }
  Place place() const { return source_.place.after(source_.text.substr(0, offset_)); }

  const Node& source_;
  Use use_;
  const VariableTypes& variables_;
  bool suggests_names_;
  std::size_t offset_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<Translation> translate(const Node& source, Use use, const VariableTypes& variables,
                                     Diagnostics& diagnostics) {
  try {
    if (source.text.size() > limits::expression_bytes)
      fail(source.place, "an expression may have at most {} bytes", limits::expression_bytes);
    // Looking for a similar name is slow, and errors past the limit are not shown.
    const bool suggests_names = diagnostics.error_count() < limits::diagnostics;
    return Translator{source, use, variables, suggests_names}.translate();
  } catch (const ContentError& error) {
    diagnostics.error(error.place, "{}", error.message);
    return std::nullopt;
  }
}

std::optional<std::string> string_literal(std::string_view source) {
  const bool is_quoted = source.starts_with('\'') || source.starts_with('"');
  if (!is_quoted || source.find(source.front(), 1) != source.size() - 1 ||
      source.find('\\') != std::string_view::npos) {
    return std::nullopt;
  }
  return std::string{source.substr(1, source.size() - 2)};
}

}  // namespace statecast::scxml
