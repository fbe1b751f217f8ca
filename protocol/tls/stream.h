// A TCP socket with or without TLS, as one type, so that Beast is compiled once for both.
#pragma once

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "tls/tls.h"

namespace statecast::stream {

/// Its operations take handlers, and no other completion tokens.
///
/// Writes never report failure. After a failed write Beast would stop reading, and so miss the
/// close frame or goodbye of a peer that sent it and hung up. The next read reports it.
class Stream {
 public:
  using executor_type = Executor;

  explicit Stream(Socket socket) : plain_(std::move(socket)) {}

  /// The caller then makes the handshake.
  Tls& start_tls(TlsContext& context) {
    tls_ = std::make_unique<Tls>(std::move(plain_), context);
    return *tls_;
  }
  /// Null on a plain socket.
  Tls* tls() const { return tls_.get(); }

  Socket& next_layer() { return tls_ ? tls_->socket() : plain_; }
  Executor get_executor() { return next_layer().get_executor(); }
  /// The TCP payload so far.
  std::uint64_t bytes_read() const { return tls_ ? tls_->bytes_read() : plain_bytes_read_; }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    if (!tls_) {
      return plain_.async_read_some(buffers,
                                    Read<Handler>{{std::move(handler)}, &plain_bytes_read_});
    }
    boost::asio::mutable_buffer first;
    for (const boost::asio::mutable_buffer buffer : boost::beast::buffers_range_ref(buffers)) {
      if (first.size() == 0) first = buffer;
    }
    tls_->read_some(first, copyable(std::move(handler)));
  }

  /// Writes with no handler, which costs much less. Returns false, having written nothing, if the
  /// stream has TLS, is full, or is in the middle of another write. If the kernel takes only some
  /// of the bytes, the rest go before the next write, or on `write_leftover`.
  bool try_write(std::span<const std::uint8_t> bytes) {
    if (!leftover_.empty()) return false;
    const std::size_t written = write_some_now(bytes);
    if (written == 0) return false;
    if (written < bytes.size())
      leftover_.assign(bytes.data() + written, bytes.data() + bytes.size());
    return true;
  }

  void write_leftover() {
    if (!leftover_.empty()) drop_leftover(write_some_now(leftover_));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    is_writing_ = true;
    if (!leftover_.empty()) {
      return plain_.async_write_some(
          boost::asio::buffer(leftover_),
          [this, buffers, handler = std::move(handler)](boost::system::error_code error,
                                                        std::size_t size) mutable {
            if (error) broken_ = true;
            drop_leftover(error ? leftover_.size() : size);
            async_write_some(buffers, std::move(handler));
          });
    }
    const std::size_t size = boost::asio::buffer_size(buffers);
    Written<Handler> written{{std::move(handler)}, size, this};
    if (broken_) return skip_write(copyable(std::move(written)));
    if (!tls_) return plain_.async_write_some(buffers, std::move(written));
    // A frame's header and its payload share a record.
    std::vector<std::uint8_t> record(std::min(size, record_bytes));
    boost::asio::buffer_copy(boost::asio::buffer(record), buffers);
    tls_->write(std::move(record), copyable(std::move(written)));
  }

 private:
  static constexpr std::size_t record_bytes = 16 << 10;

  template <typename Handler>
  struct Wrapper {
    using allocator_type = boost::asio::associated_allocator_t<Handler>;

    Handler handler;

    allocator_type get_allocator() const noexcept {
      return boost::asio::get_associated_allocator(handler);
    }
  };

  template <typename Handler>
  struct Read : Wrapper<Handler> {
    std::uint64_t* total;

    void operator()(boost::system::error_code error, std::size_t size) {
      *total += size;
      this->handler(error, size);
    }
  };

  template <typename Handler>
  struct Written : Wrapper<Handler> {
    std::size_t offered;
    Stream* stream;

    void operator()(boost::system::error_code error, std::size_t size) {
      stream->is_writing_ = false;
      if (error) stream->broken_ = true;
      this->handler(boost::system::error_code{}, error ? offered : size);
    }
  };

  template <typename Handler>
  static Tls::Transferred copyable(Handler handler) {
    return [shared = std::make_shared<Handler>(std::move(handler))](
               boost::system::error_code error, std::size_t size) { (*shared)(error, size); };
  }

  std::size_t write_some_now(std::span<const std::uint8_t> bytes) {
    if (tls_ || is_writing_ || broken_) return 0;
    boost::system::error_code error;
    if (!plain_.non_blocking()) plain_.non_blocking(true, error);
    return error ? 0 : plain_.send(boost::asio::buffer(bytes.data(), bytes.size()), 0, error);
  }

  void drop_leftover(std::size_t bytes) {
    leftover_.erase(leftover_.begin(), leftover_.begin() + static_cast<std::ptrdiff_t>(bytes));
  }

  /// After a write has failed, Asio would wait for ever for the socket to take another.
  void skip_write(Tls::Transferred done) {
    boost::asio::post(get_executor(),
                      [done = std::move(done)] { done(boost::asio::error::broken_pipe, 0); });
  }

  Socket plain_;
  std::unique_ptr<Tls> tls_;
  std::uint64_t plain_bytes_read_ = 0;
  std::vector<std::uint8_t> leftover_;
  bool is_writing_ = false;
  bool broken_ = false;
};

/// Beast calls this to end a WebSocket. The close frames make TLS's close_notify unnecessary.
template <typename Handler>
void async_teardown(boost::beast::role_type role, Stream& stream, Handler&& handler) {
  boost::beast::websocket::async_teardown(role, stream.next_layer(),
                                          std::forward<Handler>(handler));
}

}  // namespace statecast::stream
