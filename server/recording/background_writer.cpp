#include "recording/background_writer.h"

#include <spdlog/spdlog.h>

namespace statecast {

RecordingSink BackgroundWriter::Stream::sink() {
  return {[this](StoredBytes bytes) { add(std::move(bytes)); }, [this] { add({}); },
          disk_.file_bytes};
}

void BackgroundWriter::Stream::finish() {
  wait();
  if (!failure_.empty()) throw RecordingError{failure_ + "; it is cut short"};
}

void BackgroundWriter::Stream::add(StoredBytes bytes) {
  if (writer_.waiting_bytes_ > writer_.max_waiting_bytes_) {
    throw RecordingError{
        fmt::format("{} bytes of recordings are waiting for the disk", writer_.waiting_bytes())};
  }
  writer_.waiting_bytes_ += bytes.size();
  const std::scoped_lock lock{writer_.mutex_};
  if (waiting_.empty()) writer_.ready_.push_back(this);
  waiting_.push_back(std::move(bytes));
  writer_.has_work_.notify_one();
}

void BackgroundWriter::Stream::wait() {
  std::unique_lock lock{writer_.mutex_};
  is_ending_ = true;
  if (std::erase(writer_.failed_, this) > 0) writer_.ready_.push_back(this);
  writer_.has_work_.notify_one();
  writer_.emptied_.wait(lock, [this] { return waiting_.empty(); });
}

void BackgroundWriter::write_loop(const std::stop_token& stop) {
  const auto has_work = [this] { return !ready_.empty(); };
  for (std::unique_lock lock{mutex_}; !stop.stop_requested();) {
    failed_.empty() ? has_work_.wait(lock, stop, has_work)
                    : has_work_.wait_until(lock, stop, retry_at_, has_work);
    if (!failed_.empty() && Clock::now() >= retry_at_) {
      ready_.insert(ready_.end(), failed_.begin(), failed_.end());
      failed_.clear();
    }
    if (ready_.empty()) continue;
    Stream& stream = *ready_.front();
    ready_.pop_front();
    write_one(stream, lock);
  }
}

void BackgroundWriter::write_one(Stream& stream, std::unique_lock<std::mutex>& lock) {
  const StoredBytes& bytes = stream.waiting_.front();  // Appending to a deque keeps this valid.
  const bool is_last_try = stream.is_ending_;
  lock.unlock();
  std::string failure;
  try {
    bytes.empty() ? stream.disk_.next_file() : stream.disk_.write(bytes);
  } catch (const RecordingError& error) {
    failure = error.what();
  }
  if (failure != stream.failure_ && failure.empty())
    spdlog::info("the recording is being written again");
  if (failure != stream.failure_ && !failure.empty())
    spdlog::error("{}; the game goes on, and the recording waits in memory", printable(failure));
  lock.lock();

  stream.failure_ = failure;
  if (!failure.empty()) ++failures_;
  const std::size_t done = failure.empty() ? 1 : is_last_try ? stream.waiting_.size() : 0;
  for (std::size_t i = 0; i < done; ++i, stream.waiting_.pop_front())
    waiting_bytes_ -= stream.waiting_.front().size();

  if (stream.waiting_.empty()) {
    emptied_.notify_all();
  } else if (failure.empty() || stream.is_ending_) {
    ready_.push_back(&stream);
  } else {
    if (failed_.empty()) retry_at_ = Clock::now() + retry_after_;
    failed_.push_back(&stream);
  }
}

}  // namespace statecast
