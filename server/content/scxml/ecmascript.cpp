#include "content/scxml/ecmascript.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "content/error.h"
#include "content/node_builders.h"
#include "core/limits.h"

namespace statecast::scxml {
namespace {

/// How tightly our operators bind. ECMAScript's order is the same, but for "!".
enum Binding : std::uint8_t { Loosest, Or, And, Not, Equality, Order, Sum, Product, Tightest };

struct Operator {
  std::string_view theirs, ours;
  Binding binding;
};

/// Longer spellings come before their own beginnings.
constexpr auto operators = std::to_array<Operator>({
    {"||", "or", Or},
    {"&&", "and", And},
    {"===", "==", Equality},
    {"!==", "!=", Equality},
    {"==", "==", Equality},
    {"!=", "!=", Equality},
    {"<=", "<=", Order},
    {">=", ">=", Order},
    {"<", "<", Order},
    {">", ">", Order},
    {"+", "+", Sum},
    {"-", "-", Sum},
    {"*", "*", Product},
    {"/", "/", Product},
    {"%", "%", Product},
});

struct MathFunction {
  std::string_view name;
  ValueType least_type;
  bool is_whole = false;  ///< Whatever its arguments are.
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

struct Phrase : Translation {
  Binding binding = Tightest;

  std::string as_operand(Binding least) const { return binding >= least ? text : '(' + text + ')'; }
};

Phrase truth_of(const Phrase& value) {
  if (value.type == ValueType::Bool) return value;
  const std::string_view nothing = value.type == ValueType::Text ? "''" : "0";
  return {
      {fmt::format("{} != {}", value.as_operand(Sum), nothing), ValueType::Bool, value.is_constant},
      Equality};
}

class Translator {
 public:
  Translator(const Node& source, Use use, const VariableTypes& variables, bool suggests_names)
      : source_(source), use_(use), variables_(variables), suggests_names_(suggests_names) {}

  Translation translate() {
    const Phrase phrase = choice();
    if (!rest().empty()) refuse(fmt::format("\"{}\"", rest()));
    return use_ == Use::Condition ? truth_of(phrase) : phrase;
  }

 private:
  Phrase choice() {
    descend();
    Phrase phrase = chain(Loosest);
    if (accept("?")) {
      const Phrase yes = choice();
      expect(":");
      const Phrase no = choice();
      phrase = {{fmt::format("if({}, {}, {})", truth_of(phrase).text, yes.text, no.text),
                 std::max(yes.type, no.type),
                 phrase.is_constant && yes.is_constant && no.is_constant}};
    }
    --depth_;
    return phrase;
  }

  Phrase chain(Binding above) {
    Phrase left = prefixed();
    for (;;) {
      const auto found = std::ranges::find_if(
          operators, [&](const Operator& other) { return rest().starts_with(other.theirs); });
      if (found == operators.end() || found->binding <= above) return left;
      refuse_side_effects();
      offset_ += found->theirs.size();
      left = join(left, *found, chain(found->binding));
      if (left.text.size() > limits::expression_bytes) refuse("an expression this long");
    }
  }

  Phrase join(Phrase left, const Operator& mark, Phrase right) const {
    ValueType type = std::max({left.type, right.type, ValueType::Int});
    const bool is_constant = left.is_constant && right.is_constant;
    if (mark.binding <= And) {
      // There, these give one of their operands; here, true or false.
      if (use_ == Use::Value && (left.type != ValueType::Bool || right.type != ValueType::Bool)) {
        refuse(fmt::format("\"{}\" between values that are not true or false", mark.theirs));
      }
      left = truth_of(left);
      right = truth_of(right);
    }
    if (mark.binding >= Sum && type == ValueType::Text) refuse("arithmetic on strings");
    if (mark.binding < Sum) type = ValueType::Bool;
    if (mark.ours == "/") type = ValueType::Float;
    if (mark.ours == "%") {
      // There, a remainder has the sign of the dividend; here, of the divisor.
      return {{fmt::format("if({0} < 0, -1, 1) * (abs({0}) % abs({1}))", left.text, right.text),
               type, is_constant},
              Product};
    }
    const bool compares = mark.binding == Equality || mark.binding == Order;
    const auto tighter = static_cast<Binding>(mark.binding + 1);
    return {{fmt::format("{} {} {}", left.as_operand(compares ? Sum : mark.binding), mark.ours,
                         right.as_operand(compares ? Sum : tighter)),
             type, is_constant},
            mark.binding};
  }

  Phrase prefixed() {
    refuse_side_effects();
    const bool negates = accept("!");
    if (!negates && !accept("-")) return primary();
    descend();
    Phrase phrase = negates ? truth_of(prefixed()) : prefixed();
    --depth_;
    phrase.text = (negates ? "not " : "-") + phrase.as_operand(Tightest);
    phrase.binding = negates ? Not : Tightest;
    return phrase;
  }

  Phrase primary() {
    if (accept("(")) {
      Phrase phrase = choice();
      expect(")");
      return phrase;
    }
    if (rest().starts_with('\'') || rest().starts_with('"')) {
      return {{std::string{string()}, ValueType::Text}};
    }
    const auto ends_word = [](char c) { return !is_word_character(c) && c != '.' && c != '$'; };
    const std::string_view word{rest().begin(), std::ranges::find_if(rest(), ends_word)};
    if (word.empty()) refuse(rest().empty() ? "a missing value" : fmt::format("\"{}\"", rest()));
    if (word == "In" || word.starts_with("Math.")) return call(word);
    Phrase phrase = is_digit(word.front()) || word.front() == '.' ? number(word) : name(word);
    offset_ += word.size();
    return phrase;
  }

  Phrase number(std::string_view word) const {
    const bool is_whole = std::ranges::all_of(word, is_digit);
    const bool is_octal = is_whole && word.size() > 1 && word.front() == '0';
    if (is_octal || word.find_first_not_of("0123456789.eE") != std::string_view::npos) {
      refuse(fmt::format("the number \"{}\"", word));
    }
    return {{std::string{word}, is_whole ? ValueType::Int : ValueType::Float}};
  }

  Phrase name(std::string_view word) const {
    if (word == "true" || word == "false") return {{std::string{word}, ValueType::Bool}};
    if (const auto variable = variables_.find(word); variable != variables_.end()) {
      return {{quote_name(word), variable->second, false}};
    }
    if (word.starts_with('_')) refuse(fmt::format("the system variable \"{}\"", word));
    std::vector<std::string> known;
    if (suggests_names_) {
      for (const auto& [id, type] : variables_) known.push_back(id);
    }
    fail(place(), "\"{}\" is not supported, and no <data> has that id{}", word,
         suggest(word, known));
  }

  Phrase call(std::string_view word) {
    const auto function = std::ranges::find(math_functions, word, &MathFunction::name);
    if (word != "In" && function == math_functions.end()) refuse(std::string{word});
    offset_ += word.size();
    expect("(");
    if (word == "In") {
      const std::string state = quote_name(*string_literal(string()));
      expect(")");
      return {{fmt::format("in({})", state), ValueType::Bool, false}};
    }
    Phrase phrase{{std::string{word.substr(word.find('.') + 1)}, function->least_type}};
    for (bool first = true; first || accept(","); first = false) {
      const Phrase argument = choice();
      phrase.text += (first ? "(" : ", ") + argument.text;
      phrase.is_constant &= argument.is_constant;
      if (!function->is_whole) phrase.type = std::max(phrase.type, argument.type);
    }
    expect(")");
    phrase.text += ')';
    return phrase;
  }

  /// With its quotes.
  std::string_view string() {
    const std::string_view text = rest();
    const std::string_view literal = text.substr(0, text.find(text.substr(0, 1), 1) + 1);
    if (!string_literal(literal)) refuse("anything but a quoted string without \"\\\" here");
    offset_ += literal.size();
    return literal;
  }

  std::string_view rest() {
    offset_ = std::min(source_.text.find_first_not_of(" \t\n", offset_), source_.text.size());
    return std::string_view{source_.text}.substr(offset_);
  }
  bool accept(std::string_view mark) {
    const bool found = rest().starts_with(mark);
    if (found) offset_ += mark.size();
    return found;
  }
  void expect(std::string_view mark) {
    if (!accept(mark)) fail(place(), "expected \"{}\" here", mark);
  }
  void descend() {
    if (++depth_ > limits::expression_depth) refuse("nesting this deep");
  }
  void refuse_side_effects() {
    if (rest().starts_with("++") || rest().starts_with("--")) refuse(R"("++" or "--")");
  }
  [[noreturn]] void refuse(const std::string& what) const {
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
