#include "world/separation.h"

namespace statecast {
namespace {

constexpr Word cells_per_row = Word{1} << 31;
/// The cap on neighbours keeps the cost for each entity constant in a dense crowd.
constexpr std::size_t most_neighbours = 12;
constexpr Fixed fastest_push = Fixed::from_int(3);

}  // namespace

Fixed Separation::spacing_of(const EntityView& self) {
  Fixed spacing;
  if (!self.behaviour().keeps_apart || self.states().has_ended()) return spacing;
  self.states().each(
      [&](StateId, const State& state) { spacing = std::max(spacing, state.keep_apart); });
  return spacing;
}

void Separation::add(const EntityView& self, Fixed spacing) {
  cell_size_ = members_.empty() ? spacing : std::max(cell_size_, spacing);
  members_.push_back({0, self.id(), self.position(), spacing, self.kind().shape().height});
}

void Separation::sort() {
  for (Member& member : members_) member.cell = cell_of(member.position);
  std::ranges::sort(members_, {},
                    [](const Member& member) { return std::pair{member.cell, member.id}; });
}

Word Separation::cell_of(const Vec3& position) const {
  const auto along = [&](Fixed metres) {
    return (metres.raw() + limits::world_metres * Fixed::scale) / cell_size_.raw();
  };
  return along(position.z) * cells_per_row + along(position.x);
}

void Separation::adjust(const EntityView& self, Fixed spacing, const LevelQueries& level,
                        Steering& steering) const {
  if (steering.footing >= Steering::Footing::Climbing) return;
  const Vec3 position = self.position();
  const Fixed height = self.kind().shape().height;
  const Word own_cell = cell_of(position);
  Vec3 velocity = steering.velocity;
  Vec3 push;
  std::size_t neighbours = 0;
  for (const Word row : {own_cell, own_cell - cells_per_row, own_cell + cells_per_row}) {
    auto other = std::ranges::lower_bound(members_, row - 1, {}, &Member::cell);
    for (; other != members_.end() && other->cell <= row + 1 && neighbours < most_neighbours;
         ++other) {
      const Vec3 offset = position - other->position;
      const Fixed wanted = std::max<Fixed>(spacing, other->spacing);
      if (other->id == self.id() || offset.y >= other->height || -offset.y >= height ||
          raw_square(flat(offset)) >= raw_square(wanted) ||
          !level.is_clear(position + up(height / 2), other->position + up(Fixed{other->height} / 2),
                          {self.id(), other->id}))
        continue;
      ++neighbours;
      const Fixed distance = length(flat(offset));
      // Two entities on one spot part in directions that their ids pick.
      const Fixed yaw = Fixed::from_int(137 * Word{self.id().index()});
      const Vec3 away = distance == Fixed{} ? Vec3{sin(yaw), {}, cos(yaw)}
                                            : resized(flat(offset), distance, Fixed::one());
      // The speed that would close the gap is turned sideways, always to the same side.
      const Fixed closing = std::max(-(velocity.x * away.x + velocity.z * away.z), Fixed{});
      velocity = velocity + (away + Vec3{away.z / 2, {}, -away.x / 2}) * closing;
      push = push + away * ((wanted - distance) / 3);
    }
  }
  if (neighbours == 0) return;
  // It waits behind a crowd, and is not turned so far that it walks back round it.
  const Vec3 ahead = normalised(flat(steering.velocity));
  velocity = velocity - ahead * std::min(dot(velocity, ahead), Fixed{});

  const Fixed strength = length(push);
  const Fixed longest = fastest_push / self.game().settings.tick_rate;
  // Overlaps too small to see are left, or a crowd would never be still.
  if (strength > Fixed::ratio(1, 100))
    velocity = velocity + resized(push, strength, std::min(strength, longest));
  const Fixed most = std::max(length(steering.velocity), longest);
  const Fixed speed = length(velocity);
  if (steering.velocity == Vec3{}) steering.footing = Steering::Footing::Careful;
  steering.velocity = speed > most ? resized(velocity, speed, most) : velocity;
}

}  // namespace statecast
