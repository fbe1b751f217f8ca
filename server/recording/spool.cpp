#include "recording/spool.h"

#include <spdlog/spdlog.h>

namespace statecast {

Spool::Spool(Tape disk, std::chrono::milliseconds retry_after, std::size_t most_waiting)
    : disk_(std::move(disk)), retry_after_(retry_after), most_waiting_(most_waiting) {}

Tape Spool::tape() {
  return {[this](StoredBytes bytes) { add(std::move(bytes)); }, [this] { add({}); },
          disk_.file_bytes};
}

void Spool::finish() {
  stop();
  if (!failure_.empty()) throw RecordingError{failure_ + "; it is cut short"};
}

void Spool::add(StoredBytes bytes) {
  if (waiting_bytes_ > most_waiting_)
    throw RecordingError{
        fmt::format("{} bytes of the recording are waiting for the disk", waiting_bytes())};
  waiting_bytes_ += bytes.size();
  const std::scoped_lock lock{mutex_};
  waiting_.push_back(std::move(bytes));
  changed_.notify_one();
}

void Spool::drain() {
  for (std::unique_lock lock{mutex_};;) {
    changed_.wait(lock, [&] { return is_stopping_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    const StoredBytes& bytes = waiting_.front();  // Adding to a deque moves nothing.
    const bool is_last_try = is_stopping_;
    lock.unlock();
    const std::string failure = put(bytes);
    if (failure != failure_ && failure.empty())
      spdlog::info("the recording is being written again");
    if (failure != failure_ && !failure.empty())
      spdlog::error("{}; the game goes on, and the recording waits in memory", printable(failure));
    failure_ = failure;
    lock.lock();

    if (failure.empty()) {
      waiting_bytes_ -= bytes.size();
      waiting_.pop_front();
    } else if (is_last_try) {
      return;
    } else {
      changed_.wait_for(lock, retry_after_, [&] { return is_stopping_; });
    }
  }
}

std::string Spool::put(const StoredBytes& bytes) {
  try {
    if (bytes.empty()) {
      disk_.next_file();
    } else {
      disk_.write(bytes);
    }
    return "";
  } catch (const RecordingError& error) {
    ++failures_;
    return error.what();
  }
}

void Spool::stop() {
  {
    const std::scoped_lock lock{mutex_};
    is_stopping_ = true;
    changed_.notify_one();
  }
  if (thread_.joinable()) thread_.join();
}

}  // namespace statecast
