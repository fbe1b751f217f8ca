// A blocking HTTP client for the server's own POST requests, to etcd and to a webhook.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace statecast::http {

/// No complete response arrived. The message reveals no more of the URL than its host.
class PostError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// PEM files for https. With no authorities, the system's are trusted.
struct TlsFiles {
  std::string authorities;
  std::string certificate;
  std::string key;
};

struct PostRequest {
  std::string url;
  std::string json;
  std::vector<std::string> headers;  ///< As "Name: value".
  std::chrono::milliseconds timeout{};
  /// If set, it receives the response's body as it streams in. Throwing ends the request.
  std::function<void(std::string_view)> on_data;
  /// Called several times a second.
  std::function<bool()> is_cancelled;
};

struct Url {
  std::string host;  ///< An IPv6 address keeps its brackets.
  std::string path;  ///< With no slash at its end.
};
/// Empty unless `text` is an http:// or https:// URL.
std::optional<Url> parse_url(const std::string& text);

/// For one thread at a time. It keeps its connections open, uses no proxy and follows no redirect.
class PostClient {
 public:
  struct Answer {
    long status = 0;
    std::string body;
  };

  explicit PostClient(const TlsFiles& tls = {});
  ~PostClient();

  /// Blocks. Throws PostError.
  Answer send(const PostRequest& post);

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace statecast::http
