#include "protocol/udp/udp_room_simulator.h"

#include <spdlog/spdlog.h>

namespace statecast::test {
namespace {

client::Callbacks witnesses(UdpClient& self) {
  return {
      .on_enter =
          [&](const client::ViewChange& change) {
            self.first_seen.try_emplace(change.entity, change.tick);
          },
      .on_state =
          [&](const client::StateChange& change) {
            if (!change.leaf) return;
            self.seen[{change.entity, false}].push_back({std::string{change.state}, change.tick});
          },
      .on_animator = [&](const auto& change) { self.animations.push_back(change); },
      .on_event =
          [&](const client::Event& event) {
            self.seen[{event.entity, true}].push_back({std::string{event.name}, event.tick});
          },
      .on_gap = [&](const client::Gap& gap) { self.gaps.push_back(gap); }};
}

}  // namespace

UdpClient::UdpClient(ClientHost& host, const client::Options& options)
    : host(host), session(witnesses(*this), options) {}

UdpRoomSimulator::UdpRoomSimulator(const Content& content, std::uint64_t seed)
    : world_(*content.game, {.seed = seed}), network_(endpoint_, seed) {
  spdlog::set_level(spdlog::level::err);
  endpoint_.require_tickets([this](std::string_view ticket) -> std::optional<Identity> {
    const auto found = tickets_.find(ticket);
    if (found == tickets_.end()) return {};
    return tickets_.extract(found).mapped();
  });
}

UdpClient& UdpRoomSimulator::join(const PathConditions& each_way, const client::Options& options) {
  UdpClient& udp_client = udp_clients_.emplace_back(network_.add_host(each_way), options);
  dial(udp_client);
  return udp_client;
}

void UdpRoomSimulator::run(Ticks ticks) {
  const Seconds frame{0.5 / static_cast<double>(world_.game().settings.tick_rate)};
  for (Ticks half = 0; half < 2 * ticks; ++half) {
    network_.advance(frame);
    if (half % 2 == 1) {
      endpoint_.tick();
      note_happenings();
    }
    network_.transport.flush(network_.now());
    for (UdpClient& udp_client : udp_clients_) play(udp_client);
  }
}

void UdpRoomSimulator::note_happenings() {
  const Game& game = world_.game();
  const std::uint32_t tick = world_.now().number;
  for (const auto& [id, state] : world_.changes().entries) {
    const State& entered = game[world_.population().find(id)->kind].behaviour[state];
    if (entered.is_leaf()) happened_[{id.number, false}].push_back({entered.name, tick});
  }
  for (const Changes::Emission& emission : world_.changes().emitted) {
    happened_[{emission.event.sender.number, true}].push_back(
        {game.events[emission.event.id].name.text, tick});
  }
}

/// Does for a session what `Client` does.
void UdpRoomSimulator::play(UdpClient& udp_client) {
  const Seconds now = network_.now();
  client::Session& session = udp_client.session;
  auto& connection = udp_client.host.connection;
  const auto greet = [&] {
    if (std::exchange(udp_client.is_greeted, true)) return;
    session.connect({});
    ++udp_client.connections;
  };
  network_.poll(
      udp_client.host, [&](Bytes message) { session.receive(message, now); },
      [&](Bytes message) { session.preview(message, now); });
  if (connection && connection->is_open()) {
    greet();
  } else if (connection && connection->state() >= netcode::Client::State::Connected) {
    session.lose({client::Reason::ConnectionLost, "the connection failed"}, now);
    connection.reset();
  }
  session.update(now);

  if (session.closure() != nullptr) return connection.reset();
  if (session.is_lost() && udp_client.is_greeted) connection.reset();
  if (!connection) return dial(udp_client);
  if (connection->is_open() && connection->waiting() == 0) {
    for (Bytes message; !(message = session.poll_message(now)).empty();) connection->send(message);
  }
  connection->flush(now);
}

/// Stands in for `POST /join`, which gets through unless a way is dark.
void UdpRoomSimulator::dial(UdpClient& udp_client) {
  if (network_.now() < udp_client.next_dial_at) return;
  udp_client.next_dial_at = network_.now() + Seconds{0.5};
  if (udp_client.host.up.loss == 1 || udp_client.host.down.loss == 1) return;
  const std::string_view key = udp_client.session.resume_key();
  if (!key.empty() && !room_.resume_keys()->contains(key))
    return udp_client.session.close({client::Reason::Expired, "the player has gone"});
  const std::string ticket = std::to_string(++last_ticket_);
  tickets_[ticket] = {.may_join = key.empty()};
  udp_client.is_greeted = false;
  network_.dial(udp_client.host, network_.issue_token(ticket));
}

std::string UdpRoomSimulator::difference(const UdpClient& udp_client) {
  const std::uint32_t tick = world_.now().number;
  std::map<client::Entity, ExpectedSample> truths;
  for (const Entity& entity : world_.population().slots()) {
    if (entity.id()) truths.try_emplace(entity.id().number, world_, entity);
  }
  const client::Session& session = udp_client.session;
  while (session.closure() == nullptr &&
         (session.complete_tick() < tick || session.time() < tick)) {
    if (now() > tick + 2 * world_.game().settings.tick_rate)
      return fmt::format("it is stuck at {} on tick {}", session.time(), now());
    run();
  }
  if (session.closure() != nullptr) return "it has closed: " + session.closure()->message;
  if (session.entities().size() != truths.size())
    return fmt::format("it sees {} entities of {}", session.entities().size(), truths.size());
  client::Sample sample;
  for (const auto& [entity, truth] : truths) {
    const std::string difference =
        session.sample(entity, tick, sample)
            ? truth.difference_from(sample, *session.game(), &truths.at(udp_client.id()))
            : "it is not in view";
    if (!difference.empty()) return fmt::format("entity {} at {}: {}", entity, tick, difference);
  }
  return "";
}

std::string UdpRoomSimulator::omission(const UdpClient& udp_client) const {
  const double played = std::min<double>(udp_client.session.time(),  //
                                         udp_client.session.complete_tick());
  for (const auto& [source, seen] : udp_client.seen) {
    if (!happened_.contains(source))
      return fmt::format("{}@{} of entity {} never happened", seen[0].name, seen[0].tick,
                         source.first);
  }
  for (const auto& [source, happened] : happened_) {
    const client::Entity entity = source.first;
    const auto is_excused = [&](std::uint32_t tick) {
      return tick <= udp_client.first_seen.at(entity) || tick > played ||
             std::ranges::any_of(udp_client.gaps, [&](const client::Gap& gap) {
               return gap.from <= tick && tick <= gap.tick;
             });
    };
    std::span<const Happening> seen;
    if (udp_client.seen.contains(source)) seen = udp_client.seen.at(source);
    for (const Happening& each : happened) {
      if (!seen.empty() && seen.front() == each) {
        seen = seen.subspan(1);
      } else if (!is_excused(each.tick)) {
        return fmt::format("it missed {}@{} of entity {}, and next saw {}@{}", each.name, each.tick,
                           entity, seen.empty() ? "nothing" : seen.front().name,
                           seen.empty() ? 0 : seen.front().tick);
      }
    }
    if (!seen.empty()) {
      return fmt::format("it saw {}@{} of entity {} twice, out of order or falsely",
                         seen.front().name, seen.front().tick, entity);
    }
  }
  return "";
}

}  // namespace statecast::test
