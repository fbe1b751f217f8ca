// A thread that calls a function again and again, with a rest in between, until it is destroyed.
#pragma once

#include <condition_variable>
#include <thread>

namespace statecast {

/// `poll` takes the thread's stop token, and returns how long to rest. A stop ends the rest at
/// once.
template <typename Poll>
std::jthread polling_thread(Poll poll) {
  return std::jthread{[poll = std::move(poll)](const std::stop_token& stop) mutable {
    std::condition_variable_any stopping;
    std::mutex mutex;
    for (std::unique_lock lock{mutex}; !stop.stop_requested();)
      stopping.wait_for(lock, stop, poll(stop), [] { return false; });
  }};
}

}  // namespace statecast
