#include "statecast/maths.h"

#include <bit>
#include <cmath>

namespace statecast {
namespace {

// The series below run on 30 binary places, well beyond what a Fixed keeps.
constexpr Word unit = Word{1} << 30;
constexpr Word half_pi = 1'686'629'713;
constexpr Word tan_sixteenth_turn = 444'758'426;
constexpr Fixed quarter_turn = Fixed::from_int(90);

__extension__ using UnsignedWide = unsigned __int128;

/// By Newton's method, from above.
[[gnu::cold]] Word nearest_large_root(UnsignedWide square) {
  const int half =
      32 + static_cast<int>(std::bit_width(static_cast<std::uint64_t>(square >> 64))) / 2;
  UnsignedWide root = ((UnsignedWide{1} << half) + (square >> half)) / 2 + 1;
  for (auto next = (root + square / root) / 2; next < root; next = (root + square / root) / 2)
    root = next;
  return saturate(static_cast<Wide>(square - root * root > root ? root + 1 : root));
}

/// The square root, to the nearest whole number, of a square below 2^62.
Word nearest_small_root(Word square) {
  // The float is only a first guess: however it is rounded, the integers have the last word.
  auto root = static_cast<Word>(std::sqrt(static_cast<double>(square)));
  root += root * (root + 1) < square ? 1 : 0;
  while (root * (root + 1) < square) ++root;
  while (root > 0 && root * (root - 1) >= square) --root;
  return root;
}

[[gnu::always_inline]] inline Word nearest_root(UnsignedWide square) {
  return square >> 62 == 0 ? nearest_small_root(static_cast<Word>(square))
                           : nearest_large_root(square);
}

/// The raw degrees whose tangent is `rise / run`, where 0 <= rise <= run.
Word arctangent(Word rise, Word run) {
  Word t = multiply_divide(rise, unit, run);
  // The series converges quickly only near zero, so measure steep angles from 45 degrees.
  const bool steep = t > tan_sixteenth_turn;
  const Word from_diagonal = (t - unit) * unit / (t + unit);
  t = steep ? from_diagonal : t;
  // No term is negative, and unsigned division by the unit is just a shift.
  constexpr auto one = static_cast<std::uint64_t>(unit);
  const auto square = static_cast<std::uint64_t>(t * t) / one;
  std::uint64_t sum = 0;
  for (Word n = 13; n > 0; n -= 2) sum = unit / n - sum * square / one;
  const Word angle =
      multiply_divide(t * static_cast<Word>(sum) / unit, quarter_turn.raw(), half_pi);
  return angle + (steep ? quarter_turn.raw() / 2 : 0);
}

}  // namespace

Fixed sqrt(Fixed value) {
  if (value <= Fixed{}) return {};
  return Fixed::from_raw(nearest_root(static_cast<UnsignedWide>(value.raw()) * Fixed::scale));
}

Fixed length(const Vec3& v) {
  const auto square = [](Fixed a) { return static_cast<UnsignedWide>(raw_square(a)); };
  return Fixed::from_raw(nearest_root(square(v.x) + square(v.y) + square(v.z)));
}

Fixed sin(Fixed degrees) {
  const Fixed turn = shortest_turn(wrapped_yaw(degrees));
  const Fixed acute = std::min(abs(turn), full_turn / 2 - abs(turn));
  const Word x = multiply_divide(acute.raw(), half_pi, quarter_turn.raw());
  const Word square = x * x / unit;
  Word sum = unit;
  for (Word n = 12; n > 0; n -= 2) sum = unit - sum * square / unit / (n * (n + 1));
  const Fixed size = Fixed::ratio(x * sum / unit, unit);
  return turn < Fixed{} ? -size : size;
}

Fixed cos(Fixed degrees) { return sin(wrapped_yaw(degrees) + quarter_turn); }

Fixed yaw_of(const Vec3& direction) {
  const Word across = abs(direction.x).raw();
  const Word along = abs(direction.z).raw();
  // The octant is as good as random, so these are selections and not branches.
  constexpr Word turn = full_turn.raw();
  Word yaw = arctangent(std::min(across, along), std::max(across, along));
  yaw = across <= along ? yaw : turn / 4 - yaw;
  yaw = direction.z < Fixed{} ? turn / 2 - yaw : yaw;
  return wrapped_yaw(Fixed::from_raw(direction.x < Fixed{} ? turn - yaw : yaw));
}

}  // namespace statecast
