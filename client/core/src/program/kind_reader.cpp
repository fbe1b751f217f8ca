#include "program/kind_reader.h"

namespace statecast::client {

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
  require(source.type() <= Type::Text && (!source.has_rate() || source.type() == Type::Float),
          "a variable has an unknown type");
  if (!require(source.low() <= source.high() && source.high() >= -max_word,
               "a variable's bounds are crossed"))
    return;
  Variable& added =
      behaviour.variables.emplace_back(Variable{.type = static_cast<Type::Base>(source.type()),
                                                .slot = source.slot(),
                                                .bounds = {saturate(source.low()), source.high()},
                                                .has_rate = source.has_rate()});
  claim(added.slot, added.has_rate ? std::tuple_size_v<Ramp::Words> : added.type.words());
  if (source.goal() >= 0) {
    added.goal = &variable(source.goal(), 1);
    require(added.has_rate && added.goal->goal == nullptr, "a variable cannot have that goal");
  }
  by_slot_[added.slot] = &added;
  if (source.word() < 0) return;

  const auto word = static_cast<std::size_t>(source.word());
  if (!require(word < definition.variable_of_word.size(), "there is no such word")) return;
  const std::size_t index = definition.variable_of_word[word];
  require(static_cast<Type::Base>(definition.layouts[index].type) == added.type.base,
          "a variable's type is not the manifest's");
  predicted.visible[index] = behaviour.variables_by_key[name_key(definition.layouts[index].name)] =
      &added;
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
  require(words == 0 || found->second->type.words() == words, "a variable has the wrong size");
  return *found->second;
}

const Variable& KindReader::assigned(Word slot, std::size_t words) const {
  const Variable* velocity = velocity_variable_at(slot);
  return velocity != nullptr && velocity->type.words() == words ? *velocity : variable(slot, words);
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
