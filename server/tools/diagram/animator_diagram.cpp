// Draws an animator's layers as boxes and arrows.
#include "tools/diagram/diagram.h"

namespace statecast::tools {
namespace {

class LayerDrawer {
 public:
  using BoxId = Diagram::BoxId;
  using Shape = Diagram::Box::Shape;

  LayerDrawer(Diagram& diagram, const Layer& layer, const LayerRules& rules)
      : diagram_(diagram),
        layer_(layer),
        rules_(rules),
        states_(rules.states.size()),
        machines_(rules.machines.size()) {}

  void draw(BoxId frame) {
    find_pseudostates();
    add_boxes(0, frame);
    for (std::size_t i = 0; i < rules_.machines.size(); ++i) draw_junctions(i);
    for (std::size_t i = 0; i < rules_.states.size(); ++i) {
      for (const AnimatorTransition& transition : rules_.states[i].transitions) {
        diagram_.arrows.push_back({states_[i], box_of(transition.to), transition.label});
      }
    }
    for (const AnimatorTransition& transition : rules_.from_any) {
      diagram_.arrows.push_back(
          {*machines_[transition.machine].any, box_of(transition.to), transition.label});
    }
  }

 private:
  /// The boxes of one state machine. A pseudostate that the machine does not use is empty.
  struct MachineBoxes {
    BoxId whole = 0;
    std::optional<BoxId> entry, exit, any;
  };

  /// Boxes are numbered depth first, so find each machine's pseudostates before adding any box.
  void find_pseudostates() {
    const auto note = [&](const auto& ways) {
      for (const auto& way : ways) {
        if (way.to.type == Destination::Type::Exit) machines_[way.to.index].exit.emplace();
      }
    };
    note(rules_.from_any);
    for (const StateRules& state : rules_.states) note(state.transitions);
    for (std::size_t i = 0; i < rules_.machines.size(); ++i) {
      const AnimatorMachine& machine = rules_.machines[i];
      note(machine.entry.branches);
      note(machine.exit.branches);
      if (!machine.entry.branches.empty() || !starts_inside(i)) machines_[i].entry.emplace();
    }
    for (const AnimatorTransition& transition : rules_.from_any)
      machines_[transition.machine].any.emplace();
  }

  bool starts_inside(std::size_t index) const {
    const Destination start = rules_.machines[index].entry.otherwise;
    if (start.type == Destination::Type::State)
      return rules_.machines[index].states.contains(start.index);
    return start.index != index && rules_.machines[start.index].parent == index;
  }

  void add_boxes(std::size_t index, BoxId parent) {
    MachineBoxes& boxes = machines_[index];
    boxes.whole = diagram_.add(parent, {rules_.machines[index].name});
    for (std::size_t i = 0; i < rules_.states.size(); ++i) {
      if (rules_.states[i].machine == index)
        states_[i] = diagram_.add(boxes.whole, {layer_.states[i].name});
    }
    for (std::size_t i = index + 1; i < rules_.machines.size(); ++i) {
      if (rules_.machines[i].parent == index) add_boxes(i, boxes.whole);
    }
    if (boxes.entry) boxes.entry = diagram_.add(boxes.whole, {"entry", Shape::AnyState});
    if (boxes.exit) boxes.exit = diagram_.add(boxes.whole, {"exit", Shape::Final});
    if (boxes.any) boxes.any = diagram_.add(boxes.whole, {"any state", Shape::AnyState});
  }

  void draw_junctions(std::size_t index) {
    const AnimatorMachine& machine = rules_.machines[index];
    const MachineBoxes& boxes = machines_[index];
    const auto draw_branches = [&](BoxId from, const Junction& junction) {
      for (const Junction::Branch& branch : junction.branches) {
        diagram_.arrows.push_back(
            {from, box_of(branch.to), branch.when ? "when " + branch.when->source : ""});
      }
    };
    const BoxId start = box_of(machine.entry.otherwise);
    diagram_.boxes[boxes.whole].initial = {boxes.entry.value_or(start)};
    if (boxes.entry) {
      draw_branches(*boxes.entry, machine.entry);
      diagram_.arrows.push_back({*boxes.entry, start, "otherwise"});
    }
    draw_branches(boxes.whole, machine.exit);
  }

  BoxId box_of(Destination to) const {
    if (to.type == Destination::Type::State) return states_[to.index];
    return to.type == Destination::Type::Exit ? *machines_[to.index].exit
                                              : machines_[to.index].whole;
  }

  Diagram& diagram_;
  const Layer& layer_;
  const LayerRules& rules_;
  std::vector<BoxId> states_;
  std::vector<MachineBoxes> machines_;
};

}  // namespace

void draw_animator(Diagram& diagram, const Kind& kind, Diagram::BoxId frame) {
  const std::vector<Layer>& layers = kind.animator.layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    if (layer.has_tracks()) {
      LayerDrawer{diagram, layer, kind.animator_rules.layers[i]}.draw(frame);
    } else {
      const std::string note =
          layer.sync ? "synced to " + layers[*layer.sync].name.text : "no states";
      diagram.add(frame, {layer.name.text + " (" + note + ")"});
    }
  }
}

}  // namespace statecast::tools
