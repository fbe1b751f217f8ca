// Clients that play at random and only weigh what they are sent, so that a room's own cost shows.
#pragma once

#include <deque>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "model/bot.h"
#include "room/link.h"
#include "wire/codec.h"

namespace statecast::test {

class BotClients {
 public:
  BotClients(Endpoint& endpoint, const Game& game, std::size_t count,
             wire::HelloOptions greeting = {}, std::uint64_t first_seed = 0,
             const std::function<std::string()>& get_ticket = {})
      : endpoint_(endpoint), game_(game) {
    for (std::size_t i = 0; i < count; ++i) {
      Member& member = members_.emplace_back(Bot{first_seed + i, game.settings.tick_rate});
      member.keeps_frame = i == 0;
      const std::string ticket = get_ticket ? get_ticket() : "";
      greeting.ticket = ticket;
      endpoint.connect(member);
      endpoint.receive(member, wire::write_hello(builder_, wire::protocol_version, {}, greeting));
    }
  }

  /// Each sends an input.
  void press() {
    ++sequence_;
    for (Member& member : members_) {
      member.frame.clear();
      endpoint_.receive(
          member, wire::write_input(builder_, sequence_, {}, member.bot.next(game_.controls)));
    }
  }
  void tick() {
    press();
    endpoint_.tick();
  }

  /// What the first client was sent on the last tick, if anything.
  std::span<const std::uint8_t> first_frame() const { return members_.front().frame; }

  std::uint64_t bytes_sent() const {
    std::uint64_t bytes = 0;
    for (const Member& member : members_) bytes += member.bytes;
    return bytes;
  }

 private:
  struct Member final : Link {
    explicit Member(const Bot& player) : bot(player) {}

    bool send(const MessageView& message) override {
      if (keeps_frame) {
        frame.assign(message.head.begin(), message.head.end());
        frame.insert(frame.end(), message.tail.bytes.begin(), message.tail.bytes.end());
      }
      bytes += message.size();
      return true;
    }

    void close(std::span<const std::uint8_t> /*last_message*/, CloseReason /*reason*/,
               std::string_view text) override {
      throw std::runtime_error{"the room closed a connection: " + std::string{text}};
    }

    Bot bot;
    bool keeps_frame = false;
    std::vector<std::uint8_t> frame;
    std::uint64_t bytes = 0;
  };

  Endpoint& endpoint_;
  const Game& game_;
  flatbuffers::FlatBufferBuilder builder_;
  std::deque<Member> members_;
  std::uint32_t sequence_ = 0;
};

}  // namespace statecast::test
