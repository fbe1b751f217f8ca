// A level's pathfinders, which its worlds borrow for one question at a time. Each has working
// memory and, if the level has blockers, its own copy of the navmesh. So there are as many of those
// as threads have searched at once, however many rooms are open.
#pragma once

#include <bitset>
#include <functional>
#include <mutex>

#include "core/limits.h"
#include "physics/navmesh.h"

namespace statecast::level {

/// Any thread may use it.
class PathfinderPool {
 public:
  using Factory = std::function<std::unique_ptr<Pathfinder>()>;

  /// `make` gives another like `first`.
  PathfinderPool(std::unique_ptr<Pathfinder> first, Factory make);

  /// For one world. It holds only which blockers are closed there, and must not outlive the pool.
  std::unique_ptr<Pathfinder> make_proxy();

 private:
  class Proxy;
  using Closed = std::bitset<limits::blockers>;

  struct Entry {
    std::unique_ptr<Pathfinder> pathfinder;
    Closed closed;
  };

  /// One that nobody else has, with just these blockers closed.
  Entry acquire(const Closed& closed);
  void release(Entry entry);

  Factory make_;
  std::mutex mutex_;
  std::vector<Entry> idle_;
};

}  // namespace statecast::level
