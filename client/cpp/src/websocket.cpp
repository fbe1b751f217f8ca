#include "websocket.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <optional>
#include <vector>

#include "core/limits.h"
#include "core/text.h"
#include "http_dialer.h"

namespace statecast::client {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;
using beast::error_code;

/// For the server to answer a close frame. Closing the socket sooner resets the connection, which
/// the server may notice first and take for a drop.
constexpr std::chrono::milliseconds parting_time{250};

}  // namespace

class WebSocket::Connection {
 public:
  explicit Connection(const Destination& destination) : dialer_(destination) {
    stream_.binary(true);
    stream_.read_message_max(limits::server_message_bytes);
    dialer_.dial(stream_.next_layer(), [this] { handshake(); });
  }

  void poll(Receiver receive) {
    receive_ = &receive;
    dialer_.poll();
    receive_ = nullptr;
  }

  void hang_up() {
    if (parted_by_) return;
    parted_by_ = std::chrono::steady_clock::now() + parting_time;
    if (outgoing_.empty()) write();
    dialer_.poll();
    // The server waits for the end of the stream too, and the game may never poll again.
    error_code ignored;
    if (outgoing_.empty())
      stream_.next_layer().next_layer().shutdown(tcp::socket::shutdown_send, ignored);
  }

  void finish_parting() {
    if (parted_by_) dialer_.run_until(*parted_by_);
  }

  bool is_open() const { return open_ && failure() == nullptr; }
  std::size_t waiting() const { return outgoing_.size(); }

  void send(std::span<const std::uint8_t> message) {
    outgoing_.emplace_back(message.begin(), message.end());
    if (outgoing_.size() == 1) write();
  }

  const Closure* failure() const { return dialer_.failure(); }
  std::uint64_t bytes_received() const { return stream_.next_layer().bytes_read(); }

 private:
  const Url& url() const { return dialer_.destination().url; }

  void handshake() {
    stream_.async_handshake(url().authority, url().target, [this](error_code error) {
      if (error)
        return dialer_.fail_to_connect("it did not accept a WebSocket: " + error.message());
      open_ = true;
      dialer_.arrive();
      read();
    });
  }

  void read() {
    incoming_.clear();
    stream_.async_read(incoming_, [this](error_code error, std::size_t size) {
      if (parted_by_) return;
      if (error) return lose(error);
      (*receive_)({static_cast<const std::uint8_t*>(incoming_.data().data()), size});
      read();
    });
  }

  void write() {
    if (outgoing_.empty()) {
      if (parted_by_) stream_.async_close(beast::websocket::close_code::normal, [](error_code) {});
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
    dialer_.fail(
        {Reason::ConnectionLost, "lost the connection to " + url().authority + ": " + why});
  }

  beast::flat_buffer incoming_;
  std::deque<std::vector<std::uint8_t>> outgoing_;  ///< The first is being written.
  Dialer dialer_;
  beast::websocket::stream<stream::Stream, false> stream_{dialer_.new_stream()};
  const Receiver* receive_ = nullptr;  ///< Set within `poll`.
  bool open_ = false;
  std::optional<std::chrono::steady_clock::time_point> parted_by_;  ///< Set by hanging up.
};

WebSocket::WebSocket(const Destination& destination)
    : connection_(std::make_unique<Connection>(destination)) {}

WebSocket::~WebSocket() { connection_->finish_parting(); }

void WebSocket::poll(Receiver receive) { connection_->poll(receive); }
const Closure* WebSocket::failure() const { return connection_->failure(); }
bool WebSocket::is_open() const { return connection_->is_open(); }
std::size_t WebSocket::waiting() const { return connection_->waiting(); }
void WebSocket::send(std::span<const std::uint8_t> message) { connection_->send(message); }
void WebSocket::hang_up() { connection_->hang_up(); }
std::uint64_t WebSocket::bytes_received() const { return connection_->bytes_received(); }

}  // namespace statecast::client
