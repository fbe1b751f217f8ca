// Rebuilds entities from a keyframe's named fields. This is the inverse of `each_field`.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <unordered_map>

#include "stored/recording_generated.h"
#include "world/fields.h"

namespace statecast {

class EntityReader {
 public:
  /// The keyframe must have passed `is_consistent`.
  EntityReader(const stored::Keyframe& keyframe, const Game& game);

  /// Call it for each of the keyframe's entities in order. Returns nothing for an invalid entity.
  std::optional<SavedEntity> read(const stored::Entity& entity);

 private:
  /// Reads a field of the current entity, or of its lag history while `moment_` is not 0.
  Word get(const FieldId& field) {
    const Hash key = combine(field.key(), moment_);
    const auto known = numbers_by_key_.find(key);
    return values_[known == numbers_by_key_.end() ? look_up(field, key) : known->second];
  }
  /// Finds a field's index in `values_` by its name, and remembers it under `key`.
  [[gnu::noinline]] std::uint32_t look_up(const FieldId& field, Hash key);
  Fixed number(const FieldId& field) { return Fixed::from_raw(saturate(get(field))); }
  Tick tick(const FieldId& field) { return Tick::from_word(get(field)); }
  EntityId id(const FieldId& field) { return EntityId::from_word(get(field)); }
  Vec3 vector(FieldName name) {
    return {number({name, "x"}), number({name, "y"}), number({name, "z"})};
  }

  std::optional<SavedEntity> read_present(EntityId entity);
  Actor read_actor(EntityId entity);
  std::vector<Word> read_record(const Behaviour& behaviour);
  void read_state(const Behaviour& behaviour, StateId state, const MutableConfiguration& into);
  LayerState read_layer(const Layer& layer);
  std::vector<PendingEvent> read_pending_events();

  const stored::Keyframe& keyframe_;
  const Game& game_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_by_name_;
  boost::unordered_flat_map<Hash, std::uint32_t> numbers_by_key_;  ///< Formats each name only once.
  std::vector<Word> values_;  ///< By name index. The last item stays 0, for absent names.
  flatbuffers::uoffset_t next_field_ = 0;
  std::size_t moment_ = 0;  ///< The lag history entry being read, from 1; 0 for the present.
};

}  // namespace statecast
