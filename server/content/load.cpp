#include "content/load.h"

#include "content/aseprite/sheet_cache.h"
#include "content/level/level_baker.h"
#include "content/node_builders.h"
#include "content/rename_log.h"
#include "system/memory_limit.h"
#include "world/memory_estimate.h"

namespace statecast {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view wrapper_file = "(animator)";

/// An animator that is loaded alone has no entity variables for its parameters to follow. This
/// includes it with every "follows" removed, so that the parameters can be set directly.
Node without_follows(const Node& animator, const Node& file) {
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

/// Adds the behaviour or animator at `path` to `game` as its last kind. An animator needs a
/// behaviour around it, which is written to `wrapper`.
void add_kind(Node& game, const Node& machine, const std::string& path, const Place& place,
              Node& wrapper) {
  const auto has = [&](std::string_view key) { return machine.find(key) != nullptr; };
  const bool is_animator =
      !has("behaviour") && (has("layers") || has("clips") || (has("animator") && has("include")));
  const Node* title = machine.find(is_animator ? "animator" : "behaviour");
  Node name =
      Node::scalar(title != nullptr && !title->text.empty() ? title->text : "machine", place);
  const Node file = Node::scalar(fs::path{path}.filename().string(), place);
  if (is_animator) {
    wrapper = map_with("behaviour", name);
    wrapper.set("animator", without_follows(machine, file));
  }

  if (game.find("game") == nullptr) game.set("game", name);
  Node& kinds = game.find("kinds") ? *game.find("kinds") : game.set("kinds", Node::map(place));
  while (kinds.find(name.text) != nullptr) name.text += '+';
  kinds.set(name.text, is_animator ? Node::scalar(std::string{wrapper_file}, place) : file);
}

/// `main` is a game file, or a behaviour or animator that gets a game of its own. `extra_machine`
/// is a behaviour or animator to add to the game as one more kind.
std::optional<Content> compile_files(FileCache& cache, const std::string& main,
                                     std::span<const Override> overrides,
                                     const Vocabulary& vocabulary, Diagnostics& diagnostics,
                                     std::optional<std::string> extra_machine = {},
                                     SourceIndex* index = nullptr) {
  const Node* document = cache.document(main, Place::in_file(cache.display_path(main)));
  if (document == nullptr) return std::nullopt;
  const auto has = [&](std::string_view key) { return document->find(key) != nullptr; };
  const bool is_game =
      has("game") || has("kinds") || (fs::path{main}.stem() == "game" && !has("behaviour"));

  Node game_document = is_game ? *document : Node::map(document->place);
  Node wrapper;
  if (!is_game) extra_machine = main;
  if (extra_machine) {
    const Place place = Place::in_file(cache.display_path(*extra_machine));
    const Node* machine = cache.document(*extra_machine, place);
    if (machine == nullptr) return std::nullopt;
    add_kind(game_document, *machine, *extra_machine, place, wrapper);
  }
  const Documents documents = [&](const Node& reference) {
    return wrapper.is_map() && reference.text == wrapper_file ? &wrapper
                                                              : cache.document(reference);
  };
  aseprite::SheetCache sheet_cache{cache, diagnostics};
  const SpriteSheets sheets = [&](const Node& reference) { return sheet_cache.find(reference); };
  const auto compile = [&](std::span<const Override> with, SourceIndex* noting) {
    auto made = compile_game(game_document, documents, with, vocabulary, diagnostics,
                             make_level_baker(cache, diagnostics), sheets, noting);
    if (made && !entities_fit_in_memory(*made, memory_limit(), diagnostics)) made.reset();
    return made;
  };
  const std::shared_ptr<Game> game = compile(overrides, index);
  if (!game || !read_rename_log(cache.files(), game->renamings, diagnostics)) return std::nullopt;
  game->folder = cache.display_path("");
  // A mistake in any level should show now. Rooms compile from the sources, which need their files.
  for (const std::string& level : game->levels) {
    std::vector<Override> with_level{overrides.begin(), overrides.end()};
    with_level.push_back({"level", "`" + level + "`"});
    const bool is_compiled = game->constants.at("level").words.front() == name_key(level);
    if (cache.is_on_disk() && !is_compiled && !compile(with_level, nullptr)) return std::nullopt;
  }
  if (!cache.read_models(*game)) return std::nullopt;
  return Content{game,
                 {main, cache.files(), {overrides.begin(), overrides.end()}},
                 extra_machine ? std::optional{game->kinds.back().id} : std::nullopt,
                 cache.take_published(),
                 cache.paths_read(),
                 cache.folder()};
}

/// The name of the folder's game file, or "game.yaml" if it has none.
std::string game_file_in(const fs::path& folder) {
  std::error_code error;
  for (const char* name : {"game.yaml", "game.yml", "game.json"}) {
    if (fs::exists(folder / name, error)) return name;
  }
  return "game.yaml";
}

/// Loads a file that the game in `folder` does not name itself: as part of the kind that includes
/// it, or else as one more kind.
std::optional<Content> compile_with_game(const fs::path& file, const fs::path& folder,
                                         std::span<const Override> overrides,
                                         const Vocabulary& vocabulary, Diagnostics& diagnostics) {
  std::error_code error;
  const std::string path =
      fs::relative(file, folder.empty() ? "." : folder, error).generic_string();
  FileCache cache{folder, diagnostics};
  auto content = compile_files(cache, game_file_in(folder), overrides, vocabulary, diagnostics);
  if (!content) return std::nullopt;
  // A library or a table means nothing but as a part of its game.
  const Node* own = cache.files().contains(path) ? cache.document(path, {}) : nullptr;
  if (own != nullptr && own->find("behaviour") == nullptr && own->find("animator") == nullptr)
    return content;
  const std::string name = cache.display_path(path);
  const auto is_from_file = [&](const State& state) { return state.place.file_name() == name; };
  for (const Kind& kind : content->game->kinds) {
    if (std::ranges::none_of(kind.behaviour.states, is_from_file)) continue;
    content->subject = kind.id;
    return content;
  }
  return compile_files(cache, game_file_in(folder), overrides, vocabulary, diagnostics, path);
}

/// The first kind of the game in `folder` whose behaviour is `file`.
std::optional<std::string> kind_using(const fs::path& file, const fs::path& folder) {
  Diagnostics ignored;
  FileCache cache{folder, ignored};
  const Node* game = cache.document(game_file_in(folder), {});
  if (game == nullptr) return std::nullopt;
  std::vector<Node> kinds;
  if (const Node* listed = game->find("kinds")) kinds = listed->items;
  if (const Node* room = game->find("room")) kinds.push_back(*room);
  for (const Node& kind : kinds) {
    const Node* behaviour = kind.is_map() ? kind.find("behaviour") : &kind;
    std::error_code error;
    if (behaviour != nullptr && fs::equivalent(folder / cache.path_of(*behaviour), file, error))
      return kind.key;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Content> load_game(const fs::path& path, std::span<const Override> overrides,
                                 const Vocabulary& vocabulary, Diagnostics& diagnostics) {
  const auto compile = [&](const fs::path& folder, const std::string& main, Diagnostics& found) {
    FileCache cache{folder, found};
    return compile_files(cache, main, overrides, vocabulary, found);
  };
  std::error_code error;
  if (fs::is_directory(path, error) || !path.has_filename())
    return compile(path, game_file_in(path), diagnostics);

  constexpr int folders_searched = 3;
  std::optional<fs::path> nearest_game;
  fs::path folder = path.parent_path();
  for (int i = 0; i < folders_searched; ++i, folder = (folder / "..").lexically_normal()) {
    if (!nearest_game && fs::exists(folder / game_file_in(folder), error)) nearest_game = folder;
    const auto kind = kind_using(path, folder);
    if (!kind) continue;
    auto content = compile(folder, game_file_in(folder), diagnostics);
    if (content) content->subject = content->game->find_kind(*kind)->id;
    return content;
  }

  Diagnostics found;
  auto content = compile(path.parent_path(), path.filename().string(), found);
  if (!content && nearest_game) {
    // The file may depend on the game's definitions. But if the game has errors of its own, report
    // the file's errors instead.
    Diagnostics with_game;
    content = compile_with_game(path, *nearest_game, overrides, vocabulary, with_game);
    const auto is_about_file = [&](const Diagnostic& diagnostic) {
      return fs::equivalent(diagnostic.place.file_name(), path, error);
    };
    if (std::ranges::all_of(with_game.errors(), is_about_file)) found = with_game;
  }
  for (const auto& [place, message] : found.errors()) diagnostics.error(place, "{}", message);
  for (const auto& [place, message] : found.warnings()) diagnostics.warning(place, "{}", message);
  return content;
}

std::optional<Content> load_game(const Sources& sources, const Vocabulary& vocabulary,
                                 Diagnostics& diagnostics) {
  FileCache cache{*sources.files, diagnostics};
  return compile_files(cache, sources.main, sources.overrides, vocabulary, diagnostics);
}

std::optional<Content> load_game(FileCache& cache, const std::string& main,
                                 std::span<const Override> overrides, const Vocabulary& vocabulary,
                                 Diagnostics& diagnostics, SourceIndex* index) {
  return compile_files(cache, main, overrides, vocabulary, diagnostics, {}, index);
}

}  // namespace statecast
