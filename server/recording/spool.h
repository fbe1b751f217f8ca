// Keeps the disk out of the tick: a thread of its own writes what a recorder has made.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "recording/recorder.h"

namespace statecast {

/// A write that fails is logged and tried again, so nothing is lost if a full disk is freed in
/// time.
class Spool {
 public:
  explicit Spool(Tape disk, std::chrono::milliseconds retry_after = std::chrono::seconds{1},
                 std::size_t most_waiting = limits::unwritten_bytes);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool() { stop(); }

  /// For a recorder, which it must outlive. Writing throws RecordingError once too much is waiting.
  Tape tape();
  /// Waits for the disk. Throws RecordingError if it would not take everything.
  void finish();

  std::size_t waiting_bytes() const { return waiting_bytes_; }
  std::uint64_t failures() const { return failures_; }

 private:
  /// No bytes stand for the next file.
  void add(StoredBytes bytes);
  void drain();
  /// Returns why it failed, or nothing.
  std::string put(const StoredBytes& bytes);
  void stop();

  Tape disk_;
  std::chrono::milliseconds retry_after_;
  std::size_t most_waiting_;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;
  std::string failure_;  ///< Of the last try. The thread's own, until that has ended.

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<StoredBytes> waiting_;
  bool is_stopping_ = false;
  std::thread thread_{[this] { drain(); }};
};

}  // namespace statecast
