#include "content/yaml/syntax.h"

#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <charconv>

#include "content/yaml/lexer.h"

namespace statecast {
namespace {

constexpr std::size_t escape_bytes = 6;  // \ud83d

/// The code of the `\u` escape that starts `text`, or 0.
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

/// A quote that lacks its partner takes the next opening one instead, and leaves the rest of that
/// text stranded behind it.
bool runs_on(const YamlSource& source, const Landmark& quoted) {
  if (closing_quote(source.text(), quoted.start) == std::string_view::npos) return true;
  const char next = source.at(source.skip(quoted.end, " \t"));
  return source.line_start(quoted.end) > quoted.start &&
         std::string_view{"\n#,:]}"}.find(next) == std::string_view::npos;
}

char partner_of(char bracket) { return bracket == '[' ? ']' : '}'; }

Diagnostic unclosed_bracket(const YamlSource& source, std::size_t offset) {
  return {source.place(offset), fmt::format(R"(this "{}" is never closed; add the missing "{}")",
                                            source.at(offset), partner_of(source.at(offset)))};
}

/// A quote or bracket that opens before the error at `offset` and is not closed, or a tag on the
/// error's line.
std::optional<Diagnostic> find_earlier_cause(const YamlSource& source, std::size_t offset) {
  using enum Landmark::Kind;
  const std::size_t line_start = source.line_start(offset);
  std::vector<std::size_t> open;
  YamlSkimmer skimmer{source.text()};
  while (const auto mark = skimmer.next()) {
    const bool before = mark->start <= offset;
    if (mark->kind == Quoted && before && runs_on(source, *mark)) {
      return unclosed_quote(source, mark->start);
    }
    if (mark->kind == Tag && before && mark->start >= line_start) {
      return unknown_tag(source, mark->start);
    }
    if (mark->kind == Open) open.push_back(mark->start);
    if (mark->kind != Close || open.empty()) continue;
    if (source.at(mark->start) != partner_of(source.at(open.back()))) break;
    open.pop_back();
  }
  const auto after = std::ranges::upper_bound(open, offset);
  if (after == open.begin()) return std::nullopt;
  return unclosed_bracket(source, *(after - 1));
}

/// Inside brackets tabs are harmless, and JSON is often indented with them.
bool is_in_brackets(const YamlSource& source, std::size_t offset) {
  int depth = 0;
  YamlSkimmer skimmer{source.text().substr(0, offset)};
  while (const auto mark = skimmer.next()) {
    if (mark->kind == Landmark::Kind::Open) ++depth;
    if (mark->kind == Landmark::Kind::Close) --depth;
  }
  return depth > 0;
}

/// A character that passes for a space or a colon, on the error's line or the one above. They come
/// with text pasted from a page, and from East Asian keyboards.
std::optional<Diagnostic> find_lookalike(const YamlSource& source, std::size_t offset) {
  const std::size_t line = source.line_start(offset);
  const std::size_t start = line == 0 ? 0 : source.line_start(line - 1);
  const std::string_view text = source.from(start).substr(0, source.find(line, "\n") - start);
  for (const auto& [character, name] :
       {std::pair{"\u00a0", "a no-break space"}, std::pair{"\u3000", "a full-width space"},
        std::pair{"\uff1a", "a full-width colon"}}) {
    const std::size_t found = text.find(character);
    if (found == std::string_view::npos) continue;
    return Diagnostic{
        source.place(start + found),
        fmt::format("this is {}, which YAML takes for a letter; type a plain one", name)};
  }
  return std::nullopt;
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

std::string respell_for_yaml_cpp(std::string text) {
  // With this, yaml-cpp hands over an unclosed quote as a scalar, and so tells where it opened.
  if (!text.ends_with('\n')) text += '\n';
  std::string result = text;
  YamlSkimmer skimmer{text};
  while (const auto mark = skimmer.next()) {
    const auto part = std::string_view{text}.substr(mark->start, mark->end - mark->start);
    if (mark->kind == Landmark::Kind::IdleIndent) {
      result.replace(mark->start, part.size(), part.size(), ' ');
    } else if (part.starts_with('"') && part.ends_with('"')) {
      result.replace(mark->start, part.size(), join_surrogates(part));
    }
  }
  return result;
}

Diagnostic explain_syntax_error(const YamlSource& source, std::size_t offset,
                                std::string_view message) {
  const std::size_t after_spaces = source.skip(source.line_start(offset), " ");
  if (source.at(after_spaces) == '\t' && !is_in_brackets(source, after_spaces)) {
    return {source.place(after_spaces), "this line is indented with a tab; YAML needs spaces"};
  }
  if (auto cause = find_earlier_cause(source, offset)) return *std::move(cause);
  if (auto cause = find_lookalike(source, offset)) return *std::move(cause);
  return {source.place(offset), std::string{reword(message)}};
}

Diagnostic unclosed_quote(const YamlSource& source, std::size_t offset) {
  return {source.place(offset),
          fmt::format("this quote is never closed; add the missing {}", source.at(offset))};
}

Diagnostic unknown_tag(const YamlSource& source, std::size_t offset) {
  const std::size_t start = source.skip(offset + 1, " ");
  const auto name = source.from(start).substr(0, source.find(start, " \t\n,[]{}") - start);
  if (source.at(start) == '!') {
    return {source.place(offset), fmt::format(R"(unknown YAML tag "!{}"; remove it)", name)};
  }
  const bool is_word = !name.empty() && name.find_first_of("()=") == std::string_view::npos;
  return {source.place(offset),
          fmt::format(R"("!" starts a tag in YAML; write "not {}", or put the value in quotes)",
                      is_word ? name : "...")};
}

}  // namespace statecast
