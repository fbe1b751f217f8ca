#include "content/level/pathfinder_pool.h"

#include "statecast/function_ref.h"

namespace statecast::level {

class PathfinderPool::Proxy final : public Pathfinder {
 public:
  explicit Proxy(PathfinderPool& pool) : pool_(pool) {}

  std::optional<Vec3> nearest(const Vec3& point, Fixed reach) override {
    std::optional<Vec3> found;
    borrow([&](Pathfinder& pathfinder) { found = pathfinder.nearest(point, reach); });
    return found;
  }
  const Path& walk_straight(const Vec3& from, const Vec3& to) override {
    borrow([&](Pathfinder& pathfinder) { result_.path = pathfinder.walk_straight(from, to); });
    return result_.path;
  }
  const SearchResult& search(const PathRequest& request) override {
    borrow([&](Pathfinder& pathfinder) { result_ = pathfinder.search(request); });
    return result_;
  }
  void set_closed(std::size_t blocker, bool is_closed) override { closed_[blocker] = is_closed; }

 private:
  void borrow(FunctionRef<void(Pathfinder&)> use) {
    Entry entry = pool_.acquire(closed_);
    use(*entry.pathfinder);
    pool_.release(std::move(entry));
  }

  PathfinderPool& pool_;
  Closed closed_;
  SearchResult result_;
};

PathfinderPool::PathfinderPool(std::unique_ptr<Pathfinder> first, Factory make)
    : make_(std::move(make)) {
  idle_.push_back({std::move(first)});
}

std::unique_ptr<Pathfinder> PathfinderPool::make_proxy() { return std::make_unique<Proxy>(*this); }

PathfinderPool::Entry PathfinderPool::acquire(const Closed& closed) {
  Entry entry;
  if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
    entry = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!entry.pathfinder) entry.pathfinder = make_();
  if (entry.closed == closed) return entry;
  for (std::size_t blocker = 0; blocker < closed.size(); ++blocker) {
    if (entry.closed[blocker] != closed[blocker])
      entry.pathfinder->set_closed(blocker, closed[blocker]);
  }
  entry.closed = closed;
  return entry;
}

void PathfinderPool::release(Entry entry) {
  const std::scoped_lock lock{mutex_};
  idle_.push_back(std::move(entry));
}

}  // namespace statecast::level
