// zone: a trigger volume around the entity, which reports the entities that enter and leave it.
#include <fmt/format.h>

#include "builtins/entity_set.h"
#include "builtins/filter.h"
#include "builtins/sense_verdicts.h"

namespace statecast::builtins {
namespace {

class Zone {
 public:
  explicit Zone(const Arguments& arguments)
      : filter_(arguments),
        radius_(arguments.constant("sphere", {}, {}, Fixed::from_int(limits::solid_level_metres))),
        count_(arguments.output("count", Constant::blank(Type::Int))) {
    if (arguments.has("sphere") == arguments.has("box")) {
      arguments.error("sphere", R"("zone" needs either a "sphere" or a "box")");
    } else if (arguments.has("box")) {
      size_ = arguments.box_size("box");
      radius_ = length(*size_) + zone_sill;
    }
    const Word places = arguments.integer("holds", 16, 1, limits::zone_members);
    for (Word i = 1; i <= places; ++i)
      places_.push_back(arguments.remember(fmt::format("member {}", i)));
    if (count_ == nullptr) return;
    entered_ = arguments.output_event("entered");
    left_ = arguments.output_event("left");
    arguments.explain_with(std::bind_front(&Zone::explain, *this));
  }

  void operator()(Surroundings& world) {
    const bool is_fresh = std::exchange(is_fresh_, false);
    if (is_fresh)
      world.each(world.kind(), [&](const Sighting& zone) { occupied_.insert(zone.id); });
    Fixed longest_step;
    for (const KindId kind : filter_.kinds())
      longest_step = std::max(longest_step, world.longest_step(kind));
    const Fixed reach = radius_ + longest_step + world.longest_step(world.kind());

    const auto look = [&](const Sighting& zone) { this->look(world, zone, reach); };
    // A team may change although nothing has moved.
    if (!is_fresh && !filter_.has_team() && world.each_disturbed(filter_.kinds(), reach, look))
      return;
    if (!look_from_others(world, reach)) world.each(world.kind(), look);
  }

 private:
  /// A zone's entity, and an entity inside the zone.
  using Pair = std::pair<EntityId, EntityId>;

  std::vector<SenseVerdict> explain(const Surroundings& world, const Sighting& zone) const {
    std::vector<SenseVerdict> verdicts;
    for (const Sighting& other : nearest_subjects(world, filter_.kinds(), zone, radius_))
      verdicts.push_back(verdict_on(world, zone, other));
    return verdicts;
  }

  SenseVerdict verdict_on(const Surroundings& world, const Sighting& zone,
                          const Sighting& other) const {
    const Fixed distance = length(other.position - zone.position);
    Sighting at_rest = other;
    at_rest.velocity = zone.velocity;
    const std::string where = has_met(zone, at_rest) ? "inside" : "passed through";
    if (counts(world, zone, other)) {
      const bool is_full = std::ranges::all_of(places_, [&](Slot place) {
        const auto member = EntityId::from_word(world.recall(zone.id, place));
        return member && member != other.id;
      });
      return {other.id, true,
              fmt::format("{}, at {}{}", where, in_metres(distance),
                          is_full ? R"(, but with no event: the zone "holds" no more)" : "")};
    }
    if (!other.noticeable) return not_noticeable(other);
    if (has_met(zone, other))
      return {other.id, false, where + R"(, but not of the "team" that it counts)"};
    if (size_) return {other.id, false, "outside its box, at " + in_metres(distance)};
    return {other.id, false,
            fmt::format("outside: {}, and its sphere reaches {}", in_metres(distance, Rounding::Up),
                        in_metres(radius_, Rounding::Down))};
  }

  void look(Surroundings& world, const Sighting& zone, Fixed reach) {
    pairs_.clear();
    world.within(filter_.kinds(), zone.position, reach,
                 [&](const Sighting& other) { consider(world, zone, other); });
    std::ranges::sort(pairs_);
    report(world, zone.id, pairs_);
  }

  /// Does nothing, and returns false, unless there are more zones than entities that they count.
  bool look_from_others(Surroundings& world, Fixed reach) {
    pairs_.clear();
    const auto add = [&](const Sighting& zone, const Sighting& other) {
      consider(world, zone, other);
    };
    if (!visit_pairs_if_fewer(world, filter_.kinds(), reach, add)) return false;
    std::ranges::sort(pairs_);
    for (const Pair& pair : pairs_) occupied_.erase(pair.first);
    while (!occupied_.empty()) report(world, occupied_.back(), {});
    for (std::span<const Pair> rest = pairs_; !rest.empty();) {
      const EntityId zone = rest.front().first;
      const std::size_t count = std::ranges::equal_range(rest, zone, {}, &Pair::first).size();
      report(world, zone, rest.first(count));
      rest = rest.subspan(count);
    }
    return true;
  }

  void consider(const Surroundings& world, const Sighting& zone, const Sighting& other) {
    if (counts(world, zone, other)) pairs_.emplace_back(zone.id, other.id);
  }

  bool counts(const Surroundings& world, const Sighting& zone, const Sighting& other) const {
    return other.noticeable && other.id != zone.id && has_met(zone, other) &&
           filter_.accepts(world.team_of(zone.id), world.team_of(other.id));
  }

  /// Whether `other` is inside, or went right through on the last tick.
  bool has_met(const Sighting& zone, const Sighting& other) const {
    const Vec3& to = other.position;
    const Vec3 from = to - other.velocity + zone.velocity;
    if (!size_) {
      const auto holds = [&](const Vec3& feet) {
        return raw_square(feet - zone.position) <= raw_square(radius_);
      };
      return holds(to) || (!holds(from) && hit_sphere(from, to, zone.position, radius_));
    }
    const Box box = with_sill({zone.position, *size_, zone.yaw});
    return box.contains(to) || (!box.contains(from) && box.hit(from, to));
  }

  void report(Surroundings& world, EntityId zone, std::span<const Pair> inside) {
    if (!inside.empty()) {
      occupied_.insert(zone);
    } else if (!occupied_.erase(zone)) {
      return;
    }
    members_.clear();
    for (const Slot place : places_) {
      const auto member = EntityId::from_word(world.recall(zone, place));
      if (std::ranges::binary_search(inside, Pair{zone, member})) {
        members_.push_back(member);
      } else if (member) {
        world.tell(zone, {left_, member});
      }
    }
    for (const Pair& pair : inside) {
      if (members_.size() == places_.size() || std::ranges::count(members_, pair.second) > 0)
        continue;
      members_.push_back(pair.second);
      world.tell(zone, {entered_, pair.second});
    }
    members_.resize(places_.size());
    for (std::size_t i = 0; i < places_.size(); ++i)
      world.keep(zone, places_[i], members_[i].number);

    if (inside.size() > places_.size() && std::ssize(inside) > world.read(zone, *count_, 0)) {
      world.fault(zone,
                  fmt::format(R"(has a zone that "holds" {}; the rest enter as places come free)",
                              places_.size()));
    }
    world.write(zone, *count_, std::array{Word{std::ssize(inside)}});
  }

  Filter filter_;
  Fixed radius_;  ///< The sphere's radius, or the box's bounding radius.
  std::optional<Vec3> size_;
  const Variable* count_;
  std::vector<Slot> places_;  ///< The members that it has reported, in order of entry.
  EventId entered_{}, left_{};

  std::vector<Pair> pairs_;
  std::vector<EntityId> members_;
  EntitySet occupied_;  ///< The zones that may have members.
  bool is_fresh_ = true;
};

}  // namespace

void add_zone(Vocabulary& vocabulary) {
  vocabulary.add(SensePart{
      "zone",
      "Notices who is in a shape round this entity. It gives NAME.count, and sends NAME.entered "
      "and NAME.left with the other as their sender.",
      {sphere_key,
       box_key,
       kinds_key,
       team_key,
       {"holds", "expression", "the most that it keeps track of; 16 unless given"}},
      [](Arguments& arguments) { return Zone{arguments}; }});
}

}  // namespace statecast::builtins
