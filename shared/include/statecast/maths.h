// Vectors, roots and angles, in integers so that every machine gets the same answer.
//
// Space is right-handed, in metres, with Y up. Angles are degrees. A yaw of 0 faces +Z and a yaw
// of 90 faces +X.
#pragma once

#include <array>
#include <span>

#include "statecast/fixed.h"

namespace statecast {

struct Vec3 {
  Fixed x, y, z;

  constexpr bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(const Vec3& v, Fixed k) { return {v.x * k, v.y * k, v.z * k}; }
constexpr Vec3 operator*(const Vec3& v, Word n) { return {v.x * n, v.y * n, v.z * n}; }

constexpr Fixed dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// A vector as a record stores it.
constexpr std::array<Word, 3> vector_words(const Vec3& v) {
  return {v.x.raw(), v.y.raw(), v.z.raw()};
}
constexpr Vec3 to_vector(std::span<const Word> words) {
  return {Fixed::from_raw(words[0]), Fixed::from_raw(words[1]), Fixed::from_raw(words[2])};
}

/// `v` without its height.
constexpr Vec3 flat(const Vec3& v) { return {v.x, {}, v.z}; }

/// A Vec3 stored in half the room. See Fixed32.
struct Vec3Packed {
  Fixed32 x, y, z;

  constexpr Vec3Packed() = default;
  // NOLINTBEGIN(google-explicit-constructor): this is a way to store a Vec3.
  constexpr Vec3Packed(const Vec3& v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator Vec3() const { return {x, y, z}; }
  // NOLINTEND(google-explicit-constructor)

  constexpr bool operator==(const Vec3Packed&) const = default;
};

/// Zero for a negative number.
Fixed sqrt(Fixed value);
Fixed length(const Vec3& v);

/// The square of a length in raw units: exact, for comparing distances within the world.
constexpr Wide raw_square(Fixed a) { return Wide{a.raw()} * a.raw(); }
constexpr Wide raw_square(const Vec3& v) {
  return raw_square(v.x) + raw_square(v.y) + raw_square(v.z);
}

/// `v` stretched from its present length to a new one. The zero vector stays as it is.
constexpr Vec3 resized(const Vec3& v, Fixed from, Fixed to) {
  if (from == Fixed{}) return {};
  return {scaled(v.x, to, from), scaled(v.y, to, from), scaled(v.z, to, from)};
}

/// `v` at length 1. The zero vector stays as it is.
inline Vec3 normalised(const Vec3& v) { return resized(v, length(v), Fixed::one()); }
/// `v`, shortened if it is longer than `most`.
inline Vec3 at_most(const Vec3& v, Fixed most) {
  return raw_square(v) <= raw_square(most) ? v : resized(v, length(v), most);
}
/// A vector that points up.
constexpr Vec3 up(Fixed height) { return {{}, height, {}}; }

inline constexpr Fixed full_turn = Fixed::from_int(360);

/// The same angle, from 0 up to but not including 360.
constexpr Fixed wrapped_yaw(Fixed degrees) {
  return degrees >= Fixed{} && degrees < full_turn ? degrees : wrap(degrees, full_turn);
}

/// The same angle, from -180 up to but not including 180.
constexpr Fixed shortest_turn(Fixed degrees) {
  return wrap(degrees + full_turn / 2, full_turn) - full_turn / 2;
}

Fixed sin(Fixed degrees);
Fixed cos(Fixed degrees);

/// The direction that a yaw faces, of length 1.
inline Vec3 heading(Fixed yaw) { return {sin(yaw), {}, cos(yaw)}; }
/// A direction that is a quarter turn of yaw on from `v`, seen from above.
constexpr Vec3 across(const Vec3& v) { return {v.z, {}, -v.x}; }
/// `v`, which is in the frame of something that faces `ahead`, in the world's frame.
constexpr Vec3 turned_to(const Vec3& v, const Vec3& ahead) {
  return across(ahead) * v.x + Vec3{{}, v.y, {}} + ahead * v.z;
}

/// The yaw that faces along `direction`, from 0 up to but not including 360.
Fixed yaw_of(const Vec3& direction);

}  // namespace statecast
