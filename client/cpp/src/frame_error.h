// The exception for an invalid frame. The session catches it, so games never see it.
#pragma once

#include <stdexcept>

namespace statecast::client {

class FrameError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* otherwise) {
  if (!condition) throw FrameError(otherwise);
}

}  // namespace statecast::client
