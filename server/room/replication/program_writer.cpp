#include "room/replication/program_writer.h"

#include "model/program.h"
#include "room/replication/tables.h"
#include "room/replication/wire_layout.h"
#include "runtime/entity_view.h"
#include "wire/codec.h"

namespace statecast {
namespace {

using flatbuffers::Offset;

template <typename Number>
std::vector<Number> numbers_of(const auto& items) {
  return tables_of(items, [](auto item) { return static_cast<Number>(item); });
}

/// An empty list is left out.
template <typename Item>
const std::vector<Item>* unless_empty(const std::vector<Item>& items) {
  return items.empty() ? nullptr : &items;
}

Offset<wire::FormulaCollection> write_collection(flatbuffers::FlatBufferBuilder& builder,
                                                 const CollectionSource& source) {
  return wire::CreateFormulaCollectionDirect(builder, static_cast<std::uint8_t>(source.from),
                                             source.slot, static_cast<std::uint8_t>(source.stride),
                                             source.words.get());
}

/// Only visible columns are numbered on the wire.
wire::FormulaColumn column_of(const CompiledExpression::ColumnRef& read, TableNumbering number_of) {
  const auto earlier = std::span{read.table->columns}.first(read.column);
  return {number_of(*read.table),
          static_cast<std::uint16_t>(std::ranges::count_if(earlier, &Column::is_visible))};
}

/// Writes only the live steps, since a dead one may hold a constant that was folded away.
Offset<wire::Formula> write_formula(flatbuffers::FlatBufferBuilder& builder,
                                    TableNumbering number_of,
                                    const CompiledExpression& expression) {
  std::vector<StepIndex> renumbered(expression.steps.size());
  std::vector<wire::Step> steps;
  std::vector<wire::Query> queries;
  std::vector<wire::ExactConstant> exact_constants;
  std::vector<Offset<wire::FormulaCollection>> collections;
  std::vector<wire::FormulaColumn> columns;
  for (const StepIndex index : expression.live_steps()) {
    if (index == 0) continue;
    const ExpressionStep& step = expression.steps[index];
    Word value = step.value;
    if (step.op == Op::Ask) {
      const PropertyQuery& query = expression.queries[std::exchange(value, std::ssize(queries))];
      queries.emplace_back(query.detail, query.property, query.part, expression.asks_another(step));
    } else if (step.op == Op::Collection) {
      const auto& source = expression.collections[std::exchange(value, std::ssize(collections))];
      collections.push_back(write_collection(builder, source));
    } else if (step.op == Op::Cell) {
      const auto& read = expression.columns[std::exchange(value, std::ssize(columns))];
      columns.push_back(column_of(read, number_of));
    }
    const bool asks_itself = step.op == Op::Ask && !expression.asks_another(step);
    steps.emplace_back(value, renumbered[asks_itself ? 0 : step.a], renumbered[step.b],
                       renumbered[step.c], static_cast<std::uint8_t>(step.op));
    renumbered[index] = static_cast<StepIndex>(steps.size());
    if (const std::optional<Rational> exact = expression.exact_constant(index)) {
      const Wide above = exact->numerator();
      const Wide below = exact->denominator();
      exact_constants.emplace_back(
          static_cast<Word>(above >> 64), static_cast<std::uint64_t>(above),
          static_cast<Word>(below >> 64), static_cast<std::uint64_t>(below), renumbered[index]);
    }
  }
  const auto result =
      tables_of(expression.result.parts, [&](StepIndex i) { return renumbered[i]; });
  return wire::CreateFormulaDirect(
      builder, unless_empty(steps), unless_empty(queries), unless_empty(exact_constants), &result,
      unless_empty(expression.triggers), unless_empty(collections), unless_empty(columns),
      static_cast<std::uint8_t>(expression.use), expression.local);
}

class KindProgramWriter {
 public:
  KindProgramWriter(flatbuffers::FlatBufferBuilder& builder, const WireLayout& layout,
                    TableNumbering number_of, const KindProgram& program)
      : builder_(builder), layout_(layout), number_of_(number_of), program_(program) {}

  Offset<wire::KindProgram> write() const {
    const auto variables = write_all(program_.variables);
    const auto controls = tables_of(kind_.controls, [](const ControlVariables& control) {
      const auto slot_of = [](const Variable* each) { return each == nullptr ? 0 : each->slot; };
      return wire::ControlSlots{control.value->slot, slot_of(control.pressed),
                                slot_of(control.released)};
    });
    const auto latches = write_all(program_.latches);
    std::vector<Offset<wire::StateProgram>> states;
    for (const State& state : kind_.behaviour.states)
      states.push_back(write(state, program_.states[states.size()]));
    const auto body = write(kind_.motor);
    return wire::CreateKindProgramDirect(builder_, static_cast<std::uint16_t>(kind_.id),
                                         static_cast<Slot>(kind_.behaviour.initial.size()),
                                         &variables, &controls, &latches, &states,
                                         write(kind_.animator_rules), body);
  }

 private:
  Offset<wire::Body> write(const Motor& motor) const {
    const auto raw = [](Fixed32 number) { return number.raw(); };
    const BodyShape& shape = motor.shape();
    return wire::CreateBody(builder_, raw(shape.radius), raw(shape.height), raw(shape.step),
                            raw(shape.gradient), raw(shape.gravity), raw(shape.width),
                            raw(shape.depth), shape.is_solid, motor.yields());
  }

  bool is_withheld(const CompiledExpression& expression) const {
    return program_.withheld.contains(&expression);
  }

  /// What is withheld becomes the constant 0, which as a condition never holds.
  Offset<wire::Formula> write(const CompiledExpression& expression) const {
    return write_formula(builder_, number_of_,
                         is_withheld(expression) ? CompiledExpression{} : expression);
  }
  Offset<wire::Formula> write(const std::optional<CompiledExpression>& expression) const {
    return expression ? write(*expression) : 0;
  }
  Offset<wire::Formula> write(const Expression& value) const { return write(value.compiled()); }

  Offset<wire::CallArgument> write(const PartArgument& argument) const {
    const auto formulas = write_all(argument.expressions);
    const auto calls = write_all(argument.calls);
    return wire::CreateCallArgumentDirect(builder_, static_cast<wire::ArgumentRole>(argument.role),
                                          argument.key.c_str(), unless_empty(argument.words),
                                          unless_empty(formulas), unless_empty(calls));
  }

  Offset<wire::Call> write(const PartCall& call) const {
    // A client could not read it. With no name it does nothing, and so is left to the server.
    if (call_depth_ == wire::call_depth) return wire::CreateCallDirect(builder_, "");
    ++call_depth_;
    const auto arguments = write_all(call.arguments);
    --call_depth_;
    return wire::CreateCallDirect(builder_, call.name.c_str(), &arguments);
  }

  Offset<wire::StoredVariable> write(const Variable* variable) const {
    const auto word = layout_.word_of(kind_.id, variable->slot);
    const Type& type = variable->type;
    const bool has_size = type.base == Type::Text || type.base == Type::Record;
    return wire::CreateStoredVariable(
        builder_, variable->slot, type.base, variable->bounds.low, variable->bounds.high,
        variable->has_rate, variable->goal == nullptr ? -1 : static_cast<int>(variable->goal->slot),
        word ? *word : -1,
        static_cast<std::uint8_t>(has_size ? type.words() : Type{Type::Text}.words()));
  }

  Offset<wire::Latch> write(const Latch* latch) const {
    const auto on = write(latch->on);
    return wire::CreateLatch(builder_, latch->variable->slot, on, write(latch->off));
  }

  Offset<wire::StateRate> write(const Rate* rate) const {
    return wire::CreateStateRate(builder_, rate->variable->slot, write(rate->per_second),
                                 rate->word);
  }

  Offset<wire::TransitionTime> write(const VaryingTime& time) const {
    return wire::CreateTransitionTime(builder_, static_cast<std::uint8_t>(time.timer),
                                      write(time.seconds), time.word);
  }

  Offset<wire::StateTransition> write(const PredictedTransition& predicted) const {
    const Transition& transition = *predicted.transition;
    const auto unless_active = numbers_of<std::uint16_t>(transition.unless_active);
    if (predicted.only_holds) return write_holder(transition, unless_active);
    const auto targets = numbers_of<std::uint16_t>(transition.targets);
    const auto events = numbers_of<std::uint16_t>(transition.events);
    const auto when = write(transition.when);
    const auto run = write_all(predicted.run);
    const auto times = write_all(transition.varying_times);
    const auto ticks = [](Ticks span) { return static_cast<std::uint32_t>(span); };
    return wire::CreateStateTransitionDirect(
        builder_, unless_empty(targets), unless_empty(events), when, unless_empty(run),
        transition.priority, static_cast<std::uint8_t>(transition.reach), transition.forced,
        transition.once_per_tick, unless_empty(unless_active), transition.holds_target,
        transition.may_yield, ticks(transition.after), ticks(transition.held_for),
        ticks(transition.every), ticks(transition.check_every), ticks(transition.cooldown),
        transition.held_word, transition.spent_word ? static_cast<int>(*transition.spent_word) : -1,
        transition.cooldown_slot, unless_empty(times));
  }

  /// The client assumes that the server's condition holds for as long as the target is active. A
  /// transition with that condition is never taken, but holds the later ones back.
  Offset<wire::StateTransition> write_holder(const Transition& transition,
                                             std::vector<std::uint16_t> held) const {
    held.resize(1);
    const auto when = write_formula(
        builder_, number_of_,
        {.steps = {{}, {.op = Op::Ask}},
         .queries = {{.property = static_cast<std::uint8_t>(Property::In), .detail = held[0]}},
         .result = {Type::Bool, {1}}});
    const auto targets = builder_.CreateVector(held);
    wire::StateTransitionBuilder holder{builder_};
    holder.add_targets(targets);
    holder.add_unless_active(targets);
    holder.add_when(when);
    holder.add_priority(transition.priority);
    holder.add_holds_target(true);
    return holder.Finish();
  }

  Offset<wire::StateProgram> write(const State& state, const PredictedState& predicted) const {
    const auto initial = numbers_of<std::uint16_t>(state.initial);
    const auto enter = write_all(predicted.enter);
    const auto update = write_all(predicted.update);
    const auto exit = write_all(predicted.exit);
    const auto initial_run = write_all(predicted.initial_run);
    const auto activity = predicted.activity.empty() ? 0 : write(predicted.activity.front());
    const auto rates = write_all(predicted.rates);
    const auto transitions = write_all(predicted.transitions);
    return wire::CreateStateProgramDirect(
        builder_, static_cast<wire::StateType>(state.type), state.path.key, unless_empty(initial),
        state.history_slot, static_cast<Slot>(state.frame_names.size()),
        static_cast<std::uint32_t>(state.min_time),
        state.done_event ? static_cast<int>(*state.done_event) : -1, unless_empty(enter),
        unless_empty(update), unless_empty(exit), unless_empty(initial_run), activity,
        state.activity && predicted.activity.empty(), unless_empty(rates),
        unless_empty(transitions));
  }

  static wire::Destination destination_of(Destination to) {
    return {to.index, static_cast<std::uint8_t>(to.type)};
  }

  Offset<wire::LayerTransition> write(const AnimatorTransition& transition) const {
    const wire::Destination to = destination_of(transition.to);
    const auto exit_time = transition.exit_time
                               ? flatbuffers::Optional<Word>{transition.exit_time->raw()}
                               : flatbuffers::nullopt;
    return wire::CreateLayerTransition(builder_, &to, write(transition.when), exit_time,
                                       transition.fade.raw(), transition.fade_is_relative,
                                       transition.offset.raw(),
                                       static_cast<std::uint8_t>(transition.interruption),
                                       transition.ordered, transition.machine, transition.reenter);
  }

  Offset<wire::Branch> write(const Junction::Branch& branch) const {
    const wire::Destination to = destination_of(branch.to);
    return wire::CreateBranch(builder_, &to, write(branch.when));
  }

  Offset<wire::Junction> write(const Junction& junction) const {
    const auto branches = write_all(junction.branches);
    const wire::Destination otherwise = destination_of(junction.otherwise);
    return wire::CreateJunctionDirect(builder_, unless_empty(branches), &otherwise);
  }

  Offset<wire::LayerMachine> write(const AnimatorMachine& machine) const {
    const auto entry = write(machine.entry);
    return wire::CreateLayerMachine(builder_, machine.states.first, machine.states.end, entry,
                                    write(machine.exit));
  }

  Offset<wire::LayerStateProgram> write(const StateRules& state) const {
    const auto transitions = write_all(state.transitions);
    const bool varies = state.varying_speed && !is_withheld(*state.varying_speed);
    return wire::CreateLayerStateProgramDirect(builder_, state.speed.raw(),
                                               varies ? write(state.varying_speed) : 0, state.loops,
                                               unless_empty(transitions));
  }

  Offset<wire::LayerProgram> write(const LayerRules& layer) const {
    const auto machines = write_all(layer.machines);
    const auto states = write_all(layer.states);
    const auto from_any = write_all(layer.from_any);
    const auto is_heard = numbers_of<std::uint8_t>(layer.is_heard);
    const auto outputs = tables_of(layer.outputs, [](const AnimatorOutput& output) {
      return wire::LayerOutput{output.variable->slot, output.states.first, output.states.end,
                               static_cast<std::uint8_t>(output.flag)};
    });
    const PlayRequest request = layer.play_request.value_or(PlayRequest{});
    const wire::PlaySlots slots{request.state, request.fade, request.offset};
    return wire::CreateLayerProgramDirect(builder_, &machines, &states, &from_any, layer.initial,
                                          &layer.timed_by, &is_heard, unless_empty(outputs),
                                          layer.play_request ? &slots : nullptr);
  }

  Offset<wire::StateBinding> write(const StateBinding& binding) const {
    const auto states = tables_of(
        binding.values, [](const auto& each) { return static_cast<std::uint16_t>(each.first); });
    const auto values = tables_of(binding.values, [](const auto& each) { return each.second; });
    return wire::CreateStateBindingDirect(builder_, binding.variable->slot, &states, &values,
                                          binding.otherwise);
  }

  Offset<wire::AnimatorProgram> write(const AnimatorRules& rules) const {
    std::vector<Offset<wire::Binding>> bindings;
    for (const auto& [variable, value] : rules.bindings) {
      if (!is_withheld(value.compiled()))
        bindings.push_back(wire::CreateBinding(builder_, variable->slot, write(value)));
    }
    const auto state_bindings = write_all(rules.state_bindings);
    const auto dampings = tables_of(rules.dampings, [](const Damping& damping) {
      return wire::Damping{damping.variable->slot, static_cast<std::uint32_t>(damping.ticks)};
    });
    const auto layers = write_all(rules.layers);
    std::vector<wire::HeardClipEvent> heard;
    for (std::uint16_t clip = 0; const auto& events : rules.heard) {
      for (std::uint16_t index = 0; const std::optional<EventId>& event : events) {
        if (event) heard.emplace_back(clip, index, static_cast<std::uint16_t>(*event));
        ++index;
      }
      ++clip;
    }
    return wire::CreateAnimatorProgramDirect(builder_, &bindings, &state_bindings,
                                             unless_empty(dampings), &layers, unless_empty(heard));
  }

  template <typename Items>
  auto write_all(const Items& items) const -> std::vector<decltype(write(items.front()))> {
    return tables_of(items, [this](const auto& item) { return this->write(item); });
  }

  flatbuffers::FlatBufferBuilder& builder_;
  const WireLayout& layout_;
  TableNumbering number_of_;
  const KindProgram& program_;
  mutable std::size_t call_depth_ = 0;
  const Kind& kind_ = layout_.game()[program_.kind];
};

}  // namespace

Offset<wire::Program> write_program(flatbuffers::FlatBufferBuilder& builder,
                                    const WireLayout& layout, TableNumbering number_of) {
  const Game& game = layout.game();
  const auto parents = tables_of(game.events.entries().subspan(1), [](const auto& event) {
    return static_cast<std::uint16_t>(event.parent);
  });
  const auto solid = tables_of(
      game.terrain ? game.terrain->triangles() : std::span<const Triangle>{},
      [](const Triangle& triangle) { return static_cast<std::uint8_t>(triangle.is_of_solid); });
  const auto kinds = tables_of(game.program->kinds, [&](const KindProgram& kind) {
    return KindProgramWriter{builder, layout, number_of, kind}.write();
  });
  return wire::CreateProgramDirect(builder, simulation_version, game.settings.friction.raw(),
                                   game.level.has_paths, &parents, &solid, &kinds);
}

}  // namespace statecast
