// The log's way to standard error.
#pragma once

#include <spdlog/sinks/base_sink.h>

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace statecast::cli {

/// It starts by writing each line at once. A server then calls `stop_blocking`.
class LogSink final : public spdlog::sinks::base_sink<std::mutex>,
                      public std::enable_shared_from_this<LogSink> {
 public:
  /// From now on a thread writes the lines. While `limits::waiting_log_bytes` are queued, further
  /// lines are dropped, and a later line says how many. `flush` waits for at most a second.
  void stop_blocking();
  /// Writes a line that has no level or time.
  void write_plain(std::string line);
  std::uint64_t dropped() const { return dropped_; }

 private:
  void sink_it_(const spdlog::details::log_msg& line) override;
  void flush_() override;
  // The lock must be held for these.
  std::string formatted(const spdlog::details::log_msg& line);
  void add(const std::string& text);
  [[noreturn]] void write_loop();

  bool has_thread_ = false;
  std::string waiting_;
  bool is_writing_ = false;
  std::atomic<std::uint64_t> dropped_ = 0;
  std::uint64_t reported_ = 0;  ///< Of those that were dropped.
  std::condition_variable_any changed_;
};

}  // namespace statecast::cli
