#include "cli/log_sink.h"

#include <poll.h>
#include <spdlog/details/os.h>
#include <unistd.h>

#include <thread>

#include "core/limits.h"

namespace statecast::cli {
namespace {

/// Does not use stdio, whose lock the program needs when it exits. An error drops the rest.
void write_all(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return;
    pollfd output{.fd = STDERR_FILENO, .events = POLLOUT};
    written < 0 ? void(poll(&output, 1, -1)) : text.remove_prefix(written);
  }
}

const char* colour_of(spdlog::level::level_enum level) {
  if (level >= spdlog::level::err) return "\033[1;31m";
  return level == spdlog::level::warn ? "\033[1;33m" : "\033[32m";
}

}  // namespace

void LogSink::stop_blocking() {
  const std::scoped_lock lock{mutex_};
  // It is never joined, since it may be stuck in a write.
  if (!std::exchange(has_thread_, true))
    std::thread{[self = shared_from_this()] { self->write_loop(); }}.detach();
}

void LogSink::write_plain(std::string line) {
  const std::scoped_lock lock{mutex_};
  add(line += '\n');
}

void LogSink::sink_it_(const spdlog::details::log_msg& line) { add(formatted(line)); }

std::string LogSink::formatted(const spdlog::details::log_msg& line) {
  static const bool has_colours =
      spdlog::details::os::in_terminal(stderr) && spdlog::details::os::is_color_terminal();
  spdlog::memory_buf_t buffer;
  formatter_->format(line, buffer);
  std::string text{buffer.data(), buffer.size()};
  if (has_colours && line.color_range_end > line.color_range_start)
    text.insert(line.color_range_end, "\033[m")
        .insert(line.color_range_start, colour_of(line.level));
  return text;
}

void LogSink::add(const std::string& text) {
  if (!has_thread_) return write_all(text);
  if (waiting_.size() >= limits::waiting_log_bytes) return void(++dropped_);
  waiting_ += text;
  changed_.notify_all();
}

void LogSink::flush_() {
  changed_.wait_for(mutex_, std::chrono::seconds{1},
                    [this] { return waiting_.empty() && !is_writing_; });
}

void LogSink::write_loop() {
  for (std::unique_lock lock{mutex_};; changed_.notify_all()) {
    changed_.wait(lock, [this] { return !waiting_.empty(); });
    std::string text = std::exchange(waiting_, {});
    if (const std::uint64_t lost = dropped_ - reported_; lost > 0) {
      const std::string note =
          fmt::format("lines dropped here, as standard error was not being read: {}", lost);
      text += formatted({"", spdlog::level::warn, note});
      reported_ += lost;
    }
    is_writing_ = true;
    lock.unlock();
    write_all(text);
    lock.lock();
    is_writing_ = false;
  }
}

}  // namespace statecast::cli
