#include "content/text_file.h"

#include <algorithm>
#include <array>

#include "core/limits.h"
#include "core/text.h"

namespace statecast {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

enum class Encoding : std::uint8_t { Utf8, Utf16Little, Utf16Big };

/// The place just past `text`, which is the start of `file`.
Place end_of(std::string_view text, const Place& file) {
  const Place line{file.file, 1 + static_cast<int>(std::ranges::count(text, '\n')), 1};
  return line.after(text.substr(text.rfind('\n') + 1));
}

char32_t unit_at(std::string_view bytes, std::size_t offset, Encoding encoding) {
  const char32_t first = static_cast<unsigned char>(bytes[offset]);
  const char32_t second = static_cast<unsigned char>(bytes[offset + 1]);
  return encoding == Encoding::Utf16Big ? first << 8 | second : second << 8 | first;
}

/// How much like a game file the bytes look as UTF-16. Separators weigh most, because some common
/// Chinese characters are ASCII letters in the other byte order.
std::size_t utf16_score(std::string_view bytes, Encoding encoding) {
  std::size_t score = 0;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char32_t unit = unit_at(bytes, i, encoding);
    if (unit == ' ' || unit == '\n' || unit == ':') score += 4;
    if (unit >= ' ' && unit <= '~') ++score;
  }
  return score;
}

/// Removes the byte order mark, if there is one.
Encoding take_encoding(std::string_view& bytes) {
  const auto take = [&](std::string_view mark) {
    const bool found = bytes.starts_with(mark);
    if (found) bytes.remove_prefix(mark.size());
    return found;
  };
  if (take(utf8_mark)) return Encoding::Utf8;
  if (take("\xff\xfe")) return Encoding::Utf16Little;
  if (take("\xfe\xff")) return Encoding::Utf16Big;
  const std::size_t little = utf16_score(bytes, Encoding::Utf16Little);
  const std::size_t big = utf16_score(bytes, Encoding::Utf16Big);
  if (std::max(little, big) <= bytes.size() / 4) return Encoding::Utf8;
  return little >= big ? Encoding::Utf16Little : Encoding::Utf16Big;
}

/// Half a character comes out as invalid UTF-8, so one check finds the damage in either encoding.
std::string from_utf16(std::string_view bytes, Encoding encoding) {
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char32_t unit = unit_at(bytes, i, encoding);
    const char32_t next = i + 3 < bytes.size() ? unit_at(bytes, i + 2, encoding) : 0;
    const bool pair = (unit & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00;
    append_utf8(text, pair ? 0x10000 + ((unit & 0x3ff) << 10 | (next & 0x3ff)) : unit);
    if (pair) i += 2;
  }
  if (bytes.size() % 2 != 0) text += '\xff';
  return text;
}

std::string with_line_feeds(std::string_view text) {
  std::string result;
  char previous = 0;
  for (const char c : text) {
    if (c != '\n' || previous != '\r') result += c == '\r' ? '\n' : c;
    previous = c;
  }
  return result;
}

std::size_t length_of_marks(std::string_view text) {
  std::size_t length = 0;
  while (text.substr(length).starts_with(utf8_mark)) length += utf8_mark.size();
  return length;
}

bool check_characters(std::string_view text, Encoding encoding, const Place& file,
                      Diagnostics& diagnostics) {
  const auto is_binary = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  const std::size_t control = std::ranges::find_if(text, is_binary) - text.begin();
  const std::size_t valid = valid_utf8_length(text);
  if (control < text.size()) {
    diagnostics.error(end_of(text.substr(0, control), file),
                      "the file is binary or in an unknown encoding: it holds the control "
                      "character 0x{:02x}; save it as UTF-8 text",
                      static_cast<int>(text[control]));
  } else if (valid < text.size() && encoding == Encoding::Utf8) {
    diagnostics.error(end_of(text.substr(0, valid), file),
                      "byte 0x{:02x} is not UTF-8, so the file may be in an older encoding such as "
                      "Windows-1252; save it as UTF-8",
                      static_cast<unsigned char>(text[valid]));
  } else if (valid < text.size()) {
    diagnostics.error(end_of(text.substr(0, valid), file),
                      "the file is UTF-16, but half a character is missing here; retype it and "
                      "save the file as UTF-8");
  }
  return std::min(control, valid) == text.size();
}

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes, const Place& file,
                                       Diagnostics& diagnostics) {
  if (bytes.size() > limits::file_bytes) {
    diagnostics.error(file, "the file is larger than the limit of {} MiB; split it into several",
                      limits::file_bytes >> 20);
    return std::nullopt;
  }
  const Encoding encoding = take_encoding(bytes);
  std::string text = encoding == Encoding::Utf8 ? with_line_feeds(bytes)
                                                : with_line_feeds(from_utf16(bytes, encoding));
  // A tool that converts a file may keep the old mark behind the new one.
  text.erase(0, length_of_marks(text));
  if (text.find_first_not_of(" \t\n") == std::string::npos) {
    diagnostics.error(file, "the file is empty; check that it was saved");
    return std::nullopt;
  }
  if (!check_characters(text, encoding, file, diagnostics)) return std::nullopt;
  return text;
}

}  // namespace statecast
