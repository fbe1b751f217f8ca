// Gathers a game's levels from their files. Each room compiles the game for one level, which a room
// parameter picks.
#include "compiler/draft.h"

namespace statecast {
namespace {

constexpr const char* parameter_name = "level";

std::span<const Node> items_at(const Node& node, std::string_view key) {
  const Node* found = node.find(key);
  return found != nullptr && found->is_map() ? found->items : std::span<const Node>{};
}

/// Lays one of a level's own values over that of the file that it includes. Names and lists are
/// joined, so that a level can add to what an editor has exported.
void lay_over(Node& own, Node base) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, own.key) > 0;
  };
  if (is_one_of({"boxes", "ramps", "links", "spawn"})) {
    std::vector<Node> items;
    for (const Node* list : {&base, &own})
      std::ranges::copy(read_list(*list), std::back_inserter(items));
    own.shape = Node::Shape::List;
    own.items = std::move(items);
  } else if (own.is_map() && base.is_map()) {
    for (Node& item : own.items) {
      Node* old = base.find(item.key);
      (old != nullptr ? *old : base.items.emplace_back()) = std::move(item);
    }
    own.items = std::move(base.items);
  }
}

void include_file(GameDraft& draft, Node& level, std::size_t depth) {
  const Node* reference = level.is_map() ? level.find("include") : nullptr;
  if (reference == nullptr) return;
  if (depth == limits::level_includes) {
    draft.is_incomplete = true;
    return draft.diagnostics.error(
        reference->place, "a level's files may include each other {} deep; do they form a circle?",
        depth);
  }
  const Node* file = draft.open(*reference);
  if (file == nullptr) return;
  Node included = *file;
  include_file(draft, included, depth + 1);
  for (const Node& base : read_entries(included, draft.diagnostics)) {
    Node* own = level.find(base.key);
    own != nullptr ? lay_over(*own, base) : level.items.push_back(base);
  }
}

/// A marker of the players' own kind shows where they start, and is no entity.
std::vector<std::string> kinds_of_objects(const GameDraft& draft, const Fields& game) {
  const Node* players = game.find("players");
  const Node* played = players != nullptr && players->is_map() ? players->find("kind") : nullptr;
  std::vector<std::string> names;
  for (const Kind& kind : draft.game.kinds) {
    if (kind.id != draft.game.room && (played == nullptr || played->text != kind.name.text))
      names.push_back(kind.name.text);
  }
  return names;
}

/// The names of what a level has under `key`, and of its map's objects in that role.
std::vector<std::string> names_in(const GameDraft& draft, const Node& level, std::string_view key,
                                  TileMap::Object::Role role) {
  std::vector<std::string> names = names_of(items_at(level, key), &Node::key);
  const auto tiles = draft.tiles.find(draft.game.levels.empty() ? "" : level.key);
  if (tiles == draft.tiles.end()) return names;
  for (const TileMap::Object& object : tiles->second.map.objects) {
    if (object.role == role && !object.name.empty()) names.push_back(object.name);
  }
  return names;
}

}  // namespace

std::span<Node> levels_in(Node& game) {
  if (Node* levels = game.find("levels")) return levels->items;
  Node* level = game.find("level");
  return {level, level != nullptr ? 1U : 0U};
}

void include_level_files(GameDraft& draft, Node& game) {
  for (Node& level : levels_in(game)) include_file(draft, level, 0);
}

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

  draft.kinds_of_objects = kinds_of_objects(draft, game);
  std::vector<std::string> routes;
  std::set<std::string> known;
  for (const Node& level :
       game.find("level") != nullptr ? std::span{game.find("level"), 1} : levels) {
    const std::string name = levels.empty() ? "" : level.key;
    if (auto tiles = read_tiles(draft, level, name)) draft.tiles.emplace(name, std::move(*tiles));
    for (const std::string& route :
         names_in(draft, level, "routes", TileMap::Object::Role::Route)) {
      if (known.insert(route).second) routes.push_back(route);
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
    for (const std::string& point : names_in(draft, level, "points", TileMap::Object::Role::Point))
      draft.other_levels_names["level." + point] = Constant::blank(Type::Vector);
    for (const std::string& entity :
         names_in(draft, level, "entities", TileMap::Object::Role::Entity))
      draft.other_levels_names["level." + entity] = Constant::blank(Type::Entity);
  }
  draft.level_name = chosen->key;
  return *chosen;
}

}  // namespace statecast
