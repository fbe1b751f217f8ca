// Imports the state machines of one Unity layer, with their states and transitions.
#include <algorithm>

#include "compiler/grammar.h"
#include "content/unity/import.h"
#include "core/limits.h"

namespace statecast::assets {
namespace {

/// A state, or a state machine with children.
struct StateNode {
  const UnityObject* object = nullptr;
  std::string name;
  std::string path;
  std::vector<const StateNode*> children;

  std::string prefix() const { return path.empty() ? "" : path + "/"; }
  bool is_state() const { return object->type == UnityClass::State; }
};

/// The transitions that `parent` lists for leaving its sub-state machine `child`.
UnityValue transitions_leaving(const UnityObject& parent, const UnityId& child) {
  // Older files write this map as repeated "data" keys, and newer files as a list.
  for (const UnityValue& pair : parent["m_StateMachineTransitions"].items()) {
    if (parent.target(pair["first"]) == child) return pair["second"];
  }
  return {};
}

class LayerWriter {
 public:
  LayerWriter(UnityImport& import, const UnityObject& root)
      : import_(import),
        root_(nodes_[root.id] = {&root, root["m_Name"].text()}),
        from_any_(Node::list(root.place())) {
    collect_children(root_, 0);
  }

  std::map<UnityId, std::string> write(Node& layer) {
    write_machine(root_, layer);
    // Any State transitions read best before the states, but are known only after the states.
    if (!from_any_.items.empty()) {
      layer.set("transitions", std::move(from_any_));
      std::iter_swap(layer.items.end() - 1, layer.items.end() - 2);
    }
    std::map<UnityId, std::string> paths;
    for (const auto& [id, member] : nodes_) {
      if (member.is_state()) paths[id] = reference_to(member, root_);
    }
    return paths;
  }

 private:
  void collect_children(StateNode& machine, std::size_t depth) {
    if (depth >= limits::state_depth) {
      fail(machine.object->place(), "state machines nest at most {} deep", limits::state_depth - 1);
    }
    for (const UnityValue& child : (*machine.object)["m_ChildStates"].items()) {
      add_child(machine, child["m_State"], UnityClass::State);
    }
    for (const UnityValue& child : (*machine.object)["m_ChildStateMachines"].items()) {
      if (StateNode* inner = add_child(machine, child["m_StateMachine"], UnityClass::Machine))
        collect_children(*inner, depth + 1);
    }
  }

  StateNode* add_child(StateNode& machine, const UnityValue& reference, UnityClass type) {
    const UnityId id = machine.object->target(reference);
    if (id.is_null()) return nullptr;
    const UnityObject* object = import_.project.find(id, type);
    if (object == nullptr) {
      fail(reference.place(),
           "there is no {} with the id {}; the file may be cut short or badly merged",
           type == UnityClass::State ? "state" : "state machine", id.local);
    }
    if (nodes_.contains(id)) {
      import_.diagnostics.warning(reference.place(),
                                  "the layer already has this {}; only its first place counts",
                                  type == UnityClass::State ? "state" : "state machine");
      return nullptr;
    }
    if (nodes_.size() > limits::states)
      fail(reference.place(), "a layer may have at most {} states", limits::states);

    const std::string written = (*object)["m_Name"].text();
    const std::string name = paths_.add(sanitise_name(written, "State"), machine.prefix());
    if (name != written) {
      import_.diagnostics.warning(
          object->place(), R"(the name "{}" is taken or cannot be used, so this is named "{}")",
          written, name);
    }
    StateNode& member = nodes_[id] = {object, name, machine.prefix() + name};
    ++last_names_[name.substr(name.rfind('/') + 1)];
    machine.children.push_back(&member);
    if (first_state_ == nullptr && member.is_state()) first_state_ = &member;
    return &member;
  }

  /// The shortest way to name `target` from inside `scope`.
  std::string reference_to(const StateNode& target, const StateNode& scope) const {
    if (&target == &root_) return "/";
    const auto same_name = last_names_.find(target.name);
    const bool is_unique = same_name != last_names_.end() && same_name->second == 1;
    return is_unique || target.path == scope.prefix() + target.name ? target.name
                                                                    : "/" + target.path;
  }

  const StateNode* find_node(const UnityObject& owner, const UnityValue& reference) const {
    const auto found = nodes_.find(owner.target(reference));
    return found == nodes_.end() ? nullptr : &found->second;
  }

  void write_machine(const StateNode& machine, Node& into) {
    const UnityObject& object = *machine.object;
    import_.record_scripts(object, object["m_StateMachineBehaviours"], machine.name);
    const StateNode* initial = find_node(object, object["m_DefaultState"]);
    if (initial == nullptr && &machine == &root_) initial = first_state_;
    if (initial != nullptr && (machine.children.empty() || initial != machine.children.front())) {
      set_scalar(into, "initial", reference_to(*initial, machine));
    }
    set_unless_empty(into, "entry", transitions_of(object, object["m_EntryTransitions"], machine));
    // Any State transitions apply to the whole layer, whichever machine lists them.
    for (Node& transition : transitions_of(object, object["m_AnyStateTransitions"], root_).items) {
      from_any_.add(std::move(transition));
    }

    Node states = Node::map(object.place());
    for (const StateNode* child : machine.children) {
      Node node = Node::map(child->object->place());
      if (child->is_state()) {
        write_state(*child, machine, node);
      } else {
        write_machine(*child, node);
        set_unless_empty(
            node, "then",
            transitions_of(object, transitions_leaving(object, child->object->id), machine));
      }
      states.set(child->name, std::move(node));
    }
    into.set("states", std::move(states));
  }

  void write_state(const StateNode& member, const StateNode& machine, Node& into) {
    const UnityObject& state = *member.object;
    import_.record_scripts(state, state["m_StateMachineBehaviours"], member.name);
    write_motion(import_, state, state["m_Motion"], member.name, into);

    const std::string speed =
        to_string(state["m_Speed"].number(-limits::clip_speed, limits::clip_speed, Fixed::one()));
    if (state["m_SpeedParameterActive"].flag()) {
      set_scalar(into, "speed",
                 (speed == "1" ? "" : speed + " * ") +
                     import_.parameters.expression_operand(state["m_SpeedParameter"]));
    } else if (speed != "1") {
      set_scalar(into, "speed", speed);
    }
    const Fixed offset = state["m_CycleOffset"].number(-limits::state_loops, limits::state_loops);
    if (state["m_CycleOffsetParameterActive"].flag()) {
      set_scalar(into, "cycle_offset",
                 import_.parameters.blend_operand(state["m_CycleOffsetParameter"]));
    } else if (offset != Fixed{}) {
      set_scalar(into, "cycle_offset", to_string(offset));
    }
    if (state["m_TimeParameterActive"].flag())
      set_scalar(into, "time", import_.parameters.blend_operand(state["m_TimeParameter"]));
    set_unless_empty(into, "transitions", transitions_of(state, state["m_Transitions"], machine));
  }

  Node transitions_of(const UnityObject& owner, const UnityValue& list, const StateNode& scope) {
    std::vector<const UnityObject*> listed;
    for (const UnityValue& reference : list.items()) {
      const UnityId id = owner.target(reference);
      const UnityObject* found = import_.project.find(id, UnityClass::StateTransition);
      if (found == nullptr) found = import_.project.find(id, UnityClass::Branch);
      if (found != nullptr) {
        listed.push_back(found);
      } else if (!id.is_null()) {
        import_.diagnostics.warning(reference.place(),
                                    "there is no transition with the id {}, so it is left out",
                                    id.local);
      }
    }
    const auto is_solo = [](const UnityObject* each) { return (*each)["m_Solo"].flag(); };
    const bool any_solo = std::ranges::any_of(listed, is_solo);
    Node transitions = Node::list(list.place());
    for (const UnityObject* each : listed) {
      if ((*each)["m_Mute"].flag() || (any_solo && !is_solo(each))) continue;
      if (auto node = transition_of(*each, list.key(), scope)) transitions.add(std::move(*node));
    }
    return transitions;
  }

  std::optional<Node> transition_of(const UnityObject& transition, std::string_view list,
                                    const StateNode& scope) {
    Node node = Node::map(transition.place());
    if (transition.type == UnityClass::StateTransition && transition["m_HasExitTime"].is_absent()) {
      import_.diagnostics.warning(
          node.place, "this transition has no m_HasExitTime; the file may be cut short");
    }
    const StateNode* target = find_node(transition, transition["m_DstState"]);
    if (target == nullptr) target = find_node(transition, transition["m_DstStateMachine"]);
    if (transition["m_IsExit"].flag()) {
      set_scalar(node, "exit", "true");
    } else if (target != nullptr) {
      set_scalar(node, "to", reference_to(*target, scope));
    } else {
      import_.diagnostics.warning(
          node.place, "this transition leads to no state of its layer, so it is left out");
      return std::nullopt;
    }
    const auto condition = import_.parameters.condition(transition);
    if (!condition) return std::nullopt;
    if (!condition->empty()) set_scalar(node, "when", *condition);

    const bool from_any = list == "m_AnyStateTransitions";
    if (!from_any && list != "m_Transitions") return node;
    if (condition->empty() && !transition["m_HasExitTime"].flag()) {
      import_.diagnostics.warning(
          node.place,
          "this transition has neither a condition nor an exit time, so it is never taken");
      return std::nullopt;
    }
    write_timing(transition, node);
    if (from_any && transition["m_CanTransitionToSelf"].flag(true))
      set_scalar(node, "reenter", "true");
    return node;
  }

  static void write_timing(const UnityObject& transition, Node& node) {
    const auto amount = [&](std::string_view key) {
      return transition[key].number(0, limits::state_loops);
    };
    if (transition["m_HasExitTime"].flag())
      set_scalar(node, "exit_time", to_string(amount("m_ExitTime")));
    const Fixed fade = amount("m_TransitionDuration");
    if (fade > Fixed{}) {
      set_scalar(node, "fade",
                 transition["m_HasFixedDuration"].flag() ? as_seconds(fade) : as_percentage(fade));
    }
    if (const Fixed offset = amount("m_TransitionOffset"); offset > Fixed{})
      set_scalar(node, "offset", to_string(offset));
    if (fade == Fixed{}) return;
    const std::int64_t source = transition["m_InterruptionSource"].integer();
    if (source > 0 && source < std::ssize(grammar::interruption.words))
      set_scalar(node, "interrupted_by", grammar::interruption.words[source]);
    if (!transition["m_OrderedInterruption"].flag(true)) set_scalar(node, "ordered", "false");
  }

  UnityImport& import_;
  std::map<UnityId, StateNode> nodes_;
  StateNode& root_;
  const StateNode* first_state_ = nullptr;
  UniqueNames paths_;
  std::map<std::string, int> last_names_;  ///< How many paths end with each name.
  Node from_any_;
};

}  // namespace

std::map<UnityId, std::string> write_layer_states(UnityImport& import, const UnityObject& root,
                                                  Node& layer) {
  return LayerWriter{import, root}.write(layer);
}

}  // namespace statecast::assets
