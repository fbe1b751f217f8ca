#include "net/websocket/websocket_link.h"

#include <fmt/format.h>

#include <array>
#include <boost/beast/websocket/stream.hpp>

#include "core/text.h"
#include "net/handler_memory.h"
#include "net/websocket/frame_limit.h"
#include "net/websocket/outbox.h"
#include "net/websocket/small_frame.h"
#include "room/handshake.h"

namespace statecast::net {
namespace {

namespace websocket = boost::beast::websocket;
using boost::system::error_code;

/// By default the kernel grows this buffer to megabytes, which hides a client that stopped reading.
constexpr int kernel_send_bytes = 128 << 10;
/// Time for the queued messages to be sent and the closing handshake to finish.
constexpr std::chrono::seconds closing_time{5};

websocket::close_code close_code_for(CloseReason reason) {
  switch (reason) {
    case CloseReason::Shutdown:
    case CloseReason::Moved:
    case CloseReason::Travel:
    case CloseReason::RoomClosed: return websocket::close_code::going_away;
    case CloseReason::TooLarge: return websocket::close_code::too_big;
    case CloseReason::Full:
    case CloseReason::Unavailable: return websocket::close_code::try_again_later;
    default: return websocket::close_code::policy_error;
  }
}

/// A browser cannot end a connection without a close frame. It says that it is going away when a
/// page is reloaded, and a page says `dropped` when it means to resume.
DisconnectCause cause_of_close(std::uint16_t code) {
  constexpr std::uint16_t dropped = 4000;
  return code == websocket::close_code::going_away || code == dropped ? DisconnectCause::Dropped
                                                                      : DisconnectCause::Left;
}

websocket::close_reason close_frame_for(CloseReason reason, std::string_view text) {
  text = text.substr(0, websocket::reason_string::static_capacity);
  return {close_code_for(reason), text.substr(0, valid_utf8_length(text))};
}

class WebSocketLink final : public Connection,
                            public Link,
                            public std::enable_shared_from_this<WebSocketLink> {
 public:
  WebSocketLink(ThreadContext& context, Stream stream, SourceSlot slot)
      : Connection(context),
        slot_(std::move(slot)),
        stream_(std::move(stream)),
        limit_(context.server.options.ticks.rate, stream_.next_layer().bytes_read(), Clock::now()) {
    ++context.websockets;
    error_code ignored;  // A socket that is already broken fails its first operation.
    stream_.next_layer().next_layer().set_option(Socket::send_buffer_size(kernel_send_bytes),
                                                 ignored);
    stream_.binary(true);
    stream_.auto_fragment(false);
    // Beast's own limit would close the connection before the endpoint could say goodbye.
    stream_.read_message_max(0);
    stream_.control_callback([this](websocket::frame_type type, auto payload) {
      if (type != websocket::frame_type::close)
        return count_frames(1, payload.size(), Clock::now());
      // The read reports a close only if the client stays for the answer.
      parting_ = cause_of_close(stream_.reason().code);
      allow(closing_time);
    });
  }
  ~WebSocketLink() override {
    --context().websockets;
    if (!outbox_.empty()) --context().writers;
  }

  void accept(const Request& request) {
    stream_.async_accept(request, [self = shared_from_this()](error_code error) {
      if (!error) self->join();
    });
  }

  void sweep(Clock::time_point now) override {
    count_frames(0, 0, now);  // Beast does not report empty fragments.
    stream_.next_layer().write_leftover();
    Connection::sweep(now);
  }

  bool send(const MessageView& message) override {
    if (try_write(message)) return true;
    if (!outbox_.has_room_for(message.size())) return false;
    enqueue(message);
    return true;
  }

  bool is_ready() const override { return outbox_.bytes() <= limits::ready_bytes; }

  void close(std::span<const std::uint8_t> last_message, CloseReason reason,
             std::string_view text) override {
    part();
    server().metrics.count_close(reason);
    close_frame_ = close_frame_for(reason, text);
    allow(closing_time);
    enqueue({last_message});
  }

 private:
  /// The handler of a read or a write.
  template <void (WebSocketLink::*Then)(error_code, std::size_t)>
  struct Handler {
    using allocator_type = std::pmr::polymorphic_allocator<>;

    std::shared_ptr<WebSocketLink> link;
    std::pmr::memory_resource* memory;

    allocator_type get_allocator() const noexcept { return memory; }
    void operator()(error_code error, std::size_t bytes) { (*link.*Then)(error, bytes); }
  };

  Socket& socket() override { return stream_.next_layer().next_layer(); }

  void join() {
    read();
    if (context().endpoint == nullptr) {
      return say_goodbye(*this, CloseReason::Shutdown, shutting_down().text);
    }
    if (!server().has_room()) {
      return say_goodbye(*this, CloseReason::Full,
                         "the server has all the clients that it can take");
    }
    clear_deadline();
    joined_ = true;
    ++context().clients;
    ++server().clients;
    context().endpoint->connect(*this);
  }

  /// Returns whether the endpoint knew of the link.
  bool part() {
    if (!std::exchange(joined_, false)) return false;
    --context().clients;
    --server().clients;
    return true;
  }

  void read() {
    stream_.async_read_some(boost::asio::buffer(inbox_) + received_,
                            Handler<&WebSocketLink::on_read>{shared_from_this(), &read_memory_});
  }

  void on_read(error_code error, std::size_t bytes) {
    if (error) return on_read_failed(error);
    server().metrics.count_received(bytes);
    // TCP may split a frame anywhere, so a message's first read counts only if it is also the last.
    count_frames(received_ > 0 || stream_.is_message_done() ? 1 : 0, bytes, Clock::now());
    // A closing link reads on and discards, so that a client stuck in a write gets to its goodbye.
    received_ = joined_ ? received_ + bytes : 0;
    if (joined_) deliver();
    if (!closing_handshake_) read();
  }

  void count_frames(std::uint64_t frames, std::uint64_t payload, Clock::time_point now) {
    if (!joined_ || limit_.allow(frames, payload, stream_.next_layer().bytes_read(), now)) return;
    context().endpoint->reject(
        *this, CloseReason::TooFast,
        fmt::format("a client may send {} messages a tick, counting pings, pongs and fragments",
                    limits::client_messages_per_tick));
  }

  void deliver() {
    Endpoint& endpoint = *context().endpoint;
    if (stream_.got_text()) {
      endpoint.reject(*this, CloseReason::Malformed, "messages must be binary, not text");
    } else if (received_ > limits::client_message_bytes) {
      endpoint.reject(
          *this, CloseReason::TooLarge,
          fmt::format("a message may have at most {} bytes", limits::client_message_bytes));
    } else if (stream_.is_message_done()) {
      endpoint.receive(*this, std::span(inbox_).first(received_));
    } else {
      return;
    }
    received_ = 0;
  }

  void on_read_failed(error_code error) {
    if (closing_handshake_) return;  // It has taken over the reading.
    abort();
    if (!part()) return;
    // Beast has already answered a breach of the WebSocket protocol, with a close frame.
    if (error == websocket::condition::protocol_violation) {
      server().metrics.count_close(CloseReason::Malformed);
    } else {
      server().metrics.count_departure();
    }
    context().endpoint->disconnect(*this, parting_);
  }

  /// The usual frame goes straight to the kernel, past the outbox and Beast's chain of handlers.
  bool try_write(const MessageView& message) {
    if (!outbox_.empty() || !stream_.is_open()) return false;
    if (message.head.size() > small_payload_bytes || !message.tail.bytes.empty()) return false;
    SmallFrameBuffer buffer;
    if (!stream_.next_layer().try_write(write_small_frame(message.head, buffer))) return false;
    server().metrics.count_sent(message.size());
    return true;
  }

  void enqueue(const MessageView& message) {
    const bool idle = outbox_.empty();
    outbox_.push(message);
    if (!idle) return;
    ++context().writers;
    write();
  }

  void write() {
    using boost::asio::const_buffer;
    const auto& [head, tail] = outbox_.front();
    stream_.async_write(std::array{const_buffer{head.data(), head.size()},
                                   const_buffer{tail.bytes.data(), tail.bytes.size()}},
                        Handler<&WebSocketLink::on_written>{shared_from_this(), &write_memory_});
  }

  void on_written(error_code error, std::size_t bytes) {
    if (error) return;  // The stream is closing or has failed, which the read is about to report.
    server().metrics.count_sent(bytes);
    outbox_.pop();
    if (!outbox_.empty()) return write();
    --context().writers;
    if (joined_ || !socket().is_open()) return;
    closing_handshake_ = true;
    stream_.async_close(close_frame_, [self = shared_from_this()](error_code) { self->abort(); });
  }

  SourceSlot slot_;
  HandlerMemory read_memory_;
  HandlerMemory write_memory_;
  websocket::stream<Stream, false> stream_;
  FrameLimit limit_;
  /// One byte more than a message may have, to notice one that is too large.
  alignas(
      wire::message_alignment) std::array<std::uint8_t, limits::client_message_bytes + 1> inbox_{};
  std::size_t received_ = 0;
  Outbox outbox_;
  websocket::close_reason close_frame_;
  DisconnectCause parting_ = DisconnectCause::Dropped;
  bool joined_ = false;
  bool closing_handshake_ = false;
};

}  // namespace

void serve_websocket(ThreadContext& context, Stream stream, SourceSlot slot,
                     const Request& request) {
  std::make_shared<WebSocketLink>(context, std::move(stream), std::move(slot))->accept(request);
}

}  // namespace statecast::net
