// Tags lines of the log with the room that they are about.
#pragma once

#include <string_view>
#include <utility>

namespace statecast::rooms {

/// While a scope lasts, whatever its thread logs is about that room.
class LogScope {
 public:
  explicit LogScope(std::string_view room) : outer_(std::exchange(innermost_, room)) {}
  LogScope(const LogScope&) = delete;
  LogScope& operator=(const LogScope&) = delete;
  ~LogScope() { innermost_ = outer_; }

  /// Empty outside any scope.
  static std::string_view room() { return innermost_; }

 private:
  static inline thread_local std::string_view innermost_;
  std::string_view outer_;
};

}  // namespace statecast::rooms
