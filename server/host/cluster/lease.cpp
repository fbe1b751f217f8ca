#include "host/cluster/lease.h"

#include <spdlog/spdlog.h>

#include <ctime>

#include "host/threads/polling_thread.h"

namespace statecast::cluster {
namespace {

using std::chrono::nanoseconds;

constexpr std::chrono::milliseconds retry_interval{200};
constexpr int renewals_per_lease = 8;

/// Unlike the steady clock, it counts the time for which the machine was suspended.
nanoseconds uptime() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return std::chrono::seconds{time.tv_sec} + nanoseconds{time.tv_nsec};
}

/// etcd started counting after `asked`. The last tenth allows for a running tick and clock drift.
nanoseconds deadline_of(const Etcd::Grant& grant, nanoseconds asked) {
  return asked + nanoseconds{grant.time} * 9 / 10;
}

}  // namespace

Lease::Lease(Etcd& etcd, Keys keys, NodeRecord node, std::chrono::seconds time)
    : etcd_(etcd), keys_(std::move(keys)), node_(std::move(node)), time_(time) {
  join();
  thread_ = polling_thread([this](const std::stop_token&) { return keep_alive(); });
}

LeaseId Lease::id() const {
  const std::scoped_lock lock{mutex_};
  return id_;
}

nanoseconds Lease::time_left(LeaseId lease) const {
  const std::scoped_lock lock{mutex_};
  return lease == 0 || lease != id_ ? nanoseconds{} : std::max(deadline_ - uptime(), {});
}

void Lease::heartbeat() {
  const std::scoped_lock lock{mutex_};
  last_heartbeat_ = uptime();
}

bool Lease::is_hung() const {
  const std::scoped_lock lock{mutex_};
  return last_heartbeat_ && uptime() - *last_heartbeat_ > time_ / 2;
}

void Lease::abandon(LeaseId lease) {
  const std::scoped_lock lock{mutex_};
  if (id_ == lease) id_ = 0;
}

Revision Lease::joined_on(LeaseId lease) const {
  const std::scoped_lock lock{mutex_};
  return lease != 0 && lease == id_ ? joined_on_ : INT64_MAX;
}

void Lease::revoke() {
  thread_ = {};
  std::unique_lock lock{mutex_};
  const LeaseId lease = std::exchange(id_, 0);
  lock.unlock();
  if (lease != 0) etcd_.revoke(lease);
}

void Lease::join() {
  const nanoseconds asked = uptime();
  const Etcd::Grant grant = etcd_.grant(time_);
  const Etcd::Result joined =
      etcd_.commit(Transaction{}.put(keys_.node(grant.lease), write(node_), grant.lease));
  spdlog::info("joined the cluster as {}, with a lease of {} s", printable(node_.url),
               grant.time.count());
  const std::scoped_lock lock{mutex_};
  id_ = grant.lease;
  joined_on_ = joined.revision;
  deadline_ = deadline_of(grant, asked);
}

void Lease::renew() {
  const nanoseconds asked = uptime();
  const Etcd::Grant grant = etcd_.renew(id());
  const std::scoped_lock lock{mutex_};
  if (grant.time.count() <= 0) id_ = 0;
  deadline_ = deadline_of(grant, asked);
}

nanoseconds Lease::keep_alive() {
  try {
    if (!is_hung()) {
      if (id() != 0) renew();
      if (id() == 0) join();
      if (!std::exchange(failure_, "").empty()) spdlog::info("the lease is being renewed again");
    }
  } catch (const std::runtime_error& error) {
    if (std::exchange(failure_, error.what()).empty()) spdlog::warn("{}", error.what());
  }
  return failure_.empty() ? nanoseconds{time_} / renewals_per_lease : retry_interval;
}

}  // namespace statecast::cluster
