#include "tools/analysis/analysis.h"

#include "tools/analysis/behaviour_analysis.h"

namespace statecast::tools {
namespace {

/// Which events are sent and heard, given that a listener for "hurt" also hears "hurt.fire".
struct EventUsage {
  std::vector<bool> is_sent;   ///< The event, or one of its descendants.
  std::vector<bool> is_heard;  ///< The event, or one of its ancestors.
  std::vector<std::string> sent_names, heard_names;

  explicit EventUsage(std::span<const EventTable::Entry> events)
      : is_sent(events.size()), is_heard(events.size()) {
    // The table lists a parent event before its children.
    for (std::size_t i = 0; i < events.size(); ++i) {
      is_heard[i] = events[i].heard || is_heard[index_of(events[i].parent)];
      if (events[i].heard) heard_names.push_back(events[i].name.text);
      if (events[i].sent) sent_names.push_back(events[i].name.text);
    }
    for (std::size_t i = events.size(); i-- > 0;) {
      if (events[i].sent) is_sent[i] = true;
      if (is_sent[i]) is_sent[index_of(events[i].parent)] = true;
    }
  }
};

std::string near_miss(std::string_view name, std::span<const std::string> known) {
  const std::string hint = suggest(name, known);
  return hint.starts_with("; did") ? hint : "";
}

void find_unmatched_events(const Game& game, bool is_whole, Diagnostics& diagnostics) {
  const auto events = game.events.entries();
  const EventUsage usage{events};
  std::size_t suspects = 0;
  for (std::size_t i = 1; i < events.size() && suspects < limits::diagnostics; ++i) {
    const EventTable::Entry& event = events[i];
    const std::string& name = event.name.text;
    const bool is_completion = name.starts_with(completion_prefix);
    const bool is_built_in = event.offered || name.starts_with("clip.");
    if (event.heard && !usage.is_sent[i] && is_completion) {
      diagnostics.warning(*event.heard,
                          R"("{}" never happens: no state of that name has a final state in it{})",
                          name, near_miss(name, usage.sent_names));
      ++suspects;
    } else if (event.heard && !usage.is_sent[i] && is_whole && !event.declared) {
      const std::string hint = near_miss(name, usage.sent_names);
      diagnostics.warning(
          *event.heard, R"(event "{}" is heard but never sent{})", name,
          hint.empty() ? R"(; send it, or declare it under "events" if it comes from outside)"
                       : hint);
      ++suspects;
    } else if (event.sent && !usage.is_heard[i] && !is_completion && !is_built_in) {
      // When one file is checked alone, the rest of its game may hear the event.
      const std::string hint = near_miss(name, usage.heard_names);
      if (is_whole || (!hint.empty() && !event.declared)) {
        diagnostics.warning(*event.sent, R"(event "{}" is sent but never heard{})", name,
                            hint.empty() ? "; give it a transition, or stop sending it" : hint);
      }
      ++suspects;
    }
  }
}

}  // namespace

void analyse(const Content& content, Diagnostics& diagnostics) {
  const Game& game = *content.game;
  for (const Kind& kind : game.kinds) {
    if (content.subject && kind.id != content.subject) continue;
    BehaviourAnalysis analysis{kind.behaviour, game.events, game.parameters, diagnostics};
    find_losing_transitions(analysis);
    find_unreachable_and_dead_ends(analysis);
    find_flicker(analysis);
    if (!analysis.spend(0)) {
      diagnostics.warning(kind.behaviour[StateId::Root].place,
                          "this behaviour is too large to analyse in full, so some warnings may "
                          "be missing; check the files that it includes one by one");
    }
  }
  find_unmatched_events(game, !content.subject, diagnostics);
}

}  // namespace statecast::tools
