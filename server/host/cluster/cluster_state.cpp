#include "host/cluster/cluster_state.h"

#include <spdlog/spdlog.h>

namespace statecast::cluster {

void ClusterState::apply(const Entry& entry) {
  revision_ = std::max(revision_, entry.modified);
  const std::string name = name_of(entry);
  if (!rooms::is_room_name(name)) return;
  try {
    if (entry.key == keys_.room(name)) {
      rooms_.erase(name);
      if (entry.value) rooms_.emplace(name, read_room(entry));
    } else if (entry.key == keys_.owner(name)) {
      owners_.erase(name);
      if (entry.value)
        owners_.emplace(name, Owner{entry.lease, read_listing(entry), entry.created});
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
    const std::optional<LeaseId> taker = lightest(expected, room.simulation);
    if (!taker) continue;
    ++expected[*taker].rooms;
    expected[*taker].players += usual_players;
    if (taker == node) share.push_back(name);
  }
  return share;
}

std::string ClusterState::obstacle_to_joining(const Simulation& node) const {
  const auto other_rate = [&](const std::string& who, Ticks rate) {
    return fmt::format(
        "{} has a tick_rate of {}, and this game has {}; to change the rate, stop every node and "
        "run `etcdctl del --prefix {}`, which ends the open rooms",
        who, rate, node.tick_rate, printable(keys_.prefix));
  };
  for (const auto& [name, room] : rooms_) {
    const auto& [rate, version, extensions] = room.simulation;
    const std::string who = fmt::format("the cluster's room \"{}\"", name);
    if (version > node.version)
      return fmt::format("{} runs simulation {}, and this program has {}; upgrade it", who, version,
                         node.version);
    if (!node.can_resume({rate})) return other_rate(who, rate);
    for (const std::string& extension : extensions) {
      if (!node.extensions.contains(extension))
        return fmt::format("{} needs {}, which this program lacks", who, printable(extension));
    }
  }
  for (const auto& [lease, other] : nodes_) {
    if (!node.can_resume({other.simulation.tick_rate}))
      return other_rate("the node " + printable(other.url), other.simulation.tick_rate);
  }
  return "";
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

std::optional<LeaseId> ClusterState::lightest(const Loads& loads, const Simulation& room) const {
  std::optional<LeaseId> best;
  std::size_t least = SIZE_MAX;
  for (const auto& [lease, node] : nodes_) {
    if (!node.simulation.can_resume(room)) continue;
    const Load& load = loads.at(lease);
    if (load.rooms >= node.max_rooms || load.rooms + load.players >= least) continue;
    best = lease;
    least = load.rooms + load.players;
  }
  return best;
}

}  // namespace statecast::cluster
