#include "host/storage/data_folder.h"

#include <fmt/format.h>

#include "net/auth/host_name.h"
#include "recording/disk.h"
#include "statecast/hash.h"

namespace statecast::rooms {
namespace {

std::string folder_name_of(std::string_view game) {
  constexpr std::size_t longest = 100;
  if (game.size() <= longest && access::is_made_of(game, "abcdefghijklmnopqrstuvwxyz0123456789_-"))
    return std::string{game};
  return fmt::format("game.{:016x}", static_cast<std::uint64_t>(name_key(game)));
}

}  // namespace

DataFolder::DataFolder(std::filesystem::path root, std::string_view game)
    : root_(std::move(root)), game_(game), state_(root_ / "state" / folder_name_of(game)) {}

std::vector<std::filesystem::path> DataFolder::all_open_rooms(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> folders = list_folder(root / "state");
  for (std::filesystem::path& folder : folders) folder /= "rooms";
  return folders;
}

}  // namespace statecast::rooms
