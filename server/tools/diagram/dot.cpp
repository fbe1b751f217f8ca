// Writes a diagram in Graphviz's language.
#include <fmt/format.h>

#include "tools/diagram/diagram.h"

namespace statecast::tools {
namespace {

std::string dot_label(std::string_view text) {
  std::string label = "label=\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') label += '\\';
    label += c == '&' ? "&amp;" : std::string{c};
  }
  return label + '"';
}

/// A box with others in it is a cluster. Graphviz routes arrows only between nodes, so the box's
/// name is a shaded node inside it.
class DotWriter {
 public:
  explicit DotWriter(const Diagram& diagram) : diagram_(diagram) {}

  std::string write() && {
    line("node [shape=box, style=rounded];");
    write_contents(Diagram::page);
    for (const Diagram::Arrow& arrow : diagram_.arrows) {
      std::vector<std::string> attributes;
      if (!arrow.label.empty()) attributes.push_back(dot_label(arrow.label));
      if (arrow.stays) attributes.emplace_back("style=dashed");
      line(fmt::format("s{} -> s{} [{}];", arrow.from, arrow.to, fmt::join(attributes, ", ")));
    }
    return "digraph {\n" + text_ + "}\n";
  }

 private:
  using BoxId = Diagram::BoxId;
  using Shape = Diagram::Box::Shape;

  void write_contents(BoxId id) {
    const Diagram::Box& box = diagram_.boxes[id];
    for (const BoxId child : box.children) {
      if (diagram_.boxes[child].children.empty()) {
        write_node(child);
      } else {
        write_cluster(child, box.shape == Shape::Parallel);
      }
    }
    if (!box.initial.empty()) line(fmt::format("start{} [shape=point, width=0.15];", id));
    for (const BoxId start : box.initial) line(fmt::format("start{} -> s{};", id, start));
  }

  void write_cluster(BoxId id, bool is_region) {
    const Diagram::Box& box = diagram_.boxes[id];
    line(fmt::format("subgraph cluster{} {{", id));
    indent_ += 2;
    line(is_region ? R"(style="rounded,dashed";)" : "style=rounded;");
    line(
        fmt::format("s{} [{}, shape=tab, style=filled];", id,
                    dot_label(box.shape == Shape::Parallel ? box.name + " (parallel)" : box.name)));
    write_contents(id);
    indent_ -= 2;
    line("}");
  }

  void write_node(BoxId id) {
    const Diagram::Box& box = diagram_.boxes[id];
    std::string attributes = dot_label(box.name);
    if (box.shape == Shape::Final) attributes += ", peripheries=2";
    if (box.shape == Shape::AnyState) attributes += R"(, style="rounded,dashed")";
    if (box.shape == Shape::History || box.shape == Shape::DeepHistory) {
      attributes = fmt::format("{}, x{}, shape=circle",
                               dot_label(box.shape == Shape::History ? "H" : "H*"), attributes);
    }
    line(fmt::format("s{} [{}];", id, attributes));
  }

  void line(std::string_view content) { text_ += fmt::format("{:{}}{}\n", "", indent_, content); }

  const Diagram& diagram_;
  std::string text_;
  std::size_t indent_ = 2;
};

}  // namespace

std::string to_dot(const Diagram& diagram) { return DotWriter{diagram}.write(); }

}  // namespace statecast::tools
