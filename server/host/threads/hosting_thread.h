// Calls a C++ host's callbacks on one thread, whichever threads its rooms tick on.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "statecast/hosting.h"

namespace statecast::rooms {

class HostingThread {
 public:
  explicit HostingThread(Hosting hosting) : hosting_(std::move(hosting)) {}

  /// Callbacks that queue the real ones. A room waits for `on_start`, and otherwise only while
  /// `limits::waiting_host_events` calls are queued.
  Hosting callbacks();
  /// Makes the calls that are queued, and stops.
  void finish() { thread_ = {}; }

 private:
  void post(const Inbox& inbox, std::string occasion, std::function<void()> call);
  void call_loop(const std::stop_token& stop);

  Hosting hosting_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> calls_;
  std::jthread thread_{[this](const std::stop_token& stop) { call_loop(stop); }};
};

}  // namespace statecast::rooms
