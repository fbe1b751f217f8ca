#include "content/yaml/lexer.h"

#include <algorithm>

namespace statecast {

std::size_t closing_quote(std::string_view text, std::size_t open) {
  const char quote = text[open];
  const std::string_view escape = quote == '"' ? "\\" : "''";
  for (std::size_t i = open + 1; i < text.size(); ++i) {
    if (text.substr(i).starts_with(escape)) {
      ++i;
    } else if (text[i] == quote) {
      return i;
    }
  }
  return std::string_view::npos;
}

std::optional<Landmark> YamlSkimmer::next() {
  while (offset_ < text_.size()) {
    if (const auto landmark = at_line_start_ ? start_line() : read_token()) return landmark;
  }
  return std::nullopt;
}

std::optional<Landmark> YamlSkimmer::start_line() {
  at_line_start_ = false;
  line_start_ = offset_;
  const Landmark indent = take(Landmark::Kind::IdleIndent, text_.find_first_not_of(" \t", offset_));
  return is_one_of(offset_, "#\n") ? std::optional{indent} : std::nullopt;
}

std::optional<Landmark> YamlSkimmer::read_token() {
  using enum Landmark::Kind;
  const char c = text_[offset_];
  const bool in_brackets = open_brackets_ > 0;
  const bool indicator = is_one_of(offset_, "-?:") && is_one_of(offset_ + 1, " \t\n");
  if (indicator) owner_column_ = c == ':' ? token_column_ : offset_ - line_start_;
  if (indicator || is_one_of(offset_, in_brackets ? " \t\n,:" : " \t\n,")) {
    at_line_start_ = c == '\n';
    ++offset_;
    return std::nullopt;
  }
  token_column_ = offset_ - line_start_;
  switch (c) {
    case '"':
    case '\'': return take(Quoted, std::min(closing_quote(text_, offset_), text_.size()) + 1);
    case '[':
    case '{': ++open_brackets_; return take(Open, offset_ + 1);
    case ']':
    case '}': open_brackets_ -= in_brackets ? 1 : 0; return take(Close, offset_ + 1);
    case '!': return take(Tag, text_.find_first_of(" \t\n,[]{}", offset_));
    case '&': offset_ = text_.find_first_of(" \t\n,[]{}", offset_); break;
    case '#': offset_ = text_.find('\n', offset_); break;
    case '|':
    case '>': offset_ = in_brackets ? end_of_plain() : end_of_block_scalar(); break;
    default: offset_ = end_of_plain();
  }
  return std::nullopt;
}

Landmark YamlSkimmer::take(Landmark::Kind kind, std::size_t end) {
  const Landmark landmark{kind, offset_, std::min(end, text_.size())};
  offset_ = landmark.end;
  return landmark;
}

std::size_t YamlSkimmer::end_of_plain() const {
  const std::string_view stops = open_brackets_ > 0 ? "\n,[]{}" : "\n";
  std::size_t end = offset_ + 1;
  for (; !is_one_of(end, stops); ++end) {
    if (text_[end] == ':' && is_one_of(end + 1, " \t\n")) break;
    if (text_[end] == '#' && is_one_of(end - 1, " \t")) break;
  }
  return end;
}

std::size_t YamlSkimmer::end_of_block_scalar() const {
  std::size_t end = text_.find('\n', offset_);
  while (end < text_.size()) {
    const std::size_t content = text_.find_first_not_of(' ', end + 1);
    if (!is_one_of(content, "\n") && content - end - 1 <= owner_column_) break;
    end = text_.find('\n', content);
  }
  return end;
}

/// The end of the text counts as a line feed.
bool YamlSkimmer::is_one_of(std::size_t offset, std::string_view characters) const {
  return characters.find(offset < text_.size() ? text_[offset] : '\n') != std::string_view::npos;
}

}  // namespace statecast
