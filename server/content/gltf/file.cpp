#include "content/gltf/file.h"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
#include <utility>

namespace statecast::gltf {
namespace {

constexpr std::array<std::string_view, 5> applied_extensions{
    draco_extension, instancing_extension, meshopt_extensions[0], meshopt_extensions[1],
    "KHR_mesh_quantization"};

/// The prefixes of extensions that affect neither triangles nor the lengths of clips.
constexpr auto ignored_extensions = std::to_array<std::string_view>(
    {"KHR_materials_", "EXT_materials_", "ADOBE_materials_", "KHR_texture_", "EXT_texture_",
     "MSFT_texture_", "MSFT_packing_", "KHR_lights_", "EXT_lights_", "KHR_techniques_webgl",
     "KHR_xmp", "KHR_animation_pointer", "KHR_node_visibility", "EXT_structural_metadata",
     "EXT_mesh_features", "EXT_instance_features"});

void check_required(std::string_view extension) {
  const auto is_prefix = [&](std::string_view start) { return extension.starts_with(start); };
  if (std::ranges::count(applied_extensions, extension) == 0 &&
      std::ranges::none_of(ignored_extensions, is_prefix)) {
    fail("it requires the extension {}, which is not supported; export it without that", extension);
  }
}

[[noreturn]] void fail_not_gltf() {
  fail(
      "this is not a glTF model; export it as glTF 2.0 (.glb), or convert it in Blender with "
      "File > Import and then File > Export > glTF 2.0");
}

}  // namespace

File::File(std::filesystem::path path)
    : path_(std::move(path)), bytes_(assets::read_asset_file(path_)) {
  if (is_binary()) split_chunks();
  parse(is_binary() ? json_chunk_ : bytes_);
  if (!json_->contains("asset")) fail_not_gltf();
  if (const Value version = (*this)["asset"]["version"];
      version && !version.text().starts_with('2')) {
    fail("the model is glTF version {}; export it as glTF 2.0", version.text());
  }
  for (const Value& name : (*this)["extensionsRequired"].items()) check_required(name.text());
}

File::~File() = default;

bool File::lists(std::string_view list, std::string_view extension) const {
  return std::ranges::count((*this)[list].items(), extension, &Value::text) > 0;
}

std::string File::with_standard_padding() const {
  constexpr std::size_t length_offset = 8;
  std::string bytes = bytes_.substr(0, chunks_end_);
  std::memcpy(&bytes[length_offset], &chunks_end_, sizeof chunks_end_);
  // The parser has read no further than the first NUL.
  const std::string_view padding =
      json_chunk_.substr(std::min(json_chunk_.find('\0'), json_chunk_.size()));
  std::fill_n(bytes.begin() + (padding.data() - bytes_.data()), padding.size(), ' ');
  return bytes;
}

void File::split_chunks() {
  std::string_view rest = bytes_;
  const auto take = [&](std::size_t size) {
    if (size > rest.size()) fail("the model is cut short; export or copy it again");
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  };
  const auto take_number = [&] {
    std::uint32_t number = 0;
    take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
    return number;
  };
  constexpr std::uint32_t header_bytes = 12;
  take(4);
  if (const std::uint32_t version = take_number(); version != 2) {
    fail("the model is glTF version {}; export it as glTF 2.0", version);
  }
  const std::uint32_t length = take_number();
  rest = take(length - header_bytes);

  constexpr std::size_t chunk_header_bytes = 8;
  while (rest.size() >= chunk_header_bytes) {
    const std::uint32_t size = take_number();
    const std::string_view type = take(4);
    const std::string_view chunk = take(size);
    if (type == "JSON") json_chunk_ = chunk;
    if (type.starts_with("BIN")) binary_chunk_ = chunk;
  }
  chunks_end_ = length - static_cast<std::uint32_t>(rest.size());
}

void File::parse(std::string_view text) {
  try {
    json_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    if (!is_binary() && !assets::has_extension(path_, {".gltf"})) fail_not_gltf();
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
      fail("it is in UTF-16, and glTF must be UTF-8; save it as that");
    }
    // The message starts with the library's error code, and may end by quoting a whole buffer.
    const std::string_view message = error.what();
    fail("it is not valid glTF 2.0: {:.200}", message.substr(message.find(' ') + 1));
  }
}

}  // namespace statecast::gltf
