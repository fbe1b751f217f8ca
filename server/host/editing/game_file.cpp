#include "host/editing/game_file.h"

#include <unistd.h>

#include "content/assets/assets.h"
#include "content/assets/importers.h"
#include "content/text_file.h"
#include "core/text.h"

namespace statecast::editing {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> resolve_inside(const fs::path& folder, const fs::path& path) {
  if (path.is_absolute() || std::ranges::count(path, "..") > 0) return std::nullopt;
  std::error_code error;
  const fs::path root = fs::canonical(folder / ".", error);
  if (error) return std::nullopt;
  fs::path file = fs::canonical(root / path, error);
  if (error || std::ranges::mismatch(root, file).in1 != root.end()) return std::nullopt;
  return file;
}

/// Root may write to any file, but a file with no write permission is meant to be left alone.
bool may_replace(const fs::path& file) {
  using enum fs::perms;
  std::error_code error;
  const fs::perms permissions = fs::status(file, error).permissions();
  return (permissions & (owner_write | group_write | others_write)) != none &&
         ::access(file.c_str(), W_OK) == 0 && ::access(file.parent_path().c_str(), W_OK) == 0;
}

std::string why_read_only(const fs::path& path, const fs::path& location, std::string_view bytes) {
  if (assets::has_extension(path, {".scxml", ".xml"}))
    return "it is SCXML; to edit it here, convert it to YAML with `statecast import`";
  if (is_asset(path))
    return "it is from Unity or a model; to edit it here, convert it with `statecast import`";
  if (!is_yaml(path) || (!location.empty() && !is_yaml(location)))
    return "only .yaml and .yml files can be edited here";
  if (bytes.size() > limits::file_bytes)
    return fmt::format("it is larger than the limit of {} MiB", limits::file_bytes >> 20);
  if (valid_utf8_length(bytes) < bytes.size())
    return "it is not UTF-8; to edit it here, save it as UTF-8";
  if (!location.empty() && !may_replace(location))
    return "the server has no permission to write it";
  return "";
}

}  // namespace

std::optional<GameFile> read_game_file(const Content& game, const std::string& path) {
  GameFile file;
  if (game.folder) {
    const auto location = resolve_inside(*game.folder, path);
    if (!location) return std::nullopt;
    std::error_code error;
    file = {*location, read_up_to_limit(*location, error)};
    if (error) return std::nullopt;
  } else {
    const auto stored = game.sources.files->find(path);
    if (stored == game.sources.files->end()) return std::nullopt;
    file.text = stored->second;
  }
  if (is_asset(path) && file.text.find('\0') != std::string::npos) return std::nullopt;

  file.version = fmt::format("{:016x}", name_key(file.text));
  file.read_only = why_read_only(path, file.location, file.text);
  if (valid_utf8_length(file.text) < file.text.size()) {
    Diagnostics ignored;
    if (auto decoded = decode_text(file.text, {}, ignored)) file.text = std::move(*decoded);
  }
  return file;
}

}  // namespace statecast::editing
