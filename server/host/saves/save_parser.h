// Parses the JSON of a save, in time that is in proportion to its size.
#pragma once

#include "net/http/json.h"

namespace statecast::saves {

/// Null if the text is no JSON. Throws SaveError if it nests too deep, or an object repeats a key.
Json parse_ordered(std::string_view text);

}  // namespace statecast::saves
