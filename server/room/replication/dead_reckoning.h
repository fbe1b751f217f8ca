// Dead reckoning: decides when clients' extrapolation of an entity needs a new movement record.
#pragma once

#include <optional>

#include "runtime/entity_view.h"
#include "wire/frame_generated.h"

namespace statecast {

/// Nothing here reaches the simulation, so it may use floats, as clients do.
class DeadReckoning {
 public:
  DeadReckoning() = default;
  explicit DeadReckoning(const EntityView& self);

  /// The record that clients extrapolate from.
  const wire::Movement& movement() const { return sent_; }
  /// In centimetres per second, if the movement goes straight ahead as a Stride does.
  std::optional<std::int16_t> forward_speed() const { return forward_speed_; }
  std::optional<Tick> last_teleport() const { return last_teleport_; }
  /// The extrapolation is within tolerance until this tick, unless the entity's segment changes.
  Tick next_check() const { return next_check_; }

  /// Returns whether `movement` is new and must be sent.
  bool update(const EntityView& self, bool teleported);

 private:
  void resend(const EntityView& self, const wire::Movement& movement);
  /// Rounds the velocity as a Stride would, if that is about as accurate.
  void round_to_stride(const Vec3& velocity);
  /// How long the extrapolation is sure to stay within tolerance; negative if it is outside now.
  double ticks_left(const EntityView& self) const;

  wire::Movement sent_;
  std::optional<std::int16_t> forward_speed_;
  std::optional<Tick> last_teleport_;
  Tick next_check_;
};

}  // namespace statecast
