// The fuzz targets for all that we decode from a network or a recording, and the inputs that they
// start from.
#pragma once

#include <cstdlib>
#include <vector>

#include "udp/netcode/bytes.h"

namespace statecast::fuzz {

using netcode::Bytes;
using Input = std::vector<std::uint8_t>;

struct Target {
  void (*run)(Bytes input);
  std::vector<Input> (*seeds)();
};

extern const Target connect_token, packets, channel_packets, client_messages, frames, program,
    signed_token, join_body, join_answer, recording_file, recording_blocks;

inline void require(bool condition) {
  if (!condition) std::abort();
}

/// A target with a history reads its input as steps: a byte that says what to do, a size of two
/// bytes, and as many bytes to do it with. `Action` is an enum that ends with `Count`.
template <typename Action, typename Take>
void for_each_step(Bytes input, const Take& take) {
  constexpr int most_steps = 256;
  netcode::Reader reader{input};
  for (int step = 0; step < most_steps && !reader.rest().empty(); ++step) {
    const int action = reader.number<std::uint8_t>() % static_cast<int>(Action::Count);
    const std::size_t size = reader.number<std::uint16_t>();
    // A copy is aligned, and the sanitizer knows where it ends.
    const Bytes bytes = reader.bytes(std::min(size, reader.rest().size()));
    take(static_cast<Action>(action), Input(bytes.begin(), bytes.end()));
  }
}

template <typename Action>
void add_step(Input& input, Action action, Bytes bytes = {}) {
  const std::size_t start = input.size();
  input.resize(start + 3 + bytes.size());
  netcode::Writer writer{std::span{input}.subspan(start)};
  writer.number(static_cast<std::uint8_t>(action));
  writer.number(static_cast<std::uint16_t>(bytes.size()));
  writer.bytes(bytes);
}

}  // namespace statecast::fuzz
