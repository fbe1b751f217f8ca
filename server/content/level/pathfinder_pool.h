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
  using Make = std::function<std::unique_ptr<Pathfinder>()>;

  /// `make` gives another like `first`.
  PathfinderPool(std::unique_ptr<Pathfinder> first, Make make);

  /// For one world. It holds only which blockers are closed there, and must not outlive the pool.
  std::unique_ptr<Pathfinder> borrower();

 private:
  class Borrower;
  using Closed = std::bitset<limits::blockers>;

  struct Member {
    std::unique_ptr<Pathfinder> pathfinder;
    Closed closed;
  };

  /// One that nobody else has, with just these blockers closed.
  Member take(const Closed& closed);
  void put_back(Member member);

  Make make_;
  std::mutex mutex_;
  std::vector<Member> idle_;
};

}  // namespace statecast::level
