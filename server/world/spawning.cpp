// Creates and removes a world's entities.
#include <fmt/format.h>

#include "model/program.h"
#include "world/world.h"

namespace statecast {
namespace {

constexpr int most_tries = 200;

/// A random point in the `number`th of `count` equal plots, so that a crowd has no clumps or gaps.
Vec3 point_in_plot(const Area& ground, Word number, Word count, Random& random) {
  const Word columns = sqrt(Fixed::from_int(count)).ceil();
  const Word rows = (count + columns - 1) / columns;
  const auto within = [&](Fixed low, Fixed high, Word plot, Word plots) {
    return random.between(low + (high - low) * plot / plots,
                          low + (high - low) * (plot + 1) / plots);
  };
  const Fixed x = within(ground.min_x, ground.max_x, number % columns, columns);
  return {x, {}, within(ground.min_z, ground.max_z, number / columns, rows)};
}

/// A random floor of a side view with room for the body, or `otherwise` if none is found.
Vec3 floor_anywhere(const Game& game, const Motor& motor, const Vec3& otherwise, Random& random) {
  const Terrain& terrain = *game.terrain;
  const BodyShape& shape = motor.shape();
  for (int tries = 0; tries < most_tries; ++tries) {
    const Fixed x = tries == 0 ? otherwise.x : point_in_plot(game.ground(), 0, 1, random).x;
    const Vec3 feet =
        motor.landing({x, random.between(terrain.base(), terrain.summit() + shape.height), {}});
    const Vec3 knees = feet + up(shape.step);
    if (feet.y == terrain.base() || terrain.is_inside_solid(knees)) continue;
    const Collider collider = motor.collider();
    if (const auto clear = Mover{collider, game.ground()}.make_room(feet, shape.radius))
      return *clear;
  }
  return otherwise;
}

}  // namespace

void World::populate() {
  const auto place_one = [&](KindId kind) {
    population_.put(*create(kind), {.segment = {.origin = game().level.centre}});
  };
  if (game().room) place_one(*game().room);
  if (options_.only) {
    if (options_.only != game().room) place_one(*options_.only);
    return;
  }
  if (game().room) population_.reserve(*game().room, 1);
  if (game().players) {
    for (const Placement& placement : game().players->placements)
      population_.reserve(placement.kind, game().settings.max_players);
  }
  std::size_t count = 1;
  for (const Placement& placement : game().placements) {
    population_.reserve(placement.kind, placement.count);
    count += placement.count;
  }
  // Tick 0 runs every entity. Growing these lists step by step would double their peak memory.
  changes_.spawned.reserve(count);
  changes_.touched.reserve(count);
  changes_.entries.reserve(4 * count);  // Pages that are never written cost nothing.
  running_.reserve(count);
  timers_.reserve(count);
  for (const Placement& placement : game().placements) {
    for (Word number = 0; number < placement.count; ++number) place(placement, number);
  }
}

Entity* World::create(KindId kind) {
  Entity* entity = population_.add(kind);
  if (entity == nullptr) {
    changes_.faults.push_back(
        {{},
         kind,
         fmt::format("was not spawned: a world holds at most {} entities", limits::entities)});
    return nullptr;
  }
  Hash stream = combine(scramble(options_.seed), entity->id().number);
  // Recorded games that allow prediction depend on this second mixing of their players' streams.
  if (game().program && game()[kind].lag) stream += scramble(stream);
  entity->actor.random = Random{stream};
  sum_of_digests_ += entity->digest();
  changes_.spawned.push_back(entity->id());
  wake(*entity);
  return entity;
}

EntityId World::place(const Placement& placement, Word number, const Event* joining) {
  Entity* entity = create(placement.kind);
  if (entity == nullptr) return {};
  EntityRef self = self_of(*entity);
  self.set_event(joining);
  // A constant point was checked at load.
  const Vec3 position = !placement.at ? point_anywhere(placement, number, self.random())
                        : placement.at->constant()
                            ? self.vector(*placement.at)
                            : nearest_to_stand(placement.kind, self.vector(*placement.at));
  population_.put(*entity, self.kind().motor.place(position, self.number(placement.yaw), now()));
  for (const auto& [variable, value] : placement.variables) self.set(*variable, value);
  return entity->id();
}

Vec3 World::nearest_to_stand(KindId kind, const Vec3& point) const {
  if (!game()[kind].navmesh) return point;
  const Fixed height = game().terrain->summit() - game().terrain->base();
  return level_.nearest(kind, point, game().level.width + game().level.depth + height * 3)
      .value_or(point);
}

Vec3 World::point_anywhere(const Placement& placement, Word number, Random& random) const {
  const Area ground = game().ground();
  const Vec3 first = point_in_plot(ground, number, placement.count, random);
  const Terrain* terrain = game().terrain.get();
  if (terrain == nullptr) return first;
  if (game().level.view == Level::View::Side)
    return floor_anywhere(game(), game()[placement.kind].motor, first, random);
  const Vec3 height = up(game().middle().y);
  const Vec3 waist = up(game()[placement.kind].shape().height / 2);
  // A closed mesh is hollow, and has a floor inside that leads nowhere.
  Vec3 point = nearest_to_stand(placement.kind, first + height);
  for (int tries = 0; tries < most_tries && terrain->is_enclosed(point + waist); ++tries)
    point = nearest_to_stand(placement.kind, point_in_plot(ground, 0, 1, random) + height);
  return point;
}

void World::spawn(const EntityRef& by, const SpawnRequest& request) {
  if (++spawns_this_tick_ > limits::spawns_per_tick) {
    return fault(by, fmt::format("could not spawn: at most {} entities are spawned on one tick",
                                 limits::spawns_per_tick));
  }
  if (spawned_ >= game().settings.max_spawned) {
    return fault(
        by, fmt::format("could not spawn {}: max_spawned is {}; remove some, or raise that setting",
                        game()[request.kind].name.text, spawned_));
  }
  ++spawned_;
  // Deferred, since adding an entity now could move the spawner's record in memory.
  pending_spawns_.push_back({request.kind,
                             game()[request.kind].motor.place(request.position, request.yaw, now()),
                             request.owner, request.variables.size()});
  for (const auto& [variable, value] : request.variables) {
    by.read(value, [&, set = variable](ConstWords words) {
      spawn_values_.emplace_back(set, words.size());
      spawn_words_.insert(spawn_words_.end(), words.begin(), words.end());
    });
  }
}

void World::create_pending_spawns() {
  auto value = spawn_values_.begin();
  ConstWords words = spawn_words_;
  for (const PendingSpawn& pending : pending_spawns_) {
    Entity* entity = create(pending.kind);
    if (entity == nullptr) {
      --spawned_;
    } else {
      entity->was_spawned = true;
      entity->actor.owner = pending.owner;
      population_.put(*entity, pending.body);
    }
    for (std::size_t i = 0; i < pending.values; ++i) {
      const auto [variable, size] = *value++;
      if (entity != nullptr) self_of(*entity).set(*variable, words.first(size));
      words = words.subspan(size);
    }
  }
  pending_spawns_.clear();
  spawn_values_.clear();
  spawn_words_.clear();
}

EntityId World::upcoming(std::span<const Command> commands) const {
  return population_.upcoming(std::ranges::count_if(commands, [](const Command& command) {
    const auto* order = std::get_if<Order>(&command);
    return std::holds_alternative<Join>(command) ||
           (order != nullptr && order->type == Order::Type::Spawn);
  }));
}

Tick World::spawn_tick(const Entity& entity) const {
  const EntityView self = inspect(entity);
  return self.states().has_started() ? self.states().entered(self.behaviour()[StateId::Root])
                                     : now();
}

void World::remove(EntityId id, Ticks delay) {
  Entity* entity = population_.find(id);
  if (entity == nullptr || entity->kind == game().room) return;
  // An entity outlives the tick of its spawn, or no client would hear of it and what it did.
  entity->remove_at = std::min(entity->remove_at, std::max(now() + delay, spawn_tick(*entity) + 1));
  touch(*entity);
  if (entity->remove_at == now()) {
    leaving_.insert(entity->index());
  } else {
    wake_by(*entity, entity->remove_at);
  }
}

}  // namespace statecast
