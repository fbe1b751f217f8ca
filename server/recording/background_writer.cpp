#include "recording/spool.h"

#include <spdlog/spdlog.h>

namespace statecast {

Tape Spool::Track::tape() {
  return {[this](StoredBytes bytes) { add(std::move(bytes)); }, [this] { add({}); },
          disk_.file_bytes};
}

void Spool::Track::finish() {
  wait();
  if (!failure_.empty()) throw RecordingError{failure_ + "; it is cut short"};
}

void Spool::Track::add(StoredBytes bytes) {
  if (spool_.waiting_bytes_ > spool_.max_waiting_bytes_) {
    throw RecordingError{
        fmt::format("{} bytes of recordings are waiting for the disk", spool_.waiting_bytes())};
  }
  spool_.waiting_bytes_ += bytes.size();
  const std::scoped_lock lock{spool_.mutex_};
  if (waiting_.empty()) spool_.ready_.push_back(this);
  waiting_.push_back(std::move(bytes));
  spool_.has_work_.notify_one();
}

void Spool::Track::wait() {
  std::unique_lock lock{spool_.mutex_};
  is_ending_ = true;
  if (std::erase(spool_.failed_, this) > 0) spool_.ready_.push_back(this);
  spool_.has_work_.notify_one();
  spool_.emptied_.wait(lock, [this] { return waiting_.empty(); });
}

void Spool::write_loop(const std::stop_token& stop) {
  const auto has_work = [this] { return !ready_.empty(); };
  for (std::unique_lock lock{mutex_}; !stop.stop_requested();) {
    failed_.empty() ? has_work_.wait(lock, stop, has_work)
                    : has_work_.wait_until(lock, stop, retry_at_, has_work);
    if (!failed_.empty() && Clock::now() >= retry_at_) {
      ready_.insert(ready_.end(), failed_.begin(), failed_.end());
      failed_.clear();
    }
    if (ready_.empty()) continue;
    Track& track = *ready_.front();
    ready_.pop_front();
    write_one(track, lock);
  }
}

void Spool::write_one(Track& track, std::unique_lock<std::mutex>& lock) {
  const StoredBytes& bytes = track.waiting_.front();  // Appending to a deque keeps this valid.
  const bool is_last_try = track.is_ending_;
  lock.unlock();
  std::string failure;
  try {
    bytes.empty() ? track.disk_.next_file() : track.disk_.write(bytes);
  } catch (const RecordingError& error) {
    failure = error.what();
  }
  if (failure != track.failure_ && failure.empty())
    spdlog::info("the recording is being written again");
  if (failure != track.failure_ && !failure.empty())
    spdlog::error("{}; the game goes on, and the recording waits in memory", printable(failure));
  lock.lock();

  track.failure_ = failure;
  if (!failure.empty()) ++failures_;
  const std::size_t done = failure.empty() ? 1 : is_last_try ? track.waiting_.size() : 0;
  for (std::size_t i = 0; i < done; ++i, track.waiting_.pop_front())
    waiting_bytes_ -= track.waiting_.front().size();

  if (track.waiting_.empty()) {
    emptied_.notify_all();
  } else if (failure.empty() || track.is_ending_) {
    ready_.push_back(&track);
  } else {
    if (failed_.empty()) retry_at_ = Clock::now() + retry_after_;
    failed_.push_back(&track);
  }
}

}  // namespace statecast
