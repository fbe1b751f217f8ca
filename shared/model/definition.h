// A named expression or a named action. It is compiled anew wherever it is used, so a compiled game
// keeps only its source, for the expressions of scenarios and tools.
#pragma once

#include <map>

#include "document/node.h"
#include "statecast/type.h"

namespace statecast {

using Constants = std::map<std::string, Constant, std::less<>>;

struct Tuning {
  Constants values;
};

struct Definition {
  std::string name;
  std::vector<std::string> parameters;
  Node body;
  std::shared_ptr<const Tuning> tuning;  ///< Of its file. Null for the game's own file.
};

using Definitions = std::map<std::string, std::shared_ptr<const Definition>, std::less<>>;

}  // namespace statecast
