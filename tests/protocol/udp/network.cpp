#include "protocol/udp/network.h"

namespace statecast::test {

Network::Network(Endpoint& endpoint, std::uint64_t seed)
    : transport(endpoint, {.transmit = [this](const netcode::Address& to,
                                              Bytes sent) { send_down(to, sent); },
                           .has_room = [this] { return has_room; }}),
      random_(seed) {}

void Network::advance(Seconds time) {
  now_ += time;
  for (; !inbox_.empty() && inbox_.begin()->first <= now_; inbox_.erase(inbox_.begin())) {
    const InFlightDatagram& passage = inbox_.begin()->second;
    transport.receive(passage.client, passage.bytes, now_);
  }
}

ClientHost& Network::add_host(const PathConditions& each_way) {
  return hosts_.emplace_back(ClientHost{.up = each_way, .down = each_way});
}

netcode::ConnectToken Network::issue_token(std::string_view ticket) {
  const netcode::Address server{.port = 7777, .host = {192, 0, 2, 1}};
  return netcode::read_token(transport.issue_token(ticket, "user", {server}, token_lifetime, now_))
      .value();
}

void Network::dial(ClientHost& host, const netcode::ConnectToken& token) {
  host.address = {.port = ++last_port_, .host = {192, 0, 2, 2}};
  host.inbox.clear();
  const auto send_up = [this, &host](const netcode::Address&, Bytes datagram) {
    const InFlightDatagram passage{host.address, {datagram.begin(), datagram.end()}};
    if (is_tapped) sent_up.push_back(passage);
    for (const Seconds time : arrivals(host.up)) inbox_.emplace(time, passage);
  };
  host.connection.emplace(token, Seconds{5}, send_up, now_);
}

void Network::poll(ClientHost& host, channel::Receiver receive, channel::Receiver preview) const {
  auto& inbox = host.inbox;
  for (; !inbox.empty() && inbox.begin()->first <= now_; inbox.erase(inbox.begin())) {
    if (host.connection) host.connection->receive(inbox.begin()->second, now_, receive, preview);
  }
}

void Network::send_down(const netcode::Address& to, Bytes datagram) {
  const Datagram bytes{datagram.begin(), datagram.end()};
  if (is_tapped) sent_down.push_back({to, bytes});
  for (ClientHost& host : hosts_) {
    if (host.address != to) continue;
    for (const Seconds time : arrivals(host.down)) host.inbox.emplace(time, bytes);
  }
}

std::vector<Seconds> Network::arrivals(PathConditions& way) {
  if (way.losses_due > 0) {
    --way.losses_due;
    return {};
  }
  if (fraction() < way.loss) return {};
  std::vector<Seconds> times(fraction() < way.duplicates ? 2 : 1);
  for (Seconds& time : times) time = now_ + way.delay + way.jitter * fraction();
  return times;
}

}  // namespace statecast::test
