// Draws state machines as boxes and arrows, and writes the diagram in Mermaid or Graphviz DOT.
#pragma once

#include "model/game.h"

namespace statecast::tools {

struct Diagram {
  using BoxId = std::size_t;

  struct Box {
    enum class Shape : std::uint8_t { State, Parallel, Final, History, DeepHistory, AnyState };

    std::string name;
    Shape shape = Shape::State;
    std::vector<BoxId> children;
    std::vector<BoxId> initial;
  };

  struct Arrow {
    BoxId from = 0;
    BoxId to = 0;
    std::string label;
    bool stays = false;  ///< It runs actions, and changes no state.
  };

  static constexpr BoxId page = 0;

  std::vector<Box> boxes{Box{}};
  std::vector<Arrow> arrows;

  BoxId add(BoxId parent, Box box) {
    boxes.push_back(std::move(box));
    boxes[parent].children.push_back(boxes.size() - 1);
    return boxes.size() - 1;
  }
};

/// The behaviours and animators of `kinds`. A lone machine fills the page; several get a box each.
Diagram draw(std::span<const Kind* const> kinds);
/// Adds a box to `frame` for each layer.
void draw_animator(Diagram& diagram, const Kind& kind, Diagram::BoxId frame);

// Names appear only in escaped labels, so no name can inject syntax.
std::string to_mermaid(const Diagram& diagram);
std::string to_dot(const Diagram& diagram);

}  // namespace statecast::tools
