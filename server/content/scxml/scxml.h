// W3C SCXML charts to behaviours, so that they run on the same compiler and interpreter as YAML.
#pragma once

#include <optional>

#include "document/diagnostics.h"

namespace statecast {

/// The behaviour that means what the chart means, with the places of the XML that each part came
/// from. What has no equivalent (scripts, invoke) is reported by name and left out, so that other
/// errors can be found: ask `diagnostics` whether the result is fit to use.
std::optional<Node> read_scxml(std::string_view bytes, const std::string& file_name,
                               Diagnostics& diagnostics);

}  // namespace statecast
