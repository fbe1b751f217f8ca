// The client's UDP socket, around a `channel::ClientConnection`.
#include <boost/asio/io_context.hpp>
#include <optional>
#include <string>
#include <thread>

#include "connection.h"
#include "udp/channel/client_connection.h"
#include "udp/netcode/socket_address.h"
#include "wire/codec.h"

namespace statecast::client {
namespace {

/// So that a flood cannot hold up the game's loop.
constexpr int datagrams_per_poll = 4096;
/// Enough for a whole window to arrive between polls. The system may grant less.
constexpr int kernel_buffer_bytes = 1 << 20;

class UdpConnection final : public Connection {
 public:
  UdpConnection(netcode::Bytes connect_token, Seconds timeout) {
    const std::optional<netcode::ConnectToken> token = netcode::read_token(connect_token);
    if (!token) {
      failure_ = {Reason::Unreachable, "the server's connect token is malformed"};
    } else if (token->request.protocol_id != channel::protocol_id) {
      failure_ = {Reason::VersionMismatch, "the server speaks another version of the UDP protocol"};
    } else {
      const auto transmit = [this](const netcode::Address& to, netcode::Bytes datagram) {
        send_datagram(netcode::socket_address_of(to), datagram);
      };
      core_.emplace(*token, timeout, transmit, steady_now());
      flush();
    }
  }

  ~UdpConnection() override {
    // The server would otherwise go on sending its goodbye.
    if (core_) core_->hasten_acknowledgement();
    flush();
    const auto ignore = [](netcode::Bytes) {};
    while (!failure_ && core_->is_closing()) {
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
      poll(ignore, ignore);
    }
  }

  void poll(Receiver receive, Receiver preview) override {
    if (failure_) return;
    for (int i = 0; i < datagrams_per_poll; ++i) {
      boost::system::error_code error;
      const std::size_t size = socket_.receive(boost::asio::buffer(inbox_), 0, error);
      if (error) break;
      bytes_received_ += size;
      core_->receive({inbox_.data(), size}, steady_now(), receive, preview);
    }
    if (!core_->is_open() || core_->is_closing()) flush();
  }

  void flush() override {
    if (failure_) return;
    core_->flush(steady_now());
    if (!core_->is_open()) failure_ = diagnose();
  }

  const Closure* failure() const override { return failure_ ? &*failure_ : nullptr; }
  bool is_open() const override { return !failure_ && core_->is_open(); }
  std::size_t waiting() const override { return is_open() ? core_->waiting() : 0; }
  std::uint64_t bytes_received() const override { return bytes_received_; }
  void send(netcode::Bytes message) override { core_->send(message, priority_of(message)); }
  void hang_up() override { core_->hang_up(steady_now()); }

 private:
  using Protocol = boost::asio::ip::udp;

  /// The server keeps using the last controls, so an input that only repeats them is not urgent.
  channel::Priority priority_of(netcode::Bytes message) {
    const wire::ClientMessage* read = wire::read_client_message(message);
    if (read == nullptr || read->input() == nullptr) return channel::Priority::Urgent;
    const InputState input = wire::to_input_state(*read->input());
    const bool is_new = input != controls_;
    controls_.emplace(input).clear_edges();
    return is_new ? channel::Priority::Urgent : channel::Priority::Routine;
  }

  /// A failed send counts as an address that does not answer, so the next address is tried.
  void send_datagram(const Protocol::endpoint& to, netcode::Bytes datagram) {
    if (!socket_.is_open() || family_ != to.protocol()) {
      family_ = to.protocol();
      socket_.close(send_error_);
      if (socket_.open(family_, send_error_)) return;
      socket_.non_blocking(true, send_error_);
      socket_.set_option(Protocol::socket::receive_buffer_size(kernel_buffer_bytes), send_error_);
    }
    socket_.send_to(boost::asio::buffer(datagram.data(), datagram.size()), to, 0, send_error_);
  }

  std::optional<Closure> diagnose() const {
    using State = channel::ClientConnection::State;
    if (core_->state() < State::Connected) return {};
    const Protocol::endpoint server = netcode::socket_address_of(core_->server());
    const std::string place =
        server.address().to_string() + " on UDP port " + std::to_string(server.port());
    const std::string lost = "lost the connection to " + place + ": ";
    const std::string cannot = "cannot connect to " + place + ": ";
    if (core_->is_broken()) return {{Reason::BadFrame, place + " sent a malformed packet"}};
    switch (core_->state()) {
      case State::Disconnected: return {{Reason::ConnectionLost, lost + "the server hung up"}};
      case State::TimedOut: return {{Reason::ConnectionLost, lost + "it has stopped answering"}};
      case State::Denied: return {{Reason::Full, "the server can take no more clients"}};
      default:
        return {{Reason::Unreachable,
                 cannot + (send_error_ ? send_error_.message()
                                       : "it did not answer; is that port open to UDP?")}};
    }
  }

  std::optional<channel::ClientConnection> core_;  ///< Empty only after a failure.
  std::optional<Closure> failure_;
  std::uint64_t bytes_received_ = 0;
  boost::asio::io_context io_{1};
  boost::asio::basic_datagram_socket<Protocol, boost::asio::io_context::executor_type> socket_{
      io_.get_executor()};
  std::optional<InputState> controls_;
  Protocol family_ = Protocol::v4();
  boost::system::error_code send_error_;
  std::array<std::uint8_t, netcode::datagram_bytes + 1> inbox_{};
};

}  // namespace

std::unique_ptr<Connection> connect_udp(std::span<const std::uint8_t> connect_token,
                                        Seconds timeout) {
  return std::make_unique<UdpConnection>(connect_token, timeout);
}

}  // namespace statecast::client
