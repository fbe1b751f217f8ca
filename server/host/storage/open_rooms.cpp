#include "host/storage/open_rooms.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>

#include <set>

#include "core/text.h"
#include "net/http/json.h"

namespace statecast::rooms {
namespace {

namespace fs = std::filesystem;

std::string file_name_of(const RoomSpec& spec) {
  return fmt::format("{}.{}.json", spec.name, spec.id);
}

/// Relative if it is inside the data folder, so that the folder can be moved or mounted elsewhere.
std::string stored_path(const fs::path& path, const fs::path& root) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  const fs::path inside = whole.lexically_relative(fs::absolute(root).lexically_normal());
  return inside.empty() || *inside.begin() == ".." ? whole : inside;
}

/// Empty if the file has gone, or is damaged.
std::optional<OpenRoom> read_open_room(const fs::path& path, const fs::path& root) {
  const std::optional<File> file = File::try_open(path, O_RDONLY);
  if (!file) return std::nullopt;
  try {
    const Json json = Json::parse(file->read_all());
    OpenRoom room{{json.at("name"), json.at("id"), json.at("seed"),
                   arguments_of(json.at("parameters")).value_or(NamedArguments{})},
                  root / json.at("recording").get<std::string>(),
                  json.value("url", ""),
                  json.value("origin", "")};
    if (is_room_name(room.spec.name) && path.string().ends_with("." + file_name_of(room.spec)))
      return room;
    return std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

void OpenRooms::add(const OpenRoom& room) {
  Json json{{"name", room.spec.name},
            {"id", room.spec.id},
            {"seed", room.spec.seed},
            {"parameters", json_of(room.spec.parameters)},
            {"recording", stored_path(room.recording, root_)},
            {"url", room.url}};
  if (!room.origin.empty()) json["origin"] = room.origin.string();
  folder_.repair();
  replace_file(folder_.path(file_name_of(room.spec)), text_of(json) + "\n");
}

void OpenRooms::remove(const RoomSpec& spec) {
  const fs::path file = folder_.path(file_name_of(spec));
  if (std::error_code ignored; fs::remove(file, ignored)) sync_folder_of(file);
}

std::vector<OpenRoom> OpenRooms::take_abandoned(const std::string& url, bool keeps_names_unique) {
  struct Found {
    OpenRoom room;
    OwnedFolder::ForeignFile file;
    fs::file_time_type written;
  };
  std::vector<Found> found;
  for (const OwnedFolder::ForeignFile& file : folder_.foreign_files()) {
    if (!file.is_abandoned) continue;
    const std::optional<OpenRoom> room = read_open_room(file.path, root_);
    std::error_code has_gone;
    const fs::file_time_type written = fs::last_write_time(file.path, has_gone);
    if (room) {
      found.push_back({*room, file, written});
    } else if (!has_gone) {
      spdlog::error("{} is damaged, so its room is not resumed", printable(file.path.string()));
    }
  }
  const auto is_elsewhere = [&](const Found& each) { return each.room.url != url; };
  if (!std::ranges::all_of(found, is_elsewhere)) {
    if (const std::size_t left = std::erase_if(found, is_elsewhere); left > 0)
      spdlog::info("rooms that are left for servers on other addresses or ports: {}", left);
  }
  std::ranges::sort(found, std::greater{}, &Found::written);

  std::vector<OpenRoom> taken;
  std::set<std::string> names;
  for (Found& each : found) {
    if ((keeps_names_unique && names.contains(each.room.spec.name)) || !folder_.take(each.file))
      continue;
    names.insert(each.room.spec.name);
    taken.push_back(std::move(each.room));
  }
  return taken;
}

bool OpenRooms::has_live_server_at(const std::string& url) const {
  return std::ranges::any_of(folder_.foreign_files(), [&](const OwnedFolder::ForeignFile& file) {
    const auto room = file.is_abandoned ? std::nullopt : read_open_room(file.path, root_);
    return room && room->url == url;
  });
}

std::vector<OpenRoom> OpenRooms::list(const fs::path& root, const fs::path& folder) {
  std::vector<OpenRoom> rooms;
  for (const fs::path& file : owned_files(folder)) {
    if (auto room = read_open_room(file, root)) rooms.push_back(std::move(*room));
  }
  return rooms;
}

}  // namespace statecast::rooms
