// Writes the request for `POST /join`, and reads the responses to it and to `GET /rooms`.
#pragma once

#include "statecast/rooms.h"
#include "statecast/session.h"

namespace statecast::client {

/// The body of `POST /join`. Any text may be empty.
struct JoinRequest {
  Transport transport = Transport::WebSocket;
  std::string token;
  std::string guest;
  std::string resume_key;
  std::string travel;
  std::string room;
  Values room_parameters;
  bool is_redirected = false;
};

struct JoinTicket {
  std::string ticket;  ///< For UDP, a connect token in base64.
  std::string room;
  Values room_parameters;
  std::vector<std::string> nodes;
};

struct Redirect {
  std::string url;
  std::string room;
};

std::string write_join_request(const JoinRequest& request);
std::variant<JoinTicket, Redirect, Closure> read_join_answer(unsigned status, std::string_view body,
                                                             Transport transport);

}  // namespace statecast::client
