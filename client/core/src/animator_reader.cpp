#include "animator_reader.h"

#include <algorithm>

namespace statecast::client {
namespace {

/// Blends may share children, so a short list can expand to a huge tree.
void check_motions(const Animator& animator, Validator& validator) {
  struct Size {
    std::size_t depth = 0;
    std::uint64_t motions = 1;
  };
  std::vector<Size> sizes;
  for (const Motion& motion : animator.motions) {
    Size size;
    for (const Motion::Child& child : motion.children) {
      if (!validator.require(child.motion < sizes.size(),
                             "a blend comes before one of its children"))
        return;
      size.depth = std::max(size.depth, sizes[child.motion].depth + 1);
      size.motions += sizes[child.motion].motions;
    }
    validator.require(size.depth <= limits::blend_depth, "blends nest too deeply");
    validator.require(size.motions <= limits::motions, "a blend has too many motions");
    sizes.push_back(size);

    if (motion.type == Motion::Type::Clip) {
      validator.require(motion.clip < animator.clips.size(), "a motion names no clip");
      continue;
    }
    validator.require(!motion.children.empty(), "a blend has no children");
    validator.require(!motion.is_planar() || motion.children.size() <= limits::planar_motions,
                      "a blend has too many children");
    validator.require(motion.type != Motion::Type::Linear ||
                          std::ranges::is_sorted(motion.children, {}, &Motion::Child::x),
                      "a blend's thresholds do not rise");
  }
}

void check_layers(const Animator& animator, Validator& validator) {
  for (const Layer& layer : animator.layers) {
    for (const AnimatorState& state : layer.states) {
      validator.require(state.motion < animator.motions.size(),
                        "an animator's state names no motion");
    }
    if (!layer.sync) continue;
    validator.require(*layer.sync < animator.layers.size() && !animator.layers[*layer.sync].sync &&
                          animator.layers[*layer.sync].states.size() == layer.states.size(),
                      "a layer is synced to none that has its states");
  }
}

void check_frames(const Animator& animator, Validator& validator) {
  const std::size_t size = animator.frame_times.size();
  for (const Clip& clip : animator.clips) {
    for (const Clip::Version& version : clip.versions) {
      const FrameSequence& frames = version.frames;
      validator.require(frames.count == 0 || std::max(frames.first, frames.last) < size,
                        "a clip plays a frame that its sheet lacks");
    }
  }
}

AnimatorNames keep_names(const Animator& animator, ManifestCopier& copier) {
  AnimatorNames names;
  for (const Clip& clip : animator.clips) {
    AnimatorNames::OfClip& kept = names.clips.emplace_back();
    kept = {copier.keep(clip.name),
            copier.keep(clip.animation.empty() ? clip.name : clip.animation)};
    for (const Clip::TimedEvent& event : clip.events)
      kept.events.push_back(copier.keep(event.name));
    for (const Clip::Version& version : clip.versions)
      kept.versions.push_back(copier.keep(version.animation));
  }
  for (const Layer& layer : animator.layers) {
    AnimatorNames::OfLayer& kept = names.layers.emplace_back();
    kept.name = copier.keep(layer.name.text);
    if (const auto& mask = layer.mask)
      kept.mask = copier.keep(LayerMask{mask->parts, mask->bones, mask->except});
    for (const AnimatorState& state : layer.states)
      kept.states.push_back({copier.keep(state.name), copier.keep(state.path.text)});
  }
  return names;
}

class AnimatorReader {
 public:
  AnimatorReader(ManifestCopier& copier, const KindDefinition& kind)
      : copier_(copier), kind_(kind) {}

  Animator read(const wire::Animator& source) const {
    copier_.require(source.layers()->size() <= limits::layers, "there are too many layers");
    return {copier_.text(source.name()),  read_all(source.clips()),
            read_all(source.motions()),   read_all(source.layers()),
            copier_.text(source.sheet()), FrameTimes{copier_.view(source.frame_durations())}};
  }

 private:
  Fixed coordinate(Word raw) const {
    constexpr Word furthest = Fixed::from_int(limits::blend_coordinate).raw();
    copier_.require(raw >= -furthest && raw <= furthest, "a number in an animator is out of range");
    return Fixed::from_raw(raw);
  }

  std::string read(const flatbuffers::String& source) const { return copier_.text(&source); }

  Operand read(const wire::Operand* source, Fixed otherwise = {}) const {
    if (source == nullptr) return {otherwise};
    if (source->parameter() < 0) return {coordinate(source->constant())};
    const auto word = static_cast<Slot>(source->parameter());
    copier_.require(word < kind_.variable_of_word.size() &&
                        kind_.variables[kind_.variable_of_word[word]].type == VariableType::Float,
                    "an animator's parameter is not a float");
    return {.parameter = word};
  }

  Clip::TimedEvent read(const wire::ClipEvent& source) const {
    return {read(*source.name()), Fixed::from_raw(source.time())};
  }

  Clip::Version read(const wire::ClipVersion& source) const {
    return {read(*source.animation()),
            {source.first_frame(), source.last_frame(), source.frame_count(), source.ping_pong()},
            Fixed::from_raw(source.from_yaw()),
            source.mirrored()};
  }

  Clip read(const wire::Clip& source) const {
    Clip clip{read(*source.name()), Fixed::from_raw(source.length()), source.loops(),
              read_all(source.events()), copier_.text(source.animation())};
    copier_.require(clip.length >= Fixed{}, "a clip has a negative length");
    copier_.require(clip.events.size() <= limits::clip_events, "a clip has too many events");
    Fixed earliest;
    for (const Clip::TimedEvent& event : clip.events) {
      copier_.require(event.time >= earliest && event.time <= clip.length,
                      "a clip's event is out of place");
      earliest = event.time;
    }
    const auto keys = copier_.view(source.root_path());
    copier_.require(
        keys.size() <= limits::root_keys && std::ranges::is_sorted(keys, {}, &wire::RootKey::time),
        "a clip's root path is out of order, or too long");
    for (const wire::RootKey& key : keys) {
      clip.root_path.push_back(
          {std::clamp(Fixed::from_raw(key.time()), {}, std::max(clip.length, Fixed{})),
           {Fixed::from_raw(key.x()), {}, Fixed::from_raw(key.z())}});
    }
    clip.versions = read_all(source.versions());
    return clip;
  }

  Motion::Child read(const wire::BlendChild& source) const {
    copier_.require(source.speed() != 0, "a blend's child has no speed");
    return {.x = coordinate(source.x()),
            .y = coordinate(source.y()),
            .weight = read(source.weight()),
            .speed = coordinate(source.speed()),
            .cycle_offset = coordinate(source.cycle_offset()),
            .motion = source.motion()};
  }

  Motion read(const wire::AnimatorMotion& source) const {
    copier_.require(source.type() <= wire::MotionType::MAX, "a motion has an unknown type");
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
  check_motions(animator, copier);
  check_layers(animator, copier);
  check_frames(animator, copier);
  if (copier.ok()) animator.find_root_motion();
  kind.animator_names = keep_names(animator, copier);
  kind.has_clip_events = animator.has_clip_events();
  kind.animator = std::move(animator);
}

}  // namespace statecast::client
