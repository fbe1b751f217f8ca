// `watch`: joins as a player who stands still, and prints what happens in view.
#include <fmt/format.h>
#include <fmt/ostream.h>

#include <cstdio>
#include <iomanip>
#include <stdexcept>
#include <utility>

#include "commands.h"
#include "core/text.h"
#include "frame_loop.h"
#include "guest_file.h"
#include "statecast/client.h"

namespace statecast::client {
namespace {

std::string describe_clips(const LayerSample& layer) {
  std::vector<std::string> clips;
  for (const ClipSample& clip : layer.clips) {
    clips.push_back(
        fmt::format("{} {:.2f}", clip.name.empty() ? "(nothing)" : clip.name, clip.weight));
  }
  return fmt::format("[{}]", fmt::join(clips, ", "));
}

std::string describe_entity(const Sample& sample) {
  const auto [x, y, z] = sample.position();
  std::string text = fmt::format(" at ({:.1f}, {:.1f}, {:.1f})", x, y, z);
  for (const ActiveState& state : sample.leaves()) text += fmt::format(", in {}", state.name);
  for (const LayerSample& layer : sample.layers()) {
    text += fmt::format("; {}: {} {}", layer.name, layer.state, describe_clips(layer));
  }
  return text;
}

struct DescribeValue {
  std::string operator()(const auto& plain) const { return fmt::format("{}", plain); }
  std::string operator()(const Vector& v) const {
    return fmt::format("({}, {}, {})", v.x, v.y, v.z);
  }
  /// Quoted, so that one player's text cannot pass for another field.
  std::string operator()(const std::string& text) const {
    return fmt::format("{}", fmt::streamed(std::quoted(text)));
  }
  std::string operator()(const List& list) const {
    std::vector<std::string> items;
    for (const Value& item : list) items.push_back(std::visit(*this, item));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  template <typename Key>
  std::string operator()(const Entries<Key>& entries) const {
    std::vector<std::string> items;
    for (const auto& [key, value] : entries)
      items.push_back(std::visit(*this, Value{key}) + ": " + std::visit(*this, value));
    return fmt::format("{{{}}}", fmt::join(items, ", "));
  }
};

void print_refusal(const Refusal& refusal) {
  fmt::print("refused {}: {}\n", printable(refusal.name), refusal.reason);
  std::fflush(stdout);
}

void print_gap(const Gap& gap) {
  fmt::print("tick {:<6} gap: {}\n", gap.tick,
             gap.travelled   ? "the player has travelled to another room"
             : gap.reloaded  ? "the game was reloaded"
             : gap.restarted ? "the timeline starts again"
                             : fmt::format("missed what happened since tick {}", gap.from));
  std::fflush(stdout);
}

class Watcher {
 public:
  Watcher(std::string_view url, const Options& options)
      : client_(url,
                {.on_enter = [this](const ViewChange& change) { entered(change); },
                 .on_state = [this](const StateChange& change) { changed(change); },
                 .on_animator = [this](const AnimatorChange& change) { changed(change); },
                 .on_event = [this](const Event& event) { fired(event); },
                 .on_clip_event = [this](const ClipEvent& event) { fired(event); },
                 .on_leave = [this](const ViewChange& change) { say(change, "leaves"); },
                 .on_refusal = print_refusal,
                 .on_gap = print_gap},
                options) {}

  void run(std::optional<double> seconds, GuestFile& guests) {
    run_frames([&](Seconds elapsed) {
      client_.update();
      guests.keep(0, client_.guest());
      greet();
      return client_.closure() == nullptr && !(seconds && elapsed.count() >= *seconds);
    });
    if (const Closure* closure = client_.closure()) throw std::runtime_error{closure->message};
    if (client_.game() == nullptr && seconds)
      throw std::runtime_error{"the server had not answered by the end"};
  }

 private:
  void greet() {
    const GameInfo* game = client_.game();
    if (game == nullptr || std::exchange(greeted_, true)) return;
    fmt::print(stderr, "Joined \"{}\" as entity {}, at {} ticks a second.\n", printable(game->name),
               game->player, game->tick_rate);
  }

  template <typename Change>
  void say(const Change& change, const std::string& what) const {
    const bool own = change.entity == client_.game()->player;
    const std::string who = fmt::format("{} {}{}", change.kind, change.entity, own ? " (you)" : "");
    fmt::print("tick {:<6} {:<16} {}\n", change.tick, printable(who), printable(what));
    std::fflush(stdout);
  }

  void entered(const ViewChange& change) const {
    const auto sample = client_.sample(change.entity, change.tick);
    say(change, "enters" + (sample ? describe_entity(*sample) : ""));
  }

  void changed(const StateChange& change) const {
    say(change, fmt::format("state {}", change.state));
  }

  void changed(const AnimatorChange& change) const {
    std::string text = fmt::format("animator {}: {}", change.layer, change.state);
    if (const auto start = layer_at(change, change.tick)) {
      text += " " + describe_clips(*start);
      // Empty if the fade is already known to be interrupted.
      const auto end = layer_at(change, static_cast<double>(change.tick) + start->fade);
      if (start->fade != 0 && end) {
        const double seconds = static_cast<double>(start->fade) / client_.game()->tick_rate;
        text += fmt::format(" fading over {:.2f} s to {}", seconds, describe_clips(*end));
      }
    }
    say(change, text);
  }

  void fired(const Event& event) const {
    std::string text = fmt::format("event {}", event.name);
    for (const auto& [name, value] : event.values) {
      text += fmt::format(" {}={}", name, std::visit(DescribeValue{}, value));
    }
    say(event, text);
  }

  void fired(const ClipEvent& event) const {
    say(event, fmt::format("clip {}: {}", event.clip, event.name));
  }

  /// Empty unless the layer is still in the state that it entered.
  std::optional<LayerSample> layer_at(const AnimatorChange& change, double time) const {
    const auto sample = client_.sample(change.entity, time);
    if (!sample) return std::nullopt;
    for (const LayerSample& layer : sample->layers()) {
      if (layer.name == change.layer && layer.entered == change.tick) return layer;
    }
    return std::nullopt;
  }

  Client client_;
  bool greeted_ = false;
};

}  // namespace

int watch(const WatchOptions& options) {
  GuestFile guests{options.guests};
  Options client = options.client;
  client.guest = guests.at(0);
  Watcher{options.url, client}.run(options.seconds, guests);
  return 0;
}

}  // namespace statecast::client
