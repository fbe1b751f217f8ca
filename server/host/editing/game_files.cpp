#include "host/editing/game_files.h"

#include <sys/stat.h>

#include <deque>

#include "content/rename_log.h"
#include "host/admin/request_bodies.h"
#include "host/editing/staged_file.h"
#include "system/entropy.h"

namespace statecast::editing {
namespace {

using admin::ApiError;
using http::Status;

/// It is the same whether or not the file exists.
ApiError not_a_game_file(const std::string& path) {
  return {Status::NotFound, fmt::format(R"("{}" is not one of the game's text files)", path)};
}

/// The paths that lead to the same file as another of them does.
std::set<std::string> find_aliases(const std::filesystem::path& folder,
                                   const std::set<std::string>& paths) {
  std::map<std::pair<dev_t, ino_t>, std::string> first_paths;
  std::set<std::string> aliases;
  for (const std::string& path : paths) {
    struct stat status{};
    if (stat((folder / path).c_str(), &status) != 0) continue;
    const auto [first, is_new] = first_paths.try_emplace({status.st_dev, status.st_ino}, path);
    if (!is_new) aliases.insert({first->second, path});
  }
  return aliases;
}

}  // namespace

GameFiles::GameFiles(std::shared_ptr<const Content> first, const Vocabulary& vocabulary,
                     bool is_watched)
    : first_(std::move(first)),
      vocabulary_(vocabulary),
      is_watched_(is_watched),
      last_good_{.game = first_->game} {
  if (!first_->folder) return;
  const std::filesystem::path folder = first_->folder->lexically_normal();
  for (const std::filesystem::path& file : first_->paths) {
    const std::string path = file.lexically_normal().lexically_proximate(folder).generic_string();
    ever_named_.insert(path);
    if (first_->sources.files->contains(path)) last_good_.documents.insert(path);
  }
}

std::optional<std::filesystem::path> GameFiles::writable_folder() const {
  return is_watched_ ? first_->folder : std::nullopt;
}

std::string GameFiles::read_only() const {
  if (!first_->folder) return "the game is not from a folder; serve its folder with --watch";
  return is_watched_ ? "" : "the server was started without --watch";
}

std::optional<Content> GameFiles::load(Diagnostics& diagnostics) const {
  const std::scoped_lock lock{writing_};
  Files generated;
  write_rename_log(renamings_, generated);
  FileCache cache{first_->folder.value(), diagnostics, std::move(generated)};
  return load_game(cache, first_->sources.main, first_->sources.overrides, vocabulary_,
                   diagnostics);
}

const GameFiles::Listing& GameFiles::list() {
  std::vector<FileStamp> stamps;
  if (const auto& folder = first_->folder) {
    for (const std::string& path : ever_named_) stamps.emplace_back(*folder / path);
  }
  if (stamps == stamps_) return listing_;

  listing_ = {.analysis = analyse_files(*first_, vocabulary_)};
  const Analysis& analysis = listing_.analysis;
  ever_named_.insert(analysis.named.begin(), analysis.named.end());
  if (analysis.game) last_good_ = analysis;
  if (const auto& folder = first_->folder) aliases_ = find_aliases(*folder, ever_named_);
  for (const std::string& path : ever_named_) {
    if (const auto file = find(path)) listing_.files[path] = {file->version, file->read_only};
  }
  stamps_ = std::move(stamps);
  return listing_;
}

std::optional<GameFile> GameFiles::find(const std::string& path) const {
  if (!listing_.analysis.documents.contains(path) && !last_good_.documents.contains(path))
    return std::nullopt;
  std::optional<GameFile> file = read_game_file(*first_, path);
  // A draft would be checked under one of the paths only.
  if (file && file->read_only.empty() && aliases_.contains(path))
    file->read_only = "the game has two paths to it";
  return file;
}

GameFile GameFiles::read(const std::string& path) {
  list();
  std::optional<GameFile> file = find(path);
  if (!file) throw not_a_game_file(path);
  return std::move(*file);
}

Analysis GameFiles::check(Files drafts) {
  const Listing& listing = list();
  for (const auto& [path, text] : drafts) {
    if (!listing.files.contains(path)) throw not_a_game_file(path);
  }
  return analyse_files(*first_, vocabulary_, std::move(drafts), &ever_named_);
}

std::filesystem::path GameFiles::require_unchanged(const std::string& path,
                                                   const Edit& edit) const {
  const std::optional<GameFile> file = find(path);
  if (!file) throw not_a_game_file(path);
  if (!file->read_only.empty())
    throw ApiError{Status::Forbidden,
                   fmt::format(R"("{}" is read-only: {})", path, file->read_only)};
  if (file->version != edit.version) {
    throw ApiError{
        Status::Conflict,
        fmt::format(R"("{}" has changed since it was read, so nothing was written)", path)};
  }
  return file->location;
}

void GameFiles::write(const std::map<std::string, Edit>& edits, std::span<const Rename> renames) {
  if (!writable_folder())
    throw ApiError{Status::Forbidden, "files cannot be written: " + read_only()};
  list();
  Files drafts;
  std::map<std::filesystem::path, std::string_view> texts;
  for (const auto& [path, edit] : edits)
    drafts[path] = texts[require_unchanged(path, edit)] = edit.text;
  const Analysis after = analyse_files(*first_, vocabulary_, std::move(drafts), &ever_named_);
  if (after.refusal) throw ApiError{Status::Forbidden, to_string(*after.refusal)};
  Renaming renaming{access::random_key(), find_path_changes(listing_.analysis, after, renames)};

  std::deque<StagedFile> staged;
  for (const auto& [location, text] : texts) staged.emplace_back(location, text);
  {
    const std::scoped_lock lock{writing_};
    // Another editor may have saved while this was compiling and syncing.
    for (const auto& [path, edit] : edits) require_unchanged(path, edit);
    for (const StagedFile& file : staged) file.commit();
    if (!renaming.changes.empty()) renamings_.push_back(std::move(renaming));
    if (renamings_.size() > limits::renamings) renamings_.erase(renamings_.begin());
  }
  for (const auto& [location, text] : texts) sync_folder_of(location);
}

GameFiles::Names GameFiles::names(const std::string& kind) {
  list();
  const Game& game = *last_good_.game;
  const Kind& named = admin::kind_named(kind, game);
  return {list_completions(game, named, last_good_.tuning[kind]), game.events.names()};
}

}  // namespace statecast::editing
