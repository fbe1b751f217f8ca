// Plain sockets on loopback, for tests that must say exactly which bytes are sent.
#pragma once

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

namespace statecast::net {

/// So long that only a fault, and no slow machine, runs it out.
inline constexpr std::chrono::seconds patience{30};

template <typename Condition>
bool eventually(const Condition& condition) {
  const auto limit = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return true;
}

inline std::uint16_t port_of(const std::string& url) {
  return static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)));
}

class PlainSocket {
 public:
  PlainSocket() {
    const timeval timeout{.tv_sec = patience.count()};
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    const int on = 1;
    setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  }
  explicit PlainSocket(const std::string& url) : PlainSocket() { connect_to(url); }
  PlainSocket(const PlainSocket&) = delete;
  PlainSocket& operator=(const PlainSocket&) = delete;
  ~PlainSocket() { close(descriptor_); }

  void connect_to(const std::string& url) const {
    const sockaddr_in address = loopback(port_of(url));
    check(connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
  }

  std::uint16_t bind_any_port() const {
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    check(bind(descriptor_, reinterpret_cast<const sockaddr*>(&address), size) == 0);
    check(getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size) == 0);
    return ntohs(address.sin_port);
  }

  void listen() const { check(::listen(descriptor_, SOMAXCONN) == 0); }
  /// Null once `stop_listening` has been called.
  std::unique_ptr<PlainSocket> accept() const {
    const int accepted = accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC);
    if (accepted < 0) return nullptr;
    auto peer = std::make_unique<PlainSocket>();
    close(std::exchange(peer->descriptor_, accepted));
    return peer;
  }
  void stop_listening() const { shutdown(descriptor_, SHUT_RDWR); }

  void write(std::string_view bytes) const {
    check(send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes));
  }

  /// Fewer bytes only if the peer hangs up.
  std::string read(std::size_t count) const {
    std::string bytes(count, '\0');
    const ssize_t got = count == 0 ? 0 : recv(descriptor_, bytes.data(), count, MSG_WAITALL);
    check(got >= 0);
    bytes.resize(got);
    return bytes;
  }

  std::string read_to_end() const {
    std::string all;
    for (std::string part; !(part = read(4096)).empty();) all += part;
    return all;
  }

 private:
  static sockaddr_in loopback(std::uint16_t port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  }
  static void check(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), "a test's socket");
  }

  int descriptor_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

/// The whole response. Each of `headers` ends its own line.
inline std::string ask(const std::string& url, const std::string& line,
                       const std::string& body = "", const std::string& headers = "") {
  const PlainSocket socket{url};
  socket.write(line + " HTTP/1.1\r\nHost: localhost\r\n" + headers +
               "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
  return socket.read_to_end();
}

/// A port that is ours, and on which nothing listens.
class DeadPort {
 public:
  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }

 private:
  PlainSocket socket_;
  std::uint16_t port_ = socket_.bind_any_port();
};

}  // namespace statecast::net
