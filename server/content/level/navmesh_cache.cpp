// Caches baked navmeshes in the user's cache folder, so that a level is baked only once.
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "content/level/navmesh.h"
#include "core/limits.h"

namespace statecast::level {
namespace {

namespace fs = std::filesystem;

/// A digest of the code that bakes, so that one build never takes another's navmesh for its own.
constexpr std::string_view baker_digest =
#include "digests/baker.inc"
    ;

/// Empty if the user has no cache folder.
fs::path cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0')
    return fs::path{cache} / "statecast";
  const char* home = std::getenv("HOME");
  return home == nullptr || *home == '\0' ? fs::path{} : fs::path{home} / ".cache" / "statecast";
}

std::string checksum_line(std::string_view bytes) {
  return fmt::format("{:016x}\n", name_key(bytes));
}

/// Deletes the oldest navmeshes beyond the limit, since each edit of a level bakes a new one. That
/// includes the temporary files of processes that were killed.
void prune(const fs::path& folder) {
  std::error_code ignored;  // Another process may be pruning too.
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder, ignored}) {
    if (entry.path().filename().string().find(".navmesh") != std::string::npos)
      newest_first.emplace(entry.last_write_time(ignored), entry);
  }
  std::uintmax_t bytes = 0;
  for (const auto& [time, file] : newest_first) {
    std::error_code is_gone;
    const std::uintmax_t size = fs::file_size(file, is_gone);
    bytes += is_gone ? 0 : size;
    if (bytes > limits::navmesh_cache_bytes) fs::remove(file, ignored);
  }
}

}  // namespace

std::string bake_cached(const Terrain& terrain, const BodyShape& shape) {
  const fs::path folder = cache_folder();
  if (folder.empty()) return bake(terrain, shape);
  const fs::path file =
      folder / fmt::format("{:016x}-{}.navmesh", navmesh_fingerprint(terrain, shape), baker_digest);

  std::ostringstream stream;
  stream << std::ifstream{file, std::ios::binary}.rdbuf();
  const std::string_view contents = stream.view();
  const std::string_view cached =
      contents.substr(std::min(contents.size(), checksum_line("").size()));
  if (contents.starts_with(checksum_line(cached))) return std::string{cached};

  // Write to a temporary file first, so that another server never reads half a file.
  std::string baked = bake(terrain, shape);
  const fs::path temporary = fmt::format("{}.{}", file.string(), getpid());
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  std::ofstream{temporary, std::ios::binary} << checksum_line(baked) << baked;
  fs::rename(temporary, file, ignored);
  prune(folder);
  return baked;
}

}  // namespace statecast::level
