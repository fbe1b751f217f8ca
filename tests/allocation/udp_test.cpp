#include <gtest/gtest.h>

#include "allocation/counters.h"
#include "udp/channel/channel.h"

namespace statecast::test {
namespace {

TEST(SteadyUdpChannel, AllocatesNothingForFramesOrInputs) {
  channel::Channel server{channel::Side::Server};
  channel::Channel client{channel::Side::Client};
  const std::vector<std::uint8_t> bytes(2 * channel::piece_bytes);
  netcode::Seconds now{};
  std::size_t delivered = 0;
  const auto carry = [&](channel::Channel& from, channel::Channel& to, std::size_t size) {
    from.send({std::span{bytes}.first(size)});
    const auto count = [&](netcode::Bytes) { ++delivered; };
    channel::PayloadBuffer buffer;
    for (netcode::Bytes payload; !(payload = from.poll(buffer, now)).empty();)
      to.receive(payload, now, count, count);
  };
  const auto play = [&] {
    for (std::size_t tick = 0; tick < 500; ++tick) {
      now += netcode::Seconds{0.03};
      carry(server, client, tick * 37 % bytes.size());
      carry(client, server, 70);
    }
  };
  play();
  const std::size_t before = allocations;
  play();
  EXPECT_EQ(allocations - before, 0);
  EXPECT_EQ(delivered, 2000);
}

}  // namespace
}  // namespace statecast::test
