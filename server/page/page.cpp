#include "page/page.h"

#include <map>
#include <string>

namespace statecast {
namespace {

/// The textures inside a glTF model reach the browser as blob: and data: URLs.
constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

constexpr const char* no_page =
    "This Statecast server was built without its game page, which needs npm.\n"
    "Join it with: statecast-client watch URL\n";

const char* content_type(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "application/octet-stream";
}

}  // namespace

std::optional<net::HttpReply> page_file(std::string_view path,
                                        const std::shared_ptr<const Content>& content) {
  static const auto files = std::make_shared<const Files>(Files{
#include "embedded/page.inc"
  });
  if (const auto model = content->models.find(std::string{path}); model != content->models.end()) {
    return net::HttpReply{
        "model/gltf-binary", {content, &model->second}, {{"Cache-Control", "no-cache"}}};
  }
  if (!path.starts_with('/')) return std::nullopt;
  if (path == "/" && files->empty())
    return net::HttpReply::of("text/plain; charset=utf-8", no_page);

  const auto found = files->find(std::string{path == "/" ? "index.html" : path.substr(1)});
  if (found == files->end()) return std::nullopt;
  return net::HttpReply{
      content_type(found->first),
      {files, &found->second},
      {{"Content-Security-Policy", content_policy}, {"Cache-Control", "no-cache"}}};
}

}  // namespace statecast
