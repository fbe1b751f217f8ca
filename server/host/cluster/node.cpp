#include "host/cluster/node.h"

#include <spdlog/spdlog.h>

#include "host/rooms/log_scope.h"

namespace statecast::cluster {
namespace {

using rooms::StopReason;

/// How often failed writes to etcd are retried, and free seats are reported.
constexpr std::chrono::milliseconds round_time{250};
/// How long to wait before taking over more rooms, after a disk error.
constexpr std::chrono::seconds disk_rest_time{2};
constexpr std::chrono::seconds probe_interval{2};
constexpr std::chrono::seconds handover_time{5};
constexpr std::chrono::milliseconds handover_poll{20};

/// Logs only at debug level, since the lease's thread already reports that etcd is out of reach.
bool succeeds(FunctionRef<void()> call) {
  try {
    call();
    return true;
  } catch (const std::runtime_error& error) {
    spdlog::debug("{}", error.what());
    return false;
  }
}

}  // namespace

Node::Node(NodeOptions options, rooms::Rooms& rooms, rooms::RoomServices& services)
    : options_(std::move(options)),
      rooms_(rooms),
      services_(services),
      keys_(rooms.variants().base()->game->name),
      lease_(etcd_, keys_, check_can_join(), options_.lease) {
  rooms_.on_closed = [this](const rooms::RoomSpec& spec, StopReason reason) {
    note_closed(spec.name, reason);
  };
  if (const std::string main{access::main_room}; !state_.rooms().contains(main))
    claim(rooms::RoomSpec::draw(main, {}, options_.seed), true);
}

NodeRecord Node::check_can_join() {
  watcher_.update(state_);
  const rooms::GameVariants& variants = rooms_.variants();
  const Vocabulary& vocabulary = variants.vocabulary();
  Simulation own = simulation_of(*variants.base()->game);
  const auto add = [&](const std::string& extension) {
    if (vocabulary.has(extension) && !Vocabulary::standard().has(extension))
      own.extensions.insert(extension);
  };
  for (const auto& part : vocabulary.actions()) add("action " + part.name);
  for (const auto& part : vocabulary.activities()) add("activity " + part.name);
  for (const auto& part : vocabulary.senses()) add("sense " + part.name);
  for (const auto& [name, room] : state_.rooms())
    std::ranges::for_each(room.simulation.extensions, add);
  if (const std::string obstacle = state_.obstacle_to_joining(own); !obstacle.empty())
    throw std::runtime_error{"this node cannot join: " + obstacle};
  return {options_.url, rooms_.options().max_rooms, own};
}

Node::~Node() {
  rooms_.jobs().settle();
  rooms_.on_closed = nullptr;
}

rooms::RoomSlot& Node::open(rooms::RoomSpec spec) {
  if (spec.name == access::main_room) spec.seed = options_.seed.value_or(spec.seed);
  return claim(spec, true);
}

rooms::RoomSlot& Node::claim(const rooms::RoomSpec& spec, bool is_new) {
  return rooms_.open(
      spec,
      [=, this, lease = lease_id_](
          const rooms::GameVariants& variants) -> std::unique_ptr<rooms::RoomInstance> {
        // Before the claim, so that bad parameters never reach etcd.
        const auto game = is_new ? variants.with(spec.parameters) : nullptr;
        const RoomRecord record{.spec = spec,
                                .simulation = game ? simulation_of(*game->game) : Simulation{}};
        const auto claim = registry_.claim(spec.name, lease, is_new ? &record : nullptr);
        if (!claim) return nullptr;
        const OwnedRoom owned{claim->ownership};
        const auto is_owned = [this, lease, has_key = owned.has_key] {
          return *has_key && lease_.time_left(lease).count() > 0;
        };
        try {
          std::unique_ptr<rooms::RoomInstance> instance =
              take_over(*claim, folder_, registry_, variants, services_, is_owned);
          const std::scoped_lock lock{mutex_};
          if (instance) claimed_.push_back(owned);
          return instance;
        } catch (const EtcdError&) {
          throw;  // The room is still this node's, so a later round opens it again.
        } catch (...) {
          if (rooms::is_temporary(std::current_exception())) {
            next_adoption_ = Clock::now() + disk_rest_time;
            if (is_new) succeeds([&] { registry_.end(claim->ownership); });
            throw;
          }
          // The room would fail on any node. Its files stay, and its name is free again.
          services_.faults->forget(claim->record.spec);
          succeeds([&] { registry_.end(claim->ownership); });
          throw;
        }
      });
}

bool Node::collect_claims() {
  const std::scoped_lock lock{mutex_};
  const bool has_any = !claimed_.empty();
  for (const OwnedRoom& room : std::exchange(claimed_, {})) owned_[room.ownership.room] = room;
  return has_any;
}

void Node::note_closed(const std::string& room, StopReason reason) {
  collect_claims();
  if (reason == StopReason::Lost) {
    owned_.erase(room);
  } else if (ends_room(reason)) {
    owned_.at(room).has_ended = true;
    end_closed_rooms();
  } else {
    unreleased_.push_back(owned_.at(room).ownership);
    release_closed_rooms();
  }
}

/// Rooms go as soon as they have closed, so that a slow room holds up no other. Those that close
/// during one transaction share the next.
void Node::release_closed_rooms() {
  if (unreleased_.empty() || std::exchange(is_releasing_, true)) return;
  rooms_.jobs().run([this, closed = std::exchange(unreleased_, {})] {
    succeeds([&] { registry_.release(closed); });
    return [this] {
      is_releasing_ = false;
      release_closed_rooms();
    };
  });
}

void Node::update() {
  lease_.heartbeat();
  const bool has_changes = watcher_.update(state_);
  const bool has_claims = collect_claims();
  if (has_changes && !is_leaving_ && state_.revision() >= lease_.joined_on(lease_id_) &&
      !state_.nodes().contains(lease_id_))
    lease_.abandon(lease_id_);
  check_lease();
  if (has_claims || has_changes) stop_rooms_without_keys();
  if (is_leaving_) return;
  if (has_changes) rooms_.set_nodes(nodes());
  probe();
  if (!may_serve()) return;

  const bool is_round = Clock::now() >= next_round_;
  if (has_changes || is_round) adopt_orphans();
  if (!is_round) return;
  next_round_ = Clock::now() + round_time;
  end_closed_rooms();
  advertise();
}

void Node::check_lease() {
  if (const LeaseId lease = lease_.id(); lease != lease_id_) {
    if (lease_id_ != 0)
      spdlog::error("the lease has expired, and with it this node's hold on its rooms");
    rooms_.close_all(StopReason::Lost);
    lease_id_ = lease;
  }
  const bool is_serving = may_serve();
  if (std::exchange(was_serving_, is_serving) == is_serving) return;
  is_serving
      ? spdlog::info("the lease is good, and rooms run again")
      : spdlog::warn("the lease may have expired, so no room runs until etcd says otherwise");
}

/// A faulty etcd can revoke a live lease, and an operator can delete a key.
void Node::stop_rooms_without_keys() {
  for (const auto& [name, owned] : owned_) {
    rooms::RoomSlot* slot = rooms_.find(name);
    if (slot == nullptr || slot->closing == StopReason::Lost ||
        state_.revision() < owned.ownership.revision)
      continue;
    const auto owner = state_.owners().find(name);
    if (owner == state_.owners().end() || owner->second.since != owned.ownership.revision) {
      const rooms::LogScope scope{name};
      spdlog::error("this node's key for the room has gone from etcd");
      *owned.has_key = false;
      slot->close(StopReason::Lost);
    } else if (!state_.rooms().contains(name)) {
      slot->close(StopReason::Closed);
    }
  }
}

void Node::probe() {
  if (Clock::now() < next_probe_) return;
  next_probe_ = Clock::time_point::max();
  rooms_.jobs().run([this, lease = lease_id_] {
    std::string refusal;
    try {
      registry_.probe(lease);
    } catch (const EtcdRefusal& error) {
      refusal = error.what();
    } catch (const std::runtime_error& error) {
      spdlog::debug("{}", error.what());  // Silence counts only once the lease has run out.
    }
    return [this, refusal] {
      next_probe_ = Clock::now() + probe_interval;
      if (std::exchange(refusal_, refusal) == refusal) return;
      refusal.empty() ? spdlog::info("etcd has stopped refusing changes")
                      : spdlog::error("{}", refusal);
    };
  });
}

std::string Node::problem() const {
  if (!refusal_.empty()) return refusal_;
  return may_serve() ? "" : "etcd is out of reach";
}

rooms::ClusterRecordings Node::recordings() const {
  rooms::ClusterRecordings recordings{folder_};
  for (const RoomRecord& room : registry_.rooms()) {
    const std::filesystem::path first = first_file(folder_, room);
    recordings.open.emplace_back(first, room.from ? first.parent_path() / room.from->file : "");
  }
  return recordings;
}

void Node::adopt_orphans() {
  if (Clock::now() < next_adoption_.load() || !refusal_.empty()) return;
  std::vector<std::string> wanted = state_.orphans_for(lease_id_);
  for (const auto& [name, owner] : state_.owners()) {
    if (owner.lease == lease_id_)
      wanted.push_back(name);  // A claim that seemed to fail may have succeeded.
  }
  for (const std::string& name : wanted) {
    const auto record = state_.rooms().find(name);
    if (record != state_.rooms().end() && rooms_.find(name) == nullptr && !owned_.contains(name))
      claim(record->second.spec, false);
  }
}

void Node::end_closed_rooms() {
  for (auto& [name, owned] : owned_) {
    if (!owned.has_ended || std::exchange(owned.is_ending, true)) continue;
    rooms_.jobs().run([this, ownership = owned.ownership] {
      return [=, this, is_done = succeeds([&] { registry_.end(ownership); })] {
        owned_.at(ownership.room).is_ending = false;
        if (is_done) owned_.erase(ownership.room);
      };
    });
  }
}

void Node::advertise() {
  if (is_advertising_) return;
  std::vector<std::pair<Ownership, rooms::RoomListing>> changed;
  for (const auto& [name, owned] : owned_) {
    const rooms::RoomSlot* slot = rooms_.find(name);
    if (slot == nullptr || !slot->is_open()) continue;
    rooms::RoomListing listing = listing_of(*slot, rooms_);
    if (listing != owned.advertised) changed.emplace_back(owned.ownership, std::move(listing));
  }
  if (changed.empty()) return;
  is_advertising_ = true;
  rooms_.jobs().run([this, changed = std::move(changed)] {
    return [=, this, is_done = succeeds([&] { registry_.advertise(changed); })] {
      is_advertising_ = false;
      for (const auto& [ownership, listing] : changed) {
        const auto held = owned_.find(ownership.room);
        if (is_done && held != owned_.end() &&
            held->second.ownership.revision == ownership.revision)
          held->second.advertised = listing;
      }
    };
  });
}

void Node::leave() {
  is_leaving_ = true;
  if (!may_serve()) return rooms_.close_all(StopReason::Lost);
  // The rooms play on until then, so that other nodes do not send their clients back here.
  rooms_.jobs().run([this, lease = lease_id_] {
    succeeds([&] { registry_.withdraw(lease); });
    return [this] { rooms_.close_all(may_serve() ? StopReason::HandedOver : StopReason::Lost); };
  });
}

void Node::finish_leaving() {
  try {
    lease_.revoke();
  } catch (const EtcdError& error) {
    spdlog::warn("{}; the rooms move when the lease expires", error.what());
    owned_.clear();
  }

  const auto is_resumed = [this](const auto& held) {
    const auto record = state_.rooms().find(held.first);
    return record == state_.rooms().end() ||
           record->second.revision > held.second.ownership.revision;
  };
  const auto has_successor = [this] {
    return state_.nodes().size() > state_.nodes().count(lease_id_);
  };
  const std::size_t total = owned_.size();
  const auto deadline = Clock::now() + handover_time;
  while (!owned_.empty() && has_successor() && Clock::now() < deadline) {
    std::this_thread::sleep_for(handover_poll);
    watcher_.update(state_);
    std::erase_if(owned_, is_resumed);
  }
  spdlog::info("left the cluster; rooms taken over: {}; waiting for a node: {}",
               total - owned_.size(), owned_.size());
}

std::optional<std::string> Node::node_of(const std::string& room) const {
  const auto owner = state_.owners().find(room);
  if (owner != state_.owners().end()) return url_of(owner->second.lease);
  if (state_.rooms().contains(room) || owned_.contains(room)) return "";
  return std::nullopt;
}

std::string Node::lightest_node() const { return url_of(state_.lightest().value_or(lease_id_)); }

std::vector<std::string> Node::nodes() const {
  std::vector<std::string> urls;
  for (const auto& [lease, node] : state_.nodes()) {
    if (urls.size() < limits::nodes_told) urls.push_back(node.url);
  }
  return urls;
}

void Node::each_other_room(FunctionRef<void(const rooms::RoomListing&)> visit) const {
  for (const auto& [name, owner] : state_.owners()) {
    rooms::RoomListing listing = owner.listing;
    listing.node = url_of(owner.lease);
    // A room with no seats has been claimed, but is not open yet.
    if (!listing.node.empty() && listing.max_players > 0) visit(listing);
  }
}

std::string Node::url_of(LeaseId node) const {
  const auto found = state_.nodes().find(node);
  return found == state_.nodes().end() || found->second.url == options_.url ? ""
                                                                            : found->second.url;
}

}  // namespace statecast::cluster
