#include "tools/diagram/diagram.h"

#include <fmt/format.h>

namespace statecast::tools {
namespace {

using BoxId = Diagram::BoxId;
using Shape = Diagram::Box::Shape;

Shape shape_of(const State& state) {
  switch (state.type) {
    case State::Type::Parallel: return Shape::Parallel;
    case State::Type::Final: return Shape::Final;
    case State::Type::ShallowHistory: return Shape::History;
    case State::Type::DeepHistory: return Shape::DeepHistory;
    default: return Shape::State;
  }
}

std::string with_note(const std::string& label, std::string_view note) {
  return label.empty() ? std::string{note} : fmt::format("{} ({})", label, note);
}

void draw_transition(Diagram& diagram, const Transition& transition, BoxId from,
                     std::span<const BoxId> boxes) {
  if (transition.targets.empty()) {
    diagram.arrows.push_back({from, from, with_note(transition.label, "stays"), true});
  }
  for (std::size_t i = 0; i < transition.targets.size(); ++i) {
    diagram.arrows.push_back(
        {from, boxes[index_of(transition.targets[i])],
         transition.weights.empty()
             ? transition.label
             : with_note(transition.label, "weight " + transition.weights[i].source)});
  }
}

void draw_behaviour(Diagram& diagram, const Behaviour& behaviour, BoxId frame) {
  const State& root = behaviour[StateId::Root];
  // A parallel root needs its own box, so that "any state" is not drawn as one of its regions.
  std::vector<BoxId> boxes{root.type == State::Type::Parallel || root.is_leaf()
                               ? diagram.add(frame, {root.name, shape_of(root)})
                               : frame};
  for (const State& state : std::span{behaviour.states}.subspan(1)) {
    boxes.push_back(diagram.add(boxes[index_of(state.parent)], {state.name, shape_of(state)}));
  }
  for (std::size_t i = 0; i < behaviour.states.size(); ++i) {
    const State& state = behaviour.states[i];
    for (const StateId start : state.initial) {
      if (state.is_history()) {
        diagram.arrows.push_back({boxes[i], boxes[index_of(start)], "at first"});
      } else {
        diagram.boxes[boxes[i]].initial.push_back(boxes[index_of(start)]);
      }
    }
    if (state.transitions.empty()) continue;
    const BoxId from =
        boxes[i] == frame ? diagram.add(frame, {"any state", Shape::AnyState}) : boxes[i];
    for (const Transition& transition : state.transitions) {
      draw_transition(diagram, transition, from, boxes);
    }
  }
}

}  // namespace

Diagram draw(std::span<const Kind* const> kinds) {
  Diagram diagram;
  std::set<std::string> animators;
  for (const Kind* kind : kinds) {
    const bool has_animator = !kind->animator.layers.empty();
    const State& root = kind->behaviour[StateId::Root];
    // An animator file that is loaded alone gets an empty behaviour, which is not worth drawing.
    if (!has_animator || !root.is_leaf() || !root.transitions.empty()) {
      const bool is_alone = kinds.size() == 1 && !has_animator;
      draw_behaviour(diagram, kind->behaviour,
                     is_alone ? Diagram::page : diagram.add(Diagram::page, {kind->name.text}));
    }
    if (has_animator && animators.insert(kind->animator.name).second) {
      draw_animator(
          diagram, *kind,
          diagram.add(Diagram::page, {"animator " + kind->animator.name, Shape::Parallel}));
    }
  }
  return diagram;
}

}  // namespace statecast::tools
