// Writes a diagram as a Mermaid state diagram.
#include <fmt/format.h>

#include "tools/diagram/diagram.h"

namespace statecast::tools {
namespace {

bool is_letter_or_digit(char c) { return is_word_character(c) && c != '_'; }

/// Whether Mermaid shows `c` literally after `before`. Mermaid interprets its own syntax, Markdown
/// and HTML in a label, and treats "direction LR" as a command wherever it appears.
bool is_harmless(char c, std::string_view before) {
  constexpr std::string_view order = "direction";
  if (is_letter_or_digit(c) || c == '(') return true;
  if (before.empty()) return false;
  if (c == '_') return is_letter_or_digit(before.back());
  if (c == ' ') {
    const auto last = before.substr(before.size() - std::min(before.size(), order.size()));
    return !std::ranges::equal(last, order, {}, [](char x) { return x | 0x20; });
  }
  // "1. " would start a list.
  if (c == '.' || c == ')') return before.find_first_not_of("0123456789") != std::string_view::npos;
  return std::string_view{",=+-/!'"}.find(c) != std::string_view::npos;
}

std::string mermaid_label(std::string_view text) {
  std::string label;
  for (const char c : printable(text)) {
    if (is_harmless(c, label)) {
      label += c;
    } else {
      label += c == '<' ? "#lt;" : c == '>' ? "#gt;" : fmt::format("#{};", int{c});
    }
  }
  return label;
}

void write_mermaid_box(const Diagram& diagram, Diagram::BoxId id, std::size_t indent,
                       std::string& text) {
  using Shape = Diagram::Box::Shape;
  const auto line = [&](const std::string& content) {
    text += fmt::format("{:{}}{}\n", "", indent, content);
  };
  const Diagram::Box& box = diagram.boxes[id];
  for (const Diagram::BoxId child_id : box.children) {
    const Diagram::Box& child = diagram.boxes[child_id];
    if (box.shape == Shape::Parallel && child_id != box.children.front()) line("--");
    const char* mark = child.shape == Shape::History       ? "(H) "
                       : child.shape == Shape::DeepHistory ? "(H*) "
                                                           : "";
    line(fmt::format(R"(state "{}" as s{}{})", mermaid_label(mark + child.name), child_id,
                     child.children.empty() ? "" : " {"));
    if (!child.children.empty()) {
      write_mermaid_box(diagram, child_id, indent + 2, text);
      line("}");
    }
    if (child.shape == Shape::Final) line(fmt::format("s{} --> [*]", child_id));
  }
  for (const Diagram::BoxId start : box.initial) {
    // Naming a nested state here would move it into this box, so point at its outermost ancestor.
    const auto holder = std::ranges::upper_bound(box.children, start) - 1;
    line(fmt::format("[*] --> s{}{}", *holder,
                     *holder == start ? "" : " : in " + mermaid_label(diagram.boxes[start].name)));
  }
}

}  // namespace

std::string to_mermaid(const Diagram& diagram) {
  std::string text = "stateDiagram-v2\n";
  write_mermaid_box(diagram, Diagram::page, 2, text);
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    text += fmt::format("  s{} --> s{}{}\n", arrow.from, arrow.to,
                        arrow.label.empty() ? "" : " : " + mermaid_label(arrow.label));
  }
  return text;
}

}  // namespace statecast::tools
