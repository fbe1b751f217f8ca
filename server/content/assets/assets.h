// Unity's controllers and clips, and glTF models, as the documents of animators.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "document/diagnostics.h"

namespace statecast {

/// Goes by the file's extension.
bool is_asset(const std::filesystem::path& file);

/// The animator that a controller is, with what the Unity project around it says of its clips. A
/// model or a clip gives an animator with one state for each of its animations.
std::optional<Node> read_asset(const std::filesystem::path& file, Diagnostics& diagnostics);

/// The bytes of a binary glTF model that needs no other file, and that the game page can load.
/// A problem is reported at `asked_at`.
std::optional<std::string> read_model(const std::filesystem::path& file, const Place& referenced_at,
                                      Diagnostics& diagnostics);

}  // namespace statecast
