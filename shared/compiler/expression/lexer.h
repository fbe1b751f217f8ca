// Cuts the text of an expression into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace statecast {

/// Ends the compilation of one expression.
struct SyntaxError {
  std::size_t offset = 0;  ///< Bytes into the text.
  std::string message;
};

struct Token {
  enum class Kind : std::uint8_t { End, Number, Name, Text, Mark };

  Kind kind = Kind::End;
  /// Without quotes. A mark is an operator or punctuation, including "and", "or" and "not".
  std::string_view text;
  std::size_t offset = 0;

  bool is(std::string_view mark) const { return kind == Kind::Mark && text == mark; }
  /// "in", "where" and "by" mean something only in a loop, and are otherwise free to be names.
  bool is_word(std::string_view word) const { return kind == Kind::Name && text == word; }
};

/// Throws SyntaxError.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) { take(); }

  const Token& peek() const { return next_; }
  Token take();
  /// Takes the next token if it is `mark`.
  bool accept(std::string_view mark);

 private:
  Token scan();
  Token scan_number();
  Token scan_name();
  Token scan_quoted(Token::Kind kind);
  Token scan_mark();
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

  std::string_view text_;
  std::size_t offset_ = 0;
  Token next_;
};

}  // namespace statecast
