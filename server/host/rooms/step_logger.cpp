#include "host/rooms/step_logger.h"

#include <spdlog/spdlog.h>

namespace statecast {
namespace {

constexpr std::size_t faults_logged_per_second = 10;

}  // namespace

void StepLogger::log_changes() {
  const Changes& changes = world_.changes();
  const auto who = [&](KindId kind, EntityId id) {
    return fmt::format("tick {}: {} {}", changes.tick.number, world_.game()[kind].name.text,
                       id.number);
  };
  if (changes.tick - second_start_ >= world_.game().settings.tick_rate) {
    second_start_ = changes.tick;
    faults_this_second_ = 0;
  }
  for (const auto& [id, kind, message] : changes.faults) {
    if (++faults_this_second_ <= faults_logged_per_second)
      spdlog::warn("{} {}", who(kind, id), printable(message));
    if (faults_this_second_ == faults_logged_per_second + 1)
      spdlog::warn("more faults in this second are not logged");
  }
  const Game& game = world_.game();
  for (const Changes::Decision& decision : changes.decisions) {
    if (!world_.is_traced(decision.entity)) continue;
    std::string text = who(decision.kind, decision.entity);
    text += decision.event ? " hears " + printable(game.events[decision.event->id].name.text)
                           : " decides";
    for (const TransitionReport& candidate : decision.candidates)
      text.append("\n") += describe(game[decision.kind].behaviour, candidate);
    spdlog::info("{}", text);
  }
}

}  // namespace statecast
