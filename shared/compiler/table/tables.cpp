// Compiles a game's tables. All get their keys before any gets its columns, since a cell may name a
// row of another table.
#include "compiler/table/columns.h"

namespace statecast {
namespace {

struct TableDraft {
  Table& table;
  Node declaration;
  Sheet sheet;
};

const Node* open_rows(GameDraft& draft, const Fields& fields, const Node& entry) {
  const Node* file = fields.find("file");
  if ((file == nullptr) == (fields.find("rows") == nullptr)) {
    draft.diagnostics.error(entry.key_place, R"(a table needs either a "file" or "rows")");
    return nullptr;
  }
  if (file == nullptr) return fields.find("rows");
  return read_text(*file, draft.diagnostics) ? draft.documents(*file) : nullptr;
}

std::vector<Name> read_keys(GameDraft& draft, const Sheet& sheet) {
  std::vector<Name> keys;
  std::map<std::string, const Node*> seen;
  for (const std::vector<Node>& row : sheet.rows) {
    const Node& cell = row.front();
    const std::string key{without_blank_ends(cell.text)};
    const auto [first, is_new] = seen.emplace(lower_case(key), &cell);
    const std::string& heading = sheet.headings.front().text;
    if (key.empty() || key.size() > limits::name_bytes || printable(key) != key) {
      draft.diagnostics.error(
          cell.place, R"(this row needs a key in column "{}", of 1 to {} bytes on one line)",
          heading, limits::name_bytes);
    } else if (lower_case(key) == none) {
      draft.diagnostics.error(cell.place, R"("{}" means no row, so give this one another key)",
                              key);
    } else if (!is_new) {
      draft.diagnostics.error(
          cell.place,
          R"(row "{}", column "{}": the row at {} has this key too; if keys repeat, add a first column of numbers)",
          key, heading, to_string(first->second->place));
    }
    keys.emplace_back(key);
    draft.game.choices.insert(key);
  }
  // Nothing else tells a spreadsheet's last line from a row.
  constexpr std::array<std::string_view, 8> totals{"total", "totals", "grand total", "sum",
                                                   "summe", "gesamt", "somme",       "totaal"};
  if (keys.size() > 1 &&
      std::ranges::count(totals, trimmed(lower_case(keys.back().text), ":")) > 0) {
    draft.diagnostics.error(
        sheet.rows.back().front().place,
        R"(row "{}" looks like a sum of the others; delete it, or else move it up)",
        keys.back().text);
  }
  return keys;
}

std::optional<std::size_t> find_column(GameDraft& draft, const Sheet& sheet, const Node& name) {
  const auto names =
      names_of(sheet.headings, [](const Node& each) { return column_name(each.text); });
  return read_choice(Node::scalar(column_name(name.text), name.place), "column", names,
                     draft.diagnostics);
}

void define_table(GameDraft& draft, const TableDraft& made) {
  const Fields fields = draft.fields(made.declaration, grammar::table);
  std::vector<const Node*> types(made.sheet.headings.size());
  for (const Node& entry : fields.entries("columns")) {
    const std::optional<std::size_t> column = find_column(draft, made.sheet, entry.key_node());
    if (column == 0)
      draft.diagnostics.error(entry.key_place,
                              "the first column holds the keys, and takes no type");
    if (column) types[*column] = &entry;
  }
  read_columns(draft, made.sheet, types, made.table);
  for (const Node& name : fields.list("visible")) {
    if (const auto column = find_column(draft, made.sheet, name))
      made.table.columns[*column].is_visible = true;
  }
}

}  // namespace

void read_tables(GameDraft& draft, std::span<const Node> entries) {
  if (entries.size() > limits::tables)
    return draft.diagnostics.error(entries.back().key_place, "a game may have at most {} tables",
                                   limits::tables);
  const std::size_t errors_before = draft.diagnostics.error_count();
  std::vector<TableDraft> tables;
  for (const Node& entry : entries) {
    if (!check_value_name(draft, entry, "a table")) continue;
    if (std::ranges::count(grammar::type.words, entry.key) > 0 || entry.key == "time")
      draft.diagnostics.error(entry.key_place, "\"{}\" is a type, and cannot name a table",
                              entry.key);
    Node declaration = entry.is_scalar() ? Node::map(entry.place) : entry;
    if (entry.is_scalar()) declaration.set("file", entry);
    const Node* rows = open_rows(draft, draft.fields(declaration, grammar::table), entry);
    std::optional<Sheet> sheet =
        rows != nullptr ? read_sheet(*rows, draft.diagnostics) : std::nullopt;
    if (!sheet) continue;

    Table& table = draft.game.tables.emplace_back();
    table.name = entry.key;
    table.index = tables.size();
    table.set_keys(read_keys(draft, *sheet));
    draft.table_hashes.push_back(hash_of(*rows));
    tables.push_back({table, std::move(declaration), std::move(*sheet)});
  }
  if (draft.diagnostics.error_count() != errors_before) return;
  for (const TableDraft& table : tables) define_table(draft, table);
}

}  // namespace statecast
