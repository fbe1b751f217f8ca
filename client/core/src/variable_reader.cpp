#include "variable_reader.h"

#include <algorithm>

#include "core/text.h"

namespace statecast::client {
namespace {

constexpr std::size_t no_variable = SIZE_MAX;
/// About what a node of a map takes, for the copier's budget.
constexpr std::size_t node_bytes = 128;

/// Empty for the extremes of a word's range, which mean that there is no bound.
std::optional<double> to_bound(Word word, VariableType type) {
  if (word <= -max_word || word == max_word) return std::nullopt;
  return type == VariableType::Int ? static_cast<double>(word) : to_float(word);
}

}  // namespace

VariableReader::VariableReader(const wire::Manifest& manifest, ManifestCopier& copier)
    : manifest_(manifest), copier_(copier) {
  rows_ = copier_.list(manifest.tables(), [&](const wire::DataTable& table) {
    return std::make_shared<const VariableLayout::Choices>(read(table.rows()));
  });
}

VariableLayout::Choices VariableReader::read(
    const flatbuffers::Vector<flatbuffers::Offset<wire::Choice>>* choices) {
  VariableLayout::Choices names;
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(choices); ++i) {
    if (!copier_.spend(node_bytes)) break;
    const wire::Choice& choice = *choices->Get(i);
    names.emplace(choice.word(), copier_.keep(copier_.text(choice.name())));
  }
  return names;
}

std::vector<VariableLayout> VariableReader::read(const Variables* variables, VariableType widest) {
  return copier_.list(variables, [&](const wire::Variable& each) { return read(each, widest); });
}

VariableLayout VariableReader::read(const wire::Variable& source, VariableType widest) {
  const auto type = static_cast<VariableType>(source.type());
  copier_.require(source.type() <= wire::VariableType::MAX, "a variable has an unknown type");
  copier_.require(type <= widest, "a list, a map or a record is where none may be");
  copier_.require(source.visible_to() <= wire::Visibility::MAX,
                  "a variable has an unknown visibility");
  if (!copier_.require(source.low() <= source.high() && source.high() >= -max_word,
                       "a variable's bounds are crossed"))
    return {};
  VariableLayout layout{.name = copier_.keep(copier_.text(source.name())),
                        .type = type,
                        .first_word = source.word(),
                        .bounds = {saturate(source.low()), source.high()},
                        .visible_to = source.visible_to(),
                        .choices = read(source.choices())};
  if (type == VariableType::Vector) layout.words = 3;
  if (type == VariableType::Text) layout.words = text_words(source.capacity());
  if (type == VariableType::Row &&
      copier_.require(source.table() < rows_.size(), "there is no such table"))
    layout.rows = rows_[source.table()];
  if (type >= VariableType::Record) read_members(source, layout);
  copier_.require(layout.words >= 1 && layout.words <= limits::value_words,
                  "a variable has no words, or too many");
  return layout;
}

void VariableReader::read_members(const wire::Variable& source, VariableLayout& layout) {
  const bool is_record = layout.type == VariableType::Record;
  layout.members = read(source.members(), is_record ? VariableType::Row : VariableType::Record);
  const std::size_t words = map_words(layout.members).size();
  if (is_record) {
    layout.words = words;
    return;
  }
  layout.stride = words;
  layout.capacity = source.capacity();
  copier_.require(layout.members.size() == (layout.type == VariableType::Map ? 2 : 1),
                  "a list or a map has the wrong members");
  copier_.require(layout.stride * layout.capacity <= limits::collection_words,
                  "a list or a map is too large");
}

std::vector<std::size_t> VariableReader::map_words(const std::vector<VariableLayout>& layouts) {
  std::size_t count = 0;
  for (const VariableLayout& layout : layouts) count += layout.words;
  if (!copier_.spend(std::uint64_t{count} * sizeof count)) return {};

  std::vector<std::size_t> variable_of_word(count, no_variable);
  for (std::size_t variable = 0; variable < layouts.size(); ++variable) {
    const VariableLayout& layout = layouts[variable];
    if (!copier_.require(layout.first_word + layout.words <= count,
                         "there is a gap between variables"))
      break;
    for (std::size_t& owner : std::span(variable_of_word).subspan(layout.first_word, layout.words))
      copier_.require(std::exchange(owner, variable) == no_variable, "two variables share a word");
  }
  return variable_of_word;
}

std::vector<FieldInfo> VariableReader::describe(const Variables* variables) {
  return describe(variables, read(variables));
}

std::vector<FieldInfo> VariableReader::describe(const Variables* variables,
                                                const std::vector<VariableLayout>& layouts) {
  auto layout = layouts.begin();
  return copier_.list(variables,
                      [&](const wire::Variable& each) { return describe(each, *layout++); });
}

FieldInfo VariableReader::describe(const wire::Variable& source, const VariableLayout& layout) {
  FieldInfo field{.name = std::string{layout.name},
                  .type = layout.type,
                  .choices = copier_.list(source.choices(),
                                          [&](auto& each) { return copier_.text(each.name()); }),
                  .visible_to = static_cast<Visibility>(layout.visible_to)};
  if (layout.type == VariableType::Text) {
    field.bytes = source.capacity();
    field.max = static_cast<double>(std::clamp<Word>(source.high(), 0, source.capacity()));
  } else if (layout.is_collection()) {
    field.max = static_cast<double>(layout.capacity);
  } else if (layout.type <= VariableType::Int || layout.type == VariableType::Vector) {
    field.min = to_bound(source.low(), layout.type);
    field.max = to_bound(source.high(), layout.type);
  }
  if (layout.rows) field.table = copier_.text(manifest_.tables()->Get(source.table())->name());
  if (!layout.members.empty()) field.members = describe(source.members(), layout.members);
  const std::span<const Word> initial = copier_.view(source.initial());
  if (!initial.empty() && copier_.require(initial.size() == layout.words && !layout.is_collection(),
                                          "an initial value has the wrong size"))
    field.initial = layout.decode(initial);
  return field;
}

TableInfo VariableReader::describe(const wire::DataTable& source) {
  const std::vector<VariableLayout> columns = read(source.columns(), VariableType::Row);
  const std::size_t row_words = map_words(columns).size();
  TableInfo table{describe(source.columns(), columns),
                  copier_.list(source.rows(), [&](auto& row) { return copier_.text(row.name()); })};
  std::span<const Word> cells = copier_.view(source.cells());
  if (!copier_.require(cells.size() == std::uint64_t{row_words} * table.keys.size(),
                       "a table's cells do not fit its rows and columns"))
    return {};
  for (const std::string& key : table.keys) {
    Values& row = table.rows[key];
    for (const VariableLayout& column : columns) {
      Value cell = column.decode(cells.subspan(column.first_word));
      const auto* text = std::get_if<std::string>(&cell);
      if (!copier_.spend(node_bytes + column.name.size() + (text != nullptr ? text->size() : 0)))
        return {};
      row[std::string{column.name}] = std::move(cell);
    }
    cells = cells.subspan(row_words);
  }
  return table;
}

void VariableReader::describe_tables(GameInfo& game) {
  for (flatbuffers::uoffset_t i = 0; i < rows_.size() && copier_.ok(); ++i) {
    const wire::DataTable& source = *manifest_.tables()->Get(i);
    game.tables[copier_.text(source.name())] = describe(source);
  }
}

}  // namespace statecast::client
