// A game's backend on loopback, which takes a webhook's posts.
#pragma once

#include <functional>
#include <mutex>

#include "net/http/json.h"
#include "support/loopback.h"

namespace statecast::test {

class Receiver {
 public:
  struct Post {
    std::string header;
    std::string body;
    int status = 0;  ///< That it was answered with.
  };

  Receiver() {
    socket_.listen();
    thread_ = std::jthread{[this] {
      while (const auto peer = socket_.accept()) serve(*peer);
    }};
  }
  Receiver(const Receiver&) = delete;
  Receiver& operator=(const Receiver&) = delete;
  ~Receiver() { socket_.stop_listening(); }

  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_) + "/events"; }
  void answer_with(int status) {
    answer_by([status](const std::string& /*body*/) { return status; });
  }
  void answer_by(std::function<int(const std::string& body)> status_of) {
    const std::scoped_lock lock{mutex_};
    status_of_ = std::move(status_of);
  }

  std::vector<Post> posts() const {
    const std::scoped_lock lock{mutex_};
    return posts_;
  }
  /// Those that it has accepted.
  std::vector<Json> events() const {
    std::vector<Json> all;
    for (const Post& post : posts()) {
      const Json events = Json::parse(post.body).at("events");
      if (post.status == 200) all.insert(all.end(), events.begin(), events.end());
    }
    return all;
  }

 private:
  void serve(const net::PlainSocket& peer) {
    try {
      Post post;
      for (std::string byte; !post.header.ends_with("\r\n\r\n"); post.header += byte) {
        if (byte = peer.read(1); byte.empty()) return;
      }
      const std::string length = "Content-Length: ";
      post.body =
          peer.read(std::stoul(post.header.substr(post.header.find(length) + length.size())));
      if (!Json::accept(post.body)) return;
      const std::scoped_lock lock{mutex_};
      post.status = status_of_(post.body);
      posts_.push_back(post);
      peer.write("HTTP/1.1 " + std::to_string(post.status) + " So\r\nConnection: close\r\n\r\n");
    } catch (const std::system_error&) {
      return;  // A test has killed the sender.
    }
  }

  net::PlainSocket socket_;
  std::uint16_t port_ = socket_.bind_any_port();
  mutable std::mutex mutex_;
  std::function<int(const std::string&)> status_of_ = [](const std::string&) { return 200; };
  std::vector<Post> posts_;
  std::jthread thread_;
};

}  // namespace statecast::test
