// The grammar of expressions, by precedence climbing.
#include "compiler/expression/compile.h"

#include "compiler/expression/builder.h"
#include "compiler/expression/lexer.h"
#include "document/scalars.h"

namespace statecast {
namespace {

enum Precedence : std::uint8_t { Lowest, Or, And, Not, Comparison, Sum, Product, Sign };

Precedence precedence_of(const Token& token) {
  if (token.kind != Token::Kind::Mark) return Lowest;
  const std::string_view mark = token.text;
  if (mark == "or") return Or;
  if (mark == "and") return And;
  if (mark == "+" || mark == "-") return Sum;
  if (mark == "*" || mark == "/" || mark == "//" || mark == "%") return Product;
  return mark.find_first_of("<>=") != std::string_view::npos ? Comparison : Lowest;
}

/// `amount` of a unit of time in seconds, or nothing if `unit` is not one.
std::optional<Constant> to_seconds(const Rational& amount, std::string_view unit, Ticks tick_rate) {
  const Fixed rounded = Fixed::from_raw(saturate(amount.round()));
  if (unit == "s") return Constant{Type::Float, {rounded.raw()}, amount};
  if (unit == "ms") return Constant{Type::Float, {(rounded / 1000).raw()}, amount / Rational{1000}};
  if (unit == "min") return Constant{Type::Float, {(rounded * 60).raw()}, amount * Rational{60}};
  // Rounding down here undoes the rounding up of durations.
  if (unit == "tick" || unit == "ticks") return Constant{Type::Float, {rounded.raw() / tick_rate}};
  return std::nullopt;
}

class Parser {
 public:
  using Term = CompiledExpression::Term;

  Parser(std::string_view text, ExpressionBuilder& builder, Ticks tick_rate)
      : text_(text), lexer_(text), builder_(builder), tick_rate_(tick_rate) {}

  Term parse() {
    Term term = expression(Lowest);
    if (lexer_.peek().kind != Token::Kind::End) unexpected("an operator or the end");
    return term;
  }

 private:
  Term expression(Precedence above) {
    if (++depth_ > limits::expression_depth) {
      throw SyntaxError{lexer_.peek().offset,
                        fmt::format("this is nested more than {} deep", limits::expression_depth)};
    }
    Term left = operand();
    while (precedence_of(lexer_.peek()) > above) {
      const Token mark = lexer_.take();
      const Term right = expression(precedence_of(mark));
      if (precedence_of(mark) == Comparison && precedence_of(lexer_.peek()) == Comparison) {
        throw SyntaxError{lexer_.peek().offset, R"(join two comparisons with "and")"};
      }
      left = at(mark, [&] { return builder_.binary(mark.text, left, right); });
    }
    --depth_;
    return left;
  }

  Term operand() {
    const Token& next = lexer_.peek();
    const bool prefix = next.is("not") || next.is("-") || next.is("+");
    const bool bracket = next.is("(") || next.is("[");
    if (next.kind == Token::Kind::End || (next.kind == Token::Kind::Mark && !prefix && !bracket)) {
      unexpected("a value");
    }
    const Token token = lexer_.take();
    return at(token, [&] {
      if (prefix) return builder_.unary(token.text, expression(token.is("not") ? Not : Sign));
      if (token.is("[")) return builder_.call("vector", list_until("]"));
      if (token.is("(")) return group();
      if (token.kind == Token::Kind::Number) return builder_.literal(number(token));
      if (token.kind == Token::Kind::Text) return builder_.literal(text(token));
      if (!lexer_.accept("(")) return builder_.name(token.text);
      if (token.text == "in") return builder_.in_state(state_name());
      return builder_.call(token.text, list_until(")"));
    });
  }

  Term group() {
    Term term = expression(Lowest);
    expect(")");
    return term;
  }

  std::vector<Term> list_until(std::string_view close) {
    std::vector<Term> terms;
    if (lexer_.accept(close)) return terms;
    terms.push_back(expression(Lowest));
    while (lexer_.accept(",")) terms.push_back(expression(Lowest));
    expect(close);
    return terms;
  }

  std::string state_name() {
    std::string path;
    for (;; path += '/') {
      const Token::Kind kind = lexer_.peek().kind;
      if (kind != Token::Kind::Name && kind != Token::Kind::Text) unexpected("a state's name");
      path += lexer_.take().text;
      if (!lexer_.accept("/")) break;
    }
    expect(")");
    return path;
  }

  Constant number(const Token& token) {
    const Token& unit = lexer_.peek();
    const auto whole = parse_unsigned(token.text);
    if (whole && *whole <= max_word && unit.kind != Token::Kind::Name) {
      return {Type::Int, {static_cast<Word>(*whole)}};
    }
    const auto amount = Rational::parse_fixed(whole ? std::to_string(*whole) : token.text);
    if (!amount) throw NameError{fmt::format("\"{}\" is not a number that fits", token.text)};
    if (unit.kind != Token::Kind::Name) return {Type::Float, {saturate(amount->round())}, amount};
    const auto seconds = to_seconds(*amount, unit.text, tick_rate_);
    if (!seconds) {
      throw SyntaxError{unit.offset,
                        fmt::format("no unit named \"{}\"; times are in s, ms, min or ticks, and "
                                    "other numbers have no unit",
                                    unit.text)};
    }
    lexer_.take();
    return *seconds;
  }

  static Constant text(const Token& token) {
    if (token.text.size() > limits::text_bytes) {
      throw NameError{fmt::format("text holds at most {} bytes", limits::text_bytes)};
    }
    const TextWords words = pack_text(token.text);
    return {Type::Text, {words.begin(), words.end()}};
  }

  void expect(std::string_view mark) {
    if (!lexer_.accept(mark)) unexpected(fmt::format("\"{}\"", mark));
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    const Token& found = lexer_.peek();
    const auto is_digit_at = [&](std::size_t i) { return i < text_.size() && is_digit(text_[i]); };
    if (found.is(",") && is_digit_at(found.offset - 1) && is_digit_at(found.offset + 1)) {
      throw SyntaxError{found.offset, "this looks like a decimal comma; write 3.5, not 3,5"};
    }
    const std::size_t before = text_.substr(0, found.offset).find_last_not_of(' ');
    if (before != std::string_view::npos && text_[before] == '%') {
      throw SyntaxError{before,
                        R"("%" gives a remainder; for a share, write 0.5 * whole, not 50%)"};
    }
    if (found.kind == Token::Kind::End) {
      // YAML cuts a value short at a comma, and commas stand only in brackets.
      const bool may_be_cut = text_.find_first_of("([") != std::string_view::npos;
      throw SyntaxError{
          found.offset,
          fmt::format("expected {}, but the expression ends here{}", wanted,
                      may_be_cut
                          ? "; inside { } or [ ], put an expression that has a comma in quotes"
                          : "")};
    }
    throw SyntaxError{found.offset,
                      fmt::format("expected {}, but found \"{}\"", wanted, found.text)};
  }

  /// Gives the builder's complaints the place of `token`.
  template <typename Build>
  static Term at(const Token& token, const Build& build) {
    try {
      return build();
    } catch (NameError& error) {
      throw SyntaxError{token.offset, std::move(error.message)};
    }
  }

  std::string_view text_;
  Lexer lexer_;
  ExpressionBuilder& builder_;
  Ticks tick_rate_;
  std::size_t depth_ = 0;
};

std::optional<CompiledExpression::Term> parse_scalar(const Node& node, ExpressionBuilder& builder,
                                                     Ticks tick_rate, Diagnostics& diagnostics) {
  if (!node.is_scalar() || node.text.empty()) {
    diagnostics.error(node.place, "expected a value or an expression here");
    return std::nullopt;
  }
  if (node.text.size() > limits::expression_bytes) {
    diagnostics.error(node.place, "an expression may have at most {} bytes",
                      limits::expression_bytes);
    return std::nullopt;
  }
  if (const auto infinite = parse_infinity(node.text)) {
    return builder.literal({Type::Float, {infinite->raw()}});
  }
  if (is_nan(node.text)) {
    diagnostics.error(node.place, "a value must be a number, and {} is none", node.text);
    return std::nullopt;
  }
  try {
    return Parser{node.text, builder, tick_rate}.parse();
  } catch (const SyntaxError& error) {
    diagnostics.error(node.place.after(node.text.substr(0, error.offset)), "{}", error.message);
    return std::nullopt;
  }
}

}  // namespace

std::optional<CompiledExpression> compile_expression(const Node& node, const Expected& expected,
                                                     Scope& scope, Diagnostics& diagnostics) {
  ExpressionBuilder builder{scope, expected.may_draw};
  std::vector<CompiledExpression::Term> terms;
  std::string source;
  for (const Node& item : node.is_list() ? std::span{node.items} : std::span{&node, 1}) {
    auto term = parse_scalar(item, builder, scope.tick_rate(), diagnostics);
    if (!term) return std::nullopt;
    terms.push_back(std::move(*term));
    source += (source.empty() ? "" : ", ") + item.text;
  }
  try {
    auto result = node.is_list() ? builder.call("vector", terms) : terms.front();
    if (expected.type) result = builder.convert(result, *expected.type);
    return std::move(builder).finish(std::move(result),
                                     node.is_list() ? "[" + source + "]" : source);
  } catch (const NameError& error) {
    diagnostics.error(node.place, "{}", error.message);
    return std::nullopt;
  }
}

}  // namespace statecast
