#include "room/replication/animation.h"

#include "animation/clip_events.h"
#include "room/replication/tables.h"
#include "runtime/animator/parameters.h"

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
    return wire::CreateAnimator(builder_, write(animator.name), clips, motions, layers);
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

  flatbuffers::Offset<wire::ClipEvent> write(const Clip::Event& event) const {
    return wire::CreateClipEvent(builder_, write(event.name), event.time.raw());
  }

  flatbuffers::Offset<wire::Clip> write(const Clip& clip) const {
    const auto events = clip.events.empty() ? 0 : write_all(clip.events);
    return wire::CreateClip(builder_, write(clip.name), clip.length.raw(), clip.loops, events);
  }

  flatbuffers::Offset<wire::BlendChild> write(const Motion::Child& child) const {
    return wire::CreateBlendChild(builder_, child.motion, child.x.raw(), child.y.raw(),
                                  write_unless(child.weight, {}), child.speed < Fixed{},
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

}  // namespace

flatbuffers::Offset<wire::Animator> write_animator(flatbuffers::FlatBufferBuilder& builder,
                                                   const Kind& kind, const WireLayout& layout) {
  if (kind.animator.layers.empty()) return {};
  return AnimatorWriter{builder, kind.id, layout}.write(kind.animator);
}

void each_track(EntityId entity, std::size_t layer, const LayerState& state,
                FunctionRef<void(const wire::Track&)> visit) {
  for (std::uint8_t index = 0; index < state.count; ++index) {
    const Track& track = state.tracks()[index];
    visit({entity.number, state.since.number, state.entered.number, track.time.raw(),
           track.length.raw(), track.speed.raw(), index == 0 ? state.fade.raw() : track.share,
           track.state, static_cast<std::uint8_t>(layer), index});
  }
}

Tick next_clip_event(const EntityView& self, std::span<const LayerState> layers) {
  const Animator& animator = self.kind().animator;
  if (!animator.has_clip_events()) return Tick::never();
  // A parameter that is gliding may bring in any clip of a blend.
  if (is_any_parameter_gliding(self)) return self.now() + 1;
  const PresentParameters parameters{self};
  Tick next = Tick::never();
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const ClipEvents events{animator, animator.layers[i], layers[animator.source_of(i)], self.now(),
                            parameters};
    next = std::min(next, events.next([](const FiredEvent&) { return true; }));
  }
  return next;
}

}  // namespace statecast
