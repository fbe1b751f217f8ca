#include "host/webhook/webhook.h"

#include <spdlog/spdlog.h>

#include <sstream>

#include "core/limits.h"
#include "core/text.h"
#include "host/webhook/undelivered_file.h"
#include "net/http/json.h"

namespace statecast::rooms {
namespace {

/// How often it looks for the events of servers that have gone.
constexpr std::chrono::seconds adoption_interval{2};

}  // namespace

Webhook::Webhook(const WebhookOptions& options, const DataFolder& data)
    : schedule_(options.retry_after),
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
  has_news_ = true;
  changed_.notify_all();
}

void Webhook::notify() {
  const std::scoped_lock lock{mutex_};
  has_news_ = true;
  changed_.notify_all();
}

void Webhook::finish(std::chrono::milliseconds patience) {
  std::unique_lock lock{mutex_};
  is_finishing_ = has_news_ = true;
  changed_.notify_all();
  changed_.wait_for(lock, patience, [this] { return has_finished_; });
  lock.unlock();
  thread_ = {};
  spool_.store_held();
  log_lost(spool_.held_lines());
  if (waiting() > 0)
    spdlog::info("events that wait for the next server with this --data and --webhook: {}",
                 waiting());
}

void Webhook::run(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point next_adoption;
  std::unique_lock lock{mutex_};
  while (!stop.stop_requested()) {
    const std::set<std::string> taken_over = std::exchange(taken_over_, {});
    const bool is_finishing = is_finishing_;
    has_news_ = false;
    lock.unlock();
    if (!taken_over.empty() || Clock::now() >= next_adoption) {
      next_adoption = Clock::now() + adoption_interval;
      tend_spool(taken_over);
    }
    // A server that is stopping waits out no delay, and gives up at the first failure.
    const auto turn =
        schedule_.next(spool_.rooms(), is_finishing ? Clock::time_point::max() : Clock::now());
    const bool succeeded = !turn.rooms.empty() && post_batch(turn.rooms, stop);
    if (!turn.rooms.empty()) {
      schedule_.note_result(turn.rooms, succeeded, Clock::now());
      failures_ += succeeded ? 0 : 1;
    }
    lock.lock();
    if (is_finishing && !succeeded) break;
    if (turn.rooms.empty())
      changed_.wait_until(lock, stop, std::min(turn.due, next_adoption),
                          [this] { return has_news_; });
  }
  has_finished_ = true;
  changed_.notify_all();
}

void Webhook::tend_spool(const std::set<std::string>& taken_over) {
  try {
    spool_.store_held();
    spool_.adopt(taken_over);
  } catch (const DiskError& error) {
    spdlog::error("cannot take over other servers' events: {}", printable(error.what()));
  }
}

bool Webhook::post_batch(const std::vector<std::string>& rooms, const std::stop_token& stop) {
  EventSpool::Batch batch;
  try {
    batch = spool_.peek(rooms, limits::host_events_per_post);
  } catch (const DiskError& error) {
    spdlog::error("cannot read the webhook's queue: {}", printable(error.what()));
    return false;
  }
  if (batch.events.empty()) {
    std::this_thread::sleep_for(
        std::chrono::milliseconds{1});  // A room's next events are being synced.
    return true;
  }
  std::size_t kept = 0;
  const auto keep = [&](const std::string& event) { return keep_refused(event) && ++kept > 0; };
  // A power cut can leave garbage in a file, and that would spoil the whole body.
  const auto garbage = std::ranges::find_if_not(
      batch.events, [](const std::string& event) { return Json::accept(event); });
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
  spdlog::error("the webhook refused an event; `statecast repost` posts {} again",
                printable(undelivered_.string()));
  return true;
}

void Webhook::log_lost(std::string_view lines) {
  std::istringstream text{std::string{lines}};
  for (std::string event; std::getline(text, event); ++dropped_)
    spdlog::error("neither the disk nor the webhook has taken this: {}", event);
}

}  // namespace statecast::rooms
