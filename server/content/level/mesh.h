// Reads a level's glTF model as triangles, and converts triangles to and from their stored form.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "physics/terrain.h"

namespace statecast::level {

/// Every triangle of the model's scene, transformed by its node and instance. Throws ContentError.
std::vector<Triangle> read_gltf_mesh(const std::filesystem::path& file);

/// Returns the bytes of a `stored::Mesh`.
std::string store_mesh(std::span<const Triangle> triangles);
/// Empty if the bytes are damaged.
std::optional<std::vector<Triangle>> load_stored_mesh(const std::string& bytes);

}  // namespace statecast::level
