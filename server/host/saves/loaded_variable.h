// One variable of a save, as today's files read it, together with all of it that they cannot read.
#pragma once

#include "host/saves/save_format.h"

namespace statecast::saves {

class LoadedVariable {
 public:
  using Words = std::vector<Word>;

  /// `stored` is an array of the variable's values, the latest first. `initial` stands in for what
  /// cannot be read. The type must outlive it.
  LoadedVariable(const Type& type, Range bounds, std::span<const Word> initial, Json stored);

  const Words& words() const { return words_; }
  /// An array of the stored values, or of their parts, that are not in `words`.
  const Json& kept() const { return kept_; }
  /// What to store once the variable has changed to `live`.
  Json to_json(std::span<const Word> live) const;

 private:
  void take_value(Range bounds, std::span<const Word> initial);
  void take_fields(std::span<const Word> initial);
  void take_elements();
  /// Gives each element of `elements` the unknown fields that it was loaded with.
  void restore_unknown_fields(std::span<const Word> live, Json& elements) const;
  /// What tells an element from the others, even after its numbers have changed.
  Words identity_of(std::span<const Word> element) const;

  const Type* type_;
  Words words_;
  Json kept_;
  std::vector<std::string> stand_ins_;  ///< A record's fields for which nothing could be read.
  std::vector<Json> unknown_fields_;    ///< Of each element of a collection. Null if it has none.
};

}  // namespace statecast::saves
