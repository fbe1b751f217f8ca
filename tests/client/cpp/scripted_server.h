// A real server on loopback, whose endpoint plays a short script of the game of frames.h.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "client/core/frames.h"
#include "net/server.h"

namespace statecast::client {

/// The guard enters on a client's tick 1. On tick 2 it dies, starts to strike, and shouts.
/// It refuses every message.
class ScriptedServer final : private Endpoint {
 public:
  explicit ScriptedServer(std::string host = "127.0.0.1")
      : server_({.host = std::move(host), .port = 0, .ticks = {10, net::Clock::now()}}),
        thread_([this] {
          server_.run([this](const auto&) -> Endpoint& { return *this; },
                      {.on_request = [](const http::Request&, const http::Reply& reply) {
                        reply(http::Response::text(R"({"ticket": "any"})"));
                      }});
        }) {}
  ~ScriptedServer() override {
    stop();
    thread_.join();
  }

  std::string url() const { return server_.url(); }
  void stop() { server_.stop(); }
  /// Of the latest Hello.
  NamedArguments parameters() const {
    const std::lock_guard lock(mutex_);
    return parameters_;
  }

  std::atomic<int> clients = 0;
  std::atomic<int> leaves = 0;  ///< Clients that went with a close frame.
  std::atomic<int> messages = 0;
  std::atomic<int> inputs = 0;
  std::atomic<std::uint32_t> pressed = 0;
  std::atomic<bool> aimed = false;
  /// Reports, with this text, in place of the shout.
  std::atomic<const char*> report = nullptr;
  std::atomic<bool> silent = false;
  /// Gives each client its guest secret back, or a new one.
  std::atomic<bool> saves = false;
  /// Closes links on a message that is a plain frame and not a goodbye.
  std::atomic<bool> rude = false;

 private:
  TestFrame script(std::uint32_t tick) const {
    if (tick == 1) return guard_enters(1);
    if (tick != 2) return {.tick = tick};
    return {.tick = 2,
            .states = {{guard, 2, dead}},
            .tracks = {{guard, 2, 2, 0, 10 * one, one, 2 * one, strike_state, 0, 0},
                       {guard, 2, 2, 0, 10 * one, one, one, move_state, 0, 1}},
            .events = {{guard, 2, report != nullptr ? report_event : shout_event, guard_kind}},
            .payloads = report != nullptr ? report_payload(report.load()) : std::vector<Word>{}};
  }

  Bytes first_frame_for(const wire::Hello& hello) {
    const std::string guest =
        hello.guest() != nullptr ? hello.guest()->str() : "guest" + std::to_string(++guests_);
    return first_frame(0, "protocol:", "guest: \"" + guest + "\", protocol:");
  }

  void connect(Link& /*link*/) override { ++clients; }
  void receive(Link& link, std::span<const std::uint8_t> bytes) override {
    const wire::ClientMessage* received = wire::read_client_message(bytes);
    if (const wire::Input* input = received->input()) {
      ++inputs;
      pressed |= input->pressed();
      if (wire::to_input_state(*input).numbers[0] != 0) aimed = true;
    } else if (const wire::Message* message = received->message()) {
      ++messages;
      link.send({TestFrame{.tick = ticks_[&link], .refusals = {{message->name()->str(), "not now"}}}
                     .bytes()});
    } else {
      const std::lock_guard lock(mutex_);
      parameters_ = wire::to_arguments(received->hello()->parameters()).value();
      ticks_[&link] = 0;
      link.send({saves ? first_frame_for(*received->hello()) : first_frame_});
    }
  }
  void reject(Link& /*link*/, CloseReason /*reason*/, std::string_view text) override {
    ADD_FAILURE() << "the client was rejected: " << text;
  }
  void disconnect(Link& link, DisconnectCause cause) override {
    if (cause == DisconnectCause::Left) ++leaves;
    ticks_.erase(&link);
    --clients;
  }
  void tick() override {
    if (silent) return;
    for (auto& [link, tick] : ticks_) link->send({script(++tick).bytes()});
  }
  void shut_down() override {
    flatbuffers::FlatBufferBuilder builder;
    const auto goodbye = wire::write_goodbye(builder, wire::Reason::Shutdown, "closing time");
    for (const auto& [link, tick] : ticks_) {
      const Bytes frame = script(tick + 1).bytes();
      link->close(rude ? std::span(frame) : goodbye, CloseReason::Shutdown, "closing time");
    }
  }

  mutable std::mutex mutex_;
  NamedArguments parameters_;
  Bytes first_frame_ = first_frame();
  int guests_ = 0;
  std::map<Link*, std::uint32_t> ticks_;
  net::Server server_;
  std::thread thread_;
};

}  // namespace statecast::client
