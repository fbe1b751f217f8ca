#include "recording/new_file.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <optional>

namespace statecast {
namespace {

namespace fs = std::filesystem;

RecordingError cannot_write(const fs::path& path,
                            std::error_code cause = {errno, std::generic_category()}) {
  return RecordingError{
      fmt::format("cannot write the recording \"{}\": {}", path.string(), cause.message())};
}

/// Empty if the name is taken.
std::optional<NewFile> try_to_create(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throw cannot_write(path, error);
  std::FILE* opened = std::fopen(path.c_str(), "wbx");
  if (opened == nullptr && errno == EEXIST) return std::nullopt;
  if (opened == nullptr) throw cannot_write(path);
  const std::shared_ptr<std::FILE> file{opened, [](std::FILE* done) { std::fclose(done); }};
  return NewFile{path, [path, file](std::span<const std::uint8_t> bytes) {
                   const bool written =
                       std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
                   if (!written || std::fflush(file.get()) != 0) throw cannot_write(path);
                 }};
}

}  // namespace

NewFile create_file(const fs::path& path) {
  if (auto file = try_to_create(path)) return std::move(*file);
  throw RecordingError{fmt::format(
      "\"{}\" exists, and a recording never overwrites; choose another name", path.string())};
}

NewFile create_dated_file(const fs::path& folder, std::string_view game) {
  constexpr std::size_t longest_name = 100;
  std::string stem{game.size() <= longest_name ? game : "game"};
  std::ranges::replace_if(
      stem, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
  stem += fmt::format("-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? stem : fmt::format("{}-{}", stem, number);
    if (auto file = try_to_create(folder / (name + ".screc"))) return std::move(*file);
  }
}

}  // namespace statecast
