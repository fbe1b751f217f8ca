#include "support/animator_soak.h"

#include <statecast/session.h>

#include "animation/clip_events.h"
#include "room/replication/replicator.h"
#include "support/games.h"

namespace statecast::test {
namespace {

Word random_value(const Variable& parameter, Random& random) {
  switch (parameter.type.base) {
    case Type::Trigger: return 1;
    case Type::Bool: return random.between(0, 1);
    case Type::Int: return random.between(-1, 8);
    default: break;
  }
  // Thresholds are most often whole numbers, and most often small.
  const Word reach = std::array<Word, 4>{1, 1, 6, 200}[random.between(0, 3)];
  const Fixed value = random.between(Fixed::from_int(-reach), Fixed::from_int(reach));
  return random.between(0, 3) == 0 ? Fixed::from_int(value.round()).raw() : value.raw();
}

bool has_direct_blend(const Animator& animator, std::uint16_t index) {
  const Motion& motion = animator.motions[index];
  return motion.is_direct() ||
         std::ranges::any_of(motion.children, [&](const Motion::Child& child) {
           return has_direct_blend(animator, child.motion);
         });
}

class Soak {
 public:
  Soak(const Content& content, const Content& twin, std::uint64_t seed)
      : world_(*content.game, {.only = content.subject}),
        twin_content_(twin),
        twin_(*twin.game, {.wake_everyone = true, .only = twin.subject}),
        id_(world_.changes().spawned.at(0)),
        random_(seed) {}

  std::size_t run(Ticks ticks) {
    Replicator replicator{world_};
    View& view = replicator.open({});
    const ManifestOptions manifest_options;
    client::Session session{{.on_animator = [&](const client::AnimatorChange&) { ++entries_; },
                             .on_clip_event = [&](const client::ClipEvent&) { --events_owed_; }}};
    client::Sample sample;
    for (; ticks > 0; --ticks) {
      replicator.publish();
      if (replicator.is_due(view)) {
        const auto frame = replicator.take_frame(
            view, {.manifest_options = view.last_frame ? nullptr : &manifest_options});
        session.receive(frame.copy(), {});
      }
      session.advance_to(world_.now().number);
      require(session.sample(id_.number, world_.now().number, sample), "the client has no sample");
      check(sample);
      step();
    }
    return entries_;
  }

 private:
  void step() {
    std::vector<Command> commands;
    const auto& variables = world_.inspect(*world_.population().find(id_)).behaviour().variables;
    // Bursts of changes, and lulls in which exit times come round and the entity sleeps.
    const Word odds = world_.now().number / 100 % 2 == 0 ? 2 : 30;
    while (!variables.empty() && random_.between(1, odds) == 1) {
      const Variable& variable = variables[random_.between(0, std::ssize(variables) - 1)];
      if (!variable.set_by.empty()) continue;
      commands.emplace_back(Order{
          Order::Type::SetVariable, id_, variable.name.text, {random_value(variable, random_)}});
    }
    require(world_.step(commands).hash == step_twin(twin_, twin_content_, commands).hash,
            "the twin differs");
  }

  void check(const client::Sample& sample) {
    const Entity& entity = *world_.population().find(id_);
    const EntityView self = world_.inspect(entity);
    const Animator& animator = self.kind().animator;
    const PresentParameters parameters{self};
    const auto count = [&](const FiredEvent&) { ++events_owed_; };
    int events_next = 0;
    before_.resize(animator.layers.size());
    for (std::size_t i = 0; i < animator.layers.size(); ++i) {
      const LayerState state = world_.population().layer(entity, animator.source_of(i));
      check_layer(self, animator.layers[i], state, sample.layers()[i]);
      const ClipEvents events{animator, animator.layers[i], state, self.now(), parameters};
      events.on_entry(&before_[i], count);
      before_[i] = state;
      events.on_next_tick([&](const FiredEvent&) { ++events_next; });
    }
    require(std::exchange(events_owed_, events_next) == 0, "the client's clip events differ");
  }

  void check_layer(const EntityView& self, const Layer& layer, const LayerState& state,
                   const client::LayerSample& shown) const {
    const Animator& animator = self.kind().animator;
    const PresentParameters parameters{self};
    require(shown.weight == layer.weight.value(parameters).to_double(),
            "the client's layer weight differs");
    if (layer.states.empty()) return;
    require(shown.path == layer.states[state.current().state].path.text,
            "the client's state differs");
    const double tick_seconds = 1.0 / static_cast<double>(self.game().settings.tick_rate);
    std::size_t index = 0;
    Fixed total;
    pose_layer(animator, layer, state, moment_of(self.now()), parameters,
               [&](const ClipPose& pose) {
                 const client::ClipSample& clip = shown.clips.at(index++);
                 require(clip.name == animator.clips[pose.clip].name &&
                             clip.weight == pose.weight.to_double() &&
                             clip.time == pose.time.to_double() * tick_seconds,
                         "the client's clips differ");
                 require(pose.weight > Fixed{}, "a weight is not positive");
                 total += pose.weight;
               });
    require(index == shown.clips.size(), "the client has more clips");
    const auto is_direct = [&](const Track& track) {
      return has_direct_blend(animator, layer.states[track.state].motion);
    };
    require(total == Fixed::one() || std::ranges::any_of(state.showing(self.now()), is_direct),
            "the weights do not sum to 1");
  }

  void require(bool holds, const char* problem) const {
    if (!holds) throw std::logic_error{fmt::format("on tick {}, {}", world_.now().number, problem)};
  }

  World world_;
  const Content& twin_content_;
  World twin_;
  EntityId id_;
  Random random_;
  std::size_t entries_ = 0;
  int events_owed_ = 0;
  std::vector<LayerState> before_;  ///< Each layer on the tick before.
};

}  // namespace

std::size_t soak(const Content& content, const Content& twin, Ticks ticks, std::uint64_t seed) {
  return Soak{content, twin, seed}.run(ticks);
}

}  // namespace statecast::test
