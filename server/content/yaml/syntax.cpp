#include "content/yaml/syntax.h"

#include <yaml-cpp/exceptions.h>

#include <charconv>

#include "content/error.h"
#include "content/yaml/lexer.h"

namespace statecast {
namespace {

constexpr std::size_t escape_bytes = 6;  // \ud83d

/// The UTF-16 code unit of the `\u` escape that starts `text`, or 0 if there is no such escape.
std::uint32_t escaped_unit(std::string_view text) {
  std::uint32_t unit = 0;
  if (text.starts_with("\\u") && text.size() >= escape_bytes) {
    std::from_chars(text.data() + 2, text.data() + escape_bytes, unit, 16);
  }
  return unit;
}

/// A double-quoted scalar with each surrogate pair as one `\U` escape, padded to its old length.
std::string join_surrogates(std::string_view quoted) {
  std::string result;
  for (std::string_view rest = quoted; !rest.empty();) {
    const std::uint32_t high = escaped_unit(rest);
    const std::uint32_t low = high >> 10 == 0x36 ? escaped_unit(rest.substr(escape_bytes)) : 0;
    if (low >> 10 == 0x37) {
      result += fmt::format("\\U{:08x}", 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)));
      rest.remove_prefix(2 * escape_bytes);
    } else {
      const std::string_view kept = rest.substr(0, rest.starts_with('\\') ? 2 : 1);
      result += kept;
      rest.remove_prefix(kept.size());
    }
  }
  result.resize(quoted.size(), ' ');
  return result;
}

/// An unclosed quote pairs up with the next opening quote. That shows as a scalar of several lines
/// with more text right behind it.
bool is_unclosed_quote(const SourceText& source, std::size_t open) {
  const std::size_t end = closing_quote(source.text(), open) + 1;
  if (end > source.text().size()) return true;
  const char next = source.at(source.skip(end, " \t"));
  return source.line_start(end) > open &&
         std::string_view{"\n#,:]}"}.find(next) == std::string_view::npos;
}

char closing_bracket(char bracket) { return bracket == '[' ? ']' : '}'; }

/// Inside brackets tabs are harmless, and JSON is often indented with them.
void check_tab_indent(const SourceText& source, std::size_t error) {
  const std::size_t tab = source.skip(source.line_start(error), " ");
  if (source.at(tab) != '\t') return;
  int depth = 0;
  for_each_yaml_token(source.text().substr(0, tab), [&](std::size_t, std::string_view token) {
    if (token == "[" || token == "{") ++depth;
    if (token == "]" || token == "}") --depth;
  });
  if (depth <= 0) fail(source.place(tab), "this line is indented with a tab; YAML needs spaces");
}

/// Looks for a quote or a bracket that opens before the error and is not closed, and for a tag on
/// the error's line.
void check_earlier_tokens(const SourceText& source, std::size_t error) {
  std::vector<std::size_t> open;
  bool is_mismatched = false;
  for_each_yaml_token(source.text(), [&](std::size_t start, std::string_view token) {
    const char c = token.front();
    if (is_mismatched) return;
    if (start <= error && (c == '"' || c == '\'') && is_unclosed_quote(source, start))
      fail_unclosed_quote(source, start);
    if (start <= error && c == '!' && start >= source.line_start(error))
      fail_unknown_tag(source, start);
    if (c == '[' || c == '{') open.push_back(start);
    if ((c != ']' && c != '}') || open.empty()) return;
    is_mismatched = c != closing_bracket(source.at(open.back()));
    if (!is_mismatched) open.pop_back();
  });
  std::erase_if(open, [&](std::size_t start) { return start > error; });
  if (open.empty()) return;
  const char bracket = source.at(open.back());
  fail(source.place(open.back()), R"(this "{}" is never closed; add the missing "{}")", bracket,
       closing_bracket(bracket));
}

/// Looks on the error's line and the line above for a character that resembles a space or a colon.
/// Such characters come with text pasted from a web page, and from East Asian keyboards.
void check_lookalikes(const SourceText& source, std::size_t error) {
  const std::size_t line = source.line_start(error);
  const std::size_t start = line == 0 ? 0 : source.line_start(line - 1);
  const std::string_view text = source.from(start).substr(0, source.find(line, "\n") - start);
  for (const auto& [character, name] :
       {std::pair{"\u00a0", "a no-break space"}, std::pair{"\u3000", "a full-width space"},
        std::pair{"\uff1a", "a full-width colon"}}) {
    const std::size_t found = text.find(character);
    if (found == std::string_view::npos) continue;
    fail(source.place(start + found), "this is {}, which YAML takes for a letter; type a plain one",
         name);
  }
}

std::string_view reword(std::string_view message) {
  namespace yaml = YAML::ErrorMsg;
  const auto is = [&](auto... known) { return (message.starts_with(known) || ...); };
  if (is(yaml::END_OF_MAP_FLOW, yaml::END_OF_SEQ_FLOW)) {
    return "expected a comma or a closing bracket; if this is part of a text, put it in quotes";
  }
  if (is(yaml::END_OF_MAP, yaml::END_OF_SEQ)) {
    return "this does not line up with the items above it; check the indentation, and that a "
           "value which starts with a quote or a bracket also ends with it";
  }
  if (is(yaml::MAP_VALUE)) {
    return R"(unexpected ":"; check this line's indentation and that the key above has its ": ", )"
           "or put the text in quotes";
  }
  if (is(yaml::BLOCK_ENTRY)) {
    return R"(unexpected "-"; a list item starts a line of its own, outside any brackets)";
  }
  if (is(yaml::FLOW_END)) return "this bracket closes nothing; remove it";
  if (is(yaml::UNKNOWN_ANCHOR)) {
    return R"(this alias has no anchor; write "&name" on a value above it, or put it in quotes)";
  }
  if (is(yaml::INVALID_ESCAPE, yaml::INVALID_HEX, yaml::INVALID_UNICODE)) {
    return R"(invalid escape; between double quotes, write "\\" for a backslash)";
  }
  if (is(yaml::UNKNOWN_TOKEN, yaml::CHAR_IN_BLOCK, yaml::ALIAS_NOT_FOUND, yaml::ANCHOR_NOT_FOUND,
         yaml::MAP_KEY)) {
    return "this value starts with a sign that YAML reserves; put it in quotes";
  }
  return message;
}

}  // namespace

std::string preprocess_yaml(std::string text) {
  // With this, yaml-cpp hands over an unclosed quote as a scalar, and so tells where it opened.
  if (!text.ends_with('\n')) text += '\n';
  std::string result = text;
  for_each_yaml_token(text, [&](std::size_t start, std::string_view token) {
    if (token.starts_with(' ') || token.starts_with('\t')) {
      result.replace(start, token.size(), token.size(), ' ');
    } else if (token.starts_with('"') && token.ends_with('"')) {
      result.replace(start, token.size(), join_surrogates(token));
    }
  });
  return result;
}

void fail_yaml_syntax(const SourceText& source, std::size_t offset, std::string_view message) {
  check_tab_indent(source, offset);
  check_earlier_tokens(source, offset);
  check_lookalikes(source, offset);
  fail(source.place(offset), "{}", reword(message));
}

void fail_unclosed_quote(const SourceText& source, std::size_t offset) {
  fail(source.place(offset), "this quote is never closed; add the missing {}", source.at(offset));
}

void fail_unknown_tag(const SourceText& source, std::size_t offset) {
  const std::size_t start = source.skip(offset + 1, " ");
  const auto name = source.from(start).substr(0, source.find(start, " \t\n,[]{}") - start);
  if (source.at(start) == '!')
    fail(source.place(offset), R"(unknown YAML tag "!{}"; remove it)", name);
  const bool is_word = !name.empty() && name.find_first_of("()=") == std::string_view::npos;
  fail(source.place(offset),
       R"("!" starts a tag in YAML; write "not {}", or put the value in quotes)",
       is_word ? name : "...");
}

}  // namespace statecast
