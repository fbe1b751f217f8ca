#include "compiler/expression/lexer.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "core/text.h"

namespace statecast {
namespace {

bool is_letter(char c) { return is_word_character(c) && !is_digit(c); }

}  // namespace

Token Lexer::take() { return std::exchange(next_, scan()); }

bool Lexer::accept(std::string_view mark) {
  if (!next_.is(mark)) return false;
  take();
  return true;
}

Token Lexer::scan() {
  offset_ = std::min(text_.find_first_not_of(" \t\n", offset_), text_.size());
  if (offset_ == text_.size()) return {Token::Kind::End, {}, offset_};
  const char c = at(offset_);
  if (is_digit(c) || (c == '.' && is_digit(at(offset_ + 1)))) return scan_number();
  if (is_letter(c)) return scan_name();
  if (c == '\'' || c == '"') return scan_quoted(Token::Kind::Text);
  if (c == '`') return scan_quoted(Token::Kind::Name);
  return scan_mark();
}

Token Lexer::scan_number() {
  const std::size_t start = offset_;
  if (const std::string_view base = text_.substr(start, 2); base == "0x" || base == "0o") {
    while (is_word_character(at(offset_))) ++offset_;
    return {Token::Kind::Number, text_.substr(start, offset_ - start), start};
  }
  while (is_digit(at(offset_)) || at(offset_) == '.') ++offset_;
  if (at(offset_) == 'e' || at(offset_) == 'E') {
    const std::size_t digits = offset_ + (at(offset_ + 1) == '-' || at(offset_ + 1) == '+' ? 2 : 1);
    for (std::size_t i = digits; is_digit(at(i)); ++i) offset_ = i + 1;
  }
  return {Token::Kind::Number, text_.substr(start, offset_ - start), start};
}

Token Lexer::scan_name() {
  const std::size_t start = offset_;
  while (is_word_character(at(offset_)) || (at(offset_) == '.' && is_letter(at(offset_ + 1)))) {
    ++offset_;
  }
  const std::string_view name = text_.substr(start, offset_ - start);
  if (const std::size_t space = std::min(name.find("\u00a0"), name.find("\u3000"));
      space != std::string_view::npos) {
    throw SyntaxError{start + space, "this is a no-break or full-width space; type a plain one"};
  }
  const bool is_operator = name == "and" || name == "or" || name == "not";
  return {is_operator ? Token::Kind::Mark : Token::Kind::Name, name, start};
}

Token Lexer::scan_quoted(Token::Kind kind) {
  const std::size_t start = offset_;
  const std::size_t end = text_.find(text_[start], start + 1);
  if (end == std::string_view::npos) throw SyntaxError{start, "this quote is never closed"};
  offset_ = end + 1;
  return {kind, text_.substr(start + 1, end - start - 1), start};
}

Token Lexer::scan_mark() {
  struct Spelling {
    std::string_view written, meant;
  };
  static constexpr std::array<Spelling, 8> spellings{{{"==", "=="},
                                                      {"//", "//"},
                                                      {"!=", "!="},
                                                      {"<=", "<="},
                                                      {">=", ">="},
                                                      {"&&", "and"},
                                                      {"||", "or"},
                                                      {"!", "not"}}};
  const std::size_t start = offset_;
  for (const auto& [written, meant] : spellings) {
    if (!text_.substr(start).starts_with(written)) continue;
    offset_ += written.size();
    return {Token::Kind::Mark, meant, start};
  }
  const std::string_view mark = text_.substr(offset_++, 1);
  if (mark == "=") throw SyntaxError{start, R"(write "==" to compare)"};
  const bool starts_member = mark == "." && (is_letter(at(offset_)) || at(offset_) == '`');
  if (!starts_member && std::string_view{"<>+-*/%()[],"}.find(mark) == std::string_view::npos) {
    throw SyntaxError{start, fmt::format("\"{}\" has no meaning in an expression", mark)};
  }
  return {Token::Kind::Mark, mark, start};
}

}  // namespace statecast
