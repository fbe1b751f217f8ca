#include "content/text_file.h"

#include <iconv.h>

#include <algorithm>
#include <system_error>

#include "core/text.h"

namespace statecast {
namespace {

/// The encoding that the byte order mark stands for, by iconv's name. UTF-8 needs no mark.
std::string encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32";
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ? "UTF-16" : "UTF-8";
}

/// If a character is damaged, the result ends there with a byte that is not valid UTF-8.
std::string to_utf8(std::string bytes, const std::string& encoding) {
  if (encoding == "UTF-8") return bytes;
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw std::system_error{errno, std::generic_category(), "iconv cannot convert " + encoding};
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? text : text + '\xff';
}

/// Removes the byte order mark, and turns CRLF and CR into LF.
std::string normalise(std::string_view text) {
  constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
  // A tool that converts a file may keep the old mark behind the new one.
  while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
  std::string result;
  char previous = 0;
  for (const char c : text) {
    if (c != '\n' || previous != '\r') result += c == '\r' ? '\n' : c;
    previous = c;
  }
  return result;
}

/// The place just past `text`, which is the start of `file`.
Place end_of(std::string_view text, const Place& file) {
  const Place line{file.file, 1 + static_cast<int>(std::ranges::count(text, '\n')), 1};
  return line.after(text.substr(text.rfind('\n') + 1));
}

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes, const Place& file,
                                       Diagnostics& diagnostics, std::size_t most_bytes) {
  if (bytes.size() > most_bytes) {
    diagnostics.error(file, "the file is larger than the limit of {} MiB; split it into several",
                      most_bytes >> 20);
    return std::nullopt;
  }
  const std::string encoding = encoding_of(bytes);
  std::string text = normalise(to_utf8(std::string{bytes}, encoding));
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  const auto control = std::ranges::find_if(text, is_control);
  const std::size_t valid = valid_utf8_length(text);
  if (text.find_first_not_of(" \t\n") == std::string::npos) {
    diagnostics.error(file, "the file is empty; check that it was saved");
  } else if (control != text.end()) {
    diagnostics.error(
        end_of({text.begin(), control}, file),
        "the file is binary or in {}: it holds the control character 0x{:02x}; save it as UTF-8 "
        "text",
        *control == 0 ? "UTF-16 or UTF-32 without a byte order mark" : "an unknown encoding",
        static_cast<int>(*control));
  } else if (valid == text.size()) {
    return text;
  } else if (encoding == "UTF-8") {
    diagnostics.error(end_of(text.substr(0, valid), file),
                      "byte 0x{:02x} is not UTF-8, so the file may be in an older encoding such as "
                      "Windows-1252; save it as UTF-8",
                      static_cast<unsigned char>(text[valid]));
  } else {
    diagnostics.error(
        end_of(text.substr(0, valid), file),
        "the file is {}, but {} here; retype it and save the file as UTF-8", encoding,
        encoding == "UTF-16" ? "half a character is missing" : "a character is damaged");
  }
  return std::nullopt;
}

}  // namespace statecast
