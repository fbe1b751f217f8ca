// The keys of a kind's fields, worked out at load so that hashing an entity need not.
#pragma once

#include <vector>

#include "statecast/hash.h"

namespace statecast {

struct Kind;

struct FieldKeys {
  struct OfState {
    Hash active_term = 0;  ///< The whole term, since the field is 1 in every active state.
    Hash entered = 0, status = 0;
    std::vector<Hash> frame;
  };

  struct OfLayer {
    Hash since = 0, entered = 0, fade = 0, interruption = 0, ordered = 0, rank = 0;
    /// Of the first track.
    Hash state = 0, time = 0, length = 0, speed = 0, share = 0, progress = 0;
  };

  Hash kind_term = 0;
  std::vector<Hash> persistent;  ///< By slot.
  std::vector<OfState> states;
  std::vector<OfLayer> layers;

  static FieldKeys of(const Kind& kind);
};

}  // namespace statecast
