// A game may have several levels. Each room compiles the game for one, which a room parameter
// picks.
#include "compiler/draft.h"

namespace statecast {
namespace {

constexpr const char* parameter_name = "level";

std::span<const Node> items_at(const Node& node, std::string_view key) {
  const Node* found = node.find(key);
  return found != nullptr && found->is_map() ? found->items : std::span<const Node>{};
}

}  // namespace

void add_level_parameter(Node& game) {
  const std::span<const Node> levels = items_at(game, "levels");
  if (levels.empty()) return;
  const Place place = game.find("levels")->key_place;
  Node parameter = Node::map(place);
  parameter.set("type", Node::scalar("enum", place));
  Node& choices = parameter.set("choices", Node::list(place));
  for (const Node& level : levels) choices.add(level.key_node());
  // Otherwise a client could go to any level by asking for it.
  parameter.set("trusted", Node::scalar("true", place));

  Node* parameters = game.find("parameters");
  if (parameters == nullptr || parameters->is_empty())
    parameters = &game.set("parameters", Node::map(place));
  for (const Node& given : items_at(*parameters, parameter_name)) {
    if (given.key == "trusted" || given.key == "initial") parameter.set(given.key, given);
  }
  if (!parameters->is_map()) return;
  parameters->set(parameter_name, std::move(parameter)).key_place = place;
}

void declare_levels(GameDraft& draft, const Fields& game) {
  const std::span<const Node> levels = game.entries("levels");
  if (!levels.empty() && game.find("level") != nullptr)
    draft.diagnostics.error(game.find("level")->key_place, R"("level" cannot go with "levels")");
  if (levels.size() > limits::levels) {
    draft.diagnostics.error(game.find("levels")->key_place, "a game may have at most {} levels",
                            limits::levels);
  }
  for (const Node& level : levels) {
    if (check_value_name(draft, level, "a level")) draft.game.levels.push_back(level.key);
  }

  std::vector<std::string> routes;
  for (const Node& level :
       game.find("level") != nullptr ? std::span{game.find("level"), 1} : levels) {
    for (const Node& route : items_at(level, "routes")) {
      if (std::ranges::count(routes, route.key) == 0) routes.push_back(route.key);
    }
  }
  draft.route_type = Type::enumeration(routes);
  draft.game.choices.insert(routes.begin(), routes.end());
}

const Node& choose_level(GameDraft& draft, const Fields& game) {
  static const Node flat_ground;
  if (draft.game.levels.empty())
    return game.find("level") != nullptr ? *game.find("level") : flat_ground;
  const auto parameter = draft.tuning.values.find(parameter_name);
  const Word key = parameter == draft.tuning.values.end() ? 0 : parameter->second.words.front();
  const std::span<const Node> levels = game.entries("levels");
  const Node* chosen = &levels.front();
  for (const Node& level : levels) {
    if (name_key(level.key) == key) chosen = &level;
  }
  // One behaviour serves every level, so it must be able to name what is in any of them.
  for (const Node& level : levels) {
    if (&level == chosen) continue;
    for (const Node& point : items_at(level, "points"))
      draft.other_levels_names["level." + point.key] = Constant::blank(Type::Vector);
    for (const Node& entity : items_at(level, "entities"))
      draft.other_levels_names["level." + entity.key] = Constant::blank(Type::Entity);
  }
  draft.level_name = chosen->key;
  return *chosen;
}

}  // namespace statecast
