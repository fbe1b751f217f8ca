// Verifies the transitions and bindings of a program's animator, against the manifest's animator.
#include "program/kind_reader.h"

namespace statecast::client {
namespace {

class LayerRulesReader {
 public:
  LayerRulesReader(KindReader& reader, const Layer& layer, const wire::LayerProgram& source)
      : reader_(reader), layer_(layer), source_(source) {}

  LayerRules read() const {
    LayerRules rules{.machines = read_all(source_.machines()),
                     .states = read_all(source_.states()),
                     .from_any = read_all(source_.from_any()),
                     .initial = source_.initial()};
    reader_.require(
        !layer_.has_tracks() || (rules.states.size() == layer_.states.size() &&
                                 !rules.machines.empty() && rules.initial < rules.states.size()),
        "a layer's states are not the manifest's");

    const std::vector<Layer>& layers = reader_.kind.animator.layers;
    for (const std::uint8_t other : copier_.view(source_.timed_by())) {
      reader_.require(other < layers.size() &&
                          layers[other].states.size() == layer_.states.size() &&
                          rules.timed_by.size() < layers.size(),
                      "a layer is timed by none that has its states");
      rules.timed_by.push_back(other);
    }
    for (const std::uint8_t is_heard : copier_.view(source_.is_heard()))
      rules.is_heard.push_back(is_heard != 0);
    reader_.require(rules.is_heard.empty() || rules.is_heard.size() == layer_.states.size(),
                    "a layer's states are not the manifest's");

    for (const wire::LayerOutput& output : copier_.view(source_.outputs())) {
      rules.outputs.push_back({static_cast<AnimatorFlag>(output.flag()),
                               {output.first_state(), output.end_state()},
                               &reader_.variable(output.slot(), 1)});
    }
    if (const wire::PlaySlots* slots = source_.play_request()) {
      rules.play_request = {reader_.claim(slots->state(), 1), reader_.claim(slots->fade(), 1),
                            reader_.claim(slots->offset(), 1)};
    }
    return rules;
  }

 private:
  std::uint16_t machine(std::uint16_t index) const {
    reader_.require(index < flatbuffers::VectorLength(source_.machines()),
                    "a layer has no such machine");
    return index;
  }

  Destination read(const wire::Destination& source) const {
    const auto type = static_cast<Destination::Type>(source.type());
    if (type != Destination::Type::State) return {type, machine(source.index())};
    reader_.require(source.index() < layer_.states.size(), "a layer has no such state");
    return {type, source.index()};
  }

  AnimatorTransition read(const wire::LayerTransition& source) const {
    const auto loops = [&](Word raw) {
      return reader_.number(raw, {}, Fixed::from_int(limits::state_loops));
    };
    AnimatorTransition transition{.to = read(*source.to()),
                                  .when = read_optional_formula(reader_, source.when()),
                                  .fade = reader_.number(source.fade(), {}, Fixed::max()),
                                  .fade_is_relative = source.fade_is_relative(),
                                  .offset = loops(source.offset()),
                                  .interruption = static_cast<Interruption>(source.interruption()),
                                  .ordered = source.ordered(),
                                  .machine = machine(source.machine()),
                                  .reenter = source.reenter()};
    if (const auto exit_time = source.exit_time()) transition.exit_time = loops(*exit_time);
    reader_.require(transition.interruption <= Interruption::DestinationThenSource,
                    "a transition has an unknown interruption");
    return transition;
  }

  Junction::Branch read(const wire::Branch& source) const {
    return {read(*source.to()), read_optional_formula(reader_, source.when())};
  }

  Junction read(const wire::Junction& source) const {
    return {read_all(source.branches()), read(*source.otherwise())};
  }

  AnimatorMachine read(const wire::LayerMachine& source) const {
    return {.states = {source.first_state(), source.end_state()},
            .entry = read(*source.entry()),
            .exit = read(*source.exit())};
  }

  StateRules read(const wire::LayerStateProgram& source) const {
    constexpr Fixed fastest = Fixed::from_int(limits::clip_speed);
    return {.speed = reader_.number(source.speed(), -fastest, fastest),
            .varying_speed = read_optional_formula(reader_, source.varying_speed()),
            .loops = source.loops(),
            .transitions = read_all(source.transitions())};
  }

  template <typename Item>
  auto read_all(const flatbuffers::Vector<Item>* items) const
      -> std::vector<decltype(read(*items->Get(0)))> {
    return copier_.list(items, [this](const auto& item) { return this->read(item); });
  }

  KindReader& reader_;
  const Layer& layer_;
  const wire::LayerProgram& source_;
  ManifestCopier& copier_ = reader_.copier;
};

/// The manifest names a parameter by its word on the wire, and the runtime by its slot.
Animator animator_by_slots(const KindReader& reader) {
  Animator animator = reader.definition.animator;
  const auto convert = [&](Operand& operand) {
    if (!operand.parameter) return;
    operand.parameter =
        reader.predicted.visible[reader.definition.variable_of_word[*operand.parameter]]->slot;
  };
  for (Motion& motion : animator.motions) {
    convert(motion.x);
    convert(motion.y);
    for (Motion::Child& child : motion.children) convert(child.weight);
  }
  for (Layer& layer : animator.layers) {
    convert(layer.weight);
    for (AnimatorState& state : layer.states) {
      convert(state.cycle_offset);
      if (state.time) convert(*state.time);
    }
  }
  return animator;
}

StateBinding read_state_binding(const KindReader& reader, const wire::StateBinding& source) {
  StateBinding binding{&reader.variable(source.slot(), 1), {}, source.otherwise()};
  const auto states = reader.copier.view(source.states());
  const auto values = reader.copier.view(source.values());
  if (!reader.require(states.size() == values.size(), "a binding lacks a state's value"))
    return binding;
  for (std::size_t i = 0; i < states.size(); ++i)
    binding.values.emplace_back(reader.state(states[i]), values[i]);
  return binding;
}

void read_heard_events(const KindReader& reader, const wire::AnimatorProgram& source) {
  auto& heard = reader.kind.animator_rules.heard;
  for (const Clip& clip : reader.kind.animator.clips) heard.emplace_back(clip.events.size());
  for (const wire::HeardClipEvent& each : reader.copier.view(source.heard())) {
    const bool exists = each.clip() < heard.size() && each.clip_event() < heard[each.clip()].size();
    if (reader.require(exists, "a clip has no such event"))
      heard[each.clip()][each.clip_event()] = reader.event(each.event());
  }
}

}  // namespace

void read_animator_rules(KindReader& reader, const wire::AnimatorProgram& source) {
  ManifestCopier& copier = reader.copier;
  if (!reader.require(
          flatbuffers::VectorLength(source.layers()) == reader.definition.animator.layers.size(),
          "the layers are not the manifest's"))
    return;
  reader.kind.animator = animator_by_slots(reader);

  AnimatorRules& rules = reader.kind.animator_rules;
  auto layer = reader.kind.animator.layers.begin();
  rules.layers = copier.list(
      source.layers(), [&](auto& each) { return LayerRulesReader{reader, *layer++, each}.read(); });
  rules.bindings = copier.list(source.bindings(), [&](const wire::Binding& binding) {
    return Assignment{&reader.variable(binding.slot(), 1),
                      Expression{read_formula(reader, *binding.value(), 1)}};
  });
  rules.state_bindings = copier.list(source.state_bindings(),
                                     [&](auto& each) { return read_state_binding(reader, each); });
  for (const wire::Damping& damping : copier.view(source.dampings())) {
    const Variable& variable = reader.variable(damping.slot());
    reader.require(variable.goal != nullptr && damping.ticks() > 0, "a variable cannot be damped");
    rules.dampings.push_back({&variable, damping.ticks()});
  }
  read_heard_events(reader, source);
}

}  // namespace statecast::client
