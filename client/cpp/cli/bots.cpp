// `bots`: many real clients that play at random, to load a server and measure what it sends.
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <map>

#include "commands.h"
#include "frame_loop.h"
#include "guest_file.h"
#include "model/bot.h"
#include "statecast/client.h"

namespace statecast::client {
namespace {

struct Tally {
  int connected = 0;
  std::uint64_t bytes_down = 0;
  std::uint64_t state_changes = 0;  ///< Entries into leaf states.
  std::uint64_t travels = 0;
  std::uint64_t views = 0;    ///< One for each client on each tick.
  std::uint64_t visible = 0;  ///< Summed over the views.
  std::map<std::string, int> failures;

  double mean_visible() const {
    return views == 0 ? 0 : static_cast<double>(visible) / static_cast<double>(views);
  }
};

/// Assigns the controls indices in a bot's own `InputState`. The client takes them by name. Bots
/// use no points or entities.
std::vector<Control> number_controls(const GameInfo& game) {
  std::vector<Control> controls;
  std::size_t buttons = 0;
  std::size_t axes = 0;
  std::size_t angles = 0;
  for (const ControlInfo& control : game.controls) {
    if (control.type == ControlType::Point || control.type == ControlType::Entity) continue;
    std::size_t& used = control.type == ControlType::Button  ? buttons
                        : control.type == ControlType::Angle ? angles
                                                             : axes;
    const auto index = static_cast<std::uint8_t>(used);
    used += control.type == ControlType::Stick ? 2 : 1;
    if (buttons > limits::buttons || axes > limits::axes || angles > limits::input_numbers) break;
    controls.push_back({control.name, static_cast<Control::Type>(control.type), index});
  }
  return controls;
}

class BotClient {
 public:
  BotClient(std::string_view url, const Options& options, std::uint64_t seed, Tally& tally)
      : client_(url,
                {.on_state =
                     [&tally](const StateChange& change) {
                       if (change.leaf) ++tally.state_changes;
                     },
                 .on_gap = [&tally](const Gap& gap) { tally.travels += gap.travelled ? 1 : 0; }},
                options),
        seed_(seed),
        tally_(tally) {}

  /// Returns whether it is still connected, or trying to be.
  bool update(Seconds now) {
    if (client_.closure() != nullptr) return false;
    if (const GameInfo* game = client_.game()) {
      // Once a tick is enough, so that one core can drive a large room.
      if (bot_ && now < next_tick_) return true;
      play(*game, now);
    }
    client_.update();
    return true;
  }

  std::string_view guest() const { return client_.guest(); }
  void start_counting() { uncounted_bytes_ = client_.bytes_received(); }

  void report() const {
    tally_.bytes_down += client_.bytes_received() - uncounted_bytes_;
    if (const Closure* closure = client_.closure()) {
      ++tally_.failures[closure->message];
    } else if (client_.game() == nullptr) {
      ++tally_.failures["the server had not answered by the end"];
    } else if (client_.is_lost() && !client_.is_travelling()) {
      ++tally_.failures["the connection was lost, and not yet resumed by the end"];
    } else {
      ++tally_.connected;
    }
  }

  void leave() {
    client_.close();
    client_.update();
  }

 private:
  void play(const GameInfo& game, Seconds now) {
    if (!bot_) {
      bot_.emplace(seed_, game.tick_rate);
      next_tick_ = now;
    }
    if (std::exchange(game_, &game) != &game) controls_ = number_controls(game);
    for (; next_tick_ <= now; next_tick_ += Seconds{1.0 / game.tick_rate}) {
      press(bot_->next(controls_));
      count_view(game);
    }
  }

  void press(const InputState& input) {
    const auto axis = [&](int index) { return input.axes.at(index) * 1.0 / InputState::full_axis; };
    for (const auto& [name, type, index] : controls_) {
      switch (type) {
        case Control::Type::Button: client_.set_button(name, (input.held >> index & 1) != 0); break;
        case Control::Type::Axis: client_.set_axis(name, axis(index)); break;
        case Control::Type::Stick: client_.set_stick(name, axis(index), axis(index + 1)); break;
        case Control::Type::Angle:
          client_.set_angle(name, input.numbers.at(index) * 1.0 / InputState::steps_per_unit);
          break;
        case Control::Type::Point:
        case Control::Type::Entity: break;
      }
    }
  }

  void count_view(const GameInfo& game) {
    const auto entities = client_.entities();
    if (entities.empty()) return;  // The timeline has not reached the join yet.
    ++tally_.views;
    tally_.visible += entities.size() - (std::ranges::binary_search(entities, game.room) ? 1 : 0);
  }

  Client client_;
  std::uint64_t seed_;
  Tally& tally_;
  std::optional<Bot> bot_;
  const GameInfo* game_ = nullptr;  ///< The game version that `controls_` belong to.
  std::vector<Control> controls_;
  Seconds next_tick_{};
  std::uint64_t uncounted_bytes_ = 0;
};

/// Each client takes four descriptors, and the usual soft limit is 1,024.
void allow_all_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void print_tally(const Tally& tally, Seconds elapsed, const BotsOptions& options) {
  for (const auto& [message, count] : tally.failures) {
    fmt::print(stderr, "statecast-client: {} of {} bots: {}\n", count, options.count, message);
  }
  if (options.json) {
    fmt::print(R"({{"connected":{},"seconds":{:.3f},"bytes_down":{},"mean_visible":{:.2f},)"
               R"("state_changes":{},"travels":{}}})"
               "\n",
               tally.connected, elapsed.count(), tally.bytes_down, tally.mean_visible(),
               tally.state_changes, tally.travels);
    return;
  }
  fmt::print("{} of {} bots were connected after {:.1f} s.\n", tally.connected, options.count,
             elapsed.count());
  fmt::print("They received {} bytes and {} state changes, with {:.1f} entities in view of each.\n",
             tally.bytes_down, tally.state_changes, tally.mean_visible());
}

}  // namespace

int run_bots(const BotsOptions& options) {
  allow_all_descriptors();
  Tally tally;
  std::deque<BotClient> bots;
  Options client = options.client;
  client.input_on_every_tick = true;
  client.predict = false;
  std::ifstream tokens{options.tokens};
  GuestFile guests{options.guests};
  for (int i = 0; i < options.count; ++i) {
    if (!options.tokens.empty() && !(tokens >> client.token))
      throw std::runtime_error{
          fmt::format("{} bots need as many --tokens, not {}", options.count, i)};
    client.guest = guests.at(i);
    bots.emplace_back(options.url, client, combine(options.seed, i), tally);
  }

  Seconds start{};
  Seconds elapsed{};
  run_frames([&](Seconds now) {
    if (start.count() < options.warmup) {
      start = now;
      tally = {};
      for (BotClient& bot : bots) bot.start_counting();
    }
    elapsed = now - start;
    bool any_left = false;
    for (std::size_t i = 0; BotClient & bot : bots) {
      any_left = bot.update(now) || any_left;
      guests.keep(i++, bot.guest());
    }
    return any_left && elapsed.count() < options.seconds;
  });

  for (const BotClient& bot : bots) bot.report();
  print_tally(tally, elapsed, options);
  // All leave before any is destroyed, or each would wait in turn for the server's answer.
  for (BotClient& bot : bots) bot.leave();
  return tally.connected == options.count ? 0 : 1;
}

}  // namespace statecast::client
