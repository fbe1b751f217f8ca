// Opens the files of one map: the map itself, its tilesets and its templates.
#pragma once

#include "content/file_cache.h"

namespace statecast::tiled {

class MapFiles {
 public:
  explicit MapFiles(FileCache& cache) : cache_(cache) {}

  /// The path, from the game's folder, of the file that `reference` names.
  std::string path_of(const Node& reference) const;
  /// Parses each file once. `type` is "map", "tileset" or "template". Throws ContentError.
  const Node& open(const Node& reference, std::string_view type);

 private:
  struct Document {
    Node root;
    std::size_t bytes = 0;  ///< In memory.
  };

  Node parse(const std::string& path, const Place& referenced_at);

  FileCache& cache_;
  std::map<std::string, Document> documents_;
  std::size_t bytes_ = 0;
  std::size_t bytes_used_ = 0;  ///< Counting a document each time that it is opened.
};

}  // namespace statecast::tiled
