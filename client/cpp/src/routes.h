// Writes the request for `POST /join`, and reads the responses to it and to `GET /rooms`.
#pragma once

#include "http_request.h"
#include "statecast/client.h"

namespace statecast::client {

/// The body of `POST /join`. Any text may be empty.
struct JoinRequest {
  Transport transport = Transport::WebSocket;
  std::string token;
  std::string resume_key;
  std::string room;
  Values room_parameters;
  bool is_redirected = false;
};

struct JoinTicket {
  std::string ticket;  ///< For UDP, the bytes of a connect token.
  std::string room;
  std::vector<std::string> nodes;
};

struct Redirect {
  std::string url;
  std::string room;
};

std::string write_join_request(const JoinRequest& request);
std::variant<JoinTicket, Redirect, Closure> read_join_answer(const HttpResponse& answer,
                                                             Transport transport);
std::variant<std::vector<RoomInfo>, Closure> read_rooms(const HttpResponse& answer);

}  // namespace statecast::client
