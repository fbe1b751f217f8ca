// The inverse of `each_field`: an entity from the named fields of a keyframe.
#pragma once

#include <unordered_map>

#include "stored/recording_generated.h"
#include "world/fields.h"

namespace statecast {

class EntityReader {
 public:
  /// The keyframe must be whole.
  EntityReader(const stored::Keyframe& keyframe, const Game& game);

  /// Call it for each of the keyframe's entities in turn. Empty for one that is not sound.
  std::optional<SavedEntity> read(const stored::Entity& entity);

 private:
  /// Of the present entity, or of the moment of its past that is being read.
  Word get(const FieldId& field);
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
  std::unordered_map<Hash, std::uint32_t> numbers_by_key_;  ///< So that a name is spelt out once.
  std::vector<Word> values_;  ///< By the number of the name. The last is for those that it lacks.
  flatbuffers::uoffset_t next_field_ = 0;
  std::size_t moment_ = 0;  ///< From 1; 0 for the present.
};

}  // namespace statecast
