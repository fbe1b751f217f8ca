#include "content/compile_files.h"

#include "content/level/level_baker.h"
#include "content/node_builders.h"
#include "system/memory_limit.h"
#include "world/memory_estimate.h"

namespace statecast {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view carrier_file = "(animator)";

/// An animator on its own has no entity for its parameters to follow, so they are left to be set.
Node unbound(const Node& animator, const Node& file) {
  Node parameters = Node::map(file.place);
  if (const Node* declared = animator.find("parameters")) {
    for (const Node& parameter : declared->items) {
      if (parameter.find("follows") != nullptr)
        parameters.set(parameter.key, map_with("follows", {.place = file.place}));
    }
  }
  if (parameters.items.empty()) return file;
  Node including = map_with("include", file);
  including.set("parameters", std::move(parameters));
  return including;
}

/// Adds the behaviour or animator at `path` to `game` as its last kind. An animator gets a
/// behaviour around it, in `carrier`.
void add_kind(Node& game, const Node& machine, const std::string& path, const Place& place,
              Node& carrier) {
  const auto has = [&](std::string_view key) { return machine.find(key) != nullptr; };
  const bool is_animator =
      !has("behaviour") && (has("layers") || has("clips") || (has("animator") && has("include")));
  const Node* title = machine.find(is_animator ? "animator" : "behaviour");
  Node name =
      Node::scalar(title != nullptr && !title->text.empty() ? title->text : "machine", place);
  const Node file = Node::scalar(fs::path{path}.filename().string(), place);
  if (is_animator) {
    carrier = map_with("behaviour", name);
    carrier.set("animator", unbound(machine, file));
  }

  if (game.find("game") == nullptr) game.set("game", name);
  Node& kinds = game.find("kinds") ? *game.find("kinds") : game.set("kinds", Node::map(place));
  while (kinds.find(name.text) != nullptr) name.text += '+';
  kinds.set(name.text, is_animator ? Node::scalar(std::string{carrier_file}, place) : file);
}

}  // namespace

std::optional<Content> compile_files(FileCache& shelf, const std::string& main,
                                     std::span<const Override> overrides,
                                     const Vocabulary& vocabulary, Diagnostics& diagnostics,
                                     std::optional<std::string> guest) {
  const Node* document = shelf.document(main, Place::in_file(shelf.shown(main)));
  if (document == nullptr) return std::nullopt;
  const auto has = [&](std::string_view key) { return document->find(key) != nullptr; };
  const bool is_game =
      has("game") || has("kinds") || (fs::path{main}.stem() == "game" && !has("behaviour"));

  Node whole = is_game ? *document : Node::map(document->place);
  Node carrier;
  if (!is_game) guest = main;
  if (guest) {
    const Place place = Place::in_file(shelf.shown(*guest));
    const Node* machine = shelf.document(*guest, place);
    if (machine == nullptr) return std::nullopt;
    add_kind(whole, *machine, *guest, place, carrier);
  }
  const Documents documents = [&](const Node& reference) {
    return carrier.is_map() && reference.text == carrier_file ? &carrier
                                                              : shelf.document(reference);
  };
  std::shared_ptr<const Game> game = compile_game(whole, documents, overrides, vocabulary,
                                                  diagnostics, make_workshop(shelf, diagnostics));
  if (!game || !has_room_for_entities(*game, memory_limit(), diagnostics)) return std::nullopt;
  auto models = shelf.models_of(*game);
  if (!models) return std::nullopt;
  return Content{game,
                 {main, shelf.files(), {overrides.begin(), overrides.end()}},
                 guest ? std::optional{game->kinds.back().id} : std::nullopt,
                 std::move(*models),
                 shelf.paths_read()};
}

}  // namespace statecast
