// Keeps the disk out of the tick: one thread writes what all the recorders have made.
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

/// A write that fails is logged and tried again, so nothing is lost if a full disk is freed in
/// time. The other recordings go on meanwhile.
class Spool {
 public:
  /// One recording. Its spool must outlive it.
  class Track {
   public:
    Track(Spool& spool, Tape disk) : spool_(spool), disk_(std::move(disk)) {}
    Track(const Track&) = delete;
    Track& operator=(const Track&) = delete;
    ~Track() { wait(); }

    /// For a recorder, which it must outlive. Writing throws RecordingError once too much is
    /// waiting in the spool.
    Tape tape();
    /// Waits for the disk. Throws RecordingError if it would not take everything.
    void finish();

   private:
    friend class Spool;

    /// No bytes stand for the next file.
    void add(StoredBytes bytes);
    void wait();

    Spool& spool_;
    Tape disk_;
    // The spool's mutex guards these.
    std::deque<StoredBytes> waiting_;
    std::string failure_;  ///< Of the last try.
    bool is_ending_ = false;
  };

  Spool() : Spool(std::chrono::seconds{1}) {}
  explicit Spool(std::chrono::milliseconds retry_after,
                 std::size_t max_waiting_bytes = limits::unwritten_bytes)
      : retry_after_(retry_after), max_waiting_bytes_(max_waiting_bytes) {}

  std::size_t waiting_bytes() const { return waiting_bytes_; }
  std::uint64_t failures() const { return failures_; }

 private:
  using Clock = std::chrono::steady_clock;

  void write_loop(const std::stop_token& stop);
  void write_one(Track& track, std::unique_lock<std::mutex>& lock);

  std::chrono::milliseconds retry_after_;
  std::size_t max_waiting_bytes_;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::condition_variable emptied_;
  // A track with bytes waiting is in one of these, unless it is being written.
  std::deque<Track*> ready_;
  std::vector<Track*> failed_;
  Clock::time_point retry_at_;
  std::jthread thread_{[this](const std::stop_token& stop) { write_loop(stop); }};
};

}  // namespace statecast
