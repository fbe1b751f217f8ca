// It parses by precedence climbing, and builds as it goes.
#include "compiler/expression/parser.h"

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
  using Loop = ExpressionBuilder::Loop;

  Parser(const Node& scalar, ExpressionBuilder& builder)
      : scalar_(scalar), text_(scalar.text), lexer_(text_), builder_(builder) {}

  Term whole_expression() { return finished(expression(Lowest)); }
  std::optional<Loop> whole_loop() {
    return starts_loop() ? std::optional{finished(loop())} : std::nullopt;
  }

 private:
  template <typename Parsed>
  Parsed finished(Parsed parsed) const {
    if (lexer_.peek().kind != Token::Kind::End) unexpected("an operator or the end");
    return parsed;
  }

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
    if (prefix) {
      return at(token, [&] {
        return builder_.unary(token.text, expression(token.is("not") ? Not : Sign));
      });
    }
    Term term = at(token, [&] { return primary(token); });
    bool is_part = false;
    for (; lexer_.peek().is("[") || lexer_.peek().is("."); is_part = true) {
      const Token mark = lexer_.take();
      term = at(mark, [&] {
        return mark.is(".") ? builder_.members(term, lexer_.take().text) : subscript(term);
      });
      term.name = source_from(token);
    }
    const bool is_call = token.kind == Token::Kind::Name && source_from(token).ends_with(')');
    return is_part || (is_call && tells_of_data(token.text))
               ? builder_.remember(term, source_from(token))
               : term;
  }

  /// Whether a call's result helps to explain a condition, since its operands do not show it.
  static bool tells_of_data(std::string_view function) {
    constexpr std::array<std::string_view, 10> functions{
        "size", "any", "all", "count", "sum", "first", "best", "index", "full", "contains"};
    return std::ranges::count(functions, function) > 0;
  }

  /// What has been parsed since `first`, with that.
  std::string source_from(const Token& first) const {
    return std::string{
        trimmed(text_.substr(first.offset, lexer_.peek().offset - first.offset), " \t\n")};
  }

  Term primary(const Token& token) {
    if (token.is("[")) return builder_.brackets(list_until("]"));
    if (token.is("(")) return group();
    if (token.kind == Token::Kind::Number) return builder_.literal(number(token));
    if (token.kind == Token::Kind::Text) return builder_.literal(text_constant(token.text));
    if (!lexer_.accept("(")) return builder_.name(token.text);
    if (token.text == "in") return state_test();
    if (!starts_loop()) return builder_.call(token.text, list_until(")"));
    const Loop over = loop();
    expect(")");
    return builder_.aggregate(token.text, over);
  }

  Term subscript(const Term& collection) {
    const Term key = expression(Lowest);
    expect("]");
    return builder_.subscript(collection, key);
  }

  /// `x in`, or `i, x in`.
  bool starts_loop() const {
    Lexer ahead = lexer_;
    if (ahead.take().kind != Token::Kind::Name) return false;
    if (ahead.accept(",") && ahead.take().kind != Token::Kind::Name) return false;
    return ahead.peek().is_word("in");
  }

  Loop loop() {
    std::vector<std::string> names;
    do {
      const Token name = lexer_.take();
      if (name.text.find('.') != std::string_view::npos)
        throw SyntaxError{
            name.offset,
            R"(this names each element in turn, so it cannot have a "."; to ask whether a list has a value, use contains())"};
      names.emplace_back(name.text);
    } while (lexer_.accept(","));
    const Token in = lexer_.take();
    Loop over = at(in, [&] { return builder_.begin_loop(expression(Lowest), names); });
    for (;;) {
      const Token word = lexer_.peek();
      std::optional<Term>& clause = word.is_word("by") ? over.by : over.where;
      if (clause || (!word.is_word("by") && !word.is_word("where"))) break;
      lexer_.take();
      clause = expression(Lowest);
      if (word.is_word("where"))
        clause = at(word, [&] { return builder_.convert(*clause, Type::Bool); });
    }
    builder_.end_loop(over);
    return over;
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

  Term state_test() {
    const Token first = lexer_.peek();
    Token last;
    std::string path;
    for (;; path += '/') {
      const Token::Kind kind = lexer_.peek().kind;
      if (kind != Token::Kind::Name && kind != Token::Kind::Text) unexpected("a state's name");
      last = lexer_.take();
      path += last.text;
      if (!lexer_.accept("/")) break;
    }
    const std::size_t close = lexer_.peek().offset;
    expect(")");
    auto [term, prefix, state] = builder_.in_state(path);

    // The quotes of a single word are left out. Those of several words cannot be.
    std::string_view spelling = first.text.substr(std::min(prefix, first.text.size()));
    if (last.offset != first.offset) {
      const std::size_t start = prefix == 0 ? first.offset : spelling.data() - text_.data();
      spelling = trimmed(text_.substr(start, close - start), " \t\n");
    }
    builder_.note_state({scalar_, spelling, std::string_view{path}.substr(prefix), state});
    return std::move(term);
  }

  Constant number(const Token& token) {
    const Token& unit = lexer_.peek();
    const bool has_unit = unit.kind == Token::Kind::Name && !unit.is_word("where") &&
                          !unit.is_word("by") && !unit.is_word("in");
    const auto whole = parse_unsigned(token.text);
    if (whole && *whole <= max_word && !has_unit) {
      return {Type::Int, {static_cast<Word>(*whole)}};
    }
    const auto amount = Rational::parse_fixed(whole ? std::to_string(*whole) : token.text);
    if (!amount) throw NameError{fmt::format("\"{}\" is not a number that fits", token.text)};
    if (!has_unit) return {Type::Float, {saturate(amount->round())}, amount};
    const auto seconds = to_seconds(*amount, unit.text, builder_.tick_rate());
    if (!seconds) {
      throw SyntaxError{unit.offset,
                        fmt::format("no unit named \"{}\"; times are in s, ms, min or ticks, and "
                                    "other numbers have no unit",
                                    unit.text)};
    }
    lexer_.take();
    return *seconds;
  }

  void expect(std::string_view mark) {
    if (!lexer_.accept(mark)) unexpected(fmt::format("\"{}\"", mark));
  }

  bool is_between_digits(std::size_t offset) const {
    return offset > 0 && offset + 1 < text_.size() && is_digit(text_[offset - 1]) &&
           is_digit(text_[offset + 1]);
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    const Token& found = lexer_.peek();
    if (found.is(",") && is_between_digits(found.offset)) {
      throw SyntaxError{found.offset, "this looks like a decimal comma; write 3.5, not 3,5"};
    }
    const std::size_t before = text_.substr(0, found.offset).find_last_not_of(' ');
    if (before != std::string_view::npos && text_[before] == '%') {
      throw SyntaxError{before,
                        R"("%" gives a remainder; for a share, write 0.5 * whole, not 50%)"};
    }
    if (found.is_word("in"))
      throw SyntaxError{found.offset,
                        "to ask whether a list has a value, write contains(list, value)"};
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
  std::invoke_result_t<Build> at(const Token& token, const Build& build) const {
    try {
      return build();
    } catch (NameError& error) {
      for (std::size_t i = token.offset; error.has_extra_values && i < lexer_.peek().offset; ++i) {
        if (text_[i] != ',' || !is_between_digits(i)) continue;
        error.message += decimal_comma_hint;
        break;
      }
      throw SyntaxError{token.offset, std::move(error.message)};
    }
  }

  const Node& scalar_;
  std::string_view text_;
  Lexer lexer_;
  ExpressionBuilder& builder_;
  std::size_t depth_ = 0;
};

template <typename Parsed>
Parsed parse(const Node& scalar, ExpressionBuilder& builder, Parsed (Parser::*rule)()) {
  if (scalar.text.size() > limits::expression_bytes) {
    throw PlacedError{scalar.place, fmt::format("an expression may have at most {} bytes",
                                                limits::expression_bytes)};
  }
  try {
    return (Parser{scalar, builder}.*rule)();
  } catch (SyntaxError& error) {
    throw PlacedError{scalar.place.after(scalar.text.substr(0, error.offset)),
                      std::move(error.message)};
  }
}

}  // namespace

CompiledExpression::Term parse_expression(const Node& scalar, ExpressionBuilder& builder) {
  return parse(scalar, builder, &Parser::whole_expression);
}

std::optional<ExpressionBuilder::Loop> parse_loop(const Node& scalar, ExpressionBuilder& builder) {
  return parse(scalar, builder, &Parser::whole_loop);
}

Constant text_constant(std::string_view text) {
  if (text.size() > limits::long_text_bytes)
    throw NameError{fmt::format("text holds at most {} bytes", limits::long_text_bytes)};
  const Type type = Type::text(text.size());
  return {type, pack_text(text, type.capacity)};
}

}  // namespace statecast
