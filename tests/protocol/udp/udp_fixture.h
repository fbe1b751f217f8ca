// A fixture whose clients exchange text with a fake endpoint over the simulated network.
#pragma once

#include <gmock/gmock.h>

#include "protocol/udp/fake_endpoint.h"
#include "protocol/udp/network.h"
#include "wire/codec.h"

namespace statecast::test {

struct TestClient {
  ClientHost& host;
  std::vector<std::string> heard, previewed;

  channel::ClientConnection* operator->() const { return &host.connection.value(); }
  void say(std::string_view text) const { (*this)->send(bytes_of(text)); }
};

class UdpFixture : public testing::Test {
 protected:
  using State = channel::ClientConnection::State;

  static constexpr Seconds step{0.01};

  TestClient& dial(const netcode::ConnectToken& token, const PathConditions& way = {}) {
    TestClient& peer = peers.emplace_back(TestClient{network.add_host(way)});
    network.dial(peer.host, token);
    return peer;
  }

  /// Runs until both ends know of the connection.
  TestClient& connect(const PathConditions& way = {}) {
    TestClient& peer = dial(network.issue_token(), way);
    EXPECT_TRUE(run_until([&] { return peer->is_open(); }));
    run(way.delay + step * 2);
    return peer;
  }

  void run(Seconds time = step) {
    for (; time > step / 2; time -= step) {
      network.advance(step);
      network.transport.flush(network.now());
      for (TestClient& peer : peers) poll(peer);
    }
  }

  /// Like `run`, but the server only receives.
  void run_clients(Seconds time) {
    for (; time > step / 2; time -= step) {
      network.advance(step);
      for (TestClient& peer : peers) poll(peer);
    }
  }

  bool run_until(FunctionRef<bool()> is_done, Seconds limit = Seconds{20}) {
    for (; !is_done() && limit > Seconds{}; limit -= step) run();
    return is_done();
  }

  FakeEndpoint endpoint;
  Network network{endpoint};
  std::list<TestClient> peers;

 private:
  void poll(TestClient& peer) {
    const auto into = [](std::vector<std::string>& list) {
      return [&list](Bytes message) {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(message.data()) % wire::message_alignment, 0);
        list.push_back(text_of(message));
      };
    };
    network.poll(peer.host, into(peer.heard), into(peer.previewed));
    if (peer.host.connection) peer->flush(network.now());
  }
};

}  // namespace statecast::test
