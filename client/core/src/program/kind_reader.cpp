#include "program/kind_reader.h"

#include "core/text.h"

namespace statecast::client {
namespace {

/// The runtime asks only for the size of a text, a record or an element.
Type type_with_words(std::size_t words) { return Type::text(words * text_bytes_per_word); }

Type collection_type(const VariableLayout& layout) {
  const Type element = type_with_words(layout.members.back().words);
  return layout.type == VariableType::List
             ? Type::list(element, layout.capacity)
             : Type::map(type_with_words(layout.members.front().words), element, layout.capacity);
}

}  // namespace

void KindReader::read_variables(const wire::KindProgram& source) {
  require(flatbuffers::VectorLength(source.variables()) <= limits::variables,
          "there are too many variables");
  if (!require(source.persistent_words() <= limits::own_words, "the record is too large") ||
      !copier.spend(std::uint64_t{source.persistent_words()} * sizeof(Word)))
    return;
  behaviour.initial.resize(source.persistent_words());
  is_claimed_.resize(source.persistent_words());
  predicted.visible.resize(definition.layouts.size());
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(source.variables()); ++i)
    read_variable(*source.variables()->Get(i));
  require(std::ranges::count(predicted.visible, nullptr) == 0, "a visible variable is missing");
}

void KindReader::read_variable(const wire::StoredVariable& source) {
  require(source.type() <= Type::Map && (!source.has_rate() || source.type() == Type::Float),
          "a variable has an unknown type");
  if (!require(source.low() <= source.high() && source.high() >= -max_word,
               "a variable's bounds are crossed"))
    return;
  const auto base = static_cast<Type::Base>(source.type());
  const bool has_size = base == Type::Text || base == Type::Record;
  Variable& added = behaviour.variables.emplace_back(
      Variable{.type = has_size ? type_with_words(source.words()) : base,
               .slot = source.slot(),
               .bounds = {saturate(source.low()), source.high()},
               .has_rate = source.has_rate()});
  claim(added.slot, added.record_words());
  if (source.goal() >= 0) {
    added.goal = &variable(source.goal(), 1);
    require(added.has_rate && added.goal->goal == nullptr, "a variable cannot have that goal");
  }
  if (source.word() < 0) {
    if (require(!added.type.is_collection(), "a list or a map is not visible"))
      by_slot_[added.slot] = &added;
    return;
  }

  const auto word = static_cast<std::size_t>(source.word());
  if (!require(word < definition.variable_of_word.size(), "there is no such word")) return;
  const std::size_t index = definition.variable_of_word[word];
  const VariableLayout& layout = definition.layouts[index];
  if (!require(static_cast<Type::Base>(layout.type) == base && layout.words == added.type.words(),
               "a variable's type is not the manifest's"))
    return;
  if (layout.is_collection()) {
    added.type = collection_type(layout);
    added.collection = static_cast<std::uint16_t>(predicted.collections.size());
    predicted.collections.push_back({layout.first_word});
  }
  by_slot_[added.slot] = predicted.visible[index] =
      behaviour.variables_by_key[name_key(layout.name)] = &added;
}

Slot KindReader::claim(Slot first, std::size_t count) {
  if (!require(std::uint64_t{first} + count <= is_claimed_.size(), "a slot is outside the record"))
    return 0;
  for (std::size_t slot = first; slot < first + count; ++slot) {
    require(!is_claimed_[slot], "a slot is used twice");
    is_claimed_[slot] = true;
  }
  return first;
}

const Variable& KindReader::variable(Word slot, std::size_t words) const {
  static const Variable blank;
  const auto found = by_slot_.find(slot);
  if (!require(found != by_slot_.end(), "there is no such variable")) return blank;
  const Type& type = found->second->type;
  require(words == 0 || (type.words() == words && !type.is_collection()),
          "a variable has the wrong size");
  return *found->second;
}

const Variable& KindReader::assigned(Word slot, std::size_t words) const {
  const Variable* velocity = velocity_variable_at(slot);
  return velocity != nullptr && velocity->type.words() == words ? *velocity : variable(slot, words);
}

const Variable* KindReader::collection(Word slot) const {
  const auto found = by_slot_.find(slot);
  if (found == by_slot_.end() || !found->second->type.is_collection()) return nullptr;
  predicted.collections[found->second->collection].is_used = true;
  return found->second;
}

CompiledExpression::ColumnRef KindReader::column(const wire::FormulaColumn& source) const {
  const auto* tables = manifest_.tables();
  if (!require(source.table() < flatbuffers::VectorLength(tables), "there is no such table"))
    return {};
  const auto [table, is_new] = tables_.try_emplace(source.table());
  if (is_new) table->second = read_table(*tables->Get(source.table()));
  require(source.column() < table->second.columns.size(), "there is no such column");
  return {&table->second, source.column()};
}

/// The manifest's reader has checked that the cells fit the rows and the columns.
Table KindReader::read_table(const wire::DataTable& source) const {
  Table table;
  table.set_keys(copier.list(source.rows(), [](const wire::Choice& row) {
    Name name;
    name.key = row.word();
    return name;
  }));
  const std::span<const Word> cells = copier.view(source.cells());
  table.columns = copier.list(source.columns(), [&](const wire::Variable& each) {
    const std::size_t words = each.type() == wire::VariableType::Text
                                  ? text_words(each.capacity())
                                  : Type{static_cast<Type::Base>(each.type())}.words();
    Column read;
    for (std::size_t row = 0; row < table.keys.size(); ++row) {
      for (const Word word :
           cells.subspan(cells.size() / table.keys.size() * row + each.word(), words))
        read.cells.push_back(saturate(word));
    }
    return read;
  });
  return table;
}

void KindReader::add_work(std::uint64_t steps) const {
  work_ = std::min(work_ + std::min(steps, program_work + 1) * rounds_, program_work + 1);
}

void KindReader::repeat(std::uint64_t rounds, FunctionRef<void()> read) const {
  // The runtime stops a machine's loops at this many rounds.
  const std::uint64_t outer =
      std::exchange(rounds_, std::min<std::uint64_t>(rounds_ * rounds, limits::loop_rounds));
  read();
  rounds_ = outer;
}

Fixed KindReader::number(Word raw, Fixed low, Fixed high) const {
  return require(raw >= low.raw() && raw <= high.raw(), "a number is out of range")
             ? Fixed::from_raw(raw)
             : low;
}

StateId KindReader::state(std::size_t id) const {
  return require(id < definition.states.size(), "there is no such state") ? static_cast<StateId>(id)
                                                                          : StateId::Root;
}

EventId KindReader::event(Word id) const {
  const bool exists = id >= 0 && id < std::ssize(game.events.entries());
  return require(exists, "there is no such event") ? static_cast<EventId>(id) : EventId::Any;
}

}  // namespace statecast::client
