#include "content/gltf/buffers.h"

#include <curl/curl.h>

#include <algorithm>

#include "content/base64.h"
#include "content/gltf/meshopt.h"
#include "core/limits.h"

namespace statecast::gltf {
namespace {

std::string decode_data_uri(const Value& uri) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.text().find(marker);
  if (start == std::string_view::npos) uri.reject("in base64");
  auto bytes = decode_base64(uri.text().substr(start + marker.size()));
  if (!bytes) uri.reject("in base64");
  return std::move(*bytes);
}

/// Undoes percent-encoding. A "+" stays, since it means a space only in a web form.
std::string path_of_uri(std::string_view uri) {
  const std::unique_ptr<char, decltype(&curl_free)> unescaped{
      curl_easy_unescape(nullptr, std::string{uri}.c_str(), 0, nullptr), &curl_free};
  if (!unescaped) throw std::bad_alloc{};
  std::string path = unescaped.get();
  std::ranges::replace(path, '\\', '/');
  return path;
}

}  // namespace

std::string_view Buffers::view(const Value& reference) {
  const Value view = file_["bufferViews"].item(reference);
  for (const std::string_view extension : meshopt_extensions) {
    const Value compression = view["extensions"][extension];
    if (!compression) continue;
    std::string_view& bytes = decompressed_views_[reference.integer()];
    if (bytes.empty()) {
      const std::span<char> target =
          allocate(compression["count"].integer() * compression["byteStride"].integer());
      decode_meshopt(compression, slice(compression), target);
      bytes = {target.data(), target.size()};
    }
    return bytes;
  }
  return slice(view);
}

std::string_view Buffers::resource(const Value& uri) {
  if (uri.text().starts_with("data:")) return store(decode_data_uri(uri));
  const std::string path = path_of_uri(uri.text());
  try {
    return store(assets::read_asset_file(file_.path().parent_path() / path));
  } catch (const ContentError& error) {
    fail(R"(it needs the file "{}": {})", path, error.message);
  }
}

std::span<char> Buffers::allocate(std::size_t size) {
  check_memory_limit(size);
  return store(std::string(size, '\0'));
}

void Buffers::check_memory_limit(std::size_t size) const {
  if (size > limits::asset_bytes - stored_bytes_) {
    fail("its data would take over {} MiB once decompressed; use a simpler model",
         limits::asset_bytes >> 20);
  }
}

std::string_view Buffers::buffer(const Value& reference) {
  const Value buffer = file_["buffers"].item(reference);
  const std::size_t index = reference.integer();
  if (!buffer["uri"]) {
    if (index > 0 || !file_.is_binary()) buffer["uri"].reject("the name of a file");
    return file_.binary_chunk();
  }
  if (!buffers_.contains(index)) buffers_.emplace(index, resource(buffer["uri"]));
  return buffers_.at(index);
}

std::string_view Buffers::slice(const Value& range) {
  const std::string_view bytes = buffer(range["buffer"]);
  const std::size_t offset = range["byteOffset"].integer(0);
  const std::size_t length = range["byteLength"].integer();
  if (offset + length > bytes.size()) {
    fail("{} reaches outside its buffer, which may be cut short", range.path());
  }
  return bytes.substr(offset, length);
}

std::string& Buffers::store(std::string bytes) {
  check_memory_limit(bytes.size());
  stored_bytes_ += bytes.size();
  return storage_.emplace_back(std::move(bytes));
}

}  // namespace statecast::gltf
