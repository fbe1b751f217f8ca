// Keeps the first fault that is found in what a server sent. The core has no exceptions, so a
// reader goes on safely after a fault, and its caller discards the result.
#pragma once

#include <string>
#include <string_view>

namespace statecast::client {

class Validator {
 public:
  /// Returns whether all is well so far, which guards whatever relies on `condition`.
  bool require(bool condition, const char* otherwise) {
    if (!condition && ok()) problem_ = otherwise;
    return ok();
  }
  bool ok() const { return problem_.empty(); }
  const std::string& problem() const { return problem_; }

  /// Says where the fault is, unless a call before this one has.
  void locate(const std::string& place) {
    if (ok() || is_located_) return;
    problem_.insert(0, place + ": ");
    is_located_ = true;
  }

 private:
  std::string problem_;
  bool is_located_ = false;
};

}  // namespace statecast::client
