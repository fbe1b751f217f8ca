#include "content/file_cache.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "content/assets/assets.h"
#include "content/assets/importers.h"
#include "content/csv/csv.h"
#include "content/gltf/model_names.h"
#include "content/scxml/scxml.h"
#include "content/yaml/yaml.h"
#include "core/text.h"

namespace statecast {
namespace {

namespace fs = std::filesystem;

/// By the file's signature. Empty unless browsers can show it.
std::string_view image_extension(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return ".png";
  if (bytes.starts_with("\xff\xd8\xff")) return ".jpg";
  if (bytes.starts_with("GIF8")) return ".gif";
  if (bytes.starts_with("RIFF") && bytes.find("WEBP") == 8) return ".webp";
  return bytes.starts_with("BM") && bytes.find('\0') != std::string_view::npos ? ".bmp" : "";
}

std::string suggest_sibling(const fs::path& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry :
       fs::directory_iterator{path.has_parent_path() ? path.parent_path() : ".", error}) {
    if (names.size() < limits::files) names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return suggest(path.filename().string(), names);
}

}  // namespace

std::string read_up_to_limit(const fs::path& path, std::error_code& error) {
  const fs::file_status status = fs::status(path, error);
  if (!error && !fs::is_regular_file(status)) {
    error = std::make_error_code(fs::is_directory(status) ? std::errc::is_a_directory
                                                          : std::errc::invalid_argument);
  }
  const std::uintmax_t size = error ? 0 : fs::file_size(path, error);
  if (error) return {};
  std::string bytes(std::min<std::uintmax_t>(size, limits::file_bytes + 1), '\0');
  if (!std::ifstream{path, std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
    error = {errno != 0 ? errno : EIO, std::generic_category()};
  }
  return bytes;
}

bool is_yaml(const fs::path& file) { return assets::has_extension(file, {".yaml", ".yml"}); }

const Node* FileCache::document(const std::string& path, const Place& referenced_at) try {
  if (!documents_.contains(path)) {
    note_named(path, referenced_at);
    const std::string* text = bytes(path, referenced_at);
    if (text == nullptr) return nullptr;
    documents_[path] = folder_ && is_asset(path) ? import_asset(path) : parse(path, *text);
  }
  const std::optional<Node>& parsed = documents_[path];
  return parsed ? &*parsed : nullptr;
} catch (const ContentError& error) {
  diagnostics_.error(error.place, "{}", error.message);
  return nullptr;
}

std::string FileCache::path_of(const Node& reference) const {
  const auto referrer = paths_by_display_path_.find(reference.place.file_name());
  const fs::path from =
      referrer == paths_by_display_path_.end() ? "" : fs::path{referrer->second}.parent_path();
  // Many of these files are written on Windows.
  std::string written = reference.text;
  std::ranges::replace(written, '\\', '/');
  return (from / written).lexically_normal().generic_string();
}

std::string FileCache::display_path(const std::string& path) const {
  return folder_ ? (*folder_ / path).lexically_normal().string() : path;
}

Place FileCache::within_game(const Place& place) const {
  const auto known = paths_by_display_path_.find(place.file_name());
  if (known == paths_by_display_path_.end()) return place;
  return {Place::in_file(known->second).file, place.line, place.column};
}

std::string FileCache::track_read(const std::string& path, const Place& referenced_at) {
  // It could be rewritten as a model, whose reader opens whatever files the model names.
  if (permitted_ != nullptr && is_yaml(path))
    refuse(referenced_at, fmt::format(R"("{}" is YAML, so it cannot be used here)", path));
  note_named(path, referenced_at);
  return paths_read_.emplace_back(display_path(path));
}

std::set<std::string> FileCache::paths_named() const {
  std::set<std::string> paths;
  for (const auto& [displayed, path] : paths_by_display_path_) paths.insert(path);
  return paths;
}

std::set<std::string> FileCache::document_paths() const {
  std::set<std::string> paths;
  for (const auto& [path, document] : documents_) paths.insert(path);
  return paths;
}

void FileCache::note_named(const std::string& path, const Place& referenced_at) {
  if (permitted_ != nullptr && !permitted_->contains(path)) {
    const std::vector known(permitted_->begin(), permitted_->end());
    const std::string* close = closest_to(path, known);
    refuse(referenced_at,
           fmt::format(R"("{}" is not one of the game's files; {})", path,
                       close != nullptr ? fmt::format(R"(did you mean "{}"?)", *close)
                                        : "to add a file, name it from another editor"));
  }
  paths_by_display_path_[display_path(path)] = path;
}

void FileCache::refuse(const Place& referenced_at, std::string message) {
  const Diagnostic error{referenced_at, std::move(message)};
  if (!refusal_) refusal_ = error;
  throw ContentError{error};
}

bool FileCache::read_models(const Game& game) try {
  const std::size_t errors_before = diagnostics_.error_count();
  for (const Kind& kind : game.kinds) {
    if (!folder_ || !kind.model) continue;
    const Model& model = *kind.model;
    const std::string path = path_of(Node::scalar(model.file, model.place));
    if (!published_.contains(model.url)) {
      auto bytes = read_model(track_read(path, model.place), model.place, diagnostics_);
      if (!bytes) return false;
      published_[model.url] = std::move(*bytes);
    }
    check_model_names(kind, display_path(path), diagnostics_);
  }
  return diagnostics_.error_count() == errors_before;
} catch (const ContentError& error) {
  diagnostics_.error(error.place, "{}", error.message);
  return false;
}

std::string FileCache::publish(std::string bytes, std::string_view extension) {
  std::string url = fmt::format("/assets/{:016x}{}", name_key(bytes), extension);
  published_[url] = std::move(bytes);
  return url;
}

std::optional<std::string> FileCache::publish_image(const std::string& path,
                                                    const Place& referenced_at) try {
  std::string bytes = assets::read_asset_file(track_read(path, referenced_at));
  if (bytes.size() > limits::model_bytes)
    fail("the file is larger than the limit of {} MiB", limits::model_bytes >> 20);
  // The image is served to anyone, so a map must not be able to name any other sort of file.
  const std::string_view extension = image_extension(bytes);
  if (extension.empty()) fail("it is not a PNG, JPEG, GIF, WebP or BMP file");
  return fs::path{publish(std::move(bytes), extension)}.filename().string();
} catch (const ContentError& error) {
  diagnostics_.warning(referenced_at, "clients will not get the image \"{}\": {}",
                       display_path(path), error.message);
  return std::nullopt;
}

const std::string* FileCache::bytes(const std::string& path, const Place& referenced_at) {
  if (const auto cached = files_.find(path); cached != files_.end()) return &cached->second;
  if (files_.size() >= limits::files) {
    diagnostics_.error(referenced_at, "a game may have at most {} files", limits::files);
    return nullptr;
  }
  std::error_code error = std::make_error_code(std::errc::no_such_file_or_directory);
  std::string text = folder_ ? read_up_to_limit(*folder_ / path, error) : "";
  if (!error) {
    paths_read_.push_back(*folder_ / path);
    return &(files_[path] = std::move(text));
  }
  const bool missing = folder_ && error == std::errc::no_such_file_or_directory;
  diagnostics_.error(referenced_at, "cannot read \"{}\": {}{}", display_path(path), error.message(),
                     missing ? suggest_sibling(*folder_ / path) : "");
  return nullptr;
}

std::optional<Node> FileCache::import_asset(const std::string& path) {
  std::optional<Node> document = read_asset(display_path(path), diagnostics_);
  if (!document) return std::nullopt;
  // An asset depends on other files of its project. So the imported YAML is stored in place of the
  // asset's bytes, and a recording needs nothing else.
  const std::string& text = files_[path] = write_yaml(*document);
  Diagnostics as_yaml;
  if (read_yaml(text, display_path(path), as_yaml)) return document;
  diagnostics_.error(Place::in_file(display_path(path)), "as an animator file, {}",
                     as_yaml.errors().front().message);
  return std::nullopt;
}

std::optional<Node> FileCache::parse(const std::string& path, const std::string& text) {
  if (assets::has_extension(path, {".scxml", ".xml"}))
    return read_scxml(text, display_path(path), diagnostics_);
  // Excel saves "Unicode Text" as .txt. A behaviour in a file of that name is still YAML.
  if (assets::has_extension(path, {".csv", ".tsv"}) ||
      (assets::has_extension(path, {".txt"}) && text.find('\t') != std::string::npos))
    return read_csv(text, display_path(path), diagnostics_);
  return read_yaml(text, display_path(path), diagnostics_);
}

}  // namespace statecast
