// All that a game was compiled from: what a recording keeps in order to stand alone.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/compile.h"

namespace statecast {

/// The bytes of files, by their paths from the game's folder.
using Files = std::map<std::string, std::string>;

struct Sources {
  std::string main = "game.yaml";
  Files files;
  std::vector<Override> overrides;

  bool operator==(const Sources&) const = default;
};

}  // namespace statecast
