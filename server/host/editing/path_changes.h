// Turns an editor's renames, which give places in files, into changes of each kind's paths.
#pragma once

#include "host/editing/analysis.h"

namespace statecast::editing {

/// Where a state's key was written before an edit, and where it is written after.
struct Rename {
  Place place;
  Place new_place;
};

/// Throws ApiError if a version that has no errors has no state at one of the places.
std::vector<Renaming::Change> find_path_changes(const Analysis& before, const Analysis& after,
                                                std::span<const Rename> renames);

}  // namespace statecast::editing
