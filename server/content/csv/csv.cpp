#include "content/csv/csv.h"

#include <algorithm>

#include "compiler/table/cell_number.h"
#include "content/csv/records.h"
#include "content/text_file.h"
#include "core/text.h"

namespace statecast {
namespace {

using csv::Record;

std::size_t filled_cells(const Record& record) {
  return record.cells.size() - std::ranges::count(record.cells, "");
}

bool follows_a_blank_line(std::span<const Record> records, std::size_t index) {
  return records[index].line > records[index - 1].line + 1;
}

/// The header is the first record that is no title. A title fills fewer cells than most rows do,
/// and either two at most or no more than half as many as the header. If it fills several, a blank
/// line sets it apart.
std::size_t find_header(std::span<const Record> records) {
  const auto has_number = [](const Record& record) {
    return std::ranges::any_of(record.cells,
                               [](auto& cell) { return read_cell_number(cell).has_value(); });
  };
  const auto widest_of = [](std::span<const Record> some) {
    std::size_t widest = 0;
    for (const Record& record : some) widest = std::max(widest, filled_cells(record));
    return widest;
  };
  const auto first_with = [&](std::size_t cells) {
    const auto has_enough = [&](const Record& record) { return filled_cells(record) >= cells; };
    return static_cast<std::size_t>(std::ranges::find_if(records, has_enough) - records.begin());
  };
  const std::size_t widest = widest_of(records);
  const std::size_t wide = first_with(std::min(widest, std::max<std::size_t>(2, widest / 2) + 1));
  if (wide == 0) return 0;

  const std::size_t title = widest_of(records.first(wide));
  const std::span<const Record> rows = records.subspan(wide);
  const auto wider =
      std::ranges::count_if(rows, [&](const Record& row) { return filled_cells(row) > title; });
  const bool has_title = 2 * wider > std::ssize(rows) && !has_number(rows.front()) &&
                         (title == 1 || follows_a_blank_line(records, wide));
  // Otherwise the wide record is data, under a header that lacks a heading.
  return has_title ? wide : first_with(std::min<std::size_t>(title, 2));
}

class SheetBuilder {
 public:
  SheetBuilder(const Record& header, Place file, Diagnostics& diagnostics)
      : header_(header), file_(std::move(file)), diagnostics_(diagnostics) {}

  /// Columns with no heading are left out, and must be empty.
  Node row_of(const Record& record) const {
    Node row = Node::list(place_of(record, 0));
    for (std::size_t i = 0; i < std::max(record.cells.size(), header_.cells.size()); ++i) {
      const bool has_heading = i < header_.cells.size() && !header_.cells[i].empty();
      if (has_heading && i >= record.cells.size()) {
        diagnostics_.error(
            place_of(record, i),
            R"(this row ends before column "{}"; an empty cell still needs its separator)",
            header_.cells[i]);
        break;
      }
      if (has_heading) {
        row.items.push_back(Node::scalar(record.cells[i], place_of(record, i)));
      } else if (i < record.cells.size() && !record.cells[i].empty()) {
        diagnostics_.error(
            place_of(record, i),
            R"(column {} has no heading in the header on line {}, but has "{}" here; a cell with the separator in it needs quotes)",
            i + 1, header_.line, abbreviated(record.cells[i], limits::text_bytes));
      }
    }
    if (&record != &header_ && record.cells == header_.cells)
      diagnostics_.error(row.place, "this repeats the header on line {}", header_.line);
    return row;
  }

 private:
  Place place_of(const Record& record, std::size_t cell) const {
    return {file_.file, record.line, static_cast<int>(cell + 1)};
  }

  const Record& header_;
  Place file_;
  Diagnostics& diagnostics_;
};

}  // namespace

std::optional<Node> read_csv(std::string_view bytes, const std::string& file_name,
                             Diagnostics& diagnostics) {
  const Place file = Place::in_file(file_name);
  const std::optional<std::string> text = decode_text(bytes, file, diagnostics);
  if (!text) return std::nullopt;
  const auto [separator, records, bad_quote_line] = csv::split(*text);
  if (bad_quote_line != 0) {
    diagnostics.error(
        {file.file, bad_quote_line, 1},
        R"(a quote in this row is out of place or never closed; a cell with a quote in it is written "5"" blade")");
    return std::nullopt;
  }
  if (records.empty()) {
    diagnostics.error(file, "the file has no header; its first row must name the columns");
    return std::nullopt;
  }

  const auto is_single = [](const Record& record) { return filled_cells(record) == 1; };
  if (records.size() > 1 && follows_a_blank_line(records, 1) &&
      std::ranges::all_of(records, is_single)) {
    diagnostics.error({file.file, records.front().line, 1},
                      "in a table of one column, this could be a title or the header; delete it, "
                      "or else the blank line after it");
    return std::nullopt;
  }

  const std::size_t errors_before = diagnostics.error_count();
  const auto rows = std::span{records}.subspan(find_header(records));
  const auto& headings = rows.front().cells;
  if (const auto number = std::ranges::find_if(
          headings, [](auto& cell) { return read_cell_number(cell).has_value(); });
      number != headings.end()) {
    diagnostics.error(
        {file.file, rows.front().line, static_cast<int>(number - headings.begin() + 1)},
        R"(this row is taken as the header, but "{}" is a number; the first row must name the columns)",
        *number);
    return std::nullopt;
  }
  const SheetBuilder builder{rows.front(), file, diagnostics};
  Node sheet = Node::list({file.file, rows.front().line, 1});
  sheet.text = separator;
  for (const Record& record : rows) sheet.items.push_back(builder.row_of(record));
  return diagnostics.error_count() == errors_before ? std::optional{std::move(sheet)}
                                                    : std::nullopt;
}

}  // namespace statecast
