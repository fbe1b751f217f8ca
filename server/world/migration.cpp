#include "world/migration.h"

#include <fmt/format.h>

#include "world/kind_migration.h"
#include "world/translation.h"

namespace statecast {
namespace {

/// A hash of everything that a path or a body's footing may depend on.
Hash level_hash(const Game& game) {
  Hash hash = combine(game.level.width.raw(), game.level.depth.raw());
  const auto add = [&](const Vec3& v) {
    for (const Fixed part : {v.x, v.y, v.z}) hash = combine(hash, part.raw());
  };
  add(game.level.centre);
  hash = combine(hash, game.level.has_paths ? 1 : 0);
  for (const Route& route : game.level.routes) {
    hash = combine(hash, route.name.key);
    std::ranges::for_each(route.points, add);
  }
  if (!game.terrain) return hash;
  for (const Triangle& triangle : game.terrain->triangles()) {
    hash += index_of(triangle.surface);
    std::ranges::for_each(triangle.corners, add);
  }
  for (const Blocker& blocker : game.blockers())
    std::ranges::for_each(std::array{blocker.box.at(), blocker.box.size(), Vec3{blocker.box.yaw()}},
                          add);
  for (const auto& [type, from, to] : game.terrain->links()) {
    hash = combine(hash, index_of(type));
    std::ranges::for_each(std::array{from, to}, add);
  }
  return combine(hash, game.terrain->has_ground() ? 1 : 2);
}

/// Whether the same paths and footing suit two kinds.
bool have_like_bodies(const Kind& a, const Kind& b) {
  const auto traits_of = [](const Kind& kind) {
    const BodyShape& shape = kind.shape();
    return std::tuple{shape.size(), shape.step, shape.gradient, shape.floats(), kind.links};
  };
  return traits_of(a) == traits_of(b);
}

/// Puts a body on whatever floor is under it now. An airborne body stays in the air.
void put_on_floor(Body& body, const Motor& motor, const Area& ground, Tick now) {
  const Vec3 position = body.segment.position_before(now);
  if (body.grounded || !ground.contains(position) || !ground.contains(body.segment.origin))
    body = motor.place(position, body.segment.yaw_before(now), now);
}

SavedEntity migrate_entity(const World& world, const Entity& entity, const KindMigration& kind,
                           const Game& to) {
  const Population& population = world.population();
  SavedEntity saved{.entity = entity,
                    .record = kind.record(world.inspect(entity)),
                    .layers = kind.layers(population.layers(entity)),
                    .collections = kind.collections(world.inspect(entity))};
  saved.entity.kind = kind.target().id;
  for (PendingEvent pending : world.pending_events(entity)) {
    pending.event = translate(pending.event, world.game(), to);
    saved.pending_events.push_back(pending);
  }
  for (const LagHistory::Sample& sample : world.lag_samples(entity))
    saved.past.push_back({sample.tick, sample.actor, kind.record(world.inspect(entity, sample))});
  return saved;
}

}  // namespace

std::map<std::string, Word> named_entities(const Game& game) {
  std::map<std::string, Word> ids;
  for (const auto& [name, value] : game.constants) {
    if (value.type.base == Type::Entity && name.starts_with("level.")) ids[name] = value.words[0];
  }
  return ids;
}

std::string obstacle_to_reload(const Game& from, const Game& to) {
  if (from.settings.tick_rate != to.settings.tick_rate)
    return fmt::format("tick_rate was {}, and every timer counts in ticks",
                       from.settings.tick_rate);
  if (from.room.has_value() != to.room.has_value())
    return "the room's machine is the first entity of a world, so it cannot come or go";
  std::vector<std::pair<std::string, Word>> changed;
  std::ranges::set_symmetric_difference(named_entities(from), named_entities(to),
                                        std::back_inserter(changed));
  if (changed.empty()) return "";
  return fmt::format(
      "the level's entities get their ids as a world starts, so their names and order must stay, "
      "but {} has come, gone or moved in the order",
      changed.front().first);
}

Migration migrate(const World& world, const Game& to) {
  const Game& from = world.game();
  const bool is_new_level = level_hash(from) != level_hash(to);
  Migration migration;
  for (const Kind& kind : to.kinds)
    migration.changed_states.emplace_back(kind.behaviour.states.size());
  std::vector<std::optional<KindMigration>> kinds(from.kinds.size());
  for (const Kind& old : from.kinds) {
    const Kind* kind = to.find_kind(old.name.text);
    if (kind == nullptr) continue;
    migration.changed_states[index_of(kind->id)] =
        kinds[index_of(old.id)]
            .emplace(StateMatch{from, old, to, *kind},
                     is_new_level || !have_like_bodies(old, *kind), world.now() + 1)
            .changed_states();
  }

  const Population& population = world.population();
  Snapshot& snapshot = migration.snapshot;
  snapshot = {.tick = world.now(),
              .hash = world.changes().hash,
              .slots = population.slots().size(),
              .vacancies = {population.vacancies().begin(), population.vacancies().end()},
              .searches_booked = world.searches_booked(),
              .switched_blockers = world.switched_blockers(),
              .seats = world.seats()};
  for (const Entity& entity : population.slots()) {
    if (!entity.id()) continue;
    if (const auto& kind = kinds[index_of(entity.kind)]) {
      SavedEntity& saved = snapshot.entities.emplace_back(migrate_entity(world, entity, *kind, to));
      Body& body = saved.entity.actor.body;
      if (entity.kind == from.room) {
        body.segment.origin = to.level.centre;
      } else if (is_new_level || !have_like_bodies(from[entity.kind], kind->target())) {
        put_on_floor(body, kind->target().motor, to.ground(), world.now() + 1);
        saved.past.clear();  // Its old positions may be outside the new level.
      }
      continue;
    }
    migration.removed.push_back(entity.id());
    if (const EntityId next = entity.id().successor()) snapshot.vacancies.push_back(next);
  }
  return migration;
}

}  // namespace statecast
