// Games on disk whose level is a small Tiled map, drawn as text.
#pragma once

#include <gmock/gmock.h>

#include "support/levels.h"
#include "support/process.h"

namespace statecast::test {

/// Tiles of 16 pixels, numbered from 1: a plain one, a slope that rises to the right, a slab on the
/// floor of its cell, and a plain one with the properties "collides" and "one_way".
inline constexpr const char* test_tileset = R"(
 <tileset firstgid="1" name="test" tilewidth="16" tileheight="16" tilecount="4" columns="4">
  <image source="tiles.png" width="64" height="16"/>
  <tile id="1"><objectgroup><object x="0.1" y="15.9"><polygon points="0,0 16,-16 15.8,0"/></object></objectgroup></tile>
  <tile id="2"><objectgroup><object x="0" y="12" width="16" height="4"/></objectgroup></tile>
  <tile id="3"><properties><property name="Collides" type="bool" value="true"/>
   <property name="one_way" type="bool" value="true"/></properties></tile>
 </tileset>)";

using Rows = std::vector<std::string>;

/// The tiles of `test_tileset` are "#", "/", "_" and "-". A backslash is the slope, flipped.
inline std::string tile_layer(const std::string& name, const Rows& rows,
                              const std::string& attributes = "") {
  std::vector<std::size_t> tiles;
  for (const std::string& row : rows) {
    for (const char c : row)
      tiles.push_back(c == '\\' ? 0x80000002 : std::string_view{".#/_-"}.find(c));
  }
  return fmt::format(
      "\n <layer name=\"{}\" width=\"{}\" height=\"{}\" {}>\n  <data "
      "encoding=\"csv\">{}</data></layer>",
      name, rows.front().size(), rows.size(), attributes, fmt::join(tiles, ","));
}

inline std::string object_layer(const std::string& name, const std::string& objects) {
  return fmt::format("\n <objectgroup name=\"{}\">{}</objectgroup>", name, objects);
}

inline std::string tmx(std::size_t width, std::size_t height, const std::string& layers) {
  return fmt::format(
      R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="16" tileheight="16">{}{}</map>)",
      width, height, test_tileset, layers);
}

/// A map whose first layer is "walls".
inline std::string tmx(const Rows& walls, const std::string& more_layers = "") {
  return tmx(walls.front().size(), walls.size(), tile_layer("walls", walls) + more_layers);
}

class TileGame : public testing::Test {
 protected:
  TileGame() {
    setenv("XDG_CACHE_HOME", folder.path("cache").c_str(), 1);
    folder.write("tiles.png", "\x89PNG the tiles");
  }
  ~TileGame() override { unsetenv("XDG_CACHE_HOME"); }

  /// A `level_game` on "map.tmx". `keys` are the rest of its "tiles".
  static Files on_map(const std::string& map, const std::string& keys = "solid: walls",
                      const std::string& rest = "", const std::string& npc = "") {
    Files files = level_game("{ tiles: { file: map.tmx, " + keys + " } }", rest, npc);
    files["map.tmx"] = map;
    return files;
  }

  std::optional<Content> try_load(const Files& files) {
    for (const auto& [name, bytes] : files) folder.write(name, bytes);
    diagnostics = {};
    return load_game(folder.path(), {}, Vocabulary::standard(), diagnostics);
  }
  Content load(const Files& files) {
    auto content = try_load(files);
    if (!content) throw std::runtime_error{lines_of(diagnostics.errors())};
    return std::move(*content);
  }

  // One to a line, with paths from the game's folder.
  std::string errors(const Files& files) {
    return try_load(files) ? "" : lines_of(diagnostics.errors());
  }
  std::string warnings() const { return lines_of(diagnostics.warnings()); }

  Scratch folder;
  Diagnostics diagnostics;

 private:
  std::string lines_of(std::span<const Diagnostic> list) const {
    std::string lines;
    for (const Diagnostic& each : list) lines += to_string(each) + '\n';
    const std::string prefix = folder.path().string();
    for (std::size_t at = 0; (at = lines.find(prefix)) != std::string::npos;)
      lines.erase(at, prefix.size());
    return lines;
  }
};

}  // namespace statecast::test
