// Posts events to a webhook's URL. docs/webhooks.md is the contract.
#pragma once

#include <span>
#include <stop_token>

#include "net/auth/token.h"
#include "net/http/post_client.h"
#include "statecast/function_ref.h"

namespace statecast::rooms {

class EventPoster {
 public:
  /// Keeps an event that the receiver refuses even on its own. Returns false if it cannot.
  using KeepRefused = FunctionRef<bool(const std::string& event)>;

  /// With a secret, each post is signed.
  EventPoster(std::string url, std::optional<access::Secret> secret)
      : url_(std::move(url)), secret_(std::move(secret)) {}

  /// Posts JSON objects in order, and halves a batch that is refused until the fault is found.
  /// Returns how many were delivered or kept. If that is not all, it has logged the failure.
  std::size_t post(std::span<const std::string> events, KeepRefused keep,
                   const std::stop_token& stop = {});

 private:
  /// Returns the response's status, or 0 if there was no response.
  long send(std::span<const std::string> events, const std::stop_token& stop);

  std::string url_;
  std::optional<access::Secret> secret_;
  http::PostClient client_;
};

}  // namespace statecast::rooms
