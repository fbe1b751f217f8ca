// Sends or receives datagrams in batches, with one system call for each batch.
#pragma once

#include <sys/socket.h>

#include <array>
#include <boost/asio/ip/udp.hpp>

#include "statecast/function_ref.h"
#include "udp/netcode/address.h"
#include "udp/netcode/packet.h"

namespace statecast::udp {

/// For one direction of a non-blocking socket.
class DatagramBatch {
 public:
  static constexpr std::size_t most = 64;

  explicit DatagramBatch(int socket);
  DatagramBatch(const DatagramBatch&) = delete;
  DatagramBatch& operator=(const DatagramBatch&) = delete;

  /// Takes at most one batch.
  void receive(FunctionRef<void(const netcode::Address& from, netcode::Bytes)> take);

  /// The datagram is sent when the batch is full, or by the next `flush`.
  void send(const netcode::Address& to, netcode::Bytes datagram);
  void flush();

 private:
  struct Slot {
    iovec contents{};
    boost::asio::ip::udp::endpoint peer;
    /// One byte more than a datagram may have, so that a longer one is not cut to a valid size.
    std::array<std::uint8_t, netcode::datagram_bytes + 1> bytes{};
  };

  int socket_;
  std::size_t waiting_ = 0;
  std::array<mmsghdr, most> headers_{};
  std::array<Slot, most> slots_;
};

}  // namespace statecast::udp
