#include "frame_loop.h"

#include <csignal>
#include <thread>

namespace statecast::client {
namespace {

constexpr std::chrono::milliseconds frame_time{4};

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

void run_frames(FunctionRef<bool(Seconds)> step) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  for (auto now = start; interrupted == 0 && step(now - start); now = Clock::now()) {
    std::this_thread::sleep_until(now + frame_time);
  }
}

}  // namespace statecast::client
