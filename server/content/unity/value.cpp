#include "content/unity/value.h"

#include <charconv>
#include <cmath>

#include "content/error.h"
#include "content/yaml/lexer.h"
#include "core/text.h"

namespace statecast::assets {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view blanks = " \t\n";

/// The place that follows `text`, which may span lines. Columns count bytes, as indents do.
Place place_after(Place place, std::string_view text) {
  const std::size_t last_break = text.rfind('\n');
  place.line += static_cast<int>(std::ranges::count(text, '\n'));
  place.column =
      static_cast<int>(last_break == npos ? place.column + text.size() : text.size() - last_break);
  return place;
}

bool is_dash(std::string_view text) {
  return text.starts_with('-') && (text.size() == 1 || blanks.find(text[1]) != npos);
}

/// Splits "key: value".
UnityValue entry_of(std::string_view text, const Place& place) {
  const std::size_t start = std::min(text.find_first_not_of(blanks), text.size());
  const std::size_t colon = text.find(':');
  if (colon == npos) return {{}, place};
  return {text.substr(colon + 1), place_after(place, text.substr(0, colon + 1)),
          text.substr(start, colon - start)};
}

/// Each line break, with the blanks around it, becomes one space.
std::string folded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') {
      result.erase(result.find_last_not_of(blanks) + 1);
      i = std::min(text.find_first_not_of(blanks, i), text.size()) - 1;
      result += ' ';
    } else {
      result += text[i];
    }
  }
  return result;
}

/// Consumes and decodes an escape. `text` starts just after the backslash.
char32_t take_escape(std::string_view& text) {
  const char kind = text.front();
  text.remove_prefix(1);
  const std::size_t digits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
  if (digits == 0)
    return kind == 'n' ? '\n' : kind == 't' ? '\t' : kind == 'r' ? '\r' : kind & 0x7f;
  std::uint32_t code = 0;
  const std::string_view hex = text.substr(0, digits);
  std::from_chars(hex.data(), hex.data() + hex.size(), code, 16);
  text.remove_prefix(hex.size());
  return std::min<char32_t>(code, 0x10ffff);
}

std::string unescaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char c = text.front();
    text.remove_prefix(1);
    if (c != '\\' || text.empty()) {
      result += c;
      continue;
    }
    char32_t code = take_escape(text);
    if ((code & ~0x3ffU) == 0xd800 && text.starts_with("\\u")) {
      text.remove_prefix(1);
      code = 0x10000 + ((code & 0x3ff) << 10 | (take_escape(text) & 0x3ff));
    }
    append_utf8(result, code);
  }
  return result;
}

}  // namespace

UnityValue::UnityValue(std::string_view text, Place place, std::string_view key)
    : place_(std::move(place)), key_(key) {
  std::size_t start = text.find_first_not_of(blanks);
  while (start != npos && text[start] == '#')
    start = text.find_first_not_of(blanks, text.find('\n', start));
  if (start == npos) return;
  text_ = text.substr(start, text.find_last_not_of(blanks) + 1 - start);
  place_ = place_after(place_, text.substr(0, start));
}

template <typename Visit>
void UnityValue::for_each_item(const Visit& visit) const {
  if (text_.starts_with('{') || text_.starts_with('[')) return for_each_flow_item(visit);
  if (!text_.empty()) for_each_block_item(visit);
}

template <typename Visit>
void UnityValue::for_each_block_item(const Visit& visit) const {
  const bool is_list = is_dash(text_);
  const auto indent = static_cast<std::size_t>(place_.column - 1);
  // Unity indents a list's dashes no further than the key that holds the list.
  const auto starts_item = [&](std::string_view line) {
    return line.find_first_not_of(' ') == indent && line[indent] != '\n' && line[indent] != '#' &&
           is_dash(line.substr(indent)) == is_list;
  };
  Place place = place_;
  for (std::string_view rest = text_;;) {
    std::size_t end = rest.find('\n');
    while (end != npos && !starts_item(rest.substr(end + 1))) end = rest.find('\n', end + 1);
    const std::string_view item = rest.substr(0, end);
    if (visit(is_list ? UnityValue{item.substr(1), place_after(place, "-")}
                      : entry_of(item, place)))
      return;
    if (end == npos) return;
    place = place_after(place, rest.substr(0, end + 1 + indent));
    rest.remove_prefix(end + 1 + indent);
  }
}

template <typename Visit>
void UnityValue::for_each_flow_item(const Visit& visit) const {
  Place place = place_after(place_, "{");
  std::size_t start = 1;
  std::size_t depth = 0;
  for (std::size_t i = 1; i < text_.size(); ++i) {
    const char c = text_[i];
    const bool closes = c == '}' || c == ']';
    if ((c == '"' || c == '\'') && std::string_view{" \n[{,"}.find(text_[i - 1]) != npos) {
      i = closing_quote(text_, i);
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (depth > 0) {
      depth -= closes ? 1 : 0;
    } else if (c == ',' || closes) {
      const std::string_view item = text_.substr(start, i - start);
      const bool is_blank = item.find_first_not_of(blanks) == npos;
      if (!is_blank && visit(text_[0] == '[' ? UnityValue{item, place} : entry_of(item, place)))
        return;
      if (closes) return;
      place = place_after(place, text_.substr(start, i + 1 - start));
      start = i + 1;
    }
  }
  fail(place_, "this bracket is never closed; the file may be cut short");
}

std::vector<UnityValue> UnityValue::items() const {
  std::vector<UnityValue> all;
  for_each_item([&](UnityValue item) {
    if (all.size() == limits::asset_items)
      fail(place_, "this has over {} items", limits::asset_items);
    all.push_back(std::move(item));
    return false;
  });
  return all;
}

UnityValue UnityValue::operator[](std::string_view key) const {
  UnityValue found{{}, place_, key};
  for_each_item([&](const UnityValue& item) {
    if (item.key_ == key) found = item;
    return item.key_ == key;
  });
  return found;
}

std::string UnityValue::text() const {
  if (!text_.starts_with('"') && !text_.starts_with('\'')) {
    std::string plain = folded(text_);
    plain.erase(std::min(plain.find(" #"), plain.size()));
    plain.erase(plain.find_last_not_of(blanks) + 1);
    return plain;
  }
  const std::string inside = folded(text_.substr(1, closing_quote(text_, 0) - 1));
  if (text_.front() == '"') return unescaped(inside);
  std::string result;
  for (std::size_t i = 0; i < inside.size(); i += inside[i] == '\'' ? 2 : 1) result += inside[i];
  return result;
}

std::int64_t UnityValue::integer(std::int64_t fallback) const {
  if (is_absent()) return fallback;
  const std::string digits = text();
  if (const auto value = parse_number<std::int64_t>(digits)) return *value;
  fail(place_, "{} should be a whole number, but is \"{:.40}\"", key_, digits);
}

Fixed UnityValue::number(Word low, Word high, Fixed fallback) const {
  if (is_absent()) return fallback;
  const std::string digits = text();
  if (const auto value = Fixed::parse(digits)) {
    return std::clamp(*value, Fixed::from_int(low), Fixed::from_int(high));
  }
  const auto large = parse_number<double>(digits);
  if (!large) {
    fail(place_, "{} should be a number, but is \"{:.40}\"", key_, digits);
  }
  return std::isnan(*large) ? fallback : Fixed::from_int(*large < 0 ? low : high);
}

}  // namespace statecast::assets
