// Imports Unity's controllers and clips and glTF's animations as animators, and checks glTF models.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "document/diagnostics.h"

namespace statecast {

/// Decides by the file's extension.
bool is_asset(const std::filesystem::path& file);

/// Converts a Unity controller to an animator's document, with the details of its clips from the
/// Unity project around it. A model or a clip becomes an animator with one state for each
/// animation.
std::optional<Node> read_asset(const std::filesystem::path& file, Diagnostics& diagnostics);

/// Reads a binary glTF model, and checks that it needs no other file and that the game page can
/// load it. Problems are reported at `referenced_at`.
std::optional<std::string> read_model(const std::filesystem::path& file, const Place& referenced_at,
                                      Diagnostics& diagnostics);

}  // namespace statecast
