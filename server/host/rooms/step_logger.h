// Logs the faults and traces of each step of a world.
#pragma once

#include "world/world.h"

namespace statecast {

class StepLogger {
 public:
  explicit StepLogger(const World& world) : world_(world) { log_changes(); }

  /// Call it after each step.
  void log_changes();

 private:
  const World& world_;
  Tick second_start_;
  std::size_t faults_this_second_ = 0;
};

}  // namespace statecast
