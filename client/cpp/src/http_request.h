// A non-blocking HTTP request that its owner polls.
#pragma once

#include <memory>

#include "destination.h"
#include "statecast/callbacks.h"

namespace statecast::client {

struct HttpResponse {
  unsigned status = 0;
  std::string body;
  /// The IP address that answered. The host name may resolve to other servers too.
  std::string address;
};

class HttpRequest {
 public:
  /// It sends a POST, or a GET if `json` is empty.
  HttpRequest(const Destination& destination, std::string json, std::size_t answer_bytes);
  ~HttpRequest();

  /// Does the I/O that is ready. Returns nothing until the request has finished.
  std::optional<std::variant<HttpResponse, Closure>> poll();
  /// Makes the next `poll` fail.
  void time_out();

 private:
  class Exchange;
  std::unique_ptr<Exchange> exchange_;
};

}  // namespace statecast::client
