// `rooms`: a line for each listed room.
#include <fmt/format.h>

#include "commands.h"
#include "core/text.h"
#include "statecast/client.h"

namespace statecast::client {
namespace {

std::string spelling_of(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* flag = std::get_if<bool>(&value)) return fmt::format("{}", *flag);
  return std::get<std::string>(value);
}

}  // namespace

int print_rooms(const CommandOptions& options) {
  const auto answer = list_rooms(options.url, options.client);
  if (const auto* failure = std::get_if<Closure>(&answer))
    throw std::runtime_error{failure->message};
  for (const RoomInfo& room : std::get<std::vector<RoomInfo>>(answer)) {
    std::string line = fmt::format("{:<12} {}/{}", room.name, room.players, room.max_players);
    for (const auto& [name, value] : room.parameters)
      line += fmt::format("  {}={}", name, spelling_of(value));
    fmt::print("{}\n", printable(line));
  }
  return 0;
}

}  // namespace statecast::client
