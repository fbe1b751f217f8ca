#include "net/udp/datagram_batch.h"

#include <algorithm>

#include "udp/netcode/socket_address.h"

namespace statecast::udp {

DatagramBatch::DatagramBatch(int socket) : socket_(socket) {
  for (std::size_t i = 0; i < most; ++i) {
    Slot& slot = slots_[i];
    slot.contents = {slot.bytes.data(), slot.bytes.size()};
    msghdr& header = headers_[i].msg_hdr;
    header.msg_name = slot.peer.data();
    header.msg_namelen = static_cast<socklen_t>(slot.peer.capacity());
    header.msg_iov = &slot.contents;
    header.msg_iovlen = 1;
  }
}

void DatagramBatch::receive(FunctionRef<void(const netcode::Address&, netcode::Bytes)> take) {
  // All peers of a socket have addresses of the same length, so the headers can be reused.
  const int count = recvmmsg(socket_, headers_.data(), most, 0, nullptr);
  for (int i = 0; i < count; ++i)
    take(netcode::address_of(slots_[i].peer), {slots_[i].bytes.data(), headers_[i].msg_len});
}

void DatagramBatch::send(const netcode::Address& to, netcode::Bytes datagram) {
  Slot& slot = slots_[waiting_];
  slot.peer = netcode::socket_address_of(to);
  slot.contents.iov_len = datagram.size();
  std::ranges::copy(datagram, slot.bytes.begin());
  headers_[waiting_].msg_hdr.msg_namelen = static_cast<socklen_t>(slot.peer.size());
  if (++waiting_ == most) flush();
}

void DatagramBatch::flush() {
  for (std::size_t next = 0; next < waiting_;) {
    const int sent = sendmmsg(socket_, &headers_[next], static_cast<unsigned>(waiting_ - next), 0);
    // A failed send is like any other packet loss, and retransmission covers it.
    next += std::max(sent, 1);
  }
  waiting_ = 0;
}

}  // namespace statecast::udp
