// The hashing behind tick hashes and names. Recordings depend on every constant here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace statecast {

using Hash = std::uint64_t;

inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

/// The SplitMix64 finaliser: a bijection in which every input bit moves half the output.
constexpr Hash scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

constexpr Hash combine(Hash hash, std::uint64_t value) {
  return scramble(hash + value * golden_step);
}

/// Stands for a name wherever a number that survives renumbering is needed. Never negative or 0.
constexpr std::int64_t name_key(std::string_view name) {
  Hash hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return static_cast<std::int64_t>(scramble(hash) >> 1 | 1);
}

/// A name and its key.
struct Name {
  std::string text;
  std::int64_t key = 0;

  Name() = default;
  explicit Name(std::string name) : text(std::move(name)), key(name_key(text)) {}
};

}  // namespace statecast
