// The client's WebSocket, built on Boost.Beast.
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <optional>
#include <vector>

#include "connection.h"
#include "core/limits.h"
#include "core/text.h"
#include "tcp_connector.h"

namespace statecast::client {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;
using beast::error_code;

/// How long the server has to answer a close frame. Closing the socket sooner resets the
/// connection, which the server may notice first and mistake for a lost connection.
constexpr std::chrono::milliseconds close_timeout{250};

class WebSocketConnection final : public Connection {
 public:
  explicit WebSocketConnection(const Destination& destination) : connector_(destination) {
    stream_.binary(true);
    stream_.read_message_max(limits::server_message_bytes);
    connector_.open(stream_.next_layer(), [this] { handshake(); });
  }

  ~WebSocketConnection() override {
    if (close_deadline_) connector_.run_until(*close_deadline_);
  }

  void poll(Receiver receive, Receiver /*preview*/) override {
    receive_ = &receive;
    connector_.poll();
    receive_ = nullptr;
  }

  void hang_up() override {
    if (close_deadline_) return;
    close_deadline_ = std::chrono::steady_clock::now() + close_timeout;
    if (outgoing_.empty()) write();
    connector_.poll();
    // The server waits for the end of the stream too, and the game may never poll again.
    error_code ignored;
    if (outgoing_.empty())
      stream_.next_layer().next_layer().shutdown(tcp::socket::shutdown_send, ignored);
  }

  bool is_open() const override { return open_ && failure() == nullptr; }
  std::size_t waiting() const override { return outgoing_.size(); }

  void send(std::span<const std::uint8_t> message) override {
    outgoing_.emplace_back(message.begin(), message.end());
    if (outgoing_.size() == 1) write();
  }

  const Closure* failure() const override { return connector_.failure(); }
  std::uint64_t bytes_received() const override { return stream_.next_layer().bytes_read(); }

 private:
  const wire::Url& url() const { return connector_.destination().url; }

  void handshake() {
    stream_.async_handshake(url().authority, url().target, [this](error_code error) {
      if (error)
        return connector_.fail_to_connect("it did not accept a WebSocket: " + error.message());
      open_ = true;
      read();
    });
  }

  void read() {
    incoming_.clear();
    stream_.async_read(incoming_, [this](error_code error, std::size_t size) {
      if (close_deadline_) return;
      if (error) return lose(error);
      (*receive_)({static_cast<const std::uint8_t*>(incoming_.data().data()), size});
      read();
    });
  }

  void write() {
    if (outgoing_.empty()) {
      if (close_deadline_)
        stream_.async_close(beast::websocket::close_code::normal, [](error_code) {});
      return;
    }
    stream_.async_write(asio::buffer(outgoing_.front()), [this](error_code error, std::size_t) {
      // A failure is left for the read to find, after any goodbye that has arrived.
      if (error) return;
      outgoing_.pop_front();
      write();
    });
  }

  void lose(error_code error) {
    std::string why = error.message();
    if (error == asio::error::eof || error == beast::websocket::error::closed) {
      const auto& text = stream_.reason().reason;
      why = "the server hung up";
      if (!text.empty()) why += ": " + printable({text.data(), text.size()});
    }
    connector_.fail(
        {Reason::ConnectionLost, "lost the connection to " + url().authority + ": " + why});
  }

  beast::flat_buffer incoming_;
  std::deque<std::vector<std::uint8_t>> outgoing_;  ///< The first is being written.
  TcpConnector connector_;
  beast::websocket::stream<stream::Stream, false> stream_{connector_.new_stream()};
  const Receiver* receive_ = nullptr;  ///< Set within `poll`.
  bool open_ = false;
  std::optional<std::chrono::steady_clock::time_point> close_deadline_;  ///< Set by hanging up.
};

}  // namespace

std::unique_ptr<Connection> connect_websocket(const Destination& destination) {
  return std::make_unique<WebSocketConnection>(destination);
}

}  // namespace statecast::client
