#include "recording/entity_reader.h"

#include "recording/keyframe.h"
#include "runtime/record_check.h"

namespace statecast {
namespace {

/// Returns the size of `items` if no item has that key.
std::size_t index_by_key(const auto& items, Word key, const auto& name_of) {
  const auto has_key = [&](const auto& item) { return std::invoke(name_of, item).key == key; };
  return std::ranges::find_if(items, has_key) - items.begin();
}

}  // namespace

EntityReader::EntityReader(const stored::Keyframe& keyframe, const Game& game)
    : keyframe_(keyframe), game_(game), values_(keyframe.names()->size() + 1) {
  for (std::uint32_t number = 0; const flatbuffers::String* name : *keyframe.names())
    numbers_by_name_[name->string_view()] = number++;
}

std::optional<SavedEntity> EntityReader::read(const stored::Entity& entity) {
  const auto first = std::exchange(next_field_, next_field_ + entity.fields());
  for (auto i = first; i < next_field_; ++i)
    values_[keyframe_.fields()->Get(i)] = keyframe_.values()->Get(i);
  moment_ = 0;
  std::optional<SavedEntity> saved = read_present({entity.id()});
  for (moment_ = 1; saved && get({"(ticks ago)"}) != 0; ++moment_) {
    const Kind& kind = game_[saved->entity.kind];
    LagHistory::Sample& moment = saved->past.emplace_back(
        LagHistory::Sample{Tick{keyframe_.tick()} - (tick({"(ticks ago)"}).number - Ticks{1}),
                           read_actor(saved->entity.id()), read_record(kind.behaviour)});
    if (!is_valid_record(game_, kind, moment.actor, moment.record)) saved.reset();
  }
  for (auto i = first; i < next_field_; ++i) values_[keyframe_.fields()->Get(i)] = 0;
  return saved;
}

std::uint32_t EntityReader::look_up(const FieldId& field, Hash key) {
  const auto found =
      numbers_by_name_.find(moment_ == 0 ? field.text() : past_field_name(moment_, field));
  return numbers_by_key_[key] =
             found == numbers_by_name_.end() ? keyframe_.names()->size() : found->second;
}

std::optional<SavedEntity> EntityReader::read_present(EntityId entity) {
  const std::size_t index = index_by_key(game_.kinds, get({"(kind)"}), &Kind::name);
  if (index == game_.kinds.size()) return std::nullopt;
  const Kind& kind = game_.kinds[index];
  const Tick remove_at = tick({"(remove at)"});
  SavedEntity saved{.entity = {.actor = read_actor(entity),
                               .remove_at = remove_at == Tick{} ? Tick::never() : remove_at,
                               .kind = kind.id,
                               .was_spawned = get({"(spawned)"}) != 0},
                    .record = read_record(kind.behaviour),
                    .pending_events = read_pending_events()};
  saved.layers.reserve(kind.animator.layers.size());
  for (const Layer& layer : kind.animator.layers) saved.layers.push_back(read_layer(layer));
  for (const Variable* variable : kind.behaviour.collections) {
    const auto size = static_cast<std::size_t>(get(fields::collection_size(*variable)));
    if (!variable->type.fits(size)) return std::nullopt;
    Collection& words = saved.collections.emplace_back(size);
    for (std::size_t i = 0; i < size; ++i) words[i] = get(fields::collection_word(*variable, i));
    if (digest_word(digest_of(words)) != saved.record[variable->slot]) return std::nullopt;
  }

  const Actor& actor = saved.entity.actor;
  const bool is_valid =
      is_valid_record(game_, kind, actor, saved.record) && is_valid_record(kind, saved.layers) &&
      game_.ground().contains(actor.body.segment.position_after({keyframe_.tick()})) &&
      (kind.id != game_.room || remove_at == Tick{});
  return is_valid ? std::optional{std::move(saved)} : std::nullopt;
}

Actor EntityReader::read_actor(EntityId entity) {
  const Vec3 push = vector("(push)");
  const Vec3 carry = vector("(carry)");
  return {.id = entity,
          .owner = id({"(owner)"}),
          .random = Random{static_cast<std::uint64_t>(get({"(random)"}))},
          .body = {.segment = {vector("(origin)"), vector("(velocity)"), number({"(yaw)"}),
                               number({"(yaw rate)"}), tick({"(moving since)"})},
                   .grounded = get({"(airborne)"}) == 0,
                   .riding = get({"(riding)"}) != 0,
                   .rise = number({"(rise)"}),
                   .push_x = push.x,
                   .push_z = push.z,
                   .carry_x = carry.x,
                   .carry_z = carry.z},
          .home = vector("(home)"),
          .stalled_until = tick({"(stalled until)"})};
}

std::vector<Word> EntityReader::read_record(const Behaviour& behaviour) {
  std::vector<Word> record(behaviour.record_words);
  for (Slot slot = 0; const Name& name : behaviour.persistent_names) record[slot++] = get({name});
  read_state(behaviour, StateId::Root, {behaviour, record.data()});
  return record;
}

void EntityReader::read_state(const Behaviour& behaviour, StateId state,
                              const MutableConfiguration& into) {
  const State& defined = behaviour[state];
  if (get({defined.path, "active"}) == 0) return;
  into.activate(state, tick({defined.path, "entered"}));
  into.finish_activity(defined, static_cast<Status>(get({defined.path, "status"}) & 3));
  for (std::size_t i = 0; const Name& name : defined.frame_names)
    into.frame(defined)[i++] = get({name});
  for (const StateId child : defined.children) {
    read_state(behaviour, child, into);
    if (defined.type != State::Type::Parallel && into.is_active(child)) return;
  }
}

LayerState EntityReader::read_layer(const Layer& layer) {
  const Name& name = layer.name;
  LayerState state{.since = tick({name, "layer since"}),
                   .entered = tick({name, "layer entered"}),
                   .fade = number({name, "layer fade"})};
  for (std::size_t i = 0; i < limits::tracks && get({name, "track state", i}) != 0; ++i) {
    state.storage[state.count++] = {
        number({name, "track time", i}), number({name, "track length", i}),
        number({name, "track speed", i}),
        static_cast<std::uint16_t>(
            index_by_key(layer.states, get({name, "track state", i}), &AnimatorState::path)),
        static_cast<std::uint16_t>(get({name, "track share", i}))};
    if (i < state.progress.size())
      state.progress[i] = std::max<Word>(get({name, "track progress", i}), 0);
  }
  if (state.count > 1) {
    state.interruption = static_cast<Interruption>(get({name, "layer interruption"}) & 7);
    state.ordered = get({name, "layer ordered"}) != 0;
    state.rank = static_cast<std::uint16_t>(get({name, "layer rank"}));
  }
  return state;
}

std::vector<PendingEvent> EntityReader::read_pending_events() {
  std::vector<PendingEvent> pending;
  const auto events = game_.events.entries();
  for (std::size_t i = 0;; ++i) {
    const std::size_t event =
        index_by_key(events, get({"(letter)", "event", i}), &EventTable::Entry::name);
    if (event == events.size()) return pending;
    PendingEvent& item = pending.emplace_back(
        PendingEvent{number({"(letter)", "due", i}),
                     id({"(letter)", "to", i}),
                     get({"(letter)", "id", i}),
                     {static_cast<EventId>(event), id({"(letter)", "from", i})}});
    Payload& payload = item.event.payload;
    const auto declared = game_.events.payload(item.event.id);
    // The first words count the elements that follow them.
    for (std::size_t word = 0; word < payload.size(); ++word) {
      payload[word] = get(fields::payload_word(i, word));
      if (word + 1 == payload.size()) payload.grow(payload_size(declared, payload));
    }
  }
}

}  // namespace statecast
