#include "content/assets/assets.h"

#include <algorithm>
#include <fstream>

#include "content/assets/importers.h"
#include "core/limits.h"
#include "core/text.h"

namespace statecast {
namespace {

namespace fs = std::filesystem;

/// Includes the formats that are not supported, so that they get an error with advice on
/// converting.
bool is_model(const fs::path& file) {
  return assets::has_extension(
      file, {".glb", ".gltf", ".obj", ".fbx", ".blend", ".dae", ".stl", ".ply", ".3ds", ".max",
             ".ma", ".mb", ".c4d", ".skp", ".abc", ".usd", ".usda", ".usdc", ".usdz"});
}

}  // namespace

bool assets::has_extension(const fs::path& file,
                           std::initializer_list<std::string_view> extensions) {
  return std::ranges::find(extensions, lower_case(file.extension().string())) != extensions.end();
}

std::string assets::read_asset_file(const fs::path& file) {
  const Place place = Place::in_file(file.string());
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) fail(place, "cannot read the file: {}", error.message());
  if (size > limits::asset_bytes) {
    fail(place, "the file is larger than the limit of {} MiB", limits::asset_bytes >> 20);
  }
  if (size == 0) fail(place, "the file is empty; check that it was saved");
  std::string bytes(size, '\0');
  if (!std::ifstream{file, std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
    fail(place, "cannot read the file; check its permissions");
  }
  if (bytes.starts_with("version https://git-lfs")) {
    fail(place, R"(this is a Git LFS pointer, not the file itself; run "git lfs pull")");
  }
  return bytes;
}

bool is_asset(const fs::path& file) {
  return is_model(file) ||
         assets::has_extension(file, {".controller", ".overridecontroller", ".anim"});
}

std::optional<Node> read_asset(const fs::path& file, Diagnostics& diagnostics) {
  try {
    return is_model(file) ? assets::read_gltf_clips(file, diagnostics)
                          : assets::read_unity(file, diagnostics);
  } catch (const ContentError& error) {
    diagnostics.error(error.place.file ? error.place : Place::in_file(file.string()), "{}",
                      error.message);
    return std::nullopt;
  }
}

std::optional<std::string> read_model(const fs::path& file, const Place& referenced_at,
                                      Diagnostics& diagnostics) {
  try {
    std::vector<std::string> warnings;
    std::string bytes = assets::read_gltf_model(file, warnings);
    for (const std::string& warning : warnings)
      diagnostics.warning(referenced_at, "the model \"{}\": {}", file.string(), warning);
    return bytes;
  } catch (const ContentError& error) {
    diagnostics.error(referenced_at, "the model \"{}\": {}", file.string(), error.message);
    return std::nullopt;
  }
}

}  // namespace statecast
