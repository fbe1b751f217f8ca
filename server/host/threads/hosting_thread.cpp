#include "host/threads/hosting_thread.h"

#include <future>

#include "core/limits.h"
#include "document/diagnostics.h"
#include "host/rooms/log_scope.h"
#include "room/host_bridge.h"

namespace statecast::rooms {

Hosting HostingThread::callbacks() {
  Hosting queued;
  if (hosting_.on_start) {
    queued.on_start = [this](const Inbox& inbox, bool is_resumed) {
      const auto task = std::make_shared<std::packaged_task<void()>>(
          [&] { hosting_.on_start(inbox, is_resumed); });
      std::future<void> done = task->get_future();
      post(inbox, "the room's start", [task] { (*task)(); });
      done.get();
    };
  }
  if (hosting_.on_event) {
    queued.on_event = [this](const HostEvent& event, const Inbox& inbox) {
      post(inbox, occasion_of(event), [=, this] { hosting_.on_event(event, inbox); });
    };
  }
  if (hosting_.on_end) {
    queued.on_end = [this](const Inbox& inbox, bool has_moved) {
      post(inbox, "the room's end", [=, this] { hosting_.on_end(inbox, has_moved); });
    };
  }
  return queued;
}

void HostingThread::post(const Inbox& inbox, std::string occasion, std::function<void()> call) {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [this] { return calls_.size() < limits::waiting_host_events; });
  calls_.emplace_back([inbox, occasion = std::move(occasion), call = std::move(call)] {
    const LogScope scope{inbox.room()};
    call_host(occasion, call);
  });
  changed_.notify_all();
}

void HostingThread::call_loop(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (changed_.wait(lock, stop, [this] { return !calls_.empty(); })) {
    const std::function<void()> call = std::move(calls_.front());
    calls_.pop_front();
    changed_.notify_all();
    lock.unlock();
    call();
    lock.lock();
  }
}

}  // namespace statecast::rooms
