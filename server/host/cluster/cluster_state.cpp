#include "host/cluster/cluster_state.h"

#include <spdlog/spdlog.h>

namespace statecast::cluster {

void ClusterState::apply(const Entry& entry) {
  const std::string name = name_of(entry);
  if (!rooms::is_room_name(name)) return;
  try {
    if (entry.key == keys_.room(name)) {
      rooms_.erase(name);
      if (entry.value) rooms_.emplace(name, read_room(entry));
    } else if (entry.key == keys_.owner(name)) {
      owners_.erase(name);
      if (entry.value) owners_.emplace(name, Owner{entry.lease, read_listing(entry)});
    } else if (entry.value && entry.key == keys_.node(entry.lease)) {
      nodes_.emplace(entry.lease, read_node(entry));
    } else {
      std::erase_if(nodes_, [&](const auto& node) { return keys_.node(node.first) == entry.key; });
    }
  } catch (const Json::exception& error) {
    spdlog::warn("cannot read {} in etcd: {}", printable(entry.key), printable(error.what()));
  }
}

std::vector<std::string> ClusterState::orphans_for(LeaseId node) const {
  Loads expected = loads();
  // An orphan's player count vanished with its owner's key, so it counts as an average room.
  std::size_t players = 0;
  for (const auto& [lease, load] : expected) players += load.players;
  const std::size_t usual_players = players / std::max<std::size_t>(owners_.size(), 1);
  std::vector<std::string> share;
  for (const auto& [name, room] : rooms_) {
    if (owners_.contains(name)) continue;
    const std::optional<LeaseId> taker = lightest(expected);
    if (!taker) break;
    ++expected[*taker].rooms;
    expected[*taker].players += usual_players;
    if (taker == node) share.push_back(name);
  }
  return share;
}

ClusterState::Loads ClusterState::loads() const {
  Loads loads;
  for (const auto& [lease, node] : nodes_) loads[lease];
  for (const auto& [name, owner] : owners_) {
    ++loads[owner.lease].rooms;
    loads[owner.lease].players += owner.listing.players;
  }
  return loads;
}

std::optional<LeaseId> ClusterState::lightest(const Loads& loads) const {
  std::optional<LeaseId> best;
  std::size_t least = SIZE_MAX;
  for (const auto& [lease, node] : nodes_) {
    const Load& load = loads.at(lease);
    if (load.rooms >= node.max_rooms || load.rooms + load.players >= least) continue;
    best = lease;
    least = load.rooms + load.players;
  }
  return best;
}

}  // namespace statecast::cluster
