// A table as it is written: headings and cells, whichever form its file has.
#pragma once

#include <optional>

#include "document/diagnostics.h"

namespace statecast {

/// What expressions call the column under a heading: "Max HP" is `max_hp`.
std::string column_name(std::string_view heading);

struct Sheet {
  std::vector<Node> headings;
  /// Each has a cell for every heading, and starts with its key. A cell may be empty.
  std::vector<std::vector<Node>> rows;
  /// Between the cells of a CSV file. It is 0 for YAML, whose numbers have only one spelling.
  char separator = 0;
};

/// The document is a map from keys to rows, a list of rows that are maps, or a list of lists whose
/// first has the headings. A CSV file becomes the last, with its separator as the list's text.
/// Empty after an error.
std::optional<Sheet> read_sheet(const Node& document, Diagnostics& diagnostics);

}  // namespace statecast
