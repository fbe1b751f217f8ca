#include "animator_reader.h"

#include <algorithm>

namespace statecast::client {
namespace {

/// Blends may share children, so a short list can expand to a huge tree.
void check_motions(const Animator& animator) {
  struct Size {
    std::size_t depth = 0;
    std::size_t motions = 1;
  };
  std::vector<Size> sizes;
  for (const Motion& motion : animator.motions) {
    Size size;
    for (const Motion::Child& child : motion.children) {
      require(child.motion < sizes.size(), "a blend comes before one of its children");
      size.depth = std::max(size.depth, sizes[child.motion].depth + 1);
      size.motions += sizes[child.motion].motions;
    }
    require(size.depth <= limits::blend_depth, "blends nest too deeply");
    require(size.motions <= limits::motions, "a blend has too many motions");
    sizes.push_back(size);

    if (motion.type == Motion::Type::Clip) {
      require(motion.clip < animator.clips.size(), "a motion names no clip");
      continue;
    }
    require(!motion.children.empty(), "a blend has no children");
    require(!motion.is_planar() || motion.children.size() <= limits::planar_motions,
            "a blend has too many children");
    require(motion.type != Motion::Type::Linear ||
                std::ranges::is_sorted(motion.children, {}, &Motion::Child::x),
            "a blend's thresholds do not rise");
  }
}

void check_layers(const Animator& animator) {
  for (const Layer& layer : animator.layers) {
    for (const AnimatorState& state : layer.states) {
      require(state.motion < animator.motions.size(), "an animator's state names no motion");
    }
    if (!layer.sync) continue;
    require(*layer.sync < animator.layers.size() && !animator.layers[*layer.sync].sync &&
                animator.layers[*layer.sync].states.size() == layer.states.size(),
            "a layer is synced to none that has its states");
  }
}

Fixed coordinate(Word raw) {
  constexpr Word furthest = Fixed::from_int(limits::blend_coordinate).raw();
  require(raw >= -furthest && raw <= furthest, "a number in an animator is out of range");
  return Fixed::from_raw(raw);
}

class AnimatorReader {
 public:
  AnimatorReader(ManifestCopier& copier, const KindDefinition& kind)
      : copier_(copier), kind_(kind) {}

  Animator read(const wire::Animator& source) const {
    require(source.layers()->size() <= limits::layers, "there are too many layers");
    return {copier_.text(source.name()), read_all(source.clips()), read_all(source.motions()),
            read_all(source.layers())};
  }

 private:
  std::string read(const flatbuffers::String& source) const { return copier_.text(&source); }

  Operand read(const wire::Operand* source, Fixed otherwise = {}) const {
    if (source == nullptr) return {otherwise};
    if (source->parameter() < 0) return {coordinate(source->constant())};
    const auto word = static_cast<Slot>(source->parameter());
    require(word < kind_.variable_of_word.size() &&
                kind_.variables[kind_.variable_of_word[word]].type == VariableType::Float,
            "an animator's parameter is not a float");
    return {.parameter = word};
  }

  Clip::TimedEvent read(const wire::ClipEvent& source) const {
    return {read(*source.name()), Fixed::from_raw(source.time())};
  }

  Clip read(const wire::Clip& source) const {
    Clip clip{read(*source.name()), Fixed::from_raw(source.length()), source.loops(),
              read_all(source.events())};
    require(clip.length >= Fixed{}, "a clip has a negative length");
    require(clip.events.size() <= limits::clip_events, "a clip has too many events");
    Fixed earliest;
    for (const Clip::TimedEvent& event : clip.events) {
      require(event.time >= earliest && event.time <= clip.length,
              "a clip's event is out of place");
      earliest = event.time;
    }
    return clip;
  }

  Motion::Child read(const wire::BlendChild& source) const {
    return {.x = coordinate(source.x()),
            .y = coordinate(source.y()),
            .weight = read(source.weight()),
            .speed = source.backwards() ? -Fixed::one() : Fixed::one(),
            .cycle_offset = coordinate(source.cycle_offset()),
            .motion = source.motion()};
  }

  Motion read(const wire::AnimatorMotion& source) const {
    require(source.type() <= wire::MotionType::MAX, "a motion has an unknown type");
    return {static_cast<Motion::Type>(source.type()), source.clip(), read(source.x()),
            read(source.y()), read_all(source.children())};
  }

  AnimatorState read(const wire::AnimatorState& source) const {
    return {.name = read(*source.name()),
            .path = Name{read(source.path() != nullptr ? *source.path() : *source.name())},
            .motion = source.motion(),
            .cycle_offset = read(source.cycle_offset()),
            .time = source.time() != nullptr ? std::optional{read(source.time())} : std::nullopt};
  }

  Layer read(const wire::Layer& source) const {
    Layer layer{Name{read(*source.name())}, read_all(source.states()),
                read(source.weight(), Fixed::one()), source.additive()};
    if (const wire::Mask* mask = source.mask()) {
      layer.mask = {read_all(mask->parts()), read_all(mask->bones()), read_all(mask->except())};
    }
    if (source.sync() >= 0)
      layer.sync = static_cast<std::uint8_t>(std::min<int>(source.sync(), UINT8_MAX));
    return layer;
  }

  template <typename Item>
  auto read_all(const flatbuffers::Vector<Item>* items) const
      -> std::vector<decltype(read(*items->Get(0)))> {
    return copier_.list(items, [this](const auto& item) { return this->read(item); });
  }

  ManifestCopier& copier_;
  const KindDefinition& kind_;
};

}  // namespace

void read_animator(const wire::Animator& source, ManifestCopier& copier, KindDefinition& kind) {
  Animator animator = AnimatorReader{copier, kind}.read(source);
  check_motions(animator);
  check_layers(animator);
  for (const Layer& layer : animator.layers) {
    const Mask mask = layer.mask.value_or(Mask{});
    kind.masks.push_back({mask.parts, mask.bones, mask.except});
  }
  kind.has_clip_events = animator.has_clip_events();
  kind.animator = std::move(animator);
}

}  // namespace statecast::client
