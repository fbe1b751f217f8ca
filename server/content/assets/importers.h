// The entry points of the Unity and glTF importers, and the file access that they share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "content/error.h"

namespace statecast::assets {

/// `extensions` are in lower case, each with its dot.
bool has_extension(const std::filesystem::path& file,
                   std::initializer_list<std::string_view> extensions);

/// Throws ContentError for a file that is unreadable, empty, larger than `limits::asset_bytes`, or
/// only a Git LFS pointer.
std::string read_asset_file(const std::filesystem::path& file);

// These throw ContentError.
Node read_gltf_clips(const std::filesystem::path& file, Diagnostics& diagnostics);
std::string read_gltf_model(const std::filesystem::path& file, std::vector<std::string>& warnings);
Node read_unity(const std::filesystem::path& file, Diagnostics& diagnostics);

}  // namespace statecast::assets
