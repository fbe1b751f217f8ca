// The files of a Unity project, and the objects in them that references lead to.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "content/unity/value.h"
#include "document/diagnostics.h"

namespace statecast::assets {

/// Unity's numbers for the classes that we read.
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

/// An object by the guid of its file and its id there.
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
  /// What a reference that is written in this object stands for.
  UnityId target(const UnityValue& reference) const;
};

/// Any call may throw ContentError.
class UnityProject {
 public:
  /// The project is the one whose Assets or Packages folder holds `file`. Outside any, it is the
  /// file's own folder and those below.
  UnityProject(std::filesystem::path file, Diagnostics& diagnostics);

  /// The controller, override controller or clip that the first file is.
  const UnityObject& main_object();
  /// Null unless the project has the object, and it is of that class.
  const UnityObject* find(const UnityId& id, UnityClass type);
  /// The asset that a guid names. Only its .meta file need exist.
  std::optional<std::filesystem::path> path_of(const std::string& guid);
  /// The contents of the .meta file of an asset that `path_of` gave.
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
  std::optional<std::map<std::string, std::filesystem::path>> paths_;  ///< Made when first needed.
};

}  // namespace statecast::assets
