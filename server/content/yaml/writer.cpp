#include <algorithm>

#include "content/yaml/yaml.h"

namespace statecast {
namespace {

constexpr int line_width = 100;
constexpr int max_flow_depth = 2;            // More brackets than this are hard to read.
constexpr std::size_t max_key_bytes = 1000;  // YAML looks no further ahead for a colon.

enum class Style : std::uint8_t { Block, Flow };

bool needs_escape(unsigned char c) { return c < ' ' || c == 0x7f; }

bool can_be_plain(std::string_view text, Style style) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  const auto is = [&](auto... words) { return ((text == words) || ...); };
  const auto starts = [&](auto... parts) { return (text.starts_with(parts) || ...); };
  if (is("", "~", "null", "Null", "NULL", "<<", "-")) return false;
  if (text.find_first_of(" ?:,[]{}#&*!|>'\"%@`") == 0) return false;
  if (starts("- ", "---", "...", "\xef\xbb\xbf")) return false;
  if (text.ends_with(' ') || text.ends_with(':') || has(": ") || has(" #")) return false;
  if (std::ranges::any_of(text, needs_escape)) return false;
  // The reader takes an open "(" before a comma for a call that the comma has split.
  return style == Style::Block || (text.find_first_of(",?[]{}") == std::string_view::npos &&
                                   std::ranges::count(text, '(') <= std::ranges::count(text, ')'));
}

std::string scalar_text(std::string_view text, Style style) {
  if (can_be_plain(text, style)) return std::string{text};
  if (text.find_first_of("\"\\") != std::string_view::npos &&
      text.find('\'') == std::string_view::npos && std::ranges::none_of(text, needs_escape)) {
    return fmt::format("'{}'", text);
  }
  std::string quoted = "\"";
  for (const char c : text) {
    switch (c) {
      case '"': quoted += "\\\""; break;
      case '\\': quoted += "\\\\"; break;
      case '\n': quoted += "\\n"; break;
      case '\t': quoted += "\\t"; break;
      default: quoted += needs_escape(c) ? fmt::format("\\x{:02x}", int{c}) : std::string{c};
    }
  }
  return quoted + '"';
}

/// Whether to write `node` in brackets. A list of maps reads best with one map to a line.
bool suits_flow(const Node& node, int depth) {
  if (node.items.empty()) return true;
  return depth > 0 && std::ranges::all_of(node.items, [&](const Node& item) {
           return !(node.is_list() && item.is_map()) && suits_flow(item, depth - 1);
         });
}

std::string flow_text(const Node& node) {
  if (node.is_empty()) return "null";
  if (node.is_scalar()) return scalar_text(node.text, Style::Flow);
  std::string items;
  for (const Node& item : node.items) {
    if (!items.empty()) items += ", ";
    if (node.is_map()) items += scalar_text(item.key, Style::Flow) + ": ";
    items += flow_text(item);
  }
  if (node.is_list()) return '[' + items + ']';
  return items.empty() ? "{}" : "{ " + items + " }";
}

int width_of(std::string_view text) { return Place{}.after(text).column; }

class YamlWriter {
 public:
  std::string write(const Node& document) && {
    if (document.items.empty()) return *one_line(document) + '\n';
    write_items(document, 0);
    return std::move(text_);
  }

 private:
  /// The current line must be empty, or already written up to column `indent`.
  void write_items(const Node& node, std::size_t indent) {
    for (const Node& item : node.items) {
      if (text_.ends_with('\n')) text_.append(indent, ' ');
      if (node.is_map()) {
        write_key(item.key, indent);
      } else {
        text_ += '-';
      }
      if (node.is_map() && item.is_empty()) {
        text_ += '\n';
      } else if (const auto line = one_line(item)) {
        text_ += ' ' + *line + '\n';
      } else {
        text_ += node.is_map() ? '\n' : ' ';
        write_items(item, indent + 2);
      }
    }
  }

  void write_key(std::string_view key, std::size_t indent) {
    const std::string text = scalar_text(key, Style::Block);
    text_ += text.size() > max_key_bytes ? fmt::format("? {}\n{:{}}", text, "", indent) : text;
    text_ += ':';
  }

  /// The node as the rest of the current line, or nothing if it reads better on several lines.
  std::optional<std::string> one_line(const Node& node) const {
    if (node.is_scalar()) return scalar_text(node.text, Style::Block);
    if (!suits_flow(node, max_flow_depth)) return std::nullopt;
    std::string line = flow_text(node);
    const int used = width_of(std::string_view{text_}.substr(text_.rfind('\n') + 1));
    if (!node.items.empty() && used + 1 + width_of(line) > line_width) return std::nullopt;
    return line;
  }

  std::string text_;
};

}  // namespace

std::string write_yaml(const Node& document) { return YamlWriter{}.write(document); }

}  // namespace statecast
