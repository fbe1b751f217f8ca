// Numbers as spreadsheets write them: "1,234.5", "1.234,5", "1 234", "25%", "1,5 s".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace statecast {

/// A cell's two readings, each spelt as an expression would. At least one is given.
struct CellNumber {
  std::optional<std::string> with_point;  ///< If the decimal mark is a point, and commas group.
  std::optional<std::string> with_comma;
  std::string unit;  ///< "%", a unit of time, or nothing.

  bool is_ambiguous() const { return with_point && with_comma && with_point != with_comma; }
};

/// Empty if it is no number.
std::optional<CellNumber> read_cell_number(std::string_view text);

}  // namespace statecast
