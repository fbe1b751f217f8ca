#include "udp.h"

#include <boost/asio/io_context.hpp>
#include <optional>
#include <string>
#include <thread>

#include "udp/channel/client_connection.h"
#include "udp/netcode/socket_address.h"
#include "wire/codec.h"

namespace statecast::client {

class Udp::Connection {
 public:
  Connection(netcode::Bytes connect_token, Seconds timeout) {
    const std::optional<netcode::ConnectToken> token = netcode::read_token(connect_token);
    if (!token) {
      failure = {Reason::Unreachable, "the server's connect token is malformed"};
    } else if (token->request.protocol_id != channel::protocol_id) {
      failure = {Reason::VersionMismatch, "the server speaks another version of the UDP protocol"};
    } else {
      const auto transmit = [this](const netcode::Address& to, netcode::Bytes datagram) {
        send(netcode::socket_address_of(to), datagram);
      };
      core.emplace(*token, timeout, transmit, now());
      flush();
    }
  }

  static Seconds now() { return std::chrono::steady_clock::now().time_since_epoch(); }

  void poll(Receiver receive, Receiver preview) {
    if (failure) return;
    for (int i = 0; i < datagrams_per_poll; ++i) {
      boost::system::error_code error;
      const std::size_t size = socket_.receive(boost::asio::buffer(inbox_), 0, error);
      if (error) break;
      bytes_received += size;
      core->receive({inbox_.data(), size}, now(), receive, preview);
    }
    if (!core->is_open() || core->is_parting()) flush();
  }

  void flush() {
    if (failure) return;
    core->flush(now());
    if (!core->is_open()) failure = diagnose();
  }

  void finish() {
    // The server would otherwise go on sending its goodbye.
    flush();
    const auto ignore = [](netcode::Bytes) {};
    while (!failure && core->is_parting()) {
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
      poll(ignore, ignore);
    }
  }

  /// The server goes on with the last controls, so an input that only repeats them can be late.
  channel::Haste haste_of(netcode::Bytes message) {
    const wire::ClientMessage* read = wire::read_client_message(message);
    if (read == nullptr || read->input() == nullptr) return channel::Haste::Urgent;
    const InputState input = wire::to_input_state(*read->input());
    const bool is_new = input != controls_;
    controls_.emplace(input).clear_edges();
    return is_new ? channel::Haste::Urgent : channel::Haste::Routine;
  }

  std::optional<channel::ClientConnection> core;  ///< Empty only with a failure.
  std::optional<Closure> failure;
  std::uint64_t bytes_received = 0;

 private:
  using Protocol = boost::asio::ip::udp;

  /// So that a flood cannot hold up the game's loop.
  static constexpr int datagrams_per_poll = 4096;
  /// Enough for a whole window to arrive between polls. The system may grant less.
  static constexpr int kernel_buffer_bytes = 1 << 20;

  /// An address that cannot be sent to is one that does not answer, and the next is tried.
  void send(const Protocol::endpoint& to, netcode::Bytes datagram) {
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
    if (core->state() < State::Connected) return {};
    const Protocol::endpoint server = netcode::socket_address_of(core->server());
    const std::string place =
        server.address().to_string() + " on UDP port " + std::to_string(server.port());
    const std::string lost = "lost the connection to " + place + ": ";
    const std::string cannot = "cannot connect to " + place + ": ";
    if (core->is_broken()) return {{Reason::BadFrame, place + " sent a malformed packet"}};
    switch (core->state()) {
      case State::Disconnected: return {{Reason::ConnectionLost, lost + "the server hung up"}};
      case State::TimedOut: return {{Reason::ConnectionLost, lost + "it has stopped answering"}};
      case State::Denied: return {{Reason::Full, "the server can take no more clients"}};
      default:
        return {{Reason::Unreachable,
                 cannot + (send_error_ ? send_error_.message()
                                       : "it did not answer; is that port open to UDP?")}};
    }
  }

  boost::asio::io_context io_{1};
  boost::asio::basic_datagram_socket<Protocol, boost::asio::io_context::executor_type> socket_{
      io_.get_executor()};
  std::optional<InputState> controls_;
  Protocol family_ = Protocol::v4();
  boost::system::error_code send_error_;
  std::array<std::uint8_t, netcode::datagram_bytes + 1> inbox_{};
};

Udp::Udp(std::span<const std::uint8_t> connect_token, Seconds connect_timeout)
    : connection_(std::make_unique<Connection>(connect_token, connect_timeout)) {}

Udp::~Udp() { connection_->finish(); }

void Udp::poll(Receiver receive, Receiver preview) { connection_->poll(receive, preview); }
void Udp::flush() { connection_->flush(); }
bool Udp::is_open() const { return !connection_->failure && connection_->core->is_open(); }
std::size_t Udp::waiting() const { return is_open() ? connection_->core->waiting() : 0; }
std::uint64_t Udp::bytes_received() const { return connection_->bytes_received; }
void Udp::send(std::span<const std::uint8_t> message) {
  connection_->core->send(message, connection_->haste_of(message));
}
void Udp::hang_up() { connection_->core->hang_up(Connection::now()); }

const Closure* Udp::failure() const {
  return connection_->failure ? &*connection_->failure : nullptr;
}

}  // namespace statecast::client
