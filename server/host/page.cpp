#include "host/page.h"

#include <algorithm>
#include <array>
#include <string>

namespace statecast::host {
namespace {

/// The textures inside a glTF model reach the browser as blob: and data: URLs. Its decoders are
/// WebAssembly, and Draco's runs in a worker that is made from a blob.
std::string content_policy(bool is_clustered) {
  return std::string{
             "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
             "style-src 'self'; img-src 'self' blob: data:; "
             "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
             "connect-src 'self' blob: data:"} +
         (is_clustered ? " http: https: ws: wss:" : "");
}

constexpr const char* no_page =
    "This Statecast server was built without its game page, which needs npm.\n"
    "Join it with: statecast-client watch URL\n";

const char* content_type(std::string_view name) {
  constexpr auto types = std::to_array<std::pair<std::string_view, const char*>>({
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".json", "application/json"},
      {".glb", "model/gltf-binary"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".jpg", "image/jpeg"},
      {".gif", "image/gif"},
      {".webp", "image/webp"},
      {".bmp", "image/bmp"},
  });
  for (const auto& [extension, type] : types) {
    if (name.ends_with(extension)) return type;
  }
  return "application/octet-stream";
}

/// A probe of "/readyz/" must fail, and not pass because it got the page.
bool is_in_reserved_folder(std::string_view path) {
  return std::ranges::any_of(
      std::array{"/healthz/", "/readyz/", "/metrics/", "/admin/"},
      [path](const char* folder) { return path.find(folder) != std::string_view::npos; });
}

}  // namespace

std::optional<http::Response> page_file(std::string_view path,
                                        const std::shared_ptr<const Content>& content,
                                        bool is_clustered) {
  static const auto files = std::make_shared<const Files>(Files{
#include "embedded/page.inc"
  });
  for (const auto& [url, bytes] : content->published) {
    if (!path.ends_with(url)) continue;
    // A game's own page may be served from anywhere.
    return http::Response{http::Status::Ok,
                          content_type(url),
                          {content, &bytes},
                          {{"Cache-Control", "no-cache"}, {"Access-Control-Allow-Origin", "*"}}};
  }
  if (!path.starts_with('/') || is_in_reserved_folder(path)) return std::nullopt;
  const std::string_view name = path.substr(path.rfind('/') + 1);
  if (name.empty() && files->empty()) return http::Response::text(no_page);

  const auto found = files->find(std::string{name.empty() ? "index.html" : name});
  if (found == files->end()) return std::nullopt;
  return http::Response{
      http::Status::Ok,
      content_type(found->first),
      {files, &found->second},
      {{"Content-Security-Policy", content_policy(is_clustered)}, {"Cache-Control", "no-cache"}}};
}

}  // namespace statecast::host
