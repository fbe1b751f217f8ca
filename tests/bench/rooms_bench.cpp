// Runs many rooms and their recordings with no sockets, and prints what a tick of all of them costs
// as JSON. The bots' inputs arrive on one thread, as those of real clients do.
#include "bench/harness.h"
#include "host/rooms/live_instance.h"
#include "host/rooms/rooms.h"
#include "support/bot_clients.h"
#include "support/virtual_scheduler.h"

namespace statecast::bench {
namespace {

constexpr const char* usage = "usage: rooms_bench GAME ROOMS PLAYERS THREADS TICKS FOLDER";
constexpr int warmup_ticks = 150;

Figures run(const Words& words) {
  if (words.size() != 6) throw std::runtime_error{usage};
  const auto game = std::make_shared<const Content>(load(words[0]));
  const std::size_t room_count = std::stoul(words[1]);
  const std::size_t players = std::stoul(words[2]);
  const int ticks = std::stoi(words[4]);

  access::Tickets tickets;
  rooms::RoomServices services;
  std::deque<test::BotClients> bots;
  test::VirtualScheduler scheduler{std::stoul(words[3])};
  rooms::Rooms rooms{{},
                     std::make_shared<const rooms::GameVariants>(game, Vocabulary::standard()),
                     tickets,
                     scheduler};
  const net::TickGrid grid{static_cast<int>(game->game->settings.tick_rate)};
  LinkRouter router{grid.rate, std::bind_front(&rooms::Rooms::redeem, &rooms), [] {}};
  for (std::size_t i = 0; i < room_count; ++i) {
    const rooms::RoomSpec spec{.name = std::to_string(i), .seed = i};
    rooms.add(spec, std::make_unique<rooms::LiveInstance>(
                        spec, rooms::new_world(game, {.seed = spec.seed}),
                        rooms::RoomStorage{std::make_unique<RecordingFiles>(words[5], spec.name)},
                        services));
    bots.emplace_back(router, *game->game, players, wire::HelloOptions{}, bots.size() * players,
                      [&] { return tickets.issue({.room = spec.name}, {}); });
  }

  Ticks tick = 0;
  const auto run_for = [&](int count) {
    for (int i = 0; i < count; ++i) {
      for (test::BotClients& clients : bots) clients.press();
      rooms.update();
      router.tick();
      scheduler.run_at(grid.time_of(++tick));
      router.flush();
    }
  };
  run_for(warmup_ticks);
  const auto start = std::chrono::steady_clock::now();
  const double cpu_ms = cpu_milliseconds_of([&] { run_for(ticks); });
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;

  Figures figures{{"cpu_ms", cpu_ms / ticks}, {"real_ms", took.count() / ticks}};
  for (const test::BotClients& clients : bots)
    figures["bytes"] += static_cast<double>(clients.bytes_sent());
  for (const auto& [name, slot] : rooms.slots())
    figures["players"] += static_cast<double>(slot.runner->status().clients);
  rooms.close_all(rooms::StopReason::Shutdown);
  scheduler.run_at(scheduler.now());
  rooms.jobs().settle();
  return figures;
}

}  // namespace
}  // namespace statecast::bench

int main(int argc, char** argv) {
  return statecast::bench::report({argv + 1, argv + argc}, statecast::bench::run);
}
