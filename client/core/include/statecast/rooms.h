// The list of a server's rooms, for those who make the HTTP request themselves.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "statecast/callbacks.h"

namespace statecast::client {

struct RoomInfo {
  std::string name;
  int players = 0;  ///< Includes players who are joining, or who may resume.
  int max_players = 0;
  Values parameters;
};

/// The URL to GET, given a URL that a client could join. Or else why that cannot be used.
std::variant<std::string, Closure> rooms_url(std::string_view url);

/// Reads the response.
std::variant<std::vector<RoomInfo>, Closure> read_rooms(unsigned status, std::string_view body);

}  // namespace statecast::client
