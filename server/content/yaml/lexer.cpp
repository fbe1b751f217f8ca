#include "content/yaml/lexer.h"

namespace statecast {
namespace {

/// The end of the text counts as a line feed.
bool is_one_of(std::string_view text, std::size_t offset, std::string_view characters) {
  return characters.find(offset < text.size() ? text[offset] : '\n') != std::string_view::npos;
}

std::size_t end_of_plain_scalar(std::string_view text, std::size_t start, bool in_brackets) {
  std::size_t end = start + 1;
  for (; !is_one_of(text, end, in_brackets ? "\n,[]{}" : "\n"); ++end) {
    if (text[end] == ':' && is_one_of(text, end + 1, " \t\n")) break;
    if (text[end] == '#' && is_one_of(text, end - 1, " \t")) break;
  }
  return end;
}

/// A block scalar lasts while its lines are indented further than its key or dash.
std::size_t end_of_block_scalar(std::string_view text, std::size_t start,
                                std::size_t parent_column) {
  std::size_t end = text.find('\n', start);
  while (end < text.size()) {
    const std::size_t content = text.find_first_not_of(' ', end + 1);
    if (!is_one_of(text, content, "\n") && content - end - 1 <= parent_column) break;
    end = text.find('\n', content);
  }
  return end;
}

}  // namespace

std::size_t closing_quote(std::string_view text, std::size_t open) {
  const std::string_view escape = text[open] == '"' ? "\\" : "''";
  for (std::size_t i = open + 1; i < text.size(); ++i) {
    if (text.substr(i).starts_with(escape)) {
      ++i;
    } else if (text[i] == text[open]) {
      return i;
    }
  }
  return text.size();
}

void for_each_yaml_token(std::string_view text,
                         FunctionRef<void(std::size_t, std::string_view)> visit) {
  std::size_t depth = 0;
  std::size_t line_start = 0;
  std::size_t token_column = 0;
  std::size_t parent_column = 0;  // Of the last key or dash.
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    const char c = text[start];
    end = start + 1;
    if (c == ' ' || c == '\t') {
      end = text.find_first_not_of(" \t", start);
      if (start == line_start && is_one_of(text, end, "#\n"))
        visit(start, text.substr(start, end - start));
    } else if (c == '\n') {
      line_start = end;
    } else if (is_one_of(text, start, "-?:") && is_one_of(text, end, " \t\n")) {
      parent_column = c == ':' ? token_column : start - line_start;
    } else if (c != ',' && (c != ':' || depth == 0)) {
      token_column = start - line_start;
      switch (c) {
        case '"':
        case '\'': end = closing_quote(text, start) + 1; break;
        case '[':
        case '{': ++depth; break;
        case ']':
        case '}': depth -= depth > 0 ? 1 : 0; break;
        case '!':
        case '&': end = text.find_first_of(" \t\n,[]{}", start); break;
        case '#': end = text.find('\n', start); break;
        default:
          end = depth == 0 && (c == '|' || c == '>')
                    ? end_of_block_scalar(text, start, parent_column)
                    : end_of_plain_scalar(text, start, depth > 0);
      }
      if (is_one_of(text, start, "\"'[]{}!")) visit(start, text.substr(start, end - start));
    }
  }
}

}  // namespace statecast
