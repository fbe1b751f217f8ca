// Reads a CSV file, as spreadsheets save them and people type them.
#pragma once

#include <optional>
#include <string_view>

#include "document/diagnostics.h"

namespace statecast {

/// Gives a list of lists: the header, and then each row that is not blank. The list's text is the
/// file's separator. A cell's place is its row's line, and its number in that row.
std::optional<Node> read_csv(std::string_view bytes, const std::string& file_name,
                             Diagnostics& diagnostics);

}  // namespace statecast
