#include "host/cluster/node.h"

#include <spdlog/spdlog.h>

#include "net/auth/room_request.h"

namespace statecast::cluster {
namespace {

using rooms::Ending;

/// Between two tries at whatever etcd has yet to take, and between two reports of free seats.
constexpr std::chrono::milliseconds round_time{250};
/// Between two tries at the rooms that a disk has kept from opening.
constexpr std::chrono::seconds disk_rest_time{2};
constexpr std::chrono::seconds handover_time{5};
constexpr std::chrono::milliseconds handover_poll{20};

/// The lease's thread logs that etcd is out of reach.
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

Node::Node(NodeOptions options, rooms::Rooms& rooms, rooms::Amenities& amenities)
    : options_(std::move(options)),
      rooms_(rooms),
      keys_(rooms.variants().base()->game->name),
      etcd_(options_.etcd),
      takeover_{shared_folder(options_.data, ledger_), ledger_, amenities,
                [this](const rooms::Charter& charter) {
                  WorldOptions world{.seed = charter.seed};
                  if (charter.name == access::main_room) world.traced = options_.traced;
                  return world;
                }},
      lease_(etcd_, keys_, {options_.url, rooms.options().max_rooms}, options_.lease) {
  rooms_.on_closed = [this](const rooms::Charter& charter, Ending ending) {
    note_closed(charter.name, ending);
  };
  lookout_.update(roster_);
  if (const std::string main{access::main_room}; !roster_.rooms().contains(main))
    claim(rooms::Charter::draw(main, {}, options_.seed), true);
}

Node::~Node() {
  rooms_.errands().settle();
  rooms_.on_closed = nullptr;
}

rooms::Tenant& Node::open(rooms::Charter charter) {
  if (charter.name == access::main_room) charter.seed = options_.seed.value_or(charter.seed);
  return claim(charter, true);
}

rooms::Tenant& Node::claim(const rooms::Charter& charter, bool is_founding) {
  return rooms_.open(
      charter,
      [=, this, lease = term_](const rooms::Variants& variants) -> std::unique_ptr<rooms::Venue> {
        // Before the claim, so that bad parameters never reach etcd.
        const auto game = is_founding ? variants.with(charter.parameters) : nullptr;
        const auto claim = ledger_.claim(charter.name, lease, is_founding ? &charter : nullptr);
        if (!claim) return nullptr;
        try {
          std::unique_ptr<rooms::Venue> venue = takeover_.open(*claim, variants);
          const std::scoped_lock lock{mutex_};
          if (venue) claimed_.push_back(claim->ownership);
          return venue;
        } catch (const EtcdError&) {
          throw;  // It is still this node's, so a later round takes it up again.
        } catch (const DiskError&) {
          next_adoption_ = Clock::now() + disk_rest_time;
          if (is_founding) succeeds([&] { ledger_.end(claim->ownership); });
          throw;
        } catch (...) {
          // It would fail on any node. Its files stay, and its name is free again.
          succeeds([&] { ledger_.end(claim->ownership); });
          throw;
        }
      });
}

void Node::take_up_claims() {
  const std::scoped_lock lock{mutex_};
  for (const Ownership& ownership : std::exchange(claimed_, {}))
    holdings_[ownership.room] = {ownership};
}

void Node::note_closed(const std::string& room, Ending ending) {
  take_up_claims();
  if (ending == Ending::Lost) {
    holdings_.erase(room);
  } else if (ending <= Ending::Failed) {
    holdings_.at(room).has_ended = true;
    end_closed_rooms();
  }
}

void Node::update() {
  lease_.show_life();
  const bool has_news = lookout_.update(roster_);
  take_up_claims();
  mind_lease();
  if (!may_serve()) return;
  const bool is_round = Clock::now() >= next_round_;
  if (has_news || is_round) adopt_orphans();
  if (!is_round) return;
  next_round_ = Clock::now() + round_time;
  end_closed_rooms();
  advertise();
}

void Node::mind_lease() {
  if (const LeaseId lease = lease_.id(); lease != term_) {
    if (term_ != 0)
      spdlog::error("the lease has expired, and with it this node's hold on its rooms");
    rooms_.close_all(Ending::Lost);
    term_ = lease;
  }
  const bool is_serving = may_serve();
  if (std::exchange(was_serving_, is_serving) == is_serving) return;
  is_serving
      ? spdlog::info("the lease is good, and rooms run again")
      : spdlog::warn("the lease may have expired, so no room runs until etcd says otherwise");
}

void Node::adopt_orphans() {
  if (Clock::now() < next_adoption_.load()) return;
  std::vector<std::string> wanted = roster_.orphans_for(term_);
  for (const auto& [name, owner] : roster_.owners()) {
    if (owner.lease == term_) wanted.push_back(name);  // Perhaps by a claim that seemed to fail.
  }
  for (const std::string& name : wanted) {
    const auto record = roster_.rooms().find(name);
    if (record != roster_.rooms().end() && rooms_.find(name) == nullptr &&
        !holdings_.contains(name))
      claim(record->second.charter, false);
  }
}

void Node::end_closed_rooms() {
  for (auto& [name, holding] : holdings_) {
    if (!holding.has_ended || std::exchange(holding.is_ending, true)) continue;
    rooms_.errands().run([this, ownership = holding.ownership] {
      return [=, this, is_done = succeeds([&] { ledger_.end(ownership); })] {
        holdings_.at(ownership.room).is_ending = false;
        if (is_done) holdings_.erase(ownership.room);
      };
    });
  }
}

void Node::advertise() {
  if (is_advertising_) return;
  std::vector<std::pair<Ownership, rooms::Listing>> changed;
  for (const auto& [name, holding] : holdings_) {
    const rooms::Tenant* tenant = rooms_.find(name);
    if (tenant == nullptr || !tenant->venue) continue;
    rooms::Listing listing = listing_of(*tenant, rooms_);
    if (listing != holding.advertised) changed.emplace_back(holding.ownership, std::move(listing));
  }
  if (changed.empty()) return;
  is_advertising_ = true;
  rooms_.errands().run([this, changed = std::move(changed)] {
    return [=, this, is_done = succeeds([&] { ledger_.advertise(changed); })] {
      is_advertising_ = false;
      for (const auto& [ownership, listing] : changed) {
        const auto held = holdings_.find(ownership.room);
        if (is_done && held != holdings_.end() &&
            held->second.ownership.revision == ownership.revision)
          held->second.advertised = listing;
      }
    };
  });
}

void Node::leave() {
  rooms_.close_all(may_serve() ? Ending::HandedOver : Ending::Lost);
  rooms_.errands().settle();
  try {
    lease_.revoke();
  } catch (const EtcdError& error) {
    spdlog::warn("{}; the rooms move when the lease expires", error.what());
    holdings_.clear();
  }
}

void Node::await_successors() {
  const auto is_resumed = [this](const auto& held) {
    const auto record = roster_.rooms().find(held.first);
    return record == roster_.rooms().end() ||
           record->second.revision > held.second.ownership.revision;
  };
  const auto has_successor = [this] {
    return roster_.nodes().size() > roster_.nodes().count(term_);
  };
  const std::size_t total = holdings_.size();
  const auto deadline = Clock::now() + handover_time;
  while (!holdings_.empty() && has_successor() && Clock::now() < deadline) {
    std::this_thread::sleep_for(handover_poll);
    lookout_.update(roster_);
    std::erase_if(holdings_, is_resumed);
  }
  spdlog::info("left the cluster; rooms taken over: {}; waiting for a node: {}",
               total - holdings_.size(), holdings_.size());
}

std::optional<std::string> Node::node_of(const std::string& room) const {
  const auto owner = roster_.owners().find(room);
  if (owner != roster_.owners().end()) return url_of(owner->second.lease);
  if (roster_.rooms().contains(room) || holdings_.contains(room)) return "";
  return std::nullopt;
}

std::string Node::lightest_node() const { return url_of(roster_.lightest().value_or(term_)); }

std::vector<std::string> Node::nodes() const {
  std::vector<std::string> urls;
  for (const auto& [lease, node] : roster_.nodes()) {
    if (urls.size() < limits::nodes_told) urls.push_back(node.url);
  }
  return urls;
}

void Node::each_other_room(FunctionRef<void(const rooms::Listing&)> visit) const {
  for (const auto& [name, owner] : roster_.owners()) {
    rooms::Listing listing = owner.listing;
    listing.node = url_of(owner.lease);
    // One with no seats has been claimed, but has yet to open.
    if (!listing.node.empty() && listing.max_players > 0) visit(listing);
  }
}

std::string Node::url_of(LeaseId node) const {
  const auto found = roster_.nodes().find(node);
  return found == roster_.nodes().end() || found->second.url == options_.url ? ""
                                                                             : found->second.url;
}

}  // namespace statecast::cluster
