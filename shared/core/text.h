// Users' text: checking it, printing it safely, and keeping it in words.
#pragma once

#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.h"
#include "statecast/fixed.h"

namespace statecast {

/// The length of the longest prefix of `text` that is valid UTF-8.
std::size_t valid_utf8_length(std::string_view text);

/// The code points in valid UTF-8.
Word count_characters(std::string_view text);
/// Without the spaces and the invisible characters of Unicode at either end.
std::string_view without_blank_ends(std::string_view text);

/// `code` is at most 0x10ffff.
void append_utf8(std::string& text, char32_t code);

/// `text` with control characters and stray bytes escaped, so that it cannot forge a line of a log
/// or steer a terminal.
std::string printable(std::string_view text);

/// A text variable: UTF-8, seven bytes to a word with the first in the lowest, padded with zeros.
/// Seven keeps every word positive.
inline constexpr std::size_t text_bytes_per_word = 7;
constexpr std::size_t text_words(std::size_t bytes) {
  return (bytes + text_bytes_per_word - 1) / text_bytes_per_word;
}

/// The words of a text that holds `bytes`, with as many whole characters as fit.
std::vector<Word> pack_text(std::string_view text, std::size_t bytes = limits::text_bytes);
std::string unpack_text(std::span<const Word> words);

/// Empty unless all of `text` is one number that fits. A whole number may be given a base.
template <typename Number>
std::optional<Number> parse_number(std::string_view text, auto... base) {
  Number number{};
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional{number}
                                                                  : std::nullopt;
}

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// Whether `c` may be part of a name that an expression writes without backticks. Everything
/// outside ASCII counts as a letter, so names can be in any script.
inline bool is_word_character(char c) {
  return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80) != 0;
}

/// Only the letters of ASCII change.
std::string lower_case(std::string_view text);

/// Without any of `characters` at either end.
std::string_view trimmed(std::string_view text, std::string_view characters);

/// Cut short with "...", if it has more than `bytes`.
std::string abbreviated(std::string text, std::size_t bytes);

/// With `spaces` before each of its lines.
std::string indented(std::string_view text, std::size_t spaces);

}  // namespace statecast
