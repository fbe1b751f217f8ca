// A server on a thread of its own, an endpoint that obeys its clients, and a bare WebSocket client.
#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <set>

#include "net/server.h"
#include "support/loopback.h"

namespace statecast::net {

/// Echoes messages, except "close", "flood" and "share". Its goodbyes are plain text: "bye " and
/// the cause.
class EchoEndpoint final : public Endpoint {
 public:
  std::atomic<int> links = 0;
  std::atomic<int> disconnects = 0;
  std::atomic<int> leaves = 0;
  std::atomic<std::size_t> bytes_while_ready = 0;
  std::atomic<int> tick_milliseconds = 0;
  std::atomic<std::size_t> flooded_bytes = 0;
  std::atomic<bool> ended = false;
  /// The tail of each answer to "share". It is more than the kernel takes for a client.
  const std::shared_ptr<const std::vector<std::uint8_t>> tail =
      std::make_shared<const std::vector<std::uint8_t>>(4 << 20, 't');

  void connect(Link& link) override {
    EXPECT_FALSE(ended);
    links_.insert(&link);
    ++links;
  }

  void receive(Link& link, std::span<const std::uint8_t> message) override {
    EXPECT_TRUE(links_.contains(&link));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(message.data()) % 8, 0U);
    const std::string text(message.begin(), message.end());
    if (text == "close") return reject(link, CloseReason::TooFast, "x" + repeat("é", 100));
    if (text == "flood") flooded_ = &link;
    link.send({message, text == "share" ? SharedBytes{tail, *tail} : SharedBytes{}});
  }

  void reject(Link& link, CloseReason reason, std::string_view text) override {
    forget(link);
    const std::string goodbye = "bye " + std::string{text};
    link.close(std::vector<std::uint8_t>(goodbye.begin(), goodbye.end()), reason, text);
  }

  void disconnect(Link& link, DisconnectCause cause) override {
    if (cause == DisconnectCause::Left) ++leaves;
    forget(link);
    ++disconnects;
  }

  void tick() override {
    EXPECT_FALSE(ended);
    std::this_thread::sleep_for(std::chrono::milliseconds{tick_milliseconds});
    const std::vector<std::uint8_t> ballast(flooded_ != nullptr ? 50'000 : 0);
    if (flooded_ != nullptr && flooded_->is_ready()) bytes_while_ready += ballast.size();
    if (flooded_ != nullptr && !flooded_->send({ballast})) {
      reject(*flooded_, CloseReason::TooSlow, "too slow");
    }
    flooded_bytes += ballast.size();
  }

  void shut_down() override {
    while (!links_.empty()) reject(**links_.begin(), CloseReason::Shutdown, "shutdown");
    ended = true;
  }

  static std::string repeat(std::string_view text, int times) {
    std::string result;
    while (times-- > 0) result += text;
    return result;
  }

 private:
  void forget(Link& link) {
    EXPECT_EQ(links_.erase(&link), 1U);
    if (flooded_ == &link) flooded_ = nullptr;
    --links;
  }

  std::set<Link*> links_;
  Link* flooded_ = nullptr;
};

class TestServer {
 public:
  explicit TestServer(ServerOptions options = {}, const Hooks& hooks = {}, int tick_rate = 200)
      : server(on_free_port(std::move(options), tick_rate)), thread_([this, hooks] {
          server.run([this](const auto&) -> Endpoint& { return endpoint; }, hooks);
        }) {}
  ~TestServer() {
    server.stop();
    wait();
  }

  void wait() {
    if (thread_.joinable()) thread_.join();
  }

  /// The whole response.
  std::string request(const std::string& text) const {
    const PlainSocket socket(server.url());
    socket.write(text);
    return socket.read_to_end();
  }
  std::string get(const std::string& path) const {
    return request("GET " + path + " HTTP/1.1\r\nHost: test\r\n\r\n");
  }

  EchoEndpoint endpoint;
  Server server;

 private:
  static ServerOptions on_free_port(ServerOptions options, int tick_rate) {
    options.port = 0;
    options.ticks.rate = tick_rate;
    return options;
  }

  std::thread thread_;
};

/// RFC 6455 by hand, so that it can break the rules.
class BareWebSocket {
 public:
  /// A frame's first byte.
  enum Head : std::uint8_t {
    middle_part = 0x00,
    first_part = 0x02,
    last_part = 0x80,
    text = 0x81,
    binary = 0x82,
    reserved = 0x83,
    close = 0x88,
    ping = 0x89,
    pong = 0x8a,
  };
  using Message = std::pair<Head, std::string>;

  /// Each of `headers` ends its own line.
  explicit BareWebSocket(const TestServer& test_server, const std::string& headers = "")
      : BareWebSocket(test_server.server, headers) {}
  explicit BareWebSocket(const Server& server, const std::string& headers = "")
      : socket(server.url()) {
    socket.write(
        "GET /any/path HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n" +
        headers + "\r\n");
    std::string response;
    while (!response.ends_with("\r\n\r\n")) response += socket.read(1).at(0);
    EXPECT_THAT(response, testing::StartsWith("HTTP/1.1 101"));
  }

  /// At most 65,535 bytes. The mask is zero, which leaves them as they are.
  void send(std::string_view payload, Head head = binary) const {
    const std::size_t size = payload.size();
    std::string frame{static_cast<char>(head), static_cast<char>(0x80 | (size < 126 ? size : 126))};
    if (size >= 126) frame += {static_cast<char>(size >> 8), static_cast<char>(size)};
    socket.write(frame.append(4, '\0').append(payload));
  }

  Message receive() const {
    const auto head = static_cast<Head>(read_number(1));
    std::size_t size = read_number(1);
    if (size >= 126) size = read_number(size == 126 ? 2 : 8);
    return {head, socket.read(size)};
  }

  std::string echo(std::string_view payload) const {
    send(payload);
    return receive().second;
  }

  static Message closing(int code, std::string_view reason) {
    return {close,
            std::string{static_cast<char>(code >> 8), static_cast<char>(code)}.append(reason)};
  }

  PlainSocket socket;

 private:
  std::size_t read_number(int bytes) const {
    std::size_t number = 0;
    while (bytes-- > 0) number = number << 8 | static_cast<std::uint8_t>(socket.read(1).at(0));
    return number;
  }
};

}  // namespace statecast::net
