#include "compiler/table/sheet.h"

#include <map>

#include "core/text.h"
#include "document/fields.h"

namespace statecast {
namespace {

Sheet from_lists(const Node& document, Diagnostics& diagnostics) {
  Sheet sheet{.headings = document.items.front().items,
              .separator = document.text.empty() ? '\0' : document.text.front()};
  for (const Node& row : std::span{document.items}.subspan(1)) {
    if (row.is_list() && row.items.size() == sheet.headings.size()) {
      sheet.rows.push_back(row.items);
    } else {
      diagnostics.error(row.place, "expected a list of {} cells, one for each heading",
                        sheet.headings.size());
    }
  }
  return sheet;
}

/// A misspelt name would make a column of its own, and leave the intended cell empty.
void warn_of_misspelt_columns(const Sheet& sheet, Diagnostics& diagnostics) {
  const auto is_given = [](const Node& cell) { return !cell.key.empty(); };
  for (std::size_t column = 1; column < sheet.headings.size(); ++column) {
    const auto has_it = [&](const std::vector<Node>& row) { return is_given(row[column]); };
    if (std::ranges::count_if(sheet.rows, has_it) != 1) continue;
    const std::vector<Node>& row = *std::ranges::find_if(sheet.rows, has_it);
    std::vector<std::string> lacking;
    for (std::size_t other = 1; other < row.size(); ++other) {
      if (!is_given(row[other])) lacking.push_back(sheet.headings[other].text);
    }
    if (const std::string hint = suggest(row[column].key, lacking); hint.starts_with("; did"))
      diagnostics.warning(row[column].key_place, "no other row has \"{}\"{}", row[column].key,
                          hint);
  }
}

Sheet from_maps(const Node& document, Diagnostics& diagnostics) {
  Sheet sheet;
  std::map<std::string, std::size_t> columns;
  if (document.is_map()) sheet.headings.push_back(Node::scalar("key", document.place));
  for (const Node& row : document.items) {
    for (const Node& cell : read_entries(row, diagnostics)) {
      if (columns.try_emplace(cell.key, sheet.headings.size()).second)
        sheet.headings.push_back(cell.key_node());
    }
  }
  if (sheet.headings.size() > limits::table_columns ||
      sheet.headings.size() * document.items.size() > limits::table_cells)
    return sheet;
  for (const Node& row : document.items) {
    auto& cells = sheet.rows.emplace_back(sheet.headings.size(), Node{.place = row.place});
    if (document.is_map()) cells.front() = row.key_node();
    for (const Node& cell : row.is_map() ? row.items : std::span<const Node>{})
      cells[columns.at(cell.key)] = cell;
  }
  warn_of_misspelt_columns(sheet, diagnostics);
  return sheet;
}

void check_headings(const Sheet& sheet, Diagnostics& diagnostics) {
  std::map<std::string, const Node*> seen;
  for (const Node& heading : sheet.headings) {
    const std::string name = column_name(heading.text);
    if (name.empty() || name.size() > limits::name_bytes || printable(name) != name) {
      diagnostics.error(heading.place, "a heading needs 1 to {} bytes, on one line",
                        limits::name_bytes);
    } else if (const auto [first, is_new] = seen.emplace(name, &heading); !is_new) {
      diagnostics.error(heading.place, "two columns are named \"{}\"; the other is at {}", name,
                        to_string(first->second->place));
    }
  }
}

}  // namespace

std::string column_name(std::string_view heading) {
  std::string name = lower_case(without_blank_ends(heading));
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::optional<Sheet> read_sheet(const Node& document, Diagnostics& diagnostics) {
  const std::size_t errors_before = diagnostics.error_count();
  const bool has_lists =
      document.is_list() && !document.items.empty() && document.items.front().is_list();
  Sheet sheet = has_lists ? from_lists(document, diagnostics) : from_maps(document, diagnostics);
  const std::size_t rows = document.items.size() - (has_lists ? 1 : 0);
  if (sheet.headings.empty()) {
    diagnostics.error(document.place, "expected a table's rows, as in \"sword: {{ price: 10 }}\"");
  } else if (rows > limits::table_rows || sheet.headings.size() > limits::table_columns ||
             rows * sheet.headings.size() > limits::table_cells) {
    diagnostics.error(
        document.place,
        "a table has at most {} rows, {} columns and {} cells, and this has {} rows of {}",
        limits::table_rows, limits::table_columns, limits::table_cells, rows,
        sheet.headings.size());
  }
  check_headings(sheet, diagnostics);
  return diagnostics.error_count() == errors_before ? std::optional{std::move(sheet)}
                                                    : std::nullopt;
}

}  // namespace statecast
