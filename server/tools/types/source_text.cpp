#include "tools/types/source_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/text.h"

namespace statecast::tools {
namespace {

using CodeRange = std::pair<char32_t, char32_t>;

/// Letters in every version of Unicode that a compiler may know.
constexpr auto portable_letters = std::to_array<CodeRange>({
    {0xc0, 0xd6},      // Latin
    {0xd8, 0xf6},      // Latin
    {0xf8, 0x21f},     // Latin
    {0x1ea0, 0x1ef9},  // Vietnamese
    {0x391, 0x3a1},    // Greek
    {0x3a3, 0x3ce},    // Greek
    {0x400, 0x481},    // Cyrillic
    {0x490, 0x4c4},    // Cyrillic
    {0x5d0, 0x5ea},    // Hebrew
    {0x621, 0x63a},    // Arabic
    {0x641, 0x64a},    // Arabic
    {0x3041, 0x3094},  // Hiragana
    {0x30a1, 0x30fa},  // Katakana
    {0x30fc, 0x30fe},  // Katakana
    {0x4e00, 0x9fa5},  // Han
    {0xac00, 0xd7a3},  // Hangul
});

/// Characters that end a line, are invisible, or reorder the text around them.
constexpr auto escaped_characters = std::to_array<CodeRange>({{0, 0x1f},
                                                              {0x7f, 0x9f},
                                                              {0x200b, 0x200f},
                                                              {0x2028, 0x202e},
                                                              {0x2060, 0x2069},
                                                              {0xfeff, 0xffff}});

bool is_in_ranges(char32_t code, std::span<const CodeRange> ranges) {
  return std::ranges::any_of(
      ranges, [&](const CodeRange& range) { return code >= range.first && code <= range.second; });
}

/// Of as much of `text` as is valid UTF-8.
std::u32string code_points_of(std::string_view text) {
  std::u32string codes;
  for (const char each : text.substr(0, valid_utf8_length(text))) {
    const auto byte = static_cast<std::uint8_t>(each);
    const int ones = std::countl_one(byte);
    const char32_t bits = byte & (0x7fU >> ones);
    if (ones == 1) {
      codes.back() = codes.back() << 6 | bits;
    } else {
      codes.push_back(bits);
    }
  }
  return codes;
}

bool is_lower_case(char c) { return c >= 'a' && c <= 'z'; }
char upper_case(char c) { return is_lower_case(c) ? static_cast<char>(c - 'a' + 'A') : c; }

/// The parts of `name` between its punctuation, in characters that an identifier may have.
std::vector<std::string> identifier_words(std::string_view name) {
  constexpr std::size_t longest = 200;  // C# allows 512 characters.
  std::vector<std::string> words(1);
  std::size_t earlier_bytes = 0;
  for (const char32_t code : code_points_of(name)) {
    std::string& word = words.back();
    if (earlier_bytes + word.size() >= longest) break;
    if (code >= 0x80 && !is_in_ranges(code, portable_letters)) {
      word += fmt::format("U{:04X}", std::uint32_t{code});
    } else if (code >= 0x80 || (code != '_' && is_word_character(static_cast<char>(code)))) {
      append_utf8(word, code);
    } else {
      earlier_bytes += word.size();
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace

void SourceText::line(std::string_view text) {
  text_.append(text.empty() ? 0 : indent_, ' ').append(text).push_back('\n');
}

void SourceText::open(std::string_view text) {
  line(text);
  indent_ += 2;
}

void SourceText::close(std::string_view text) {
  indent_ -= 2;
  line(text);
}

bool SourceText::fits(std::string_view text) const {
  constexpr std::size_t columns = 100;
  return indent_ + code_points_of(text).size() <= columns;
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char32_t code : code_points_of(text)) {
    if (code == '"' || code == '\\') literal += '\\';
    if (is_in_ranges(code, escaped_characters)) {
      literal += fmt::format("\\u{:04x}", std::uint32_t{code});
    } else {
      append_utf8(literal, code);
    }
  }
  return literal + '"';
}

std::string pascal_case(std::string_view name) {
  std::string identifier;
  for (std::string& word : identifier_words(name)) {
    word.front() = upper_case(word.front());
    identifier += word;
  }
  if (identifier.empty()) return "Unnamed";
  return is_digit(identifier.front()) ? '_' + identifier : identifier;
}

std::string constant_case(std::string_view name) {
  std::string identifier;
  for (const std::string& word : identifier_words(name)) {
    if (!identifier.empty()) identifier += '_';
    for (char previous = 0; const char c : word) {
      if (is_lower_case(previous) && c >= 'A' && c <= 'Z') identifier += '_';
      identifier += upper_case(c);
      previous = c;
    }
  }
  return identifier.empty() ? "UNNAMED" : identifier;
}

std::string IdentifierScope::claim(const std::string& wanted) {
  std::string identifier = wanted;
  for (int count = 2; !taken_.insert(identifier).second; ++count)
    identifier = fmt::format("{}_{}", wanted, count);
  return identifier;
}

}  // namespace statecast::tools
