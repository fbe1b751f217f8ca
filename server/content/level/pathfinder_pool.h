// A pool of a level's pathfinders, which worlds borrow for one query at a time. Each pathfinder has
// working memory and, if the level has blockers, its own copy of the navmesh. The pool grows with
// the number of threads that search at once, and not with the number of rooms.
#pragma once

#include <bitset>
#include <functional>
#include <mutex>

#include "core/limits.h"
#include "physics/navmesh.h"

namespace statecast::level {

/// Thread-safe.
class PathfinderPool {
 public:
  using Factory = std::function<std::unique_ptr<Pathfinder>()>;

  /// `make` creates more pathfinders like `first`.
  PathfinderPool(std::unique_ptr<Pathfinder> first, Factory make);

  /// A pathfinder for one world, which borrows from the pool for each query. It stores only which
  /// blockers are closed in that world, and must not outlive the pool.
  std::unique_ptr<Pathfinder> make_proxy();

 private:
  class Proxy;
  using Closed = std::bitset<limits::blockers>;

  struct Entry {
    std::unique_ptr<Pathfinder> pathfinder;
    Closed closed;
  };

  /// Takes or creates an idle pathfinder, and closes exactly these blockers in it.
  Entry acquire(const Closed& closed);
  void release(Entry entry);

  Factory make_;
  std::mutex mutex_;
  std::vector<Entry> idle_;
};

}  // namespace statecast::level
