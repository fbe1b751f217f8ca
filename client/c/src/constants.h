// Converts enums and vectors between the C API and the client's core.
#pragma once

#include "statecast.h"
#include "statecast/callbacks.h"

namespace statecast::c {

inline statecast_vector to_c(const client::Vector& v) { return {v.x, v.y, v.z}; }

constexpr statecast_type to_c(client::VariableType type) {
  return static_cast<statecast_type>(type);
}
static_assert(to_c(client::VariableType::Text) == STATECAST_TYPE_TEXT);

/// It borrows the name, and any text.
inline statecast_value to_field(statecast_name name, const client::Value& value) {
  statecast_value field{.name = name, .type = STATECAST_TYPE_FLOAT, .text = ""};
  if (const auto* number = std::get_if<double>(&value)) {
    field.number = *number;
  } else if (const auto* flag = std::get_if<bool>(&value)) {
    field.type = STATECAST_TYPE_BOOL;
    field.integer = *flag ? 1 : 0;
    field.number = *flag ? 1 : 0;
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    field.type = STATECAST_TYPE_TEXT;
    field.text = text->c_str();
  } else {
    field.type = STATECAST_TYPE_VECTOR;
    field.vector = to_c(std::get<client::Vector>(value));
  }
  return field;
}

constexpr statecast_control_type to_c(client::ControlType type) {
  return static_cast<statecast_control_type>(type);
}
static_assert(to_c(client::ControlType::Entity) == STATECAST_CONTROL_ENTITY);

constexpr statecast_reason to_c(client::Reason reason) { return static_cast<int>(reason); }
static_assert(to_c(client::Reason::Unavailable) == STATECAST_REASON_UNAVAILABLE);
static_assert(to_c(client::Reason::BadFrame) == STATECAST_REASON_BAD_FRAME);

constexpr client::Reason reason_from_c(statecast_reason reason) {
  const bool is_known = (reason >= 0 && reason <= STATECAST_REASON_UNAVAILABLE) ||
                        (reason >= STATECAST_REASON_OTHER && reason <= STATECAST_REASON_BAD_FRAME);
  return is_known ? static_cast<client::Reason>(reason) : client::Reason::Other;
}

}  // namespace statecast::c
