// This process as one node of a cluster: it keeps its rooms in step with what etcd says it owns.
#pragma once

#include "host/cluster/lease.h"
#include "host/cluster/lookout.h"
#include "host/cluster/takeover.h"

namespace statecast::cluster {

struct NodeOptions {
  Etcd::Options etcd;
  std::string url;  ///< At which clients reach this node.
  std::filesystem::path data;
  std::chrono::seconds lease{4};
  std::optional<std::uint64_t> seed;  ///< Of a main room that this node opens.
  std::vector<EntityId> traced;       ///< In the main room.
};

/// Call it from the main thread.
class Node final : public rooms::Cluster {
 public:
  /// Joins, or throws std::runtime_error. Both references must outlive it.
  Node(NodeOptions options, rooms::Rooms& rooms, rooms::Amenities& amenities);
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node() override;

  rooms::Tenant& open(rooms::Charter charter) override;
  void update() override;
  bool may_serve() const override { return time_left().count() > 0; }
  void leave() override;
  /// After `leave`, gives the other nodes a few seconds to take up its rooms, and logs how it went.
  void await_successors();

  std::optional<std::string> node_of(const std::string& room) const override;
  std::string lightest_node() const override;
  std::vector<std::string> nodes() const override;
  void each_other_room(FunctionRef<void(const rooms::Listing&)> visit) const override;

  std::chrono::nanoseconds time_left() const { return lease_.time_left(term_); }
  std::size_t size() const { return roster_.nodes().size(); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Holding {
    Ownership ownership;
    rooms::Listing advertised;
    bool has_ended = false;  ///< The room has, and etcd has yet to hear of that.
    bool is_ending = false;  ///< An errand is telling it.
  };

  rooms::Tenant& claim(const rooms::Charter& charter, bool is_founding);
  void take_up_claims();
  void note_closed(const std::string& room, rooms::Ending ending);
  void mind_lease();
  void adopt_orphans();
  void end_closed_rooms();
  void advertise();
  /// Empty if that is this node, or an earlier process at its address.
  std::string url_of(LeaseId node) const;

  NodeOptions options_;
  rooms::Rooms& rooms_;
  Keys keys_;
  Etcd etcd_;
  Ledger ledger_{etcd_, keys_};
  Takeover takeover_;
  Lease lease_;
  Lookout lookout_{etcd_, keys_.prefix};
  Roster roster_{keys_};

  LeaseId term_ = lease_.id();  ///< The lease under which the rooms here were claimed.
  bool was_serving_ = true;
  bool is_advertising_ = false;
  Clock::time_point next_round_;
  std::atomic<Clock::time_point> next_adoption_;
  std::map<std::string, Holding> holdings_;
  std::mutex mutex_;
  std::vector<Ownership> claimed_;  ///< By errands, since the last update.
};

}  // namespace statecast::cluster
