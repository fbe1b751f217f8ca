// The C API's numbers and vectors, from and to those of the client's core.
#pragma once

#include "statecast.h"
#include "statecast/callbacks.h"

namespace statecast::c {

inline statecast_vector to_c(const client::Vector& v) { return {v.x, v.y, v.z}; }

constexpr statecast_type to_c(client::VariableType type) {
  return static_cast<statecast_type>(type);
}
static_assert(to_c(client::VariableType::Text) == STATECAST_TYPE_TEXT);

constexpr statecast_control_type to_c(client::ControlType type) {
  return static_cast<statecast_control_type>(type);
}
static_assert(to_c(client::ControlType::Entity) == STATECAST_CONTROL_ENTITY);

/// The core numbers its own reasons straight after the server's, so a new goodbye moves them.
/// Those of the C API must stay.
inline constexpr int own_reasons_shift =
    STATECAST_REASON_OTHER - static_cast<int>(client::Reason::Other);

constexpr statecast_reason to_c(client::Reason reason) {
  return static_cast<int>(reason) + (reason < client::Reason::Other ? 0 : own_reasons_shift);
}
static_assert(to_c(client::Reason::Replaced) == STATECAST_REASON_REPLACED);
static_assert(to_c(client::Reason::BadFrame) == STATECAST_REASON_BAD_FRAME);

constexpr client::Reason reason_from_c(statecast_reason reason) {
  if (reason >= 0 && reason < static_cast<int>(client::Reason::Other)) {
    return static_cast<client::Reason>(reason);
  }
  if (reason < STATECAST_REASON_OTHER || reason > STATECAST_REASON_BAD_FRAME) {
    return client::Reason::Other;
  }
  return static_cast<client::Reason>(reason - own_reasons_shift);
}

}  // namespace statecast::c
