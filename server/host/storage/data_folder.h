// Where things are in the folder that `--data` names. docs/recovery.md is the contract.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace statecast::rooms {

class DataFolder {
 public:
  DataFolder(std::filesystem::path root, std::string_view game);

  const std::string& game() const { return game_; }
  /// It has the main room's recordings.
  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path other_recordings() const { return root_ / "rooms"; }
  std::filesystem::path undelivered_events() const { return root_ / "undelivered-events.jsonl"; }
  /// Of every game.
  std::filesystem::path saves() const { return root_ / "saves.sqlite3"; }
  std::filesystem::path unstored_saves() const { return root_ / "unstored-saves.jsonl"; }

  // What the servers of one game keep for their successors.
  std::filesystem::path open_rooms() const { return state_ / "rooms"; }
  std::filesystem::path waiting_events() const { return state_ / "events"; }
  std::filesystem::path faults() const { return state_ / "faults"; }
  std::filesystem::path travel_key() const { return state_ / "travel-key"; }

  /// The `open_rooms` folder of every game. Throws DiskError.
  static std::vector<std::filesystem::path> all_open_rooms(const std::filesystem::path& root);

 private:
  std::filesystem::path root_;
  std::string game_;
  std::filesystem::path state_;
};

}  // namespace statecast::rooms
