// Runs a room and its recording with no sockets, and prints what they and one client cost as JSON.
#include <statecast/session.h>

#include "bench/harness.h"
#include "recording/recorder.h"
#include "room/live_room.h"
#include "support/bot_clients.h"
#include "support/room_endpoint.h"

namespace statecast::bench {
namespace {

constexpr const char* usage = "usage: room_bench GAME PLAYERS WARMUP_TICKS TICKS [NAME=VALUE...]";

/// Between two ticks, as a game that draws at its own rate does.
void sample_all(const client::Session& session, client::Sample& sample) {
  for (const client::Entity entity : session.entities()) {
    if (!session.sample(entity, session.time(), sample))
      throw std::runtime_error{fmt::format("entity {} is in view, and has no sample", entity)};
  }
}

Figures measure(const Content& content, int players, int warmup, int ticks) {
  const RecordingSink nowhere{[](const StoredBytes&) {}};
  World world{*content.game};
  Recorder recorder{nowhere, content.sources, world};
  LiveRoom room{world, [&](std::span<const Command> commands) { recorder.record(commands); }};
  test::RoomEndpoint endpoint{room};
  test::BotClients clients{endpoint, *content.game, static_cast<std::size_t>(players)};
  client::Session session;
  client::Sample sample;

  const auto means_over = [&](int count) {
    Figures figures;
    const auto add = [&](const char* name, auto value) {
      figures[name] += static_cast<double>(value) / count;
    };
    for (int i = 0; i < count; ++i) {
      const std::uint64_t sent = clients.bytes_sent();
      add("room_ms", cpu_milliseconds_of([&] { clients.tick(); }));
      add("bytes", clients.bytes_sent() - sent);
      add("changed", world.changes().touched.size());
      add("transitions", world.changes().transitions);

      add("client_ms", cpu_milliseconds_of([&] {
            if (!clients.first_frame().empty()) session.receive(clients.first_frame(), {});
            session.advance_to(session.complete_tick() - 1.5);
          }));
      if (session.closure() != nullptr) throw std::runtime_error{session.closure()->message};
      add("visible", session.entities().size());
      add("sampling_ms", cpu_milliseconds_of([&] { sample_all(session, sample); }));
    }
    return figures;
  };
  means_over(warmup);
  return means_over(ticks);
}

Figures run(const Words& words) {
  constexpr std::size_t fixed_words = 4;
  if (words.size() < fixed_words) throw std::runtime_error{usage};
  const int players = std::stoi(words[1]);
  if (players < 1) throw std::runtime_error{"there must be a player"};
  const Content content = load(words[0], std::span{words}.subspan(fixed_words));
  return measure(content, players, std::stoi(words[2]), std::stoi(words[3]));
}

}  // namespace
}  // namespace statecast::bench

int main(int argc, char** argv) {
  return statecast::bench::report({argv + 1, argv + argc}, statecast::bench::run);
}
