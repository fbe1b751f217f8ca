#include "content/unity/project.h"

#include <array>
#include <charconv>
#include <fstream>

#include "content/assets/importers.h"
#include "core/limits.h"

namespace statecast::assets {
namespace {

namespace fs = std::filesystem;

fs::path meta_of(fs::path asset) { return asset += ".meta"; }

/// Whether the file is in Unity's own format, and not an imported file such as a model.
bool is_native_asset(const fs::path& file) {
  constexpr std::array extensions{
      ".anim", ".asset", ".blendtree", ".controller", ".mask", ".overrideController", ".playable"};
  return std::ranges::find(extensions, file.extension().string()) != extensions.end();
}

/// Empty if the file cannot be read, or does not start as a .meta file does.
std::string guid_in(const fs::path& meta) {
  std::error_code error;
  if (!fs::is_regular_file(meta, error)) return {};
  std::array<char, 256> buffer{};
  std::ifstream stream{meta, std::ios::binary};
  stream.read(buffer.data(), buffer.size());
  std::string_view text{buffer.data(), static_cast<std::size_t>(stream.gcount())};
  constexpr std::string_view key = "guid: ";
  const std::size_t start = text.find(key);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + key.size());
  return std::string{text.substr(0, text.find_first_of(" \r\n"))};
}

std::vector<fs::path> folders_to_search(const fs::path& file) {
  std::error_code error;
  const fs::path own = fs::weakly_canonical(fs::absolute(file, error), error).parent_path();
  std::optional<fs::path> root;
  for (fs::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
    const fs::path name = folder.filename();
    if (name != "Assets" && name != "Packages" && name != "Library") continue;
    // A project may have a folder named Assets inside its own.
    const bool is_project_root = fs::exists(folder.parent_path() / "ProjectSettings", error);
    if (is_project_root || (!root && name == "Assets")) root = folder.parent_path();
    if (is_project_root) break;
  }
  if (!root) return {own};
  return {*root / "Assets", *root / "Packages", *root / "Library" / "PackageCache"};
}

/// Parses the class id and the fileID in a header such as "74 &7400000".
std::pair<UnityClass, std::int64_t> read_header(std::string_view text, const Place& place) {
  std::int64_t type = 0;
  std::int64_t local = 0;
  const char* const gap = std::from_chars(text.data(), text.data() + text.size(), type).ptr;
  const char* const end = text.data() + text.size();
  if (!std::string_view{gap, end}.starts_with(" &") ||
      std::from_chars(gap + 2, end, local).ec != std::errc{}) {
    fail(place, R"(expected an object's header, such as "--- !u!91 &9100000")");
  }
  return {UnityClass{type}, local};
}

}  // namespace

UnityId UnityObject::target(const UnityValue& reference) const {
  const UnityValue guid = reference["guid"];
  return {guid.is_absent() ? id.guid : guid.text(), reference["fileID"].integer()};
}

UnityProject::UnityProject(fs::path file, Diagnostics& diagnostics)
    : file_(std::move(file)),
      diagnostics_(diagnostics),
      guid_(guid_in(meta_of(file_))),
      opened_{guid_} {
  load(file_, guid_);
}

const UnityObject& UnityProject::main_object() {
  for (const UnityClass type :
       {UnityClass::OverrideController, UnityClass::Controller, UnityClass::Clip}) {
    // A file's main object has this id, unless a script made the file.
    const UnityObject* usual = find({guid_, static_cast<std::int64_t>(type) * 100'000}, type);
    if (usual != nullptr && (type != UnityClass::Clip || file_.extension() == ".anim"))
      return *usual;
  }
  for (const auto& [id, object] : objects_) {
    if (object.type == UnityClass::Controller || object.type == UnityClass::OverrideController)
      return object;
  }
  fail(Place::in_file(file_.string()), "the file holds no AnimatorController; it may be cut short");
}

const UnityObject* UnityProject::find(const UnityId& id, UnityClass type) {
  if (id.is_null()) return nullptr;
  if (const auto path = opened_.insert(id.guid).second ? path_of(id.guid) : std::nullopt) {
    std::error_code error;
    if (is_native_asset(*path) && fs::exists(*path, error)) load_referenced(*path, id.guid);
  }
  const auto found = objects_.find(id);
  return found != objects_.end() && found->second.type == type ? &found->second : nullptr;
}

std::optional<fs::path> UnityProject::path_of(const std::string& guid) {
  if (!paths_) {
    paths_.emplace();
    std::size_t visited = 0;
    for (const fs::path& folder : folders_to_search(file_)) index(folder, visited);
  }
  const auto found = paths_->find(guid);
  return found == paths_->end() ? std::nullopt : std::optional{found->second};
}

UnityValue UnityProject::import_settings_of(const fs::path& asset) {
  const fs::path meta = meta_of(asset);
  return {text_of(meta), {Place::in_file(meta.string()).file, 1, 1}};
}

void UnityProject::index(const fs::path& folder, std::size_t& visited) {
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry{folder, fs::directory_options::skip_permission_denied, error},
       end;
       !error && entry != end && ++visited <= limits::project_files; entry.increment(error)) {
    // Unity ignores these too.
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.') || name.ends_with('~')) {
      entry.disable_recursion_pending();
    } else if (const std::string guid = name.ends_with(".meta") ? guid_in(*entry) : "";
               !guid.empty()) {
      // If two files share a guid, pick the same file whatever the order of the folder's listing.
      const fs::path asset = fs::path{entry->path()}.replace_extension();
      fs::path& known = paths_->try_emplace(guid, asset).first->second;
      known = std::min(known, asset);
    }
  }
}

void UnityProject::load_referenced(const fs::path& file, const std::string& guid) {
  try {
    load(file, guid);
  } catch (const ContentError& error) {
    // A controller can run without its clips and masks, and a game's files can supply their
    // details.
    if (file.extension() != ".anim" && file.extension() != ".mask") throw;
    diagnostics_.warning(error.place, "{}", error.message);
  }
}

const std::string& UnityProject::text_of(const fs::path& file) {
  if (const auto kept = texts_.find(file); kept != texts_.end()) return kept->second;
  std::string text = read_asset_file(file);
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  std::erase(text, '\r');
  return texts_[file] = std::move(text);
}

void UnityProject::load(const fs::path& file, const std::string& guid) {
  const std::string_view text = text_of(file);
  Place place = Place::in_file(file.string());
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    fail(place, "this file is in UTF-16; save it as UTF-8, as Unity does");
  }
  if (!text.starts_with("%YAML") && text.substr(0, 64).find('\0') != std::string_view::npos) {
    fail(place,
         "this is a binary Unity file; in Unity, set Edit > Project Settings > Editor > "
         "Asset Serialization to Force Text, and save the project");
  }
  if (!text.starts_with("%YAML")) {
    fail(place,
         R"(this is not a Unity file saved as text, which starts with "%YAML"; if it is binary, )"
         "set Asset Serialization to Force Text in Unity's project settings");
  }
  const auto line_at = [&](std::size_t from, std::size_t to) {
    return static_cast<int>(std::ranges::count(text.substr(from, to - from + 1), '\n'));
  };
  if (const std::size_t mark = text.find("\n<<<<<<< "); mark != std::string_view::npos) {
    fail({place.file, 1 + line_at(0, mark), 1}, "the file has a merge conflict; resolve it first");
  }

  constexpr std::string_view separator = "\n--- !u!";
  place = {place.file, 1, 1};
  std::size_t counted = 0;
  for (std::size_t start = text.find(separator); start != std::string_view::npos;) {
    place.line += line_at(std::exchange(counted, start + 1), start);
    const std::size_t end = text.find(separator, start + 1);
    const std::string_view document = text.substr(start, end - start).substr(separator.size());
    const auto [type, local] = read_header(document, place);
    const UnityValue named{document.substr(std::min(document.find('\n'), document.size())), place};
    const std::vector<UnityValue> classes = named.items();
    const UnityId id{guid, local};
    objects_[id] = {id, type, classes.empty() ? named : classes.front()};
    start = end;
  }
}

}  // namespace statecast::assets
