#include "recording/migrate_files.h"

#include "content/level/level_baker.h"

namespace statecast {
namespace {

/// Release 0.1's score for a byte order, in which each pair of bytes has its low byte at `low`.
/// Separators count most, because some Chinese characters are ASCII letters in the other order.
std::size_t byte_order_score(std::string_view bytes, std::size_t low) {
  std::size_t score = 0;
  for (std::size_t pair = 0; pair + 1 < bytes.size(); pair += 2) {
    const char c = bytes[pair + low];
    if (bytes[pair + 1 - low] != 0) continue;
    if (c == ' ' || c == '\n' || c == ':') score += 4;
    if (c >= ' ' && c <= '~') ++score;
  }
  return score;
}

}  // namespace

void add_missing_byte_order_marks(Files& files) {
  using namespace std::string_view_literals;
  for (auto& [path, bytes] : files) {
    const bool is_binary = path.starts_with(level_mesh_file) || path.starts_with(tile_map_file) ||
                           path.starts_with(navmesh_file_prefix);
    const bool is_marked = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
                           bytes.starts_with("\0\0\xfe\xff"sv);
    // UTF-8 with a zero byte has never loaded, so a recording cannot hold any.
    if (is_binary || is_marked || bytes.find('\0') == std::string::npos) continue;
    const bool is_little_endian = byte_order_score(bytes, 0) >= byte_order_score(bytes, 1);
    bytes.insert(0, is_little_endian ? "\xff\xfe" : "\xfe\xff");
  }
}

}  // namespace statecast
