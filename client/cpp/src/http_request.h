// An HTTP request that is polled.
#pragma once

#include <memory>

#include "statecast/callbacks.h"
#include "url.h"

namespace statecast::client {

struct HttpAnswer {
  unsigned status = 0;
  std::string body;
  /// That of the server which gave it. A name may stand for others too.
  std::string address;
};

class HttpRequest {
 public:
  /// `link` is relative to the destination's URL. With some JSON it is a POST, and otherwise a GET.
  HttpRequest(const Destination& destination, std::string_view link, std::string json,
              std::size_t answer_bytes);
  ~HttpRequest();

  /// Does the work that is ready. Empty until it has finished.
  std::optional<std::variant<HttpAnswer, Closure>> poll();

 private:
  class Exchange;
  std::unique_ptr<Exchange> exchange_;
};

}  // namespace statecast::client
