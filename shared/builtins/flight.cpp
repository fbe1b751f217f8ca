// fly: a projectile. Each step is swept before it is taken, so it cannot tunnel through anything.
#include "builtins/filter.h"

namespace statecast::builtins {
namespace {

class Fly final : public Activity {
 public:
  explicit Fly(const Arguments& arguments)
      : launch_(arguments.value("velocity", Type::Vector)),
        is_ballistic_(arguments.flag("ballistic")),
        radius_(arguments.constant("radius", own_radius(arguments.own_shape()), {},
                                   Fixed::from_int(10))),
        search_(arguments, "hit") {}

  std::vector<std::string> memory() const override {
    return {"step x", "step y", "step z", "rise", "outcome", "victim", "swept from"};
  }

  void enter(Self& self, Memory memory) const override {
    const Vec3 velocity = within_speed_limit(self.vector(launch_));
    const Ticks tick_rate = self.game().settings.tick_rate;
    set_step(memory, {velocity.x / tick_rate, {}, velocity.z / tick_rate});
    memory[Rise] = (velocity.y * Settings::gravity_scale / tick_rate).raw();
  }

  /// It ends on the tick after its last step, so that its actions find it where it struck.
  Status update(Self& self, Memory memory) const override {
    const auto outcome = static_cast<Status>(memory[Outcome]);
    if (outcome == Status::Succeeded) search_.act(self, EntityId::from_word(memory[Victim]));
    if (outcome == Status::Running) sweep(self, memory);
    return outcome;
  }

  void physics(const Self& self, Memory memory, Steering& steering) const override {
    steering = {.footing = Steering::Footing::Flying};
    if (memory[SweptFrom] != mark_of(self.position())) {
      // The entity has teleported since the sweep, so the sweep is void.
      memory[Outcome] = static_cast<Word>(Status::Running);
      return;
    }
    steering.velocity = to_vector(memory);
    if (flat(steering.velocity) != Vec3{}) steering.heading = yaw_of(steering.velocity);
  }

 private:
  enum : std::uint8_t { StepX, StepY, StepZ, Rise, Outcome, Victim, SweptFrom };

  static Fixed own_radius(const BodyShape& shape) {
    return shape.is_declared ? shape.radius : Fixed{};
  }
  static Word mark_of(const Vec3& at) {
    return static_cast<Word>(combine(combine(scramble(at.x.raw()), at.y.raw()), at.z.raw()));
  }
  /// Whether something at `point` can touch `other`, which may lean on the far side of a wall.
  static bool can_touch(const Self& self, const Vec3& point, const Sighting& other) {
    const Vec3& feet = other.position;
    const Fixed height =
        std::clamp(point.y, feet.y + other.shape->step, feet.y + other.shape->height);
    return self.level().closed_blocker(other.id) != nullptr ||
           self.level().is_clear(point, {feet.x, height, feet.z}, {self.id(), other.id});
  }
  static void set_step(Memory memory, const Vec3& step) {
    std::ranges::copy(vector_words(step), memory.begin());
  }

  void sweep(const Self& self, Memory memory) const {
    const Settings& settings = self.game().settings;
    const Fixed gravity = is_ballistic_ ? settings.per_tick_squared(self.shape().gravity) : Fixed{};
    const Fixed longest_step = Fixed::ratio(limits::speed_metres_per_second, settings.tick_rate);
    const Fixed rise = Fixed::from_raw(memory[Rise]);
    memory[Rise] = std::max(rise - gravity, -longest_step * Settings::gravity_scale).raw();
    Vec3 step = to_vector(memory);
    step.y = (rise - gravity / 2) / Settings::gravity_scale;

    const Vec3 from = self.position();
    const Hit wall = self.level().raycast(from, from + step, {self.id()});
    memory[SweptFrom] = mark_of(from);
    const Fixed reach = length(step) + longest_step + radius_ + self.game().longest_extent;
    std::optional<std::pair<Fixed, EntityId>> victim;
    search_.each_near(self, from, reach, [&](const Sighting& other) {
      // In the target's frame of reference, so that two fast bodies cannot pass through each other.
      const Hit hit = hit_body(self, from, from + step - other.velocity, radius_, other);
      if (!hit || other.id == self.owner() ||
          !is_before_walls(self, from, from + step, wall, other, hit))
        return;
      const std::pair candidate{*hit, other.id};
      if ((!victim || candidate < *victim) && search_.accepts(self, other.id) &&
          can_touch(self, from + step * *hit, other))
        victim = candidate;
    });

    if (victim || wall) {
      // A little short, or rounding could leave it behind the wall.
      const Fixed distance = length(step);
      const Fixed travelled = distance * (victim ? victim->first : *wall) - Fixed::ratio(1, 100);
      step = resized(step, distance, std::max(travelled, Fixed{}));
      memory[Outcome] = static_cast<Word>(victim ? Status::Succeeded : Status::Failed);
      memory[Victim] = victim ? victim->second.number : 0;
    }
    set_step(memory, step);
  }

  Expression launch_;
  bool is_ballistic_;
  Fixed radius_;
  Search search_;
};

}  // namespace

void add_flight(Vocabulary& vocabulary) {
  vocabulary.add(ActivityPart{
      "fly",
      "Flies until it hits an entity other than its owner, and succeeds; or the level, and fails.",
      {{"velocity", "expression", "a vector, in metres per second", required},
       {"ballistic", "flag", "gravity bends its path"},
       {"radius", "expression",
        "metres by which it may miss an entity and still hit it; its body's unless given"},
       kinds_key,
       team_key,
       where_key,
       rewind_key,
       {"hit", "[action]", "actions for when it hits an entity, which name that \"other\""}},
      make<Fly>});
}

}  // namespace statecast::builtins
