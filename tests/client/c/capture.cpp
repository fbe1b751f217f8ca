// c_capture FILE
//
// Plays tests/client/c/yard with the C++ client in a real room, and writes down every message, so
// that api_test.c can play the same without a server. Each record is a letter, a size of four bytes
// with the lowest first, and that many bytes: D from the server, U to it, and T to end a tick.
#include <spdlog/spdlog.h>

#include <fstream>

#include "client/c/script.h"
#include "content/load.h"
#include "room/live_room.h"
#include "statecast/session.h"
#include "support/room_endpoint.h"

namespace statecast {
namespace {

using Bytes = std::vector<std::uint8_t>;

struct Wire final : Link {
  bool send(const MessageView& message) override {
    down.push_back(message.copy());
    return true;
  }
  void close(std::span<const std::uint8_t> last_message, CloseReason /*reason*/,
             std::string_view /*text*/) override {
    send({last_message});
  }

  std::vector<Bytes> down;
};

void write_record(std::ostream& file, char letter, std::span<const std::uint8_t> bytes = {}) {
  file.put(letter);
  for (int shift = 0; shift < 32; shift += 8) file.put(static_cast<char>(bytes.size() >> shift));
  for (const std::uint8_t byte : bytes) file.put(static_cast<char>(byte));
}

/// `act` in api_test.c does the same.
void act(client::Session& session, int tick, client::Seconds now) {
  if (tick == WALK_TICK) {
    session.set_stick("move", 1, 0);
    session.set_axis("lean", -0.5);
    session.set_angle("aim", 45);
    session.set_point("cursor", {1, 2, 3});
    session.set_entity("target", session.game()->player);
  } else if (tick == TALK_TICK) {
    session.set_button("wave", true);
    session.send("say", {{"text", "Grüezi"},
                         {"loud", true},
                         {"times", 3},
                         {"at", client::Vector{4, 5, 6}},
                         {"mood", "cross"}});
    session.send("sing");
  } else if (tick == CUT_TICK) {
    session.lose({client::Reason::ConnectionLost, "cut"}, now);
  } else if (tick == RESUME_TICK) {
    session.connect("second");
  } else if (tick == RELOAD_TICK - 2) {
    session.send("say");
  } else if (tick == SPAWN_TICK) {
    session.send("say", {{"times", 9}});
  }
}

/// Another version of the yard, with other names and other numbers for its controls.
Sources edited(Sources sources) {
  Files files = sources.files;
  for (auto& [path, text] : files) {
    const auto replace = [&text](std::string_view from, std::string_view to) {
      for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    };
    replace("inputs: {", "inputs: { jump: button,");
    replace("said", "spoke");
    replace("Going", "Running");
    replace("857f76", "102030");
    replace("spine/neck", "spine/tail");
  }
  sources.files = std::move(files);
  return sources;
}

int capture(const char* path) {
  Diagnostics diagnostics;
  const auto content = load_game(STATECAST_YARD, {}, Vocabulary::standard(), diagnostics);
  const auto next = content
                        ? load_game(edited(content->sources), Vocabulary::standard(), diagnostics)
                        : std::nullopt;
  for (const Diagnostic& error : diagnostics.errors()) fmt::print(stderr, "{}\n", to_string(error));
  if (!content || !next) return 1;

  World world{*content->game};
  Wire wire;
  LiveRoom room{world};
  test::RoomEndpoint endpoint{room};
  client::Session session{{}, {.parameters = {{"name", "Ada"}}}};
  session.connect("first");

  std::ofstream file{path, std::ios::binary};
  for (int tick = 0; tick <= LAST_TICK; ++tick) {
    const client::Seconds now{tick / double{TICK_RATE}};
    if (tick == 0 || tick == RESUME_TICK) endpoint.connect(wire);
    if (tick == CUT_TICK) endpoint.disconnect(wire, DisconnectCause::Dropped);
    if (tick == RELOAD_TICK) room.reload({next->game});
    if (tick == REVERT_TICK) room.reload({content->game});
    endpoint.tick();
    if (tick == LAST_TICK) endpoint.shut_down();

    for (const Bytes& frame : std::exchange(wire.down, {})) {
      write_record(file, 'D', frame);
      session.receive(frame, now);
    }
    session.update(now);
    act(session, tick, now);
    for (auto sent = session.poll_message(now); !sent.empty(); sent = session.poll_message(now)) {
      write_record(file, 'U', sent);
      endpoint.receive(wire, sent);
    }
    write_record(file, 'T');
  }
  return file.flush() ? 0 : 1;
}

}  // namespace
}  // namespace statecast

int main(int count, char** arguments) try {
  spdlog::set_level(spdlog::level::off);
  return count != 2 ? 2 : statecast::capture(arguments[1]);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
