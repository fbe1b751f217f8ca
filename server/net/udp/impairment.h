// Simulates a bad network, for datagrams and for ordered links. It has no socket or clock.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <unordered_map>
#include <vector>

#include "net/udp/conditions.h"
#include "room/link.h"
#include "statecast/function_ref.h"
#include "statecast/random.h"
#include "udp/netcode/address.h"
#include "udp/netcode/packet.h"

namespace statecast::udp {

/// Draws a random loss and delay for each packet in one direction.
class ImpairmentModel {
 public:
  ImpairmentModel(const Conditions& conditions, std::uint64_t seed)
      : conditions_(conditions), random_(seed) {}

  bool is_lost() { return fraction() < conditions_.loss; }
  netcode::Seconds delay() { return (conditions_.latency + conditions_.jitter * fraction()) / 2; }

 private:
  double fraction() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }

  Conditions conditions_;
  Random random_;
};

/// Delays and drops the datagrams of one direction. Jitter may reorder them.
class DelayLine {
 public:
  DelayLine(const Conditions& conditions, std::uint64_t seed) : impairment_(conditions, seed) {}

  void push(const netcode::Address& address, netcode::Bytes datagram, netcode::Seconds now);
  void release(netcode::Seconds now,
               FunctionRef<void(const netcode::Address&, netcode::Bytes)> deliver);
  bool is_empty() const { return held_.empty(); }

 private:
  ImpairmentModel impairment_;
  std::multimap<netcode::Seconds, std::pair<netcode::Address, std::vector<std::uint8_t>>> held_;
};

/// Delays the messages between ordered links and their endpoint. See `with_conditions`.
class DelayedEndpoint : public Endpoint {
 public:
  DelayedEndpoint(Endpoint& inner, const Conditions& conditions,
                  std::function<netcode::Seconds()> clock);
  ~DelayedEndpoint() override;

  void connect(Link& link) override;
  void receive(Link& link, netcode::Bytes message) override;
  void reject(Link& link, CloseReason reason, std::string_view text) override;
  void disconnect(Link& link, DisconnectCause cause) override;
  void tick() override;
  bool flush() override { return inner_.flush(); }
  void shut_down() override;

  /// Passes on whatever has waited long enough.
  void release();

 private:
  class DelayedLink;

  Endpoint& inner_;
  Conditions conditions_;
  std::uint64_t connections_ = 0;
  std::function<netcode::Seconds()> clock_;
  std::list<DelayedLink> links_;
  std::unordered_map<Link*, DelayedLink*> by_outer_;
};

}  // namespace statecast::udp
