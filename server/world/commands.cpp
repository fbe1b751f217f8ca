// The commands phase of a tick: applies joins, leaves, inputs and orders to the world.
#include "runtime/control_values.h"
#include "world/world.h"

namespace statecast {
namespace {

/// What the expression that picks a player's kind can read, before the entity exists.
class JoinParameters final : public Environment {
 public:
  explicit JoinParameters(const Payload& payload) : Environment(payload.data()) {}

  Word ask(const PropertyQuery& query, Word /*subject*/, Tick /*tick*/) const override {
    return word(static_cast<Slot>(query.detail + query.part));
  }
  Word draw(Word low, Word /*high*/) const override { return low; }
};

Payload parameters_of(const Join& join, const Players& players) {
  if (join.parameters.empty()) return default_payload(players.parameters);
  Payload payload = payload_of(join.parameters);
  payload.grow(words_of(players.parameters));
  return payload;
}

Body body_at(const Order& order, const Kind& kind, Tick now) {
  const Payload place = payload_of(order.words);
  const auto number = [&](std::size_t i) { return Fixed::from_raw(saturate(place[i])); };
  return kind.motor.place({number(0), number(1), number(2)}, number(3), now);
}

}  // namespace

const Kind* World::kind_of_player(const Join& join) const {
  if (!game().players) return nullptr;
  const Players& players = *game().players;
  const Word key = players.kind.evaluate(JoinParameters{parameters_of(join, players)}, now());
  for (const Placement& placement : players.placements) {
    if (game()[placement.kind].name.key == key) return &game()[placement.kind];
  }
  return nullptr;
}

void World::apply(const Join& join) {
  EntityId& player = changes_.joined.emplace_back();
  const Kind* kind = kind_of_player(join);
  if (kind == nullptr) return;
  const Players& players = *game().players;
  const Event joining{.payload = parameters_of(join, players)};
  player = place(*std::ranges::find(players.placements, kind->id, &Placement::kind), 0, &joining);
  if (!player) return;
  seats_[player] = {};
  tell_room(player_joined, player, joining.payload);
}

void World::apply(const Leave& leave) {
  // Even if the game has removed the entity, so that the room can keep count.
  tell_room(player_left, leave.player);
  remove(leave.player, 0);
  seats_.erase(leave.player);
}

void World::tell_room(std::string_view name, EntityId player, const Payload& payload) {
  if (!game().room) return;
  Entity& room = population_[room_entity.index()];
  // This ignores the mailbox's limit: a room that lost the event would miscount its players.
  mailboxes_.add(room, {.due = Fixed::from_int(now().number),
                        .to = room_entity,
                        .event = {game().events.closest(name), player, payload}});
  wake(room);
}

void World::apply(const Presence& presence) {
  tell_room(presence.is_connected ? player_resumed : player_dropped, presence.player);
  if (const auto seat = seats_.find(presence.player); seat != seats_.end())
    seat->second.is_connected = presence.is_connected;
}

void World::apply(const Identify& identify) {
  const auto seat = seats_.find(identify.player);
  if (seat != seats_.end())
    seat->second = {identify.user, identify.key_hash, seat->second.is_connected,
                    identify.parameters};
}

void World::apply(const Input& input) {
  Entity* player = population_.find(input.player);
  if (player == nullptr) return;
  const Kind& kind = population_.kind_of(*player);
  write_controls(game(), kind, input.state,
                 [&](const Variable& variable, std::span<const Word> words) {
                   write(*player, variable, words);
                 });
  if ((input.state.pressed | input.state.released) != 0) with_button_edges_.push_back(input.player);
  if (kind.lag && lag_history_.depth() > 0) {
    const Ticks lag = input.view_tick == Tick{} ? 0 : now() - 1 - input.view_tick;
    self_of(*player).keep(*kind.lag, std::clamp<Ticks>(lag, 0, lag_history_.depth()));
    touch(*player);
  }
}

void World::clear_edges() {
  for (const EntityId id : with_button_edges_) {
    Entity* player = population_.find(id);
    if (player == nullptr) continue;
    clear_control_edges(population_.kind_of(*player),
                        [&](const Variable& variable, std::span<const Word> words) {
                          write(*player, variable, words);
                        });
  }
  with_button_edges_.clear();
}

void World::apply(const Order& order) {
  const Kind* to_spawn = order.type == Order::Type::Spawn ? game().find_kind(order.name) : nullptr;
  if (to_spawn != nullptr && to_spawn->id != game().room) {
    if (Entity* entity = create(to_spawn->id))
      population_.put(*entity, body_at(order, *to_spawn, now()));
  }
  Entity* entity = population_.find(order.entity);
  if (entity == nullptr) return;
  const Behaviour& behaviour = population_.kind_of(*entity).behaviour;
  switch (order.type) {
    case Order::Type::SendEvent: {
      const EventId id = game().events.closest(order.name);
      const auto fields = game().events.payload(id);
      // Packed again, so that each list's count agrees with its elements.
      const auto words = pack_payload(fields, [&](const PayloadField& field) {
        return field_value(fields, field, order.words);
      });
      return deliver_now(*entity, {id, order.sender, payload_of(words)});
    }
    case Order::Type::SetVariable: {
      const Variable* variable = behaviour.find_variable(order.name);
      if (variable == nullptr)
        variable = game().find_settable_builtin(game()[entity->kind], order.name);
      if (variable == nullptr || !variable->type.fits(order.words.size())) return;
      write(*entity, *variable, order.words);
      entity->has_idle_layers = false;  // If it was an animator's output, it is put right.
      // A sense might not rewrite this variable, because of a cache that a restored world lacks.
      if (!variable->set_by.empty() && !options_.only) drop_caches();
      return wake(*entity);
    }
    case Order::Type::ForceState: {
      const auto state = behaviour.states_by_key.find(name_key(order.name));
      if (state == behaviour.states_by_key.end() || state->second == StateId::Root) return;
      forced_.emplace_back(entity->index(), state->second);
      return wake(*entity);
    }
    case Order::Type::Stop:
      forced_.emplace_back(entity->index(), StateId::None);
      return wake(*entity);
    case Order::Type::Place: {
      const Segment to = body_at(order, population_.kind_of(*entity), now()).segment;
      EntityRef self = self_of(*entity);
      self.teleport(to.origin, to.yaw);
      if (spawn_tick(*entity) == now()) entity->actor.home = to.origin;
      population_.note_change(*entity, now());
      population_.refile(*entity, now(), now() + 1);
      population_.clear_teleports();
      // A solid box hides others where it was, until the boxes are listed as this tick ends.
      if (self.shape().is_solid) senses_poll_until_ = now() + 1;
      return wake(*entity);
    }
    case Order::Type::Remove: return remove(order.entity, 0);
    case Order::Type::Spawn: return;
  }
}

}  // namespace statecast
