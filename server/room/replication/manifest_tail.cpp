#include "room/replication/manifest_tail.h"

#include "room/replication/level_writer.h"
#include "room/replication/program_writer.h"
#include "room/replication/tables.h"
#include "room/replication/wire_layout.h"
#include "wire/codec.h"

namespace statecast {
namespace {

class AnimatorWriter {
 public:
  AnimatorWriter(flatbuffers::FlatBufferBuilder& builder, KindId kind, const WireLayout& layout)
      : builder_(builder), kind_(kind), layout_(layout) {}

  flatbuffers::Offset<wire::Animator> write(const Animator& animator) const {
    const auto clips = write_all(animator.clips);
    const auto motions = write_all(animator.motions);
    const auto layers = write_all(animator.layers);
    const bool has_sheet = !animator.sheet.empty();
    const auto sheet = has_sheet ? write(animator.sheet) : 0;
    const auto durations = has_sheet ? builder_.CreateVector(animator.frame_times.durations()) : 0;
    return wire::CreateAnimator(builder_, write(animator.name), clips, motions, layers, sheet,
                                durations);
  }

 private:
  flatbuffers::Offset<flatbuffers::String> write(const std::string& text) const {
    return builder_.CreateString(text);
  }

  flatbuffers::Offset<wire::Operand> write(const Operand& operand) const {
    const auto word = operand.parameter ? layout_.word_of(kind_, *operand.parameter) : std::nullopt;
    return wire::CreateOperand(builder_, operand.constant.raw(), word ? *word : -1);
  }

  /// Absent if it is the constant that readers assume.
  flatbuffers::Offset<wire::Operand> write_unless(const Operand& operand, Fixed assumed) const {
    return operand.parameter || operand.constant != assumed ? write(operand) : 0;
  }

  flatbuffers::Offset<wire::ClipEvent> write(const Clip::TimedEvent& event) const {
    return wire::CreateClipEvent(builder_, write(event.name), event.time.raw());
  }

  flatbuffers::Offset<wire::ClipVersion> write(const Clip::Version& version) const {
    const FrameSequence& frames = version.frames;
    return wire::CreateClipVersion(builder_, builder_.CreateSharedString(version.animation),
                                   Fixed32{version.from_yaw}.raw(), version.is_mirrored,
                                   frames.first, frames.last, frames.count, frames.ping_pong);
  }

  flatbuffers::Offset<wire::Clip> write(const Clip& clip) const {
    const auto events = clip.events.empty() ? 0 : write_all(clip.events);
    const auto animation = clip.animation.empty() ? 0 : write(clip.animation);
    const auto keys = tables_of(clip.root_path, [](const Clip::RootKey& key) {
      return wire::RootKey{key.time.raw(), Fixed32{key.place.x}.raw(), Fixed32{key.place.z}.raw()};
    });
    const auto root_path = keys.empty() ? 0 : builder_.CreateVectorOfStructs(keys);
    const auto versions = clip.versions.empty() ? 0 : write_all(clip.versions);
    return wire::CreateClip(builder_, write(clip.name), clip.length.raw(), clip.loops, events,
                            animation, root_path, versions);
  }

  flatbuffers::Offset<wire::BlendChild> write(const Motion::Child& child) const {
    return wire::CreateBlendChild(builder_, child.motion, child.x.raw(), child.y.raw(),
                                  write_unless(child.weight, {}), child.speed.raw(),
                                  child.cycle_offset.raw());
  }

  flatbuffers::Offset<wire::AnimatorMotion> write(const Motion& motion) const {
    const auto x = write_unless(motion.x, {});
    const auto y = write_unless(motion.y, {});
    return wire::CreateAnimatorMotion(builder_, static_cast<wire::MotionType>(motion.type),
                                      motion.clip, x, y,
                                      motion.children.empty() ? 0 : write_all(motion.children));
  }

  flatbuffers::Offset<wire::AnimatorState> write(const AnimatorState& state) const {
    const auto name = write(state.name);
    const auto path = state.path.text == state.name ? 0 : write(state.path.text);
    const auto cycle_offset = write_unless(state.cycle_offset, {});
    return wire::CreateAnimatorState(builder_, name, path, state.motion, cycle_offset,
                                     state.time ? write(*state.time) : 0);
  }

  flatbuffers::Offset<wire::Mask> write(const Mask& mask) const {
    const auto parts = write_all(mask.parts);
    const auto bones = write_all(mask.bones);
    return wire::CreateMask(builder_, parts, bones, write_all(mask.except));
  }

  flatbuffers::Offset<wire::Layer> write(const Layer& layer) const {
    const auto name = write(layer.name.text);
    const auto states = write_all(layer.states);
    const auto weight = write_unless(layer.weight, Fixed::one());
    return wire::CreateLayer(builder_, name, states, weight, layer.additive,
                             layer.mask ? write(*layer.mask) : 0,
                             static_cast<std::int16_t>(layer.sync ? *layer.sync : -1));
  }

  template <typename Item>
  auto write_all(const std::vector<Item>& items) const
      -> flatbuffers::Offset<flatbuffers::Vector<decltype(write(items.front()))>> {
    return builder_.CreateVector(tables_of(items, [&](const Item& item) { return write(item); }));
  }

  flatbuffers::FlatBufferBuilder& builder_;
  KindId kind_;
  const WireLayout& layout_;
};

class VariableWriter {
 public:
  VariableWriter(flatbuffers::FlatBufferBuilder& builder, const WireLayout& layout)
      : builder_(builder), layout_(layout) {}

  flatbuffers::Offset<wire::Variable> write(const std::string& name, const Type& type,
                                            std::size_t word, Range bounds = {},
                                            Visibility visible_to = Visibility::All,
                                            const std::vector<Word>* initial = nullptr) const {
    auto choices = type.choices ? write(*type.choices) : Choices{};
    if (type.may_be_none)
      choices.push_back(wire::CreateChoice(builder_, builder_.CreateString(none), 0));
    const auto members = write_side_by_side(type.fields());
    const bool has_capacity = type.base == Type::Text || type.is_collection();
    return wire::CreateVariableDirect(
        builder_, name.c_str(), static_cast<wire::VariableType>(type.base),
        static_cast<std::uint16_t>(word), bounds.low, bounds.high,
        choices.empty() ? nullptr : &choices, static_cast<wire::Visibility>(visible_to), initial,
        static_cast<std::uint16_t>(has_capacity ? type.capacity : Type::usual_text_bytes),
        type.base == Type::Row ? layout_.number_of(*type.table) : std::uint16_t{0},
        members.empty() ? nullptr : &members);
  }

  auto write_signature(const std::string& name, std::span<const PayloadField> payload) const {
    const auto fields = tables_of(payload, [&](const PayloadField& field) {
      return write(field.name, field.type, field.word, field.bounds, Visibility::All,
                   field.type.is_collection() ? nullptr : &field.initial);
    });
    return wire::CreateSignatureDirect(builder_, name.c_str(), &fields);
  }

  auto write(const Table& table) const {
    std::vector<Field> fields;
    for (const Column& column : table.columns) {
      if (column.is_visible) fields.push_back({column.name, column.type});
    }
    std::vector<Word> cells;
    for (std::size_t row = 0; row < table.keys.size(); ++row) {
      for (const Column& column : table.columns) {
        if (!column.is_visible) continue;
        const auto cell =
            std::span{column.cells}.subspan(row * column.type.words(), column.type.words());
        cells.insert(cells.end(), cell.begin(), cell.end());
      }
    }
    const auto rows = write(table.keys);
    const auto columns = write_side_by_side(fields);
    return wire::CreateDataTableDirect(builder_, table.name.c_str(), &rows, &columns, &cells);
  }

 private:
  using Choices = std::vector<flatbuffers::Offset<wire::Choice>>;

  Choices write(const std::vector<Name>& names) const {
    return tables_of(names, [&](const Name& name) {
      return wire::CreateChoiceDirect(builder_, name.text.c_str(), name.key);
    });
  }

  std::vector<flatbuffers::Offset<wire::Variable>> write_side_by_side(
      std::span<const Field> fields) const {
    std::size_t word = 0;
    return tables_of(fields, [&](const Field& field) {
      return write(field.name, field.type, std::exchange(word, word + field.type.words()));
    });
  }

  flatbuffers::FlatBufferBuilder& builder_;
  const WireLayout& layout_;
};

auto write_look(flatbuffers::FlatBufferBuilder& builder, const Look& look) {
  return wire::CreateLook(builder, static_cast<wire::Shape>(look.shape), to_float(look.size.x),
                          to_float(look.size.y), to_float(look.size.z), look.colour,
                          to_float(look.opacity));
}

auto write_kind(flatbuffers::FlatBufferBuilder& builder, const Kind& kind,
                const WireLayout& layout) {
  const auto states = tables_of(kind.behaviour.states, [&](const State& state) {
    const StateId parent = state.parent == StateId::None ? StateId::Root : state.parent;
    return wire::CreateStateDirect(builder, state.name.c_str(), static_cast<std::uint16_t>(parent),
                                   state.type == State::Type::Parallel, state.blocks);
  });
  std::vector<flatbuffers::Offset<wire::Variable>> variables;
  for (const Variable& variable : kind.behaviour.variables) {
    if (const auto word = layout.word_of(kind.id, variable.slot))
      variables.push_back(VariableWriter{builder, layout}.write(
          variable.name.text, variable.type, *word, variable.bounds, variable.visible_to));
  }
  const auto look = kind.look ? write_look(builder, *kind.look) : 0;
  const auto& players = layout.game().players;
  const bool playable =
      players && std::ranges::count(players->placements, kind.id, &Placement::kind) > 0;
  const auto animator = kind.animator.layers.empty()
                            ? 0
                            : AnimatorWriter{builder, kind.id, layout}.write(kind.animator);
  std::vector<flatbuffers::Offset<flatbuffers::String>> hidden;
  if (kind.model) {
    hidden = tables_of(kind.model->hidden_parts,
                       [&](const std::string& name) { return builder.CreateString(name); });
  }
  return wire::CreateKindDirect(builder, kind.name.text.c_str(), &states, &variables, animator,
                                kind.model ? kind.model->url.c_str() : nullptr, look,
                                kind.always_in_view, playable, hidden.empty() ? nullptr : &hidden);
}

}  // namespace

ManifestTail write_manifest_tail(const WireLayout& layout) {
  const Game& game = layout.game();
  flatbuffers::FlatBufferBuilder builder;
  const auto controls = tables_of(game.controls, [&](const Control& control) {
    return wire::CreateControlDirect(builder, control.name.c_str(),
                                     static_cast<wire::ControlType>(control.type), control.index);
  });
  const auto kinds =
      tables_of(game.kinds, [&](const Kind& kind) { return write_kind(builder, kind, layout); });
  const VariableWriter variables{builder, layout};
  const auto tables =
      tables_of(layout.tables(), [&](const Table* table) { return variables.write(*table); });
  const auto events = tables_of(layout.events(), [&](EventId id) {
    return variables.write_signature(game.events[id].name.text, game.events.payload(id));
  });
  const auto messages = tables_of(game.messages, [&](const MessageType& message) {
    return variables.write_signature(message.name, message.fields);
  });
  ManifestTail tail{.controls = builder.CreateVector(controls).o,
                    .kinds = builder.CreateVector(kinds).o,
                    .events = builder.CreateVector(events).o,
                    .messages = builder.CreateVector(messages).o,
                    .level = write_level(builder, game).o,
                    .tables = tables.empty() ? 0 : builder.CreateVector(tables).o};
  builder.Align(wire::message_alignment);
  tail.size_without_program = builder.GetSize();
  const auto number_of = [&](const Table& table) { return layout.number_of(table); };
  if (game.program) tail.program = write_program(builder, layout, number_of).o;
  builder.Align(wire::message_alignment);
  const std::uint8_t* first = builder.GetCurrentBufferPointer();
  tail.bytes.assign(first, first + builder.GetSize());
  return tail;
}

}  // namespace statecast
