#include "content/tiled/map_files.h"

#include "content/assets/importers.h"
#include "content/text_file.h"
#include "content/tiled/element.h"
#include "content/tiled/syntax.h"

namespace statecast::tiled {
namespace {

std::size_t bytes_in(const Node& node) {
  std::size_t bytes = sizeof node + node.text.size();
  for (const Node& item : node.items) bytes += bytes_in(item);
  return bytes;
}

}  // namespace

std::string MapFiles::path_of(const Node& reference) const { return cache_.path_of(reference); }

const Node& MapFiles::open(const Node& reference, std::string_view type) {
  const std::string path = path_of(reference);
  if (!documents_.contains(path)) {
    Node root = parse(path, reference.place);
    const std::size_t bytes = bytes_in(root);
    documents_[path] = {std::move(root), bytes};
  }
  const auto& [document, bytes] = documents_[path];
  if ((bytes_used_ += bytes) > limits::map_memory_bytes) {
    fail(reference.place,
         "a map may take {} MiB in memory, counting a tileset or a template each time that it is "
         "used",
         limits::map_memory_bytes >> 20);
  }
  // The JSON of Tiled before version 1.0 does not say what it is.
  if (const std::string found = Element{document}.text("type"); !found.empty() && found != type) {
    fail(reference.place, R"("{}" should be a Tiled {}, but is a {})", cache_.display_path(path),
         type, abbreviated(found, 40));
  }
  return document;
}

Node MapFiles::parse(const std::string& path, const Place& referenced_at) {
  const Place file = Place::in_file(cache_.track_read(path, referenced_at));
  std::string bytes;
  try {
    bytes = assets::read_asset_file(*file.file);
  } catch (const ContentError& error) {
    fail(referenced_at, R"(cannot use "{}": {})", *file.file, error.message);
  }
  if ((bytes_ += bytes.size()) > limits::map_bytes) {
    fail(file, "a map's files may take {} MiB in all; save it with a compressed Tile Layer Format",
         limits::map_bytes >> 20);
  }
  Diagnostics problems;
  const auto text = decode_text(std::exchange(bytes, {}), file, problems, limits::map_bytes);
  if (!text) throw ContentError{problems.errors().front()};
  const char first = trimmed(*text, " \t\n").front();
  if (first != '<' && first != '{') fail(file, "this is neither Tiled's XML nor its JSON");
  return first == '<' ? parse_xml(*text, file) : parse_json(*text, file);
}

}  // namespace statecast::tiled
