#include "core/text.h"

#include <utility>

namespace statecast {
namespace {

/// The bytes in the character that starts `text`, or 0 if it is not valid UTF-8.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const std::size_t length = 2 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
  if (text.size() < length) return 0;
  std::uint32_t code = lead & (0x7fU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xc0) != 0x80) return 0;
    code = code << 6 | (c & 0x3f);
  }
  constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

bool is_control(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character.front());
  return lead < 0x20 || lead == 0x7f ||
         (lead == 0xc2 && static_cast<unsigned char>(character.back()) < 0xa0);
}

}  // namespace

std::size_t valid_utf8_length(std::string_view text) {
  std::size_t valid = 0;
  while (valid < text.size()) {
    const std::size_t length = character_length(text.substr(valid));
    if (length == 0) break;
    valid += length;
  }
  return valid;
}

Word count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

std::string_view without_blank_ends(std::string_view text) {
  static constexpr auto blanks = std::to_array<std::string_view>(
      {" ",      "\u00a0", "\u00ad", "\u115f", "\u1160", "\u1680", "\u180e", "\u2000", "\u2001",
       "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200a",
       "\u200b", "\u200c", "\u200d", "\u200e", "\u200f", "\u2028", "\u2029", "\u202f", "\u205f",
       "\u2060", "\u2800", "\u3000", "\u3164", "\ufeff", "\uffa0"});
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view blank : blanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> leads{0, 0xc0, 0xe0, 0xf0};
  int trailing = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>(leads[trailing] | code >> (6 * trailing));
  while (trailing-- > 0) text += static_cast<char>(0x80 | (code >> (6 * trailing) & 0x3f));
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
    if (length != 0 && !is_control(character)) {
      result += character;
    } else {
      for (const char c : character) result += {'\\', 'x', digits[c >> 4 & 15], digits[c & 15]};
    }
    text.remove_prefix(character.size());
  }
  return result;
}

std::vector<Word> pack_text(std::string_view text, std::size_t bytes) {
  const std::size_t length = valid_utf8_length(text.substr(0, bytes));
  std::vector<Word> words(text_words(bytes));
  for (std::size_t i = 0; i < length; ++i) {
    const Word byte = static_cast<unsigned char>(text[i]);
    words[i / text_bytes_per_word] |= byte << (i % text_bytes_per_word * 8);
  }
  return words;
}

std::string unpack_text(std::span<const Word> words) {
  std::string text;
  for (const Word word : words) {
    for (std::size_t i = 0; i < text_bytes_per_word; ++i) {
      const auto byte = static_cast<char>(word >> (i * 8));
      if (byte == 0) return text;
      text += byte;
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view trimmed(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::string abbreviated(std::string text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  text.resize(valid_utf8_length(std::string_view{text}.substr(0, bytes)));
  return text + "...";
}

std::string indented(std::string_view text, std::size_t spaces) {
  std::string result(spaces, ' ');
  for (const char c : text) {
    result += c;
    if (c == '\n') result.append(spaces, ' ');
  }
  return result;
}

}  // namespace statecast
