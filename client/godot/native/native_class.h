// Describes a C++ class so that GDScript can call it. This header does not need Godot's own.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "arguments.h"
#include "variant.h"

namespace statecast::godot {

struct NativeMethod {
  const char* name;
  /// Empty, having done nothing, if the arguments are not those that the method takes.
  std::optional<Variant> (*call)(void* instance, std::span<const Variant* const> arguments);
};

/// A subclass of RefCounted.
struct NativeClass {
  const char* name;
  /// Null if only `make_object` makes its objects.
  void* (*create)();
  void (*destroy)(void* instance);
  std::vector<NativeMethod> methods;
};

/// A new object, which owns `instance`.
Variant make_object(const NativeClass& type, void* instance);

namespace detail {

template <typename Member>
struct Signature;

template <typename Result, typename Self, typename... Parameters>
struct Signature<Result (Self::*)(Parameters...)> {
  template <auto Member>
  static std::optional<Variant> call(void* instance, std::span<const Variant* const> arguments) {
    if (arguments.size() != sizeof...(Parameters)) return std::nullopt;
    const auto invoke = [&](const auto&... values) -> std::optional<Variant> {
      if (!(values && ...)) return std::nullopt;
      if constexpr (std::is_void_v<Result>) {
        (static_cast<Self*>(instance)->*Member)(*values...);
        return Variant{};
      } else {
        return Variant{(static_cast<Self*>(instance)->*Member)(*values...)};
      }
    };
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return invoke(read_argument<std::remove_cvref_t<Parameters>>(*arguments[Index])...);
    }(std::index_sequence_for<Parameters...>{});
  }
};

template <typename Result, typename Self, typename... Parameters>
struct Signature<Result (Self::*)(Parameters...) const>
    : Signature<Result (Self::*)(Parameters...)> {};

}  // namespace detail

template <auto Member>
NativeMethod method(const char* name) {
  return {name, detail::Signature<decltype(Member)>::template call<Member>};
}

}  // namespace statecast::godot
