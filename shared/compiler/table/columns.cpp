#include "compiler/table/columns.h"

#include "compiler/table/cell_number.h"

namespace statecast {
namespace {

using CellWords = std::vector<Word>;

std::string_view text_in(const Node& cell) { return without_blank_ends(cell.text); }
bool is_blank(const Node& cell) { return text_in(cell).empty() && cell.items.empty(); }

/// A spreadsheet writes its bools in its user's language.
std::optional<bool> truth_in(const Node& cell) {
  using Words = std::initializer_list<std::string_view>;
  const std::string text = lower_case(text_in(cell));
  const auto is_in = [&](Words words) { return std::ranges::count(words, text) > 0; };
  if (is_in({"true", "yes", "wahr", "vrai", "vero", "waar", "verdadero", "verdadeiro", "ИСТИНА"}))
    return true;
  if (is_in({"false", "no", "falsch", "faux", "falso", "onwaar", "ЛОЖЬ"})) return false;
  return std::nullopt;
}

/// What a spreadsheet shows for a formula that has failed: #REF!, #N/A or #NV, or Err:502.
bool is_formula_error(std::string_view text) {
  if (text.starts_with("Err:")) return parse_number<int>(text.substr(4)).has_value();
  const bool is_missing = text == "#NV" || (text.starts_with("#N/") && text.size() == 4);
  return is_missing ||
         (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?')) &&
          text.find_first_of("abcdefghijklmnopqrstuvwxyz ") == std::string_view::npos);
}

/// Whether some number can be read only with a decimal point, and some only with a comma.
struct DecimalMarks {
  bool point = false;
  bool comma = false;
};

/// A cell's mistake is thrown as a NameError.
class ColumnReader {
 public:
  ColumnReader(GameDraft& draft, const Sheet& sheet, std::span<const Node* const> types)
      : draft_(draft), sheet_(sheet), declared_(types) {
    for (std::size_t column = 1; column < sheet.headings.size(); ++column) {
      const Node* type = types[column];
      const bool is_numeric =
          type == nullptr ? guess_type(column).is_number()
                          : type->text == "int" || type->text == "float" || type->text == "time";
      const DecimalMarks marks = is_numeric ? marks_in(column) : DecimalMarks{};
      sheet_marks_ = {sheet_marks_.point || marks.point, sheet_marks_.comma || marks.comma};
    }
  }

  Column read(std::size_t column) {
    Column made{column_name(sheet_.headings[column].text), type_of(column)};
    const bool is_guessed = declared_[column] == nullptr;
    if ((draft_.table_words += made.type.words() * sheet_.rows.size()) > limits::table_words) {
      draft_.diagnostics.error(sheet_.headings[column].place,
                               "a game's tables take at most {} MiB, and each text takes as much "
                               "as its column's longest",
                               limits::table_words * sizeof(Word) >> 20);
      return made;
    }
    decimal_mark_ = decimal_mark_of(column);
    by_lower_case_.clear();
    for (const std::string& name : choice_names(made.type))
      by_lower_case_.emplace(lower_case(name), name);
    for (const std::vector<Node>& row : sheet_.rows) {
      const Node& cell = row[column];
      CellWords words = Constant::blank(made.type).words;
      try {
        if (!is_blank(cell)) words = read_cell(cell, made.type);
      } catch (const NameError& error) {
        const bool may_be_text = is_guessed && made.type.base != Type::Text && !number_in(cell) &&
                                 !is_formula_error(text_in(cell));
        draft_.diagnostics.error(
            cell.place, R"(row "{}", column "{}": {}{})", text_in(row.front()), made.name,
            error.message,
            may_be_text
                ? R"(, as the column's other cells are; if they are all text, say so under "columns")"
                : "");
      }
      made.cells.insert(made.cells.end(), words.begin(), words.end());
    }
    if (is_guessed && made.type.base == Type::Float) narrow_to_ints(column, made);
    return made;
  }

 private:
  std::optional<CellNumber> number_in(const Node& cell) const {
    std::optional<CellNumber> number = read_cell_number(cell.text);
    if (!number || sheet_.separator != 0) return number;
    number->with_comma.reset();
    return number->with_point && cell.text.find(',') == std::string::npos ? number : std::nullopt;
  }

  std::size_t count_cells(std::size_t column, const auto& is_counted) const {
    return std::ranges::count_if(sheet_.rows,
                                 [&](const auto& row) { return is_counted(row[column]); });
  }

  Type text_type(std::size_t column) const {
    std::size_t longest = 0;
    for (const auto& row : sheet_.rows) longest = std::max(longest, text_in(row[column]).size());
    return Type::text(std::min(longest, limits::long_text_bytes));
  }

  /// By most of its cells, so that one mistyped number is reported and does not turn the rest to
  /// text.
  Type guess_type(std::size_t column) const {
    const std::size_t filled = count_cells(column, std::not_fn(is_blank));
    const auto are_most = [&](const auto& is_one) {
      return 2 * count_cells(column, is_one) >= filled;
    };
    if (are_most([&](const Node& cell) { return number_in(cell).has_value(); })) return Type::Float;
    if (are_most([](const Node& cell) { return truth_in(cell).has_value(); })) return Type::Bool;
    if (are_most([](const Node& cell) { return cell.is_list(); })) return Type::Vector;
    return text_type(column);
  }

  Type type_of(std::size_t column) const {
    const Node* declared = declared_[column];
    if (declared == nullptr) return guess_type(column);
    if (declared->text == "time") return Type::Float;
    if (declared->text == "text") return text_type(column);
    Context context{draft_};
    Type type = read_type(context, declared->text == "enum" ? choices_in(column) : *declared);
    type.may_be_none |= type.base == Type::Enum;
    if (type.fields().empty() && type.base != Type::Entity && !type.is_trigger()) return type;
    draft_.diagnostics.error(declared->place, "a column cannot hold {}", describe(type));
    return text_type(column);
  }

  Node choices_in(std::size_t column) const {
    Node choices = Node::list(declared_[column]->place);
    std::set<std::string> seen{"", std::string{none}};
    for (const auto& row : sheet_.rows) {
      const std::string text{text_in(row[column])};
      if (seen.insert(lower_case(text)).second) choices.add(Node::scalar(text, row[column].place));
    }
    return choices;
  }

  DecimalMarks marks_in(std::size_t column) const {
    DecimalMarks marks;
    for (const auto& row : sheet_.rows) {
      const std::optional<CellNumber> number = number_in(row[column]);
      marks.point |= number && !number->with_comma;
      marks.comma |= number && !number->with_point;
    }
    return marks;
  }

  /// Empty if nothing settles it. Another column may hold codes that only look like numbers, so it
  /// is believed only if the separator agrees.
  std::optional<char> decimal_mark_of(std::size_t column) const {
    const DecimalMarks own = marks_in(column);
    const DecimalMarks marks = own.point || own.comma ? own : sheet_marks_;
    if (marks.point == marks.comma) return std::nullopt;
    const bool is_unusual = sheet_.separator == (marks.comma ? ',' : ';');
    if (is_unusual && !own.point && !own.comma) return std::nullopt;
    return marks.comma ? ',' : '.';
  }

  /// A column of whole numbers holds ints, however the sheet formats them.
  void narrow_to_ints(std::size_t column, Column& made) const {
    std::vector<Word> ints;
    for (const auto& row : sheet_.rows) {
      const std::optional<CellNumber> number = number_in(row[column]);
      const Word raw = made.cells[ints.size()];
      if ((number && !number->unit.empty()) || raw % Fixed::scale != 0) return;
      ints.push_back(raw / Fixed::scale);
    }
    made.type = Type::Int;
    made.cells = std::move(ints);
  }

  CellWords read_cell(const Node& cell, const Type& type) const {
    const std::string_view text = text_in(cell);
    if (is_formula_error(text))
      throw NameError{fmt::format("the spreadsheet has the error {} here", text)};
    if (type.base == Type::Vector) {
      const bool is_bare = cell.is_scalar() && !text.starts_with('[');
      return evaluate(is_bare ? Node::scalar(fmt::format("[{}]", text)) : cell, type).words;
    }
    if (!cell.is_scalar()) throw NameError{"expected a single value, but found several"};
    if (type.base == Type::Text) {
      if (text.size() <= type.capacity) return pack_text(text, type.capacity);
      throw NameError{fmt::format("text holds at most {} bytes", type.capacity)};
    }
    if (type.is_number()) return read_number(cell, type);
    if (type.base != Type::Bool) return read_name(text, type);
    if (const std::optional<bool> truth = truth_in(cell)) return {*truth ? 1 : 0};
    if (text == "1" || text == "0") return {text == "1" ? 1 : 0};
    throw NameError{fmt::format("\"{}\" is not true or false", text)};
  }

  std::string spelling_of(std::string_view text, const CellNumber& number) const {
    if (!number.with_point || !number.with_comma)
      return number.with_point.value_or(number.with_comma.value_or(""));
    if (!number.is_ambiguous() || decimal_mark_)
      return decimal_mark_ == ',' ? *number.with_comma : *number.with_point;
    if (!sheet_marks_.comma && sheet_.separator == ',' && text.find('.') != std::string_view::npos)
      return *number.with_point;
    throw NameError{fmt::format(
        R"("{}" could be {} or {}; write a whole number with no separator, and a fraction with more or fewer than three decimals)",
        text, *number.with_point, *number.with_comma)};
  }

  CellWords read_number(const Node& cell, const Type& type) const {
    const std::string_view text = text_in(cell);
    const std::optional<CellNumber> number = number_in(cell);
    if (!number) throw NameError{fmt::format("\"{}\" is not a number", text)};
    const std::string spelling = spelling_of(text, *number);
    if (const auto whole = parse_number<Word>(spelling);
        whole && number->unit.empty() && type.base == Type::Int)
      return {*whole};
    const Constant value = evaluate(
        Node::scalar(spelling + (number->unit == "%" ? " / 100" : number->unit)), Type::Float);
    const Word raw = value.words[0];
    constexpr Word least_rounded = 10;  // Which is then within 5% of what was written.
    if (value.exact && std::abs(raw) < least_rounded) {
      throw NameError{fmt::format(
          "{} is too small for a float, which is exact to 4 decimals; scale the column up", text)};
    }
    if (std::abs(raw) == max_word)
      throw NameError{
          fmt::format(R"({} is too large for a float; declare the column as int or text)", text)};
    if (type.base == Type::Float) return {raw};
    if (raw % Fixed::scale == 0) return {raw / Fixed::scale};
    throw NameError{fmt::format("{} is not a whole number", text)};
  }

  /// Of a row or a choice. Spreadsheets are apt to change the case of what is typed.
  CellWords read_name(std::string_view text, const Type& type) const {
    if (type.includes(Type::enumeration(std::array{std::string{text}}))) return {name_key(text)};
    const auto found = by_lower_case_.find(lower_case(text));
    if (found != by_lower_case_.end()) return {name_key(found->second)};
    if (lower_case(text) == none) return {0};
    throw NameError{fmt::format("\"{}\" is not {}{}", text,
                                type.base == Type::Row ? describe(type) : "one of its choices",
                                suggest(text, choice_names(type)))};
  }

  Constant evaluate(const Node& node, const Type& type) const {
    Context context{draft_};
    Diagnostics found;
    const auto compiled = compile_expression(node, {type}, context, found);
    const auto value = compiled ? compiled->constant() : std::nullopt;
    if (!value)
      throw NameError{found.ok() ? "expected a constant" : found.errors().front().message};
    return *value;
  }

  GameDraft& draft_;
  const Sheet& sheet_;
  std::span<const Node* const> declared_;
  std::map<std::string, std::string> by_lower_case_;  ///< The names that the column may hold.
  std::optional<char> decimal_mark_;                  ///< Of the column.
  DecimalMarks sheet_marks_;
};

Column key_column(const Sheet& sheet, const Table& table) {
  const auto is_whole = [](const Name& key) {
    const auto number = parse_number<Word>(key.text);
    return number && std::to_string(*number) == key.text;
  };
  std::size_t longest = 0;
  for (const Name& key : table.keys) longest = std::max(longest, key.text.size());
  const bool is_numbered = !table.keys.empty() && std::ranges::all_of(table.keys, is_whole);
  Column column{column_name(sheet.headings.front().text),
                is_numbered ? Type::Int : Type::text(longest), true};
  for (const Name& key : table.keys) {
    for (const Word word : is_numbered ? CellWords{parse_number<Word>(key.text).value_or(0)}
                                       : pack_text(key.text, column.type.capacity))
      column.cells.push_back(word);
  }
  return column;
}

}  // namespace

void read_columns(GameDraft& draft, const Sheet& sheet, std::span<const Node* const> types,
                  Table& table) {
  table.columns.push_back(key_column(sheet, table));
  ColumnReader reader{draft, sheet, types};
  for (std::size_t column = 1; column < sheet.headings.size(); ++column)
    table.columns.push_back(reader.read(column));
}

}  // namespace statecast
