// A timer whose deadline can only move earlier.
#pragma once

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>
#include <chrono>
#include <functional>

namespace statecast::udp {

class WakeupTimer {
 public:
  WakeupTimer(const boost::asio::io_context::executor_type& executor,
              std::function<void()> on_timer)
      : timer_(executor), on_timer_(std::move(on_timer)) {}

  /// Fires after `time`, unless it is already set to fire sooner.
  void fire_within(std::chrono::milliseconds time) {
    const auto due = Clock::now() + time;
    if (is_set_ && timer_.expiry() <= due) return;
    is_set_ = true;
    timer_.expires_at(due);
    timer_.async_wait([this](boost::system::error_code cancelled) {
      if (cancelled) return;
      is_set_ = false;
      on_timer_();
    });
  }

 private:
  using Clock = std::chrono::steady_clock;

  boost::asio::basic_waitable_timer<Clock, boost::asio::wait_traits<Clock>,
                                    boost::asio::io_context::executor_type>
      timer_;
  std::function<void()> on_timer_;
  bool is_set_ = false;
};

}  // namespace statecast::udp
