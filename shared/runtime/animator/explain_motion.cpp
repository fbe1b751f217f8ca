#include "runtime/animator/explain_motion.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "animation/pose.h"
#include "runtime/animator/animate.h"

namespace statecast {
namespace {

/// A parameter's name, or the number in its place.
std::string describe_operand(const Kind& kind, const Operand& operand) {
  if (!operand.parameter) return to_string(operand.constant);
  return std::ranges::find(kind.behaviour.variables, *operand.parameter, &Variable::slot)
      ->name.text;
}

std::string describe_axes(const Kind& kind, const Motion& blend) {
  const std::string x = describe_operand(kind, blend.x);
  return blend.is_planar() ? fmt::format("[{}, {}]", x, describe_operand(kind, blend.y)) : x;
}

class MotionExplainer {
 public:
  MotionExplainer(const EntityView& self, MotionReport& report) : self_(self), report_(report) {}

  /// The innermost blend that gives a clip no weight is the one that says why.
  std::vector<ClipReport> clips_under(std::uint16_t index) {
    const Motion& motion = animator_.motions[index];
    if (motion.type == Motion::Type::Clip) {
      if (animator_.clips[motion.clip].name.empty()) return {};
      return {{.clip = motion.clip}};
    }
    read(motion.x);
    read(motion.y);
    std::set<std::uint16_t> weighted;
    blend_clips(animator_, index, {}, parameters_,
                [&](const BlendedClip& part) { weighted.insert(part.clip); });

    std::vector<ClipReport> clips;
    std::map<std::uint16_t, std::size_t> listed;
    for (std::size_t child = 0; child < motion.children.size(); ++child) {
      read(motion.children[child].weight);
      for (ClipReport& clip : clips_under(motion.children[child].motion)) {
        if (const auto [first, is_new] = listed.try_emplace(clip.clip, clips.size()); !is_new) {
          if (!weighted.contains(clip.clip))
            clips[first->second].reason = "none of the motions that play it has any weight";
          continue;
        }
        if (weighted.contains(clip.clip)) {
          clip.reason.clear();
        } else if (clip.reason.empty()) {
          clip.reason = why_unweighted(motion, child);
        }
        clips.push_back(std::move(clip));
      }
    }
    return clips;
  }

  void read(const Operand& operand) {
    if (!operand.parameter || !read_.insert(*operand.parameter).second) return;
    report_.readings.push_back({describe_operand(kind_, operand), value_of(operand)});
  }

 private:
  std::string why_unweighted(const Motion& blend, std::size_t index) const {
    const Motion::Child& child = blend.children[index];
    if (blend.is_direct()) {
      if (!child.weight.parameter) return "its weight is " + value_of(child.weight);
      return fmt::format("its weight, {}, is {}", describe_operand(kind_, child.weight),
                         value_of(child.weight));
    }
    const std::string axes = describe_axes(kind_, blend);
    if (blend.is_planar()) {
      return fmt::format("{} is [{}, {}], and it plays near [{}, {}]", axes, value_of(blend.x),
                         value_of(blend.y), to_string(child.x), to_string(child.y));
    }
    if (blend.x.value(parameters_) == child.x)
      return fmt::format("{} is {}, where another motion plays instead", axes, value_of(blend.x));
    const bool is_too_low = blend.x.value(parameters_) < child.x && index > 0;
    const std::size_t neighbour =
        is_too_low ? index - 1 : std::min(index + 1, blend.children.size() - 1);
    return fmt::format("{} is {}, and it plays only {} {}", axes, value_of(blend.x),
                       is_too_low ? "above" : "below", to_string(blend.children[neighbour].x));
  }

  std::string value_of(const Operand& operand) const {
    return to_string(operand.value(parameters_));
  }

  const EntityView& self_;
  MotionReport& report_;
  const Kind& kind_ = self_.kind();
  const Animator& animator_ = kind_.animator;
  PresentParameters parameters_{self_};
  std::set<Slot> read_;
};

}  // namespace

MotionReport explain_motion(const EntityView& self, const Layer& layer, const LayerState& state,
                            std::size_t track) {
  const Fixed moment = moment_of(self.now());
  MotionReport report{state.tracks()[track].state, fade_weight(state, track, moment)};
  const AnimatorState& shown = layer.states[report.state];
  MotionExplainer explainer{self, report};
  report.clips = explainer.clips_under(shown.motion);
  if (shown.time) explainer.read(*shown.time);

  // Posed alone, since a pose does not say which track a clip comes from.
  LayerState alone = state;
  alone.storage.front() = state.tracks()[track];
  alone.count = 1;
  std::map<std::uint16_t, ClipPose> poses;
  pose_layer(self.kind().animator, layer, alone, moment, PresentParameters{self},
             [&](const ClipPose& pose) {
               const auto [found, is_new] = poses.try_emplace(pose.clip, pose);
               if (!is_new) found->second.weight += pose.weight;
             });
  for (ClipReport& clip : report.clips) {
    clip.weight = poses[clip.clip].weight * report.weight;
    clip.time = poses[clip.clip].time;
  }
  return report;
}

std::string describe(const Kind& kind, const Motion& motion) {
  const Animator& animator = kind.animator;
  if (motion.type == Motion::Type::Clip) return animator.clips[motion.clip].name;
  std::vector<std::string> parts;
  for (const Motion::Child& child : motion.children) {
    const Motion& inner = animator.motions[child.motion];
    const std::string part = describe(kind, inner);
    if (part.empty()) continue;
    parts.push_back(inner.type == Motion::Type::Clip ? part : fmt::format("({})", part));
  }
  const std::string blend =
      motion.is_direct() ? "direct blend" : "blend by " + describe_axes(kind, motion);
  return parts.empty() ? "" : fmt::format("{} of {}", blend, fmt::join(parts, ", "));
}

}  // namespace statecast
