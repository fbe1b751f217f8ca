#include "prediction/platform_offset.h"

#include "prediction/to_fixed.h"

namespace statecast::client {

void PlatformOffset::update(const std::optional<Ride>& ride, const Replica& replica,
                            double view_time, Fixed kept) {
  constexpr Fixed unseen = Fixed::ratio(1, 1000);
  fading_ = {fading_.position * kept, fading_.yaw * kept};
  if (length(fading_.position) + abs(fading_.yaw) / 100 < unseen) fading_ = {};

  EntityId platform;
  Offset offset;
  if (ride && replica.sample(ride->platform.number, view_time, drawn_)) {
    const auto& [x, y, z] = drawn_.position();
    platform = ride->platform;
    offset.yaw = shortest_turn(to_fixed(drawn_.yaw()) - ride->platform_yaw);
    offset.position = Vec3{to_fixed(x), to_fixed(y), to_fixed(z)} - ride->feet +
                      turned_to(ride->feet - ride->platform_position, heading(offset.yaw));
  }
  if (std::exchange(platform_, platform) != platform)
    fading_ = {position() - offset.position, yaw() - offset.yaw};
  offset_ = offset;
}

}  // namespace statecast::client
