// The users of a server that has no secret. A guest's client keeps a random secret, and only a hash
// of that secret is stored, recorded or logged.
#pragma once

#include "core/limits.h"
#include "room/resume_keys.h"

namespace statecast {

inline bool is_guest_secret(std::string_view text) {
  return text.size() == 32 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// It is too long to be the user of any token.
inline std::string guest_user(std::string_view secret) { return "guest:" + hash_of_key(secret); }
inline bool is_guest(std::string_view user) { return user.size() > limits::user_bytes; }

}  // namespace statecast
