#include "host/editing/path_changes.h"

#include "host/admin/api_call.h"

namespace statecast::editing {
namespace {

/// By kind, in document order: a path for each time that the kind includes the place.
std::map<std::string, std::vector<std::string>> paths_at(const Analysis& version,
                                                         const Place& place) {
  std::map<std::string, std::vector<std::string>> paths;
  for (const auto& [kind, path, declared] : version.states) {
    if (declared.line == place.line && declared.column == place.column &&
        declared.file_name() == place.file_name())
      paths[kind].push_back(path);
  }
  if (paths.empty() && version.game) {
    throw admin::ApiError{http::Status::BadRequest,
                          "a rename gives a place where no state is written: " + to_string(place)};
  }
  return paths;
}

}  // namespace

std::vector<Renaming::Change> find_path_changes(const Analysis& before, const Analysis& after,
                                                std::span<const Rename> renames) {
  std::vector<Renaming::Change> changes;
  for (const Rename& rename : renames) {
    auto new_paths = paths_at(after, rename.new_place);
    for (const auto& [kind, from] : paths_at(before, rename.place)) {
      const std::vector<std::string>& to = new_paths[kind];
      // It was moved to a file that the kind includes more often, or less, so no pairing is right.
      if (to.size() != from.size()) continue;
      for (std::size_t i = 0; i < from.size(); ++i) changes.push_back({kind, from[i], to[i]});
    }
  }
  return changes;
}

}  // namespace statecast::editing
