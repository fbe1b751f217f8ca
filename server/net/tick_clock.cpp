#include "net/tick_clock.h"

#include <fmt/format.h>

#include <algorithm>

namespace statecast::net {
namespace {

double milliseconds_in(Clock::duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

}  // namespace

Clock::duration TickClock::time_of(std::int64_t periods) const {
  constexpr Clock::duration second = std::chrono::seconds{1};
  return second * (periods / tick_rate_) + second * (periods % tick_rate_) / tick_rate_;
}

std::optional<std::string> TickClock::advance(Clock::time_point began, Clock::time_point ended) {
  ++periods_;
  if (ended - began > period()) {
    ++overload_.overruns;
    overload_.longest = std::max(overload_.longest, ended - began);
  }
  if (const auto excess = ended - due() - catch_up_time; excess > Clock::duration::zero()) {
    start_ += excess;
    overload_.lost += excess;
  }

  const bool overloaded = overload_.overruns > 0 || overload_.lost > Clock::duration::zero();
  if (!overloaded || ended < next_warning_) return std::nullopt;
  std::string warning = describe_overload();
  overload_ = {};
  next_warning_ = ended + warning_interval;
  return warning;
}

std::string TickClock::describe_overload() const {
  std::string text = "the server is overloaded: ";
  if (overload_.overruns == 0) {
    text += "it did not get the processor in time";
  } else {
    text += fmt::format("{} tick{} took longer than the {:.1f} ms allowed, at worst {:.1f} ms",
                        overload_.overruns, overload_.overruns == 1 ? "" : "s",
                        milliseconds_in(period()), milliseconds_in(overload_.longest));
  }
  if (overload_.lost > Clock::duration::zero()) {
    text +=
        fmt::format("; the game fell {:.0f} ms behind real time", milliseconds_in(overload_.lost));
  }
  return text;
}

}  // namespace statecast::net
