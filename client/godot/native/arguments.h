// Reads the arguments that GDScript passes as the types that the client core takes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "statecast/value.h"
#include "variant.h"

namespace statecast::godot {

using Bytes = std::span<const std::uint8_t>;

/// Empty if the argument has another type, or is out of range.
template <typename Type>
std::optional<Type> read_argument(const Variant& argument);

template <>
std::optional<bool> read_argument(const Variant& argument);
template <>
std::optional<double> read_argument(const Variant& argument);
template <>
std::optional<std::uint32_t> read_argument(const Variant& argument);
template <>
std::optional<std::string> read_argument(const Variant& argument);
template <>
std::optional<client::Vector> read_argument(const Variant& argument);
template <>
std::optional<Bytes> read_argument(const Variant& argument);
template <>
std::optional<client::Values> read_argument(const Variant& argument);

}  // namespace statecast::godot
