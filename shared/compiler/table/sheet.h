// A table as it is written: headings and cells, whichever form its file has.
#pragma once

#include <optional>

#include "document/diagnostics.h"

namespace statecast {

struct Sheet {
  std::vector<Node> headings;
  /// Each has a cell for every heading, and starts with its key. A cell may be empty.
  std::vector<std::vector<Node>> rows;
  /// Whether "1.250" is sure to have a decimal point. A spreadsheet that separates cells with
  /// anything but commas may be one that groups thousands with points.
  bool prefers_points = true;
};

/// The document is a map from keys to rows, a list of rows that are maps, or a list of lists whose
/// first has the headings. A CSV file becomes the last, with its separator as the list's text.
/// Empty after an error.
std::optional<Sheet> read_sheet(const Node& document, Diagnostics& diagnostics);

}  // namespace statecast
