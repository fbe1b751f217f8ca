// What a client must say first, and what it is told if it does not.
#pragma once

#include <fmt/format.h>

#include "core/limits.h"
#include "room/link.h"
#include "wire/codec.h"

namespace statecast {

struct Goodbye {
  CloseReason reason;
  std::string text;
};

inline Goodbye no_ticket() {
  return {CloseReason::Unauthorized,
          "the ticket is missing, used or too old; get one from POST /join"};
}

inline Goodbye no_hello() {
  return {CloseReason::Silent,
          fmt::format("no Hello within {} seconds", limits::handshake_seconds)};
}

inline Goodbye shutting_down() { return {CloseReason::Shutdown, "the server is shutting down"}; }

/// Of what `read_client_message` gave. Empty if the client may say that now.
inline std::optional<Goodbye> fault_in(const wire::ClientMessage* message, bool has_greeted) {
  if (message == nullptr)
    return {{CloseReason::Malformed, "this is not a ClientMessage of the Statecast protocol"}};
  const wire::Hello* hello = message->hello();
  if (has_greeted == (hello != nullptr))
    return {{CloseReason::Malformed, "the first message must be a Hello, and no later one may be"}};
  if (hello == nullptr || hello->protocol() == wire::protocol_version) return std::nullopt;
  return {
      {CloseReason::VersionMismatch, fmt::format("the client speaks protocol {}, and the server {}",
                                                 hello->protocol(), wire::protocol_version)}};
}

inline std::string_view ticket_of(const Link& link, const wire::Hello& hello) {
  return link.ticket().empty() ? flatbuffers::GetStringView(hello.ticket()) : link.ticket();
}

inline void say_goodbye(Link& link, CloseReason reason, std::string_view text) {
  flatbuffers::FlatBufferBuilder builder;
  link.close(wire::write_goodbye(builder, static_cast<wire::Reason>(reason), text), reason, text);
}

}  // namespace statecast
