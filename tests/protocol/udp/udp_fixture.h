// Connections that trade text with a switchboard over the simulated network.
#pragma once

#include <gmock/gmock.h>

#include "protocol/udp/network.h"
#include "protocol/udp/switchboard.h"
#include "wire/codec.h"

namespace statecast::test {

struct Caller {
  Station& station;
  std::vector<std::string> heard, previewed;

  channel::ClientConnection* operator->() const { return &station.connection.value(); }
  void say(std::string_view text) const { (*this)->send(bytes_of(text)); }
};

class Exchange : public testing::Test {
 protected:
  using State = channel::ClientConnection::State;

  static constexpr Seconds step{0.01};

  Caller& dial(const netcode::ConnectToken& token, const Way& way = {}) {
    Caller& caller = callers.emplace_back(Caller{network.add_station(way)});
    network.dial(caller.station, token);
    return caller;
  }

  /// Runs until both ends know of the connection.
  Caller& connect(const Way& way = {}) {
    Caller& caller = dial(network.issue_token(), way);
    EXPECT_TRUE(run_until([&] { return caller->is_open(); }));
    run(way.delay + step * 2);
    return caller;
  }

  void run(Seconds time = step) {
    for (; time > step / 2; time -= step) {
      network.advance(step);
      network.transport.flush(network.now());
      for (Caller& caller : callers) poll(caller);
    }
  }

  bool run_until(FunctionRef<bool()> is_done, Seconds limit = Seconds{20}) {
    for (; !is_done() && limit > Seconds{}; limit -= step) run();
    return is_done();
  }

  Switchboard board;
  Network network{board};
  std::list<Caller> callers;

 private:
  void poll(Caller& caller) {
    const auto into = [](std::vector<std::string>& list) {
      return [&list](Bytes message) {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(message.data()) % wire::message_alignment, 0);
        list.push_back(text_of(message));
      };
    };
    network.poll(caller.station, into(caller.heard), into(caller.previewed));
    if (caller.station.connection) caller->flush(network.now());
  }
};

}  // namespace statecast::test
