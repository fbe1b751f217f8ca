// Turns the curves that move a clip's root into the "root_path" of an animator's document.
#pragma once

#include <vector>

#include "document/node.h"
#include "statecast/function_ref.h"

namespace statecast::assets {

/// A number over time, as glTF and Unity both keep it.
struct Curve {
  enum class Interpolation : std::uint8_t { Cubic, Linear, Step };
  struct Key {
    double seconds = 0;
    double value = 0;
    double slope_in = 0;
    double slope_out = 0;
  };

  Interpolation interpolation = Interpolation::Cubic;
  std::vector<Key> keys;

  /// Zero if it has no keys.
  double at(double seconds) const;
};

/// In metres, along the entity's own axes.
struct RootCurve {
  Curve x, z;

  /// Whether it goes further from its start than a standing character sways.
  bool moves() const;
};

/// Gives a clip the part of the curve between two times, if it moves. The clip gets root motion
/// only where an animator asks for it.
void write_root_path(const RootCurve& curve, double start, double end, Node& clip);

}  // namespace statecast::assets
