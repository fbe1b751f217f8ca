// A `POST /join` that is polled.
#pragma once

#include <memory>

#include "statecast/session.h"
#include "url.h"

namespace statecast::client {

/// What a client shows to get a ticket. Either text may be empty.
struct Credentials {
  Transport transport = Transport::WebSocket;
  std::string_view token;
  std::string_view resume_key;
};

struct Grant {
  std::string ticket;  ///< For UDP, the bytes of a connect token.
  /// That of the server which gave it. A name may stand for others too, which would not know it.
  std::string address;
};

/// The meaning of the server's answer, without the grant's address.
std::variant<Grant, Closure> read_join_answer(unsigned status, std::string_view body,
                                              Transport transport);

class TicketRequest {
 public:
  TicketRequest(const Destination& destination, const Credentials& credentials);
  ~TicketRequest();

  /// Does the work that is ready. Empty until it has finished.
  std::optional<std::variant<Grant, Closure>> poll();

 private:
  class Exchange;
  std::unique_ptr<Exchange> exchange_;
};

}  // namespace statecast::client
