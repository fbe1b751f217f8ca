// A proxy on loopback, for TCP and UDP on one port, whose cable a test can pull.
#pragma once

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace statecast::test {

class Proxy {
 public:
  Proxy() {
    // A port that is free for TCP may be taken for UDP.
    for (sockaddr_in address{}; port_ == 0;) {
      if (listener_ >= 0) close(std::exchange(listener_, -1));
      listener_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
      address = loopback(0);
      socklen_t size = sizeof address;
      if (bind(listener_, generic(address), size) != 0 || listen(listener_, 16) != 0 ||
          getsockname(listener_, generic(address), &size) != 0)
        throw std::system_error{errno, std::generic_category(), "a relay's socket"};
      if (bind(datagrams_, generic(address), size) == 0) port_ = ntohs(address.sin_port);
    }
    thread_ = std::jthread{[this](const std::stop_token& stop) {
      while (!stop.stop_requested()) serve();
    }};
  }
  ~Proxy() {
    thread_ = {};
    hang_up();
    close(listener_);
    close(datagrams_);
  }

  std::string address() const { return "127.0.0.1:" + std::to_string(port_); }
  /// All that has passed over TCP, both ways.
  std::string overheard() const {
    const std::lock_guard lock{mutex_};
    return overheard_;
  }

  std::atomic<std::uint16_t> server_port = 0;
  /// Ends every connection and passes nothing, for as long as it is set.
  std::atomic<bool> is_cut = false;

 private:
  static sockaddr_in loopback(std::uint16_t port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  }
  static sockaddr* generic(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

  int reach_server(int type) {
    const int made = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    sockaddr_in address = loopback(server_port);
    if (connect(made, generic(address), sizeof address) != 0) shutdown(made, SHUT_RDWR);
    return made;
  }

  void serve() {
    std::vector<pollfd> all{{listener_, POLLIN}, {datagrams_, POLLIN}};
    for (const auto& [from, to] : streams_) all.push_back({from, POLLIN});
    for (const auto& [port, upstream] : upstreams_) all.push_back({upstream, POLLIN});
    poll(all.data(), all.size(), 5);
    if (all[0].revents != 0) {
      const int client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
      const int server = reach_server(SOCK_STREAM);
      streams_.insert({{client, server}, {server, client}});
    }
    if (is_cut) hang_up();
    pass_streams();
    pass_datagrams();
  }

  void pass_streams() {
    for (const auto& ends : streams_) {
      const auto [from, to] = ends;  // Copies, as they may be erased.
      const ssize_t size = recv(from, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
      if (size < 0 && errno == EAGAIN) continue;
      if (size <= 0) {
        for (const int end : {from, to}) streams_.erase(end);
        for (const int end : {from, to}) close(end);
        return;
      }
      const std::lock_guard lock{mutex_};
      overheard_.append(buffer_.data(), size);
      send(to, buffer_.data(), size, MSG_NOSIGNAL);
    }
  }

  void pass_datagrams() {
    sockaddr_in client{};
    socklen_t length = sizeof client;
    ssize_t size = recvfrom(datagrams_, buffer_.data(), buffer_.size(), MSG_DONTWAIT,
                            generic(client), &length);
    if (size > 0 && !is_cut) {
      const auto [entry, is_new] = upstreams_.try_emplace(ntohs(client.sin_port));
      if (is_new) entry->second = reach_server(SOCK_DGRAM);
      send(entry->second, buffer_.data(), size, 0);
    }
    for (const auto& [port, upstream] : upstreams_) {
      size = recv(upstream, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
      client = loopback(port);
      if (size > 0) sendto(datagrams_, buffer_.data(), size, 0, generic(client), sizeof client);
    }
  }

  void hang_up() {
    for (const auto& [from, to] : std::exchange(streams_, {})) close(from);
    for (const auto& [port, upstream] : std::exchange(upstreams_, {})) close(upstream);
  }

  int listener_ = -1;
  int datagrams_ = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  std::uint16_t port_ = 0;
  std::map<int, int> streams_;              ///< Each socket's other side.
  std::map<std::uint16_t, int> upstreams_;  ///< By the client's UDP port.
  std::array<char, 4096> buffer_{};
  mutable std::mutex mutex_;
  std::string overheard_;
  std::jthread thread_;
};

}  // namespace statecast::test
