// How a PathFollower takes a link. The motor makes every step, so a link cannot lead through a
// wall.
#include "runtime/navigation/path_words.h"

namespace statecast {
namespace {

using namespace path_words;

/// Within this of a link's end, a body is there.
constexpr Fixed link_slack = Fixed::ratio(1, 100);

/// The seconds that a body takes to fall from rest.
Fixed fall_seconds(Fixed height, const Self& self) {
  return sqrt(height * 2 / self.shape().gravity);
}

Fixed climbing_stride(Fixed stride) { return stride / 2 + Fixed::from_raw(1); }

}  // namespace

Vec3 PathFollower::link_end() const { return unpack(memory_[LinkEnd], memory_[LinkEndY]); }

void PathFollower::start_link(Self& self) {
  const Settings& settings = self.game().settings;
  const Vec3 end = motor_of(self).landing(link_end());
  const Vec3 offset = end - self.position();
  const Fixed across = length(flat(offset));
  Ticks ticks = 0;
  switch (link_type()) {
    case OffMeshLink::Type::Jump: {
      const Fixed peak = std::max(offset.y, Fixed{}) + std::max(across / 5, self.shape().step);
      self.jump(peak);
      // Rounded down, so that it is over the end before the step on which it lands.
      const Fixed seconds = fall_seconds(peak, self) + fall_seconds(peak - offset.y, self);
      ticks = (seconds * settings.tick_rate).floor();
      break;
    }
    case OffMeshLink::Type::Drop:
      ticks = (across / stride()).ceil() + settings.ticks(fall_seconds(-offset.y, self));
      break;
    case OffMeshLink::Type::Ladder:
      ticks = ((across + abs(offset.y)) / climbing_stride(stride())).ceil();
      break;
  }
  memory_[Flags] |= OnLink;
  memory_[LinkEndY] = end.y.raw();
  memory_[Until] = (self.now() + ticks).number;
  if (const auto& events = ref(self).game().link_events)
    self.raise({events->started.at(index_of(link_type())), self.id()});
  cross_link(self);
}

void PathFollower::cross_link(Self& self) {
  const Vec3 offset = link_end() - self.position();
  const Ticks ticks_left = saturating_add(memory_[Until], -Word{self.now().number});
  const bool is_over_end = length(flat(offset)) <= link_slack;
  const bool grounded = body_of(self).grounded;
  bool has_ended = false;
  switch (link_type()) {
    case OffMeshLink::Type::Jump: {
      // It makes up for any ground that it has lost against a ledge, but does not dart.
      const Fixed fastest = std::max(stride(), length(velocity())) * 3 / 2;
      const Vec3 step = flat(offset) * Fixed::ratio(1, std::max<Ticks>(ticks_left, 1));
      set_velocity(velocity() == Vec3{} ? step : at_most(step, fastest));
      has_ended = grounded;
      break;
    }
    case OffMeshLink::Type::Drop:
      set_velocity(at_most(flat(offset), stride()));
      has_ended = grounded && is_over_end;
      break;
    case OffMeshLink::Type::Ladder:
      // Up and then across, or across and then down.
      set_velocity(at_most(offset.y > Fixed{} || is_over_end ? up(offset.y) : flat(offset),
                           climbing_stride(stride())));
      has_ended = is_over_end && abs(offset.y) <= link_slack;
      break;
  }
  if (!has_ended && ticks_left > -patience(self)) return;

  memory_[Flags] &= ~OnLink;
  memory_[LinkEnd] = memory_[LinkEndY] = memory_[Until] = 0;
  set_velocity({});
  if (const auto& events = ref(self).game().link_events) self.raise({events->done, self.id()});
}

}  // namespace statecast
