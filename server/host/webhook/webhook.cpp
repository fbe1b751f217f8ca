#include "host/webhook/webhook.h"

#include <spdlog/spdlog.h>
#include <sstream>
#include "core/limits.h"
#include "core/text.h"
#include "host/webhook/undelivered_file.h"
#include "net/http/json.h"

namespace statecast::rooms {
namespace {

constexpr int most_doublings = 7;
/// How often it looks for the events of servers that have gone.
constexpr std::chrono::seconds adoption_interval{2};

}  // namespace

Webhook::Webhook(const WebhookOptions& options, const DataFolder& data)
    : retry_after_(options.retry_after),
      undelivered_(data.undelivered_events()),
      poster_(options.url, options.secret),
      spool_(data.waiting_events()) {}

void Webhook::add(const std::string& room, Tick tick, std::string_view lines) {
  spool_.append(room, tick, lines);
  notify();
}

void Webhook::add_from_memory(const std::string& room, Tick tick, const std::string& lines) {
  spool_.hold(room, tick, lines) ? notify() : log_lost(lines);
}

void Webhook::take_over(const std::string& room) {
  const std::scoped_lock lock{mutex_};
  taken_over_.insert(room);
  changed_.notify_all();
}

void Webhook::notify() {
  const std::scoped_lock lock{mutex_};
  changed_.notify_all();
}

void Webhook::finish(std::chrono::milliseconds patience) {
  std::unique_lock lock{mutex_};
  is_finishing_ = true;
  changed_.notify_all();
  changed_.wait_for(lock, patience, [this] { return has_finished_; });
  lock.unlock();
  thread_ = {};
  log_lost(spool_.held_lines());
  if (waiting() > 0)
    spdlog::info("events that wait for the next server with this --data and --webhook: {}", waiting());
}

void Webhook::run(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point next_adoption;
  int failures_in_a_row = 0;
  std::unique_lock lock{mutex_};
  while (!stop.stop_requested()) {
    const std::set<std::string> rooms = std::exchange(taken_over_, {});
    const bool is_last_try = is_finishing_;
    lock.unlock();
    bool succeeded = false;
    try {
      if (!rooms.empty() || Clock::now() >= next_adoption) {
        next_adoption = Clock::now() + adoption_interval;
        spool_.adopt(rooms);
      }
      // After a failure, rooms are tried singly, in case one room's event is what fails.
      succeeded = post_batch(failures_in_a_row > 0 ? 1 : SIZE_MAX, stop);
    } catch (const DiskError& error) {
      spdlog::error("the webhook's queue: {}", printable(error.what()));
    }
    lock.lock();

    if (is_last_try && (!succeeded || waiting() == 0)) break;
    if (succeeded) {
      failures_in_a_row = 0;
      changed_.wait_until(lock, stop, next_adoption,
                          [this] { return waiting() > 0 || !taken_over_.empty() || is_finishing_; });
    } else {
      ++failures_;
      const int doublings = std::min(failures_in_a_row++, most_doublings);
      changed_.wait_for(lock, stop, retry_after_ * (1 << doublings), [this] { return is_finishing_; });
    }
  }
  has_finished_ = true;
  changed_.notify_all();
}

bool Webhook::post_batch(std::size_t most_rooms, const std::stop_token& stop) {
  const EventSpool::Batch batch = spool_.peek(limits::host_events_per_post, most_rooms);
  if (batch.events.empty()) return true;
  std::size_t kept = 0;
  const auto keep = [&](const std::string& event) { return keep_refused(event) && ++kept > 0; };
  // A power cut can leave garbage in a file, and that would spoil the whole body.
  const auto garbage = std::ranges::find_if_not(batch.events, [](const std::string& event) { return Json::accept(event); });
  const std::span<const std::string> events{batch.events.begin(), garbage};
  const std::size_t done = events.empty() ? 1 : poster_.post(events, keep, stop);
  if (events.empty()) {
    spdlog::error("a damaged line is dropped from the webhook's queue: {}", printable(*garbage));
    kept = 1;
  }
  delivered_ += done - kept;
  dropped_ += kept;
  spool_.acknowledge(batch, done);
  return done >= events.size();
}

bool Webhook::keep_refused(const std::string& event) {
  try {
    add_undelivered(undelivered_, event);
  } catch (const DiskError& error) {
    spdlog::error("the webhook refused an event, which waits: {}", printable(error.what()));
    return false;
  }
  spdlog::error("the webhook refused an event; `statecast repost` posts {} again", printable(undelivered_.string()));
  return true;
}

void Webhook::log_lost(std::string_view lines) {
  std::istringstream text{std::string{lines}};
  for (std::string event; std::getline(text, event); ++dropped_)
    spdlog::error("neither the disk nor the webhook has taken this: {}", event);
}

}  // namespace statecast::rooms
