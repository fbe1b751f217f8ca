#include "content/yaml/scalar_span.h"

#include "compiler/source_index.h"
#include "core/text.h"

namespace statecast {
namespace {

/// Reads a scalar's value from its text, a byte or an escape at a time. It leaves out blanks, so it
/// need not know how lines are folded, or where the scalar ends.
class ScalarScanner {
 public:
  ScalarScanner(const SourceText& source, std::size_t start)
      : source_(source), offset_(start), quote_(start > 0 ? source.at(start - 1) : '\0') {}

  std::size_t offset() const { return offset_; }
  bool is_at_end() const { return offset_ >= source_.text().size(); }

  /// Empty for a blank.
  std::string take() {
    const char c = source_.at(offset_++);
    if (quote_ == '\'' && c == '\'') ++offset_;
    std::string value = quote_ == '"' && c == '\\' ? take_escape() : std::string{c};
    std::erase_if(value, is_blank);
    return value;
  }

 private:
  std::string take_escape() {
    std::string value;
    switch (const char letter = source_.at(offset_++)) {
      case 'n':
      case 't': break;
      case 'L': return "\u2028";
      case 'P': return "\u2029";
      case 'x': append_utf8(value, take_hex(2)); break;
      case 'u': append_utf8(value, take_utf16()); break;
      case 'U': append_utf8(value, take_hex(8)); break;
      default: value = letter;
    }
    return value;
  }

  char32_t take_utf16() {
    const char32_t high = take_hex(4);
    if ((high & 0xfc00) != 0xd800) return high;
    offset_ += 2;
    return 0x10000 + ((high & 0x3ff) << 10 | (take_hex(4) & 0x3ff));
  }

  char32_t take_hex(std::size_t digits) {
    const auto code = parse_number<std::uint32_t>(source_.from(offset_).substr(0, digits), 16);
    offset_ += digits;
    return std::min<char32_t>(code.value_or(0), 0x10ffff);
  }

  const SourceText& source_;
  std::size_t offset_;
  char quote_;  ///< A quoted scalar's place is just inside its quote.
};

}  // namespace

std::optional<TextSpan> find_in_scalar(const SourceText& source, const Place& scalar,
                                       std::size_t offset, std::string_view part) {
  std::string wanted{part};
  std::erase_if(wanted, is_blank);
  ScalarScanner scanner{source, source.offset_of(scalar)};
  for (std::size_t passed = 0; passed < offset && !scanner.is_at_end();)
    passed += scanner.take().size();

  std::size_t start = 0;
  std::string found;
  while (found.size() < wanted.size() && !scanner.is_at_end()) {
    if (found.empty()) start = scanner.offset();
    found += scanner.take();
  }
  if (found.empty() || found != wanted) return std::nullopt;
  return TextSpan{start, scanner.offset()};
}

}  // namespace statecast
