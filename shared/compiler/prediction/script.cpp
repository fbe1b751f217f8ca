// Compiles a prediction script. script_writer.cpp writes it.
#include "compiler/prediction/script.h"

#include <charconv>

namespace statecast {
namespace {

/// A client has no navmesh. It predicts a straight line until the server's path arrives.
class StraightLineNavmesh final : public Navmesh, public Pathfinder {
 public:
  std::unique_ptr<Pathfinder> pathfinder() const override {
    return std::make_unique<StraightLineNavmesh>();
  }
  std::vector<Vec3> triangles() const override { return {}; }

  std::optional<Vec3> nearest(const Vec3& point, Fixed /*reach*/) override { return point; }
  const Path& walk_straight(const Vec3& /*from*/, const Vec3& to) override {
    return path_ = {.corners = {to}, .arrives = true, .starts_on_mesh = false};
  }
  const Path& search(const Vec3& from, const Vec3& to) override { return walk_straight(from, to); }
  void set_closed(std::size_t /*blocker*/, bool /*is_closed*/) override {}

 private:
  Path path_;
};

}  // namespace

Vocabulary vocabulary_skipping(std::span<const std::string> actions) {
  Vocabulary vocabulary = Vocabulary::standard();
  for (const std::string& name : actions) {
    if (vocabulary.has("action " + name) || vocabulary.has("activity " + name) ||
        vocabulary.has("sense " + name))
      continue;
    vocabulary.add(ActionPart{
        name, "", {{"", "text", ""}}, [](Arguments&) -> Action { return [](Self&) {}; }});
  }
  return vocabulary;
}

LevelBaker baker_without_paths(const std::vector<Triangle>& mesh) {
  return {[&mesh](const Node&) { return mesh; },
          [](Terrain terrain, const Place&) {
            return BakedLevel{std::make_shared<Terrain>(std::move(terrain)),
                              std::make_shared<StraightLineNavmesh>()};
          }};
}

std::unique_ptr<const Game> compile_script(Script script, Diagnostics& diagnostics) {
  if (script.documents.empty()) return nullptr;
  // Each document's file is its number.
  std::map<std::pair<std::string, std::string>, const Node*> by_reference;
  for (std::size_t number = 0; auto& [parent, reference, root] : script.documents) {
    root.move_to(Place::in_file(std::to_string(number)));
    std::size_t original = number++;
    if (root.is_scalar())
      std::from_chars(root.text.data(), root.text.data() + root.text.size(), original);
    if (original < number)
      by_reference[{std::to_string(parent), reference}] = &script.documents[original].root;
  }
  const Documents documents = [&](const Node& reference) -> const Node* {
    const auto found =
        by_reference.find({std::string{reference.place.file_name()}, reference.text});
    if (found != by_reference.end()) return found->second;
    diagnostics.error(reference.place, "the script lacks \"{}\"", reference.text);
    return nullptr;
  };
  Node& game = script.documents.front().root;
  // Otherwise the script could ask for a script of its own.
  std::erase_if(game.items, [](const Node& item) { return item.key == "players"; });
  return compile_game(game, documents, {}, vocabulary_skipping(script.skipped_actions), diagnostics,
                      baker_without_paths(script.mesh));
}

Hash fingerprint_of(const Game& game, std::span<const KindId> playable) {
  Hash hash = simulation_version;
  const auto add = [&](Word word) { hash = combine(hash, word); };
  for (const Kind& kind : game.kinds) {
    add(kind.name.key);
    const bool is_playable = std::ranges::count(playable, kind.id) > 0;
    if (!is_playable && kind.id != game.room) continue;
    for (const State& state : std::span{kind.behaviour.states}.subspan(1)) add(state.path.key);
    if (!is_playable) continue;
    for (const Name& name : kind.behaviour.persistent_names) add(name.key);
    for (const State& state : kind.behaviour.states) {
      add(state.header);
      add(state.frame);
      for (const Name& name : state.frame_names) add(name.key);
    }
    for (const Layer& layer : kind.animator.layers) {
      for (const AnimatorState& state : layer.states) add(state.path.key);
    }
  }
  return hash;
}

}  // namespace statecast
