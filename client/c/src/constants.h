// Converts enums and vectors between the C API and the client's core.
#pragma once

#include "statecast.h"
#include "statecast/callbacks.h"

namespace statecast::c {

inline statecast_vector to_c(const client::Vector& v) { return {v.x, v.y, v.z}; }

constexpr statecast_type to_c(client::VariableType type) {
  return static_cast<statecast_type>(type);
}
static_assert(to_c(client::VariableType::Map) == STATECAST_TYPE_MAP);

constexpr statecast_control_type to_c(client::ControlType type) {
  return static_cast<statecast_control_type>(type);
}
static_assert(to_c(client::ControlType::Entity) == STATECAST_CONTROL_ENTITY);

constexpr statecast_view to_c(client::LevelInfo::View view) {
  return static_cast<statecast_view>(view);
}
static_assert(to_c(client::LevelInfo::View::Side) == STATECAST_VIEW_SIDE);
static_assert(static_cast<int>(client::LevelInfo::Surface::OneWay) == STATECAST_SURFACE_ONE_WAY);

constexpr statecast_reason to_c(client::Reason reason) { return static_cast<int>(reason); }
static_assert(to_c(client::Reason::Unavailable) == STATECAST_REASON_UNAVAILABLE);
static_assert(to_c(client::Reason::BadFrame) == STATECAST_REASON_BAD_FRAME);

constexpr client::Reason reason_from_c(statecast_reason reason) {
  const bool is_known = (reason >= 0 && reason <= STATECAST_REASON_UNAVAILABLE) ||
                        (reason >= STATECAST_REASON_OTHER && reason <= STATECAST_REASON_BAD_FRAME);
  return is_known ? static_cast<client::Reason>(reason) : client::Reason::Other;
}

}  // namespace statecast::c
