// Opens a .gltf or .glb file and parses its JSON. Levels, models and clips are all read through it.
#pragma once

#include <filesystem>
#include <memory>

#include "content/gltf/value.h"

namespace statecast::gltf {

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";
inline constexpr std::string_view instancing_extension = "EXT_mesh_gpu_instancing";
inline constexpr std::array<std::string_view, 2> meshopt_extensions{"EXT_meshopt_compression",
                                                                    "KHR_meshopt_compression"};

class File {
 public:
  /// Fails if the file requires an extension that can be neither applied nor ignored.
  explicit File(std::filesystem::path path);
  ~File();

  /// A top-level property.
  Value operator[](std::string_view key) const { return Value{*json_}[key]; }
  /// Whether `list`, such as "extensionsUsed", has the extension.
  bool lists(std::string_view list, std::string_view extension) const;

  const std::filesystem::path& path() const { return path_; }
  const std::string& bytes() const { return bytes_; }
  bool is_binary() const { return bytes_.starts_with("glTF"); }
  /// The buffer that is embedded in a .glb.
  std::string_view binary_chunk() const { return binary_chunk_; }
  /// The .glb's bytes, padded as strict loaders require: spaces after the JSON, and nothing at the
  /// end.
  std::string with_standard_padding() const;

 private:
  void split_chunks();
  void parse(std::string_view text);

  std::filesystem::path path_;
  std::string bytes_;
  std::string_view json_chunk_;
  std::string_view binary_chunk_;
  std::uint32_t chunks_end_ = 0;
  std::unique_ptr<nlohmann::json> json_;
};

}  // namespace statecast::gltf
