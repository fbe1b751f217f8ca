// This process as one node of a cluster: it keeps its rooms in step with what etcd says it owns.
#pragma once

#include "host/cluster/cluster_watcher.h"
#include "host/cluster/lease.h"
#include "host/cluster/takeover.h"
#include "host/storage/data_limit.h"

namespace statecast::cluster {

struct NodeOptions {
  Etcd::Options etcd;
  std::string url;  ///< At which clients reach this node.
  std::filesystem::path data;
  std::chrono::seconds lease{4};
  std::optional<std::uint64_t> seed;  ///< Of a main room that this node opens.
};

/// Call it from the main thread.
class Node final : public rooms::Cluster {
 public:
  /// Joins, or throws std::runtime_error. Both references must outlive it.
  Node(NodeOptions options, rooms::Rooms& rooms, rooms::RoomServices& services);
  ~Node() override;

  rooms::RoomSlot& open(rooms::RoomSpec spec) override;
  void update() override;
  bool may_serve() const override { return time_left().count() > 0; }
  std::string problem() const override;
  void leave() override;
  /// Gives up the lease. It then gives other nodes a few seconds to take
  /// over the rooms, and logs the result.
  void finish_leaving() override;

  std::optional<std::string> node_of(const std::string& room) const override;
  std::string lightest_node() const override;
  std::vector<std::string> nodes() const override;
  void each_other_room(FunctionRef<void(const rooms::RoomListing&)> visit) const override;

  std::chrono::nanoseconds time_left() const { return lease_.time_left(lease_id_); }
  /// Asks etcd. Any thread may call it.
  rooms::ClusterRecordings recordings() const;
  std::size_t size() const { return state_.nodes().size(); }

 private:
  using Clock = std::chrono::steady_clock;

  struct OwnedRoom {
    Ownership ownership;
    /// The room's own threads read it.
    std::shared_ptr<std::atomic<bool>> has_key = std::make_shared<std::atomic<bool>>(true);
    rooms::RoomListing advertised;
    bool has_ended = false;  ///< The room has ended, but etcd still lists it.
    bool is_ending = false;  ///< A background job is removing it from etcd.
  };

  rooms::RoomSlot& claim(const rooms::RoomSpec& spec, bool is_new);
  /// Returns whether there were any.
  bool collect_claims();
  void note_closed(const std::string& room, rooms::StopReason reason);
  /// Reads the cluster, and throws std::runtime_error unless this node may join it.
  /// Returns the record to join with.
  NodeRecord check_can_join();
  void check_lease();
  void stop_rooms_without_keys();
  void probe();
  void adopt_orphans();
  void end_closed_rooms();
  void release_closed_rooms();
  void advertise();
  /// Empty if that is this node, or an earlier process at its address.
  std::string url_of(LeaseId node) const;

  NodeOptions options_;
  rooms::Rooms& rooms_;
  rooms::RoomServices& services_;
  Keys keys_;
  Etcd etcd_{options_.etcd};
  RoomRegistry registry_{etcd_, keys_};
  std::filesystem::path folder_ = shared_folder(options_.data, registry_);
  ClusterWatcher watcher_{etcd_, keys_.prefix, rooms_.options().wake};
  ClusterState state_{keys_};
  Lease lease_;

  LeaseId lease_id_ = lease_.id();  ///< The lease under which the rooms here were claimed.
  bool was_serving_ = true;
  bool is_advertising_ = false;
  bool is_leaving_ = false;
  bool is_releasing_ = false;
  std::vector<Ownership> unreleased_;  ///< Of rooms that have closed for a handover.
  std::string refusal_;  ///< What etcd answered to the last probe, if that was an error.
  Clock::time_point next_probe_;
  Clock::time_point next_round_;
  std::atomic<Clock::time_point> next_adoption_;
  std::map<std::string, OwnedRoom> owned_;
  std::mutex mutex_;
  std::vector<OwnedRoom> claimed_;  ///< By background jobs, since the last update.
};

}  // namespace statecast::cluster
