#include "recording/restore.h"

#include <fmt/format.h>

#include "recording/entity_reader.h"
#include "recording/keyframe.h"
#include "recording/tick_batch.h"

namespace statecast {
namespace {

/// Returns whether each entity slot is accounted for exactly once.
bool take_remainder(const stored::Remainder& remainder, Snapshot& snapshot) {
  snapshot.hash = remainder.hash();
  snapshot.searches_booked = std::clamp<Word>(remainder.searches_booked(), 0, INT32_MAX);
  for (const std::uint32_t id : *remainder.vacancies()) snapshot.vacancies.push_back({id});
  for (const std::uint32_t id : *remainder.switched_blockers())
    snapshot.switched_blockers.push_back({id});
  for (const stored::Seat* seat : *remainder.seats()) {
    if (!fits(*seat)) return false;
    snapshot.seats[{seat->player()}] = {seat->user()->str(), seat->key_hash()->str(),
                                        seat->connected(),
                                        flatbuffers::GetString(seat->parameters())};
  }

  std::vector<EntityIndex> slots{remainder.spent_slots()->begin(), remainder.spent_slots()->end()};
  for (const EntityId id : snapshot.vacancies) slots.push_back(id.index());
  for (const SavedEntity& saved : snapshot.entities) slots.push_back(saved.entity.index());
  std::ranges::sort(slots);
  for (const EntityIndex slot : slots) {
    if (slot != snapshot.slots++) return false;
  }
  return slots.size() <= limits::entities;
}

bool has_its_room(const Game& game, const Snapshot& snapshot) {
  const auto is_room = [&](const SavedEntity& saved) {
    return saved.entity.id() == room_entity && saved.entity.kind == game.room;
  };
  return !game.room || std::ranges::any_of(snapshot.entities, is_room);
}

}  // namespace

std::optional<DecodedKeyframe> KeyframeReader::add(const stored::Keyframe& block) {
  if (!is_consistent(block)) blocks_.damaged("its fields do not fit its entities");
  snapshot_.tick = {block.tick()};
  EntityReader reader{block, game_};
  for (const stored::Entity* entity : *block.entities()) {
    std::optional<SavedEntity> saved = reader.read(*entity);
    if (!saved)
      blocks_.damaged(fmt::format("entity {} is not one that its game could have", entity->id()));
    if (snapshot_.entities.size() == limits::entities) blocks_.damaged("it has too many entities");
    snapshot_.entities.push_back(std::move(*saved));
  }
  const stored::Remainder* remainder = block.remainder();
  if (remainder == nullptr) return std::nullopt;
  if (!take_remainder(*remainder, snapshot_) || !has_its_room(game_, snapshot_))
    blocks_.damaged("its entities do not make up a world");
  return DecodedKeyframe{std::exchange(snapshot_, {}), remainder->digest()};
}

World KeyframeReader::restore(const DecodedKeyframe& keyframe, const WorldOptions& options) const {
  World world{game_, keyframe.snapshot, options};
  if (world.digest() != keyframe.digest) blocks_.damaged("its entities do not match their digest");
  return world;
}

std::optional<DecodedKeyframe> read_keyframe(BlockReader& blocks, const Game& game) {
  KeyframeReader reader{blocks, game};
  for (const stored::Block* block = blocks.next(); block != nullptr; block = blocks.next()) {
    if (block->keyframe() == nullptr) blocks.damaged("it should hold a keyframe");
    if (auto keyframe = reader.add(*block->keyframe())) return keyframe;
  }
  return std::nullopt;
}

}  // namespace statecast
