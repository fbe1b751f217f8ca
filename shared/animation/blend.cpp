#include "animation/blend.h"

#include <algorithm>

namespace statecast {
namespace {

template <typename Visit>
struct BlendTreeWalk {
  const Animator& animator;
  Parameters parameters;
  Visit visit;

  void blend_clips(const Motion& motion, const BlendedClip& whole) const {
    if (whole.weight == Fixed{}) return;
    if (motion.type == Motion::Type::Clip) {
      BlendedClip part = whole;
      part.clip = motion.clip;
      visit(part);
    } else if (motion.type == Motion::Type::Linear) {
      blend_linear(motion, whole);
    } else if (motion.is_direct()) {
      blend_direct(motion, whole);
    } else {
      const PlanarWeights weights =
          planar_weights(motion, motion.x.value(parameters), motion.y.value(parameters));
      blend_normalised(motion, whole, [&](std::size_t i) -> Fixed { return weights[i]; });
    }
  }

  [[gnu::always_inline]] void give(const Motion::Child& child, BlendedClip part,
                                   Fixed weight) const {
    part.weight = weight;
    if (child.speed != Fixed::one()) part.speed = part.speed * abs(child.speed);
    if (child.speed < Fixed{}) {
      part.backwards = !part.backwards;
      part.shift = Fixed::one() - part.shift;
    }
    part.shift += child.cycle_offset;
    const Motion& motion = animator.motions[child.motion];
    // Nearly every child is a clip, which is not worth a call.
    if (motion.type != Motion::Type::Clip) return blend_clips(motion, BlendedClip{part});
    part.clip = motion.clip;
    if (weight != Fixed{}) visit(part);
  }

  void blend_linear(const Motion& motion, const BlendedClip& whole) const {
    const auto& children = motion.children;
    const Fixed x = std::clamp(motion.x.value(parameters), children.front().x, children.back().x);
    const auto above = std::ranges::lower_bound(children, x, {}, &Motion::Child::x);
    Fixed below_weight;
    if (above->x != x) {
      const auto below = std::prev(above);
      below_weight = scaled(whole.weight, above->x - x, above->x - below->x);
      give(*below, whole, below_weight);
    }
    give(*above, whole, whole.weight - below_weight);
  }

  void blend_direct(const Motion& motion, const BlendedClip& whole) const {
    const auto weight = [&](std::size_t i) {
      return std::max(motion.children[i].weight.value(parameters), Fixed{});
    };
    if (motion.type != Motion::Type::Direct) return blend_normalised(motion, whole, weight);
    for (std::size_t i = 0; i < motion.children.size(); ++i) {
      give(motion.children[i], whole, whole.weight * weight(i));
    }
  }

  template <typename Weight>
  void blend_normalised(const Motion& motion, const BlendedClip& whole,
                        const Weight& weight) const {
    Fixed total;
    for (std::size_t i = 0; i < motion.children.size(); ++i) total += weight(i);
    // Rounding running totals, rather than each part, keeps the sum exact.
    Fixed through;
    Fixed given;
    for (std::size_t i = 0; i < motion.children.size(); ++i) {
      through += weight(i);
      const Fixed due = scaled(whole.weight, through, total);
      give(motion.children[i], whole, due - std::exchange(given, due));
    }
  }
};

}  // namespace

void blend_clips(const Animator& animator, std::uint16_t motion, const BlendedClip& whole,
                 Parameters parameters, FunctionRef<void(const BlendedClip&)> visit) {
  BlendTreeWalk<decltype(visit)>{animator, parameters, visit}.blend_clips(animator.motions[motion],
                                                                          whole);
}

Fixed blended_length(const Animator& animator, std::uint16_t motion, Parameters parameters,
                     Fixed pose_length) {
  Fixed sum;
  const auto add = [&](const BlendedClip& part) {
    const Fixed own = animator.clips[part.clip].length;
    const Fixed length = own > Fixed{} ? own : pose_length;
    // Dividing by the constant is far quicker.
    sum +=
        part.speed == Fixed::one() ? length * part.weight : scaled(length, part.weight, part.speed);
  };
  BlendTreeWalk<decltype(add)>{animator, parameters, add}.blend_clips(animator.motions[motion], {});
  return sum > Fixed{} ? sum : pose_length;
}

}  // namespace statecast
