// Compiles the transitions of an animator's layer, and the entries and exits of its machines.
#include "compiler/animator/draft.h"

namespace statecast {
namespace {

class LayerTransitionReader {
 public:
  LayerTransitionReader(Context& context, std::size_t layer)
      : context_(context),
        draft_(context.draft),
        layer_(layer),
        outline_(context.kind->animator->layers[layer]),
        rules_(context.kind->kind.animator_rules.layers[layer]) {}

  void read() {
    for (std::size_t i = 0; i < rules_.machines.size(); ++i) {
      read_machine(static_cast<std::uint16_t>(i));
    }
    std::ranges::stable_sort(rules_.from_any, std::greater{}, &AnimatorTransition::priority);
    for (std::size_t i = 0; i < rules_.states.size(); ++i) {
      StateRules& state = rules_.states[i];
      const Fields fields = draft_.fields(*outline_.states[i], grammar::animator_state);
      add_transitions(fields, state.machine, state.transitions);
      std::ranges::stable_sort(state.transitions, std::greater{}, &AnimatorTransition::priority);
    }
    rules_.initial = find_initial_state();
  }

 private:
  void read_machine(std::uint16_t index) {
    const Fields fields = draft_.fields(*outline_.machines[index],
                                        index == 0 ? grammar::layer : grammar::animator_machine);
    AnimatorMachine& machine = rules_.machines[index];
    const Destination parents_entry{Destination::Type::Entry, machine.parent};
    machine.entry = {read_branches(fields.list("entry"), index), parents_entry};
    machine.exit = {{}, parents_entry};
    if (index > 0) machine.exit.branches = read_branches(fields.list("then"), machine.parent);

    const auto states = fields.entries("states");
    if (const Node* initial = fields.find("initial")) {
      machine.entry.otherwise = find_destination(context_, layer_, index, *initial);
    } else if (!states.empty()) {
      machine.entry.otherwise = find_destination(context_, layer_, index, states[0].key_node());
    }
    add_transitions(fields, index, rules_.from_any);
  }

  std::uint16_t find_initial_state() const {
    Destination to{Destination::Type::Entry, 0};
    for (std::size_t hops = 0; hops <= rules_.machines.size(); ++hops) {
      if (to.type == Destination::Type::State) return to.index;
      to = rules_.machines[to.index].entry.otherwise;
    }
    draft_.diagnostics.error(
        outline_.node->key_place,
        R"(this layer never reaches a state to start in; give it an "initial")");
    return 0;
  }

  std::vector<Junction::Branch> read_branches(std::span<const Node> nodes, std::uint16_t machine) {
    std::vector<Junction::Branch> branches;
    for (const Node& node : nodes) {
      const Fields fields = draft_.fields(node, grammar::branch);
      branches.push_back(
          {read_destination(node, fields, machine), read_condition(fields), node.place});
    }
    return branches;
  }

  void add_transitions(const Fields& owner, std::uint16_t machine,
                       std::vector<AnimatorTransition>& list) {
    for (const Node& node : owner.list("transitions")) {
      if (++count_ > limits::transitions) {
        return draft_.diagnostics.error(outline_.node->key_place,
                                        "a layer may have at most {} transitions",
                                        limits::transitions);
      }
      list.push_back(read_transition(node, machine));
    }
  }

  AnimatorTransition read_transition(const Node& node, std::uint16_t machine) {
    const std::size_t errors_before = draft_.diagnostics.error_count();
    const Fields fields = draft_.fields(node, grammar::animator_transition);
    const auto loops = [&](const Node* value) {
      return read_portion(context_, value, Fixed::one(), {}, Fixed::from_int(limits::state_loops));
    };
    AnimatorTransition transition{.when = read_condition(fields),
                                  .offset = loops(fields.find("offset")),
                                  .ordered = fields.flag("ordered", true),
                                  .machine = machine,
                                  .reenter = fields.flag("reenter"),
                                  .priority = static_cast<int>(context_.integer(
                                      fields.find("priority"), 0, -1'000'000, 1'000'000)),
                                  .label = label_of(fields),
                                  .place = node.place};
    if (const Node* exit_time = fields.find("exit_time")) transition.exit_time = loops(exit_time);
    if (const Node* fade = fields.find("fade")) {
      transition.fade_is_relative = is_percentage(*fade);
      const Fixed amount =
          read_portion(context_, fade, Fixed::one(), {}, Fixed::from_int(limits::clip_seconds));
      transition.fade = transition.fade_is_relative ? amount : amount * context_.tick_rate();
    }
    if (const Node* by = fields.find("interrupted_by")) {
      transition.interruption =
          static_cast<Interruption>(draft_.choice(*by, grammar::interruption).value_or(0));
    }
    // What is missing after another mistake is most often the key that was misspelt.
    if (draft_.diagnostics.error_count() != errors_before) return transition;
    transition.to = read_destination(node, fields, machine);
    if (!transition.when && !transition.exit_time) {
      draft_.diagnostics.error(node.place,
                               R"(an animator's transition needs a "when" or an "exit_time")");
    }
    return transition;
  }

  Destination read_destination(const Node& node, const Fields& fields, std::uint16_t machine) {
    const Node* to = fields.find("to");
    if ((to != nullptr) == fields.flag("exit")) {
      draft_.diagnostics.error(node.place,
                               R"(say where this leads with either "to" or "exit: true")");
      return {};
    }
    if (to == nullptr) return {Destination::Type::Exit, machine};
    return find_destination(context_, layer_, machine, *to);
  }

  std::optional<CompiledExpression> read_condition(const Fields& fields) {
    const Node* when = fields.find("when");
    if (when == nullptr) return std::nullopt;
    return context_.expression(*when, {Type::Bool});
  }

  static std::string label_of(const Fields& fields) {
    std::string label;
    for (const char* key : {"when", "exit_time", "fade"}) {
      if (const Node* value = fields.find(key)) {
        label += fmt::format("{}{} {}", label.empty() ? "" : ", ", key, value->text);
      }
    }
    return label;
  }

  Context& context_;
  GameDraft& draft_;
  std::size_t layer_;
  const LayerDraft& outline_;
  LayerRules& rules_;
  std::size_t count_ = 0;
};

}  // namespace

void define_layer_transitions(Context& context, std::size_t layer) {
  LayerTransitionReader{context, layer}.read();
}

}  // namespace statecast
