// The check that a client starts with one Hello, and the Goodbye that ends its connection.
#pragma once

#include <fmt/format.h>

#include "room/identity.h"
#include "room/link.h"
#include "wire/codec.h"

namespace statecast {

struct Goodbye {
  CloseReason reason;
  std::string text;
  std::string travel_pass;
};

inline Goodbye no_ticket() {
  return {CloseReason::Unauthorized,
          "the ticket is missing, used or too old; get one from POST /join"};
}

inline Goodbye too_slow() {
  return {CloseReason::TooSlow, "the client is not reading what the server sends"};
}

inline Goodbye shutting_down() { return {CloseReason::Shutdown, "the server is shutting down"}; }

/// Checks what `read_client_message` gave. Empty if the client may send that message now.
inline std::optional<Goodbye> protocol_error(const wire::ClientMessage* message, bool is_first) {
  if (message == nullptr)
    return {{CloseReason::Malformed, "this is not a ClientMessage of the Statecast protocol"}};
  const wire::Hello* hello = message->hello();
  if (is_first != (hello != nullptr))
    return {{CloseReason::Malformed, "the first message must be a Hello, and no later one may be"}};
  if (hello == nullptr || hello->protocol() == wire::protocol_version) return std::nullopt;
  return {
      {CloseReason::VersionMismatch, fmt::format("the client speaks protocol {}, and the server {}",
                                                 hello->protocol(), wire::protocol_version)}};
}

inline bool is_reconnecting(const wire::Hello& hello, const Identity& identity) {
  return !flatbuffers::GetStringView(hello.resume_key()).empty() || !identity.may_join;
}

inline void say_goodbye(Link& link, CloseReason reason, std::string_view text,
                        std::string_view travel_pass = {}) {
  flatbuffers::FlatBufferBuilder builder;
  link.close(wire::write_goodbye(builder, reason, text, travel_pass), reason, text);
}

}  // namespace statecast
