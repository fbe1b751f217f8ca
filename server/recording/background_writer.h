// Writes every room's recording on one background thread, so that no tick waits for the disk.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/limits.h"
#include "recording/recorder.h"

namespace statecast {

/// A failed write is logged and retried, so nothing is lost if a full disk is freed in time. The
/// other recordings continue meanwhile.
class BackgroundWriter {
 public:
  /// The write queue of one recording. The writer must outlive it.
  class Stream {
   public:
    Stream(BackgroundWriter& writer, RecordingSink disk)
        : writer_(writer), disk_(std::move(disk)) {}
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() { wait(); }

    /// The sink for a recorder, which the stream must outlive. Writing to it throws RecordingError
    /// when too many bytes are queued across all streams.
    RecordingSink sink();
    /// Waits until the queue is written. Throws RecordingError if some of it could not be.
    void finish();

   private:
    friend class BackgroundWriter;

    /// Empty `bytes` mean "start the next file".
    void add(StoredBytes bytes);
    void wait();

    BackgroundWriter& writer_;
    RecordingSink disk_;
    // The writer's mutex guards these.
    std::deque<StoredBytes> waiting_;
    std::string failure_;  ///< The error of the last attempt, if it failed.
    bool is_ending_ = false;
  };

  BackgroundWriter() : BackgroundWriter(std::chrono::seconds{1}) {}
  explicit BackgroundWriter(std::chrono::milliseconds retry_after,
                            std::size_t max_waiting_bytes = limits::unwritten_bytes)
      : retry_after_(retry_after), max_waiting_bytes_(max_waiting_bytes) {}

  std::size_t waiting_bytes() const { return waiting_bytes_; }
  std::uint64_t failures() const { return failures_; }

 private:
  using Clock = std::chrono::steady_clock;

  void write_loop(const std::stop_token& stop);
  void write_one(Stream& stream, std::unique_lock<std::mutex>& lock);

  std::chrono::milliseconds retry_after_;
  std::size_t max_waiting_bytes_;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::condition_variable emptied_;
  // A stream with queued bytes is in one of these lists, unless it is being written.
  std::deque<Stream*> ready_;
  std::vector<Stream*> failed_;
  Clock::time_point retry_at_;
  std::jthread thread_{[this](const std::stop_token& stop) { write_loop(stop); }};
};

}  // namespace statecast
