#include "host/admin/history_tracker.h"

#include <mutex>

namespace statecast::admin {
namespace {

constexpr std::size_t most_tracked = 8;
constexpr std::size_t most_pasts = 2 * most_tracked;
/// Each job stops soon, so the work ends when the admin stops asking.
constexpr std::chrono::milliseconds job_time{250};

/// Moves the item that `is_wanted` to the front, or else puts a new one there and drops the last.
template <typename Item>
Item& touch(std::list<Item>& items, std::size_t most, const auto& is_wanted, Item fresh) {
  const auto found = std::ranges::find_if(items, is_wanted);
  if (found != items.end()) {
    items.splice(items.begin(), items, found);
  } else {
    items.push_front(std::move(fresh));
    if (items.size() > most) items.pop_back();
  }
  return items.front();
}

}  // namespace

/// Shared with a job, which may outlive the room.
struct HistoryTracker::Progress {
  Progress(const Vocabulary& vocabulary, Content known) : reader(vocabulary, std::move(known)) {}

  PartialHistory& find(EntityId id, Tick until) {
    const auto is_wanted = [&](const PartialHistory& past) {
      return past.entity == id && past.until == until;
    };
    return touch(pasts, most_pasts, is_wanted, PartialHistory{id, until});
  }

  HistoryReader reader;  ///< Only the job uses it.
  std::mutex mutex;      ///< Guards the rest.
  std::list<PartialHistory> pasts;
  bool has_job = false;
};

bool HistoryTracker::is_tracked(EntityId id) const {
  return std::ranges::count(tracked_, id, &Tracked::entity) > 0;
}

void HistoryTracker::observe(std::span<const Command> commands) {
  for (auto& [entity, since, recent] : tracked_) {
    if (entity) recent.history.observe(world_, commands, entity);
    if (!world_.changes().joined.empty()) recent.joins.push_back(world_.now());
    if (world_.changes().reloaded) recent.reloads.push_back(world_.now());
  }
}

void HistoryTracker::restart() {
  for (Tracked& each : tracked_) each = {each.entity, world_.now()};
}

void HistoryTracker::clear() {
  tracked_.clear();
  progress_.reset();
}

HistoryTracker::Tracked& HistoryTracker::track(EntityId id) {
  const auto is_wanted = [id](const Tracked& each) { return each.entity == id; };
  return touch(tracked_, most_tracked, is_wanted, Tracked{id, world_.now()});
}

PartialHistory HistoryTracker::up_to_now(EntityId id, const Services& services) {
  const auto& [entity, since, recent] = track(id);
  PartialHistory past = recorded(id, since, services);
  past.history.append(recent.history);
  if (past.history.has_start()) past.gap.clear();
  past.joins.insert(past.joins.end(), recent.joins.begin(), recent.joins.end());
  past.reloads.insert(past.reloads.end(), recent.reloads.begin(), recent.reloads.end());
  return past;
}

PartialHistory HistoryTracker::recorded(EntityId id, Tick until, const Services& services) {
  if (!progress_) progress_ = std::make_shared<Progress>(services.vocabulary, session_.content());
  std::unique_lock lock{progress_->mutex};
  PartialHistory past = progress_->find(id, until);
  if (past.is_complete) return past;
  if (!session_.recorded_from()) {
    past.is_complete = true;
    past.gap = "this room is not being recorded";
  } else if (!std::exchange(progress_->has_job, true)) {
    lock.unlock();
    start_job(past, services);
  }
  return past;
}

void HistoryTracker::start_job(PartialHistory past, const Services& services) {
  const auto job = [progress = progress_](PartialHistory work,
                                          const std::filesystem::path& recording) {
    const auto deadline = std::chrono::steady_clock::now() + job_time;
    do {
      progress->reader.extend(work, recording);
    } while (!work.is_complete && std::chrono::steady_clock::now() < deadline);
    const std::scoped_lock lock{progress->mutex};
    progress->find(work.entity, work.until) = work;
    progress->has_job = false;
    return [] {};
  };
  session_.find_recording(
      [&jobs = services.jobs, job, past = std::move(past)](const std::filesystem::path& recording) {
        jobs.run(std::bind_front(job, past, recording));
      });
}

}  // namespace statecast::admin
