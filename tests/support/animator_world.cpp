#include "support/animator_world.h"

#include "animation/pose.h"

namespace statecast::test {

Files animated(const std::string& animator, const std::string& behaviour) {
  return {{"game.yaml", R"(
game: test
settings: { tick_rate: 10 }
kinds: { it: it.yaml, player: player.yaml }
players: { kind: player }
spawn: { kind: it })"},
          {"player.yaml", "behaviour: player"},
          {"it.yaml", "behaviour: it\nanimator: body.yaml" + behaviour},
          {"body.yaml", "animator: body" + animator}};
}

void AnimatorWorld::put(const std::string& parameter, double value) {
  set(parameter, value);
  run();
}

std::string AnimatorWorld::play_to(Ticks tick) {
  std::string story;
  while (now() < tick) {
    run();
    if (layer_state(0).entered != world().now()) continue;
    story += fmt::format("{}{}@{}", story.empty() ? "" : " ", playing(), now());
  }
  return story;
}

std::string AnimatorWorld::playing(std::size_t layer) const {
  const Animator& animator = world().inspect(entity()).kind().animator;
  return animator.layers[layer].states[layer_state(layer).current().state].path.text;
}

std::string AnimatorWorld::pose(std::size_t layer) const {
  std::string text;
  for (const auto& [name, seconds, weight] : clips(layer)) {
    text += fmt::format("{}{} {} x{}", text.empty() ? "" : ", ", name, to_string(seconds),
                        to_string(weight));
  }
  return text;
}

double AnimatorWorld::weight(const std::string& clip) const {
  Fixed total;
  for (const auto& [name, seconds, weight] : clips(0)) total += name == clip ? weight : Fixed{};
  return total.to_double();
}

LayerState AnimatorWorld::layer_state(std::size_t layer) const {
  const Animator& animator = world().inspect(entity()).kind().animator;
  return world().population().layer(entity(), animator.source_of(layer));
}

std::vector<std::tuple<std::string, Fixed, Fixed>> AnimatorWorld::clips(std::size_t layer) const {
  const EntityView self = world().inspect(entity());
  const Animator& animator = self.kind().animator;
  std::vector<std::tuple<std::string, Fixed, Fixed>> found;
  pose_layer(animator, animator.layers[layer], layer_state(layer), moment_of(self.now()),
             PresentParameters{self}, [&](const ClipPose& pose) {
               found.emplace_back(animator.clips[pose.clip].name,
                                  pose.time / self.game().settings.tick_rate, pose.weight);
             });
  return found;
}

}  // namespace statecast::test
