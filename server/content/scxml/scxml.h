// Converts W3C SCXML charts to behaviours, so that they use the same compiler and interpreter as
// YAML.
#pragma once

#include <optional>

#include "document/diagnostics.h"

namespace statecast {

/// Returns the equivalent behaviour, whose nodes have the places of the XML that they came from. A
/// feature with no equivalent, such as <script> or <invoke>, is reported and left out, so that
/// other errors can be found. Check `diagnostics` before using the result.
std::optional<Node> read_scxml(std::string_view bytes, const std::string& file_name,
                               Diagnostics& diagnostics);

}  // namespace statecast
