// A level's glTF model as triangles, and those as the bytes that a recording keeps.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "physics/terrain.h"

namespace statecast::level {

/// Every triangle of the model's scene, where its nodes and their instances put it. Throws
/// ContentError.
std::vector<Triangle> read_gltf_mesh(const std::filesystem::path& file);

/// A `stored::Mesh`.
std::string store_mesh(std::span<const Triangle> triangles);
/// Empty if the bytes are damaged.
std::optional<std::vector<Triangle>> load_stored_mesh(const std::string& bytes);

}  // namespace statecast::level
