#include "recording/keyframe.h"

#include <fmt/format.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "recording/tick_batch.h"

namespace statecast {
namespace {

constexpr std::size_t fields_per_block = 1 << 16;

using NamedFields = std::map<std::string, Word>;

std::optional<std::string> first_different(const NamedFields& a, const NamedFields& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  if (in_a == a.end() && in_b == b.end()) return std::nullopt;
  return in_b == b.end() || (in_a != a.end() && in_a->first < in_b->first) ? in_a->first
                                                                           : in_b->first;
}

/// Calls `visit(key, name, value)` for an entity's fields, and for the fields of its lag history.
/// `name` is a function, so that a name is formatted only when it is needed.
template <typename AnyWorld, typename Visit>
void each_kept_field(const AnyWorld& world, const Entity& entity, const Visit& visit) {
  const auto visit_present = [&](const FieldId& field, Word value) {
    if (value != 0) visit(field.key(), [&] { return field.text(); }, value);
  };
  each_field(world, entity, visit_present);
  for (const Variable* variable : world.population().kind_of(entity).behaviour.collections) {
    const Collection& words = world.population().collections(entity)[variable->collection];
    visit_present(fields::collection_size(*variable), std::ssize(words));
    for (std::size_t i = 0; i < words.size(); ++i)
      visit_present(fields::collection_word(*variable, i), words[i]);
  }
  for (std::size_t number = 1; const LagHistory::Sample& moment : world.lag_samples(entity)) {
    const auto visit_past = [&](const FieldId& field, Word value) {
      if (value == 0) return;
      visit(combine(field.key(), number), [&] { return past_field_name(number, field); }, value);
    };
    visit_past({"(ticks ago)"}, world.now() - moment.tick + 1);
    fields::of_actor(moment.actor, visit_past);
    fields::of_record(world.population().kind_of(entity).behaviour, moment.record, visit_past);
    ++number;
  }
}

template <typename AnyWorld>
flatbuffers::Offset<stored::Remainder> write_remainder(flatbuffers::FlatBufferBuilder& builder,
                                                       const AnyWorld& world) {
  const std::span<const Entity> slots = world.population().slots();
  std::vector<bool> is_vacant(slots.size());
  std::vector<std::uint32_t> vacancies;
  for (const EntityId id : world.population().vacancies()) {
    vacancies.push_back(id.number);
    is_vacant[id.index()] = true;
  }
  std::vector<std::uint32_t> spent;
  for (EntityIndex index = 1; index < slots.size(); ++index) {
    if (!slots[index].id() && !is_vacant[index]) spent.push_back(index);
  }
  std::vector<std::uint32_t> switched;
  for (const EntityId id : world.switched_blockers()) switched.push_back(id.number);
  std::vector<flatbuffers::Offset<stored::Seat>> seats;
  for (const auto& [player, seat] : world.seats())
    seats.push_back(write_seat(builder, player, seat));
  return stored::CreateRemainderDirect(builder, &vacancies, &spent, world.searches_booked(),
                                       &switched, &seats, world.hash(), world.digest());
}

template <typename AnyWorld>
flatbuffers::Offset<stored::Keyframe> write_block(flatbuffers::FlatBufferBuilder& builder,
                                                  const AnyWorld& world, std::size_t& next_slot,
                                                  flatbuffers::Optional<std::uint32_t> game_since) {
  const std::span<const Entity> slots = world.population().slots();
  std::vector<stored::Entity> entities;
  std::vector<std::uint32_t> fields;
  std::vector<Word> values;
  std::vector<flatbuffers::Offset<flatbuffers::String>> names;
  boost::unordered_flat_map<Hash, std::uint32_t> name_indices;
  for (; next_slot < slots.size() && fields.size() < fields_per_block; ++next_slot) {
    if (!slots[next_slot].id()) continue;
    const std::size_t before = fields.size();
    each_kept_field(world, slots[next_slot], [&](Hash key, const auto& text, Word value) {
      const auto [name, is_new] = name_indices.try_emplace(key, names.size());
      if (is_new) names.push_back(builder.CreateString(text()));
      fields.push_back(name->second);
      values.push_back(value);
    });
    entities.emplace_back(slots[next_slot].id().number, fields.size() - before);
  }
  return stored::CreateKeyframeDirect(
      builder, world.now().number, &entities, &fields, &values, &names,
      next_slot == slots.size() ? write_remainder(builder, world) : 0, game_since);
}

template <typename AnyWorld>
std::vector<StoredBytes> pack_blocks(const AnyWorld& world, Tick game_since) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<StoredBytes> blocks;
  for (std::size_t slot = 0; slot < world.population().slots().size();) {
    blocks.push_back(pack_block(builder, &stored::BlockBuilder::add_keyframe,
                                write_block(builder, world, slot, game_since.number)));
    blocks.back().shrink_to_fit();  // It had room for the uncompressed block.
  }
  return blocks;
}

}  // namespace

std::string past_field_name(std::size_t number, const FieldId& field) {
  return fmt::format("(past {}) {}", number, field.text());
}

flatbuffers::Offset<stored::Keyframe> write_keyframe(flatbuffers::FlatBufferBuilder& builder,
                                                     const World& world, std::size_t& next_slot) {
  return write_block(builder, world, next_slot, flatbuffers::nullopt);
}

std::vector<StoredBytes> pack_keyframe(const World& world, Tick game_since) {
  return pack_blocks(world, game_since);
}

std::vector<StoredBytes> pack_keyframe(const WorldCopy& world, Tick game_since) {
  return pack_blocks(world, game_since);
}

bool is_consistent(const stored::Keyframe& keyframe) {
  std::uint64_t fields = 0;
  for (const stored::Entity* entity : *keyframe.entities()) fields += entity->fields();
  for (const flatbuffers::String* name : *keyframe.names()) {
    if (name->size() > limits::field_name_bytes) return false;
  }
  for (const std::uint32_t name : *keyframe.fields()) {
    if (name >= keyframe.names()->size()) return false;
  }
  return fields == keyframe.fields()->size() && fields == keyframe.values()->size();
}

std::optional<FieldDifference> compare(const stored::Keyframe& keyframe, const World& world) {
  const Population& population = world.population();
  flatbuffers::uoffset_t next = 0;
  for (const stored::Entity* entity : *keyframe.entities()) {
    const EntityId id{entity->id()};
    NamedFields recorded;
    for (const auto end = next + entity->fields(); next < end; ++next) {
      recorded[keyframe.names()->Get(keyframe.fields()->Get(next))->str()] =
          keyframe.values()->Get(next);
    }
    NamedFields present;
    if (const Entity* found = population.find(id)) {
      each_kept_field(world, *found,
                      [&](Hash, const auto& text, Word value) { present[text()] = value; });
    }
    if (auto field = first_different(recorded, present))
      return FieldDifference{id, std::move(*field)};
  }
  return std::nullopt;
}

}  // namespace statecast
