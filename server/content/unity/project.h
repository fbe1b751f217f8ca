// Finds the files of a Unity project, and resolves references to the objects in them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "content/unity/value.h"
#include "document/diagnostics.h"

namespace statecast::assets {

/// Unity's class ids for the classes that the importer reads.
enum class UnityClass : std::int64_t {
  Clip = 74,
  Controller = 91,
  Animator = 95,
  Script = 114,
  BlendTree = 206,
  OverrideController = 221,
  Mask = 319,
  StateTransition = 1101,
  State = 1102,
  Machine = 1107,
  Branch = 1109,
};

/// Identifies an object by its file's guid and its fileID within that file.
struct UnityId {
  std::string guid;
  std::int64_t local = 0;

  bool is_null() const { return local == 0; }
  bool operator==(const UnityId&) const = default;
  bool operator<(const UnityId& other) const {
    return std::tie(local, guid) < std::tie(other.local, other.guid);
  }
};

struct UnityObject {
  UnityId id;
  UnityClass type{};
  UnityValue fields;

  UnityValue operator[](std::string_view key) const { return fields[key]; }
  const Place& place() const { return fields.place(); }
  /// Resolves a reference that is written in this object.
  UnityId target(const UnityValue& reference) const;
};

/// Any call may throw ContentError.
class UnityProject {
 public:
  /// Opens the project whose Assets or Packages folder holds `file`. If there is no such project,
  /// the file's own folder and its subfolders are searched.
  UnityProject(std::filesystem::path file, Diagnostics& diagnostics);

  /// The controller, override controller or clip in the file that the constructor was given.
  const UnityObject& main_object();
  /// Null unless the project has the object, and it is of that class.
  const UnityObject* find(const UnityId& id, UnityClass type);
  /// The asset that a guid names. Only its .meta file need exist.
  std::optional<std::filesystem::path> path_of(const std::string& guid);
  /// The contents of the .meta file of an asset that `path_of` returned.
  UnityValue import_settings_of(const std::filesystem::path& asset);

 private:
  void load(const std::filesystem::path& file, const std::string& guid);
  void load_referenced(const std::filesystem::path& file, const std::string& guid);
  const std::string& text_of(const std::filesystem::path& file);
  void index(const std::filesystem::path& folder, std::size_t& visited);

  std::filesystem::path file_;
  Diagnostics& diagnostics_;
  std::string guid_;
  std::set<std::string> opened_;  ///< Guids.
  std::map<std::filesystem::path, std::string> texts_;
  std::map<UnityId, UnityObject> objects_;
  std::optional<std::map<std::string, std::filesystem::path>> paths_;  ///< By guid. Built lazily.
};

}  // namespace statecast::assets
