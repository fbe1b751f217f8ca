// Reads each of a game's sprite sheets once, and publishes it with its image.
#pragma once

#include "content/aseprite/sheet.h"
#include "content/file_cache.h"

namespace statecast::aseprite {

class SheetCache {
 public:
  SheetCache(FileCache& files, Diagnostics& diagnostics)
      : files_(files), diagnostics_(diagnostics) {}

  /// The sheet that `reference` names. Returns null after reporting an error.
  const SpriteSheet* find(const Node& reference);

 private:
  std::optional<SpriteSheet> read(const std::string& path, const Place& referenced_at);
  /// Returns the sheet's URL.
  std::string publish(const Sheet& sheet, const std::string& path);
  std::string image_path(const Sheet& sheet, const std::string& path);

  FileCache& files_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::optional<SpriteSheet>> sheets_;
};

}  // namespace statecast::aseprite
