#include "world/renames.h"

namespace statecast {
namespace {

/// By the old version's states. A state that another has replaced has no path.
using StatePaths = std::vector<std::optional<std::string>>;

bool is_path_within(std::string_view path, std::string_view ancestor) {
  return path.starts_with(ancestor) &&
         (path.size() == ancestor.size() || path[ancestor.size()] == '/');
}

std::span<const Renaming> renamings_between(const Game& from, const Game& to) {
  if (from.renamings.empty()) return to.renamings;
  const auto last = std::ranges::find(to.renamings, from.renamings.back().id, &Renaming::id);
  return {last == to.renamings.end() ? to.renamings.begin() : last + 1, to.renamings.end()};
}

/// All of one edit's changes happen at once, so two states can swap their names.
void apply_renaming(const Renaming& renaming, std::string_view kind, StatePaths& paths) {
  std::vector<const Renaming::Change*> changes;
  for (const Renaming::Change& change : renaming.changes) {
    // The state itself may be newer than the old version, and have had old states moved into it.
    const auto is_affected = [&](const auto& path) {
      return path && is_path_within(*path, change.from);
    };
    if (change.kind == kind && std::ranges::any_of(paths, is_affected)) changes.push_back(&change);
  }
  // A state follows the innermost change that it is part of.
  std::ranges::stable_sort(changes, std::greater{},
                           [](const auto* change) { return change->from.size(); });
  for (std::optional<std::string>& path : paths) {
    if (!path) continue;
    const auto is_renamed = [&](const auto* change) { return is_path_within(*path, change->from); };
    const auto is_replaced = [&](const auto* change) { return is_path_within(*path, change->to); };
    if (const auto own = std::ranges::find_if(changes, is_renamed); own != changes.end()) {
      path->replace(0, (*own)->from.size(), (*own)->to);
    } else if (std::ranges::any_of(changes, is_replaced)) {
      path.reset();
    }
  }
}

}  // namespace

StateMatch::StateMatch(const Game& old_game, const Kind& from, const Game& new_game, const Kind& to)
    : old_game_(old_game),
      from_(from),
      new_game_(new_game),
      to_(to),
      states_(from.behaviour.states.size(), StateId::None) {
  const std::vector<State>& old = from.behaviour.states;
  std::vector<bool> is_taken(to.behaviour.states.size());
  const auto match = [&](std::size_t i, Word key) {
    const auto found = to.behaviour.states_by_key.find(key);
    if (states_[i] != StateId::None || found == to.behaviour.states_by_key.end() ||
        is_taken[index_of(found->second)])
      return;
    is_taken[index_of(found->second)] = true;
    states_[i] = found->second;
    has_renames_ |= key != old[i].path.key;
  };

  // The machine itself comes first, so that no rename can take its place.
  match(0, old.front().path.key);
  if (const auto renamings = renamings_between(old_game, new_game); !renamings.empty()) {
    StatePaths paths;
    for (const State& state : old) paths.emplace_back(state.path.text);
    for (const Renaming& renaming : renamings) apply_renaming(renaming, from.name.text, paths);
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (const auto& path = paths[i]) match(i, name_key(*path));
    }
  }
  // This also finds a state whose rename was taken back in another editor.
  for (std::size_t i = 0; i < old.size(); ++i) match(i, old[i].path.key);
}

bool StateMatch::follows_renamings() const {
  return !renamings_between(old_game_, new_game_).empty();
}

bool StateMatch::was_moved(StateId old) const {
  // Its path may be the same, if its old parent was renamed and a new state took that name.
  return old != StateId::Root &&
         (*this)[from_.behaviour[old].parent] != to_.behaviour[(*this)[old]].parent;
}

bool StateMatch::is_same_event(EventId old, EventId next) const {
  const std::vector<State>& states = from_.behaviour.states;
  const auto completed = std::ranges::find(states, old, &State::done_event);
  const StateId id =
      completed == states.end() ? StateId::None : states_[completed - states.begin()];
  return id != StateId::None ? to_.behaviour[id].done_event == next
                             : old_game_.events[old].name.key == new_game_.events[next].name.key;
}

std::optional<std::string> path_after_reload(const Game& from, const Game& to,
                                             std::string_view kind, std::string_view path) {
  const Kind* old = from.find_kind(kind);
  const Kind* next = to.find_kind(kind);
  if (old == nullptr || next == nullptr) return std::nullopt;
  const auto found = old->behaviour.states_by_key.find(name_key(path));
  if (found == old->behaviour.states_by_key.end()) return std::nullopt;
  const StateId id = StateMatch{from, *old, to, *next}[found->second];
  return id == StateId::None ? std::nullopt : std::optional{next->behaviour[id].path.text};
}

}  // namespace statecast
