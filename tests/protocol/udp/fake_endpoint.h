// An endpoint with no game, which notes what its transport tells it.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "room/link.h"

namespace statecast::test {

inline std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string text_of(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class FakeEndpoint final : public Endpoint {
 public:
  struct Client {
    Link* link = nullptr;  ///< Null once it has ended.
    std::string ticket;
    std::vector<std::string> heard;
    std::optional<DisconnectCause> cause;
    std::optional<CloseReason> closed_for;

    bool say(std::string_view text) const { return link->send({bytes_of(text)}); }
  };

  void connect(Link& link) override { lines.push_back({&link, std::string{link.ticket()}}); }
  void receive(Link& link, std::span<const std::uint8_t> message) override {
    line_of(link).heard.push_back(text_of(message));
  }
  void reject(Link& link, CloseReason reason, std::string_view text) override {
    line_of(link).closed_for = reason;
    line_of(link).link = nullptr;
    link.close(bytes_of("goodbye"), reason, text);
  }
  void disconnect(Link& link, DisconnectCause cause) override {
    line_of(link).cause = cause;
    line_of(link).link = nullptr;
  }
  void tick() override {}
  void shut_down() override {
    for (const Client& line : lines) {
      if (line.link != nullptr) reject(*line.link, CloseReason::Shutdown, "");
    }
  }

  std::deque<Client> lines;  ///< In the order in which they came.

 private:
  /// Throws for a link that it should hear no more of.
  Client& line_of(const Link& link) {
    for (std::size_t i = 0;; ++i) {
      if (lines.at(i).link == &link) return lines[i];
    }
  }
};

}  // namespace statecast::test
