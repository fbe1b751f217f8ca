#include "host/admin/entity_search.h"

#include <fmt/format.h>

#include <bitset>
#include <queue>

#include "core/text.h"
#include "host/admin/api_call.h"
#include "world/migration.h"

namespace statecast::admin {
namespace {

/// A set of a search's words. Text is compared once for each kind, state and name, so that each
/// entity costs only a few bit operations.
using SearchWords = std::bitset<most_search_words>;

class EntitySearch {
 public:
  EntitySearch(const World& world, const EntityNames& names, std::string_view text,
               const Vec3& near)
      : world_(world), near_(near) {
    read_words(text);
    for (const auto& [id, name] : names) add_own_words(id, words_in(name));
  }

  EntityMatches run() {
    for (const Kind& kind : world_.game().kinds) {
      if (kind.id != world_.game().room) search(kind);
    }
    EntityMatches matches{std::vector<const Entity*>(nearest_.size()), total_};
    for (; !nearest_.empty(); nearest_.pop())
      matches.nearest[nearest_.size() - 1] = population_.find(nearest_.top().second);
    return matches;
  }

 private:
  void read_words(std::string_view text) {
    // A form's query writes a space as "+".
    constexpr std::string_view blanks = " \t+";
    while (!(text = trimmed(text, blanks)).empty()) {
      if (words_.size() == most_search_words) {
        throw ApiError{Status::BadRequest,
                       fmt::format("a search may have at most {} words", most_search_words)};
      }
      const std::string_view word = text.substr(0, text.find_first_of(blanks));
      text.remove_prefix(word.size());
      if (const auto id = parse_number<std::uint32_t>(word.substr(word.starts_with('#') ? 1 : 0)))
        add_own_words({*id}, SearchWords{}.set(words_.size()));
      all_.set(words_.size());
      words_.push_back(lower_case(word));
    }
  }

  SearchWords words_in(std::string_view name) const {
    const std::string lower = lower_case(name);
    SearchWords found;
    for (std::size_t i = 0; i < words_.size(); ++i)
      found[i] = lower.find(words_[i]) != std::string::npos;
    return found;
  }

  void add_own_words(EntityId id, SearchWords words) {
    if (words.any() && population_.find(id) != nullptr) own_words_[id.index()] |= words;
  }

  void search(const Kind& kind) {
    const SearchWords of_kind = words_in(kind.name.text);
    std::vector<SearchWords> of_states;
    SearchWords possible = of_kind;
    for (const State& state : kind.behaviour.states) {
      of_states.push_back(state.parent == StateId::None ? SearchWords{} : words_in(state.name));
      possible |= of_states.back();
    }
    const auto consider = [&](const Entity& entity, SearchWords found) {
      if (found != all_) {
        const Configuration states{kind.behaviour, population_.record(entity).data()};
        states.each([&](StateId id, const State&) { found |= of_states[index_of(id)]; });
      }
      if (found == all_) add(entity);
    };

    for (const auto& [index, words] : own_words_) {
      if (population_[index].kind == kind.id) consider(population_[index], of_kind | words);
    }
    if (possible != all_) return;
    for (const EntityIndex index : population_.of_kind(kind.id)) {
      if (!own_words_.contains(index)) consider(population_[index], of_kind);
    }
  }

  void add(const Entity& entity) {
    ++total_;
    const Vec3 position = entity.actor.body.segment.position_after(world_.now());
    const std::pair rank{raw_square(position - near_), entity.id()};
    if (nearest_.size() == limits::listed_entities) {
      if (rank > nearest_.top()) return;
      nearest_.pop();
    }
    nearest_.push(rank);
  }

  const World& world_;
  const Population& population_ = world_.population();
  Vec3 near_;
  std::vector<std::string> words_;
  SearchWords all_;
  std::map<EntityIndex, SearchWords> own_words_;  ///< Those that match an entity's id or name.
  std::priority_queue<std::pair<Wide, EntityId>> nearest_;
  std::size_t total_ = 0;
};

}  // namespace

EntityNames entity_names(const World& world) {
  constexpr std::string_view in_level = "level.";
  EntityNames names;
  for (const auto& [name, id] : named_entities(world.game()))
    names[EntityId::from_word(id)] = name.substr(in_level.size());
  for (const auto& [player, seat] : world.seats()) names[player] = seat.user;
  return names;
}

EntityMatches search_entities(const World& world, const EntityNames& names, std::string_view text,
                              const Vec3& near) {
  return EntitySearch{world, names, text, near}.run();
}

}  // namespace statecast::admin
