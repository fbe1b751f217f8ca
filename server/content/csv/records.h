// Splits CSV text into records, with libcsv.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace statecast::csv {

struct Record {
  int line = 0;  ///< On which it starts.
  std::vector<std::string> cells;
};

struct Records {
  char separator = ',';
  std::vector<Record> records;  ///< Without the blank ones.
  int bad_quote_line = 0;       ///< If not 0, a quote in the record on that line ended the reading.
};

/// Finds the separator: a comma, a semicolon, a tab or a bar. Lines must end with LF.
Records split(std::string_view text);

}  // namespace statecast::csv
