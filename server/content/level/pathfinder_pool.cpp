#include "content/level/pathfinder_pool.h"

#include "statecast/function_ref.h"

namespace statecast::level {

class PathfinderPool::Borrower final : public Pathfinder {
 public:
  explicit Borrower(PathfinderPool& pool) : pool_(pool) {}

  std::optional<Vec3> nearest(const Vec3& point, Fixed reach) override {
    std::optional<Vec3> found;
    borrow([&](Pathfinder& lent) { found = lent.nearest(point, reach); });
    return found;
  }
  const Path& walk_straight(const Vec3& from, const Vec3& to) override {
    borrow([&](Pathfinder& lent) { path_ = lent.walk_straight(from, to); });
    return path_;
  }
  const Path& search(const Vec3& from, const Vec3& to) override {
    borrow([&](Pathfinder& lent) { path_ = lent.search(from, to); });
    return path_;
  }
  void set_closed(std::size_t blocker, bool is_closed) override { closed_[blocker] = is_closed; }

 private:
  void borrow(FunctionRef<void(Pathfinder&)> use) {
    Member member = pool_.take(closed_);
    use(*member.pathfinder);
    pool_.put_back(std::move(member));
  }

  PathfinderPool& pool_;
  Closed closed_;
  Path path_;
};

PathfinderPool::PathfinderPool(std::unique_ptr<Pathfinder> first, Make make)
    : make_(std::move(make)) {
  idle_.push_back({std::move(first)});
}

std::unique_ptr<Pathfinder> PathfinderPool::borrower() { return std::make_unique<Borrower>(*this); }

PathfinderPool::Member PathfinderPool::take(const Closed& closed) {
  Member member;
  if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
    member = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!member.pathfinder) member.pathfinder = make_();
  if (member.closed == closed) return member;
  for (std::size_t blocker = 0; blocker < closed.size(); ++blocker) {
    if (member.closed[blocker] != closed[blocker])
      member.pathfinder->set_closed(blocker, closed[blocker]);
  }
  member.closed = closed;
  return member;
}

void PathfinderPool::put_back(Member member) {
  const std::scoped_lock lock{mutex_};
  idle_.push_back(std::move(member));
}

}  // namespace statecast::level
