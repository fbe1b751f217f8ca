#include "net/tick_clock.h"

#include <fmt/format.h>

#include <algorithm>

namespace statecast::net {
namespace {

constexpr Clock::duration second = std::chrono::seconds{1};

double milliseconds_in(Clock::duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

}  // namespace

Clock::time_point TickGrid::time_of(std::int64_t index) const {
  return origin + second * (index / rate) + second * (index % rate) / rate;
}

std::int64_t TickGrid::index_after(Clock::time_point time) const {
  const Clock::duration elapsed = time - origin;
  const std::int64_t index = (elapsed / second * rate) + (elapsed % second * rate / second) + 1;
  return time_of(index) > time ? index : index + 1;  // `time_of` rounds down.
}

std::optional<std::string> TickClock::advance(Clock::time_point began, Clock::time_point ended) {
  ++index_;
  if (ended - began > period()) {
    ++overload_.overruns;
    overload_.longest = std::max(overload_.longest, ended - began);
  }
  if (const auto was_due = due(); ended - was_due > catch_up_time) {
    index_ = grid_.index_after(ended - catch_up_time);
    overload_.lost += due() - was_due;
    slow_until_ = ended + warning_interval;
  }
  const bool overloaded = overload_.overruns > 0 || overload_.lost > Clock::duration::zero();
  if (!overloaded || ended < next_warning_) return std::nullopt;
  std::string warning = describe_overload();
  overload_ = {};
  next_warning_ = ended + warning_interval;
  return warning;
}

std::string TickClock::describe_overload() const {
  std::string text = "the room cannot keep its tick rate: ";
  if (overload_.overruns == 0) {
    text += "it did not get the processor in time";
  } else {
    text += fmt::format("{} tick{} took longer than the {:.1f} ms allowed, at worst {:.1f} ms",
                        overload_.overruns, overload_.overruns == 1 ? "" : "s",
                        milliseconds_in(period()), milliseconds_in(overload_.longest));
  }
  if (overload_.lost > Clock::duration::zero()) {
    text += fmt::format("; it fell {:.0f} ms behind real time", milliseconds_in(overload_.lost));
  }
  return text;
}

}  // namespace statecast::net
