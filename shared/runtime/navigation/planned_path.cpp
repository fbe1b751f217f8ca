#include "runtime/navigation/planned_path.h"

#include "statecast/path_follower.h"

namespace statecast {
namespace {

/// Of the paths that an activity is following, the last one steers.
void find_corners(const Activity& activity, ConstMemory memory, std::vector<Vec3>& corners) {
  if (activity.follows_path()) corners = PathFollower::corners(memory);
  activity.each_running(
      memory, [&](const Activity& inner, ConstMemory its) { find_corners(inner, its, corners); });
}

}  // namespace

std::vector<Vec3> planned_path(const EntityView& self) {
  std::vector<Vec3> path;
  if (!self.game().level.has_paths) return path;
  self.states().each([&](StateId, const State& state) {
    if (self.states().is_running(state))
      find_corners(*state.activity, self.states().memory(state), path);
  });

  // The corners are kept without their heights, so follow the floor to each.
  const Motor& motor = self.kind().motor;
  Vec3 at = self.position();
  for (Vec3& corner : path) {
    const Vec3 offset = flat(corner - at);
    const Vec3 start = at;
    const Word steps = (length(offset) / motor.shape().sole()).ceil();
    for (Word i = 1; i <= steps; ++i)
      at = motor.landing({start.x + offset.x * i / steps, at.y, start.z + offset.z * i / steps});
    corner = at;
  }
  return path;
}

}  // namespace statecast
