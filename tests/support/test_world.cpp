#include "support/test_world.h"

#include <fmt/format.h>

#include <cmath>

#include "world/fields.h"

namespace statecast::test {
namespace {

std::string differences_between(const World& sleeping, const World& polling) {
  std::map<std::string, std::array<Word, 2>> fields;
  for (std::size_t side = 0; const World* world : {&sleeping, &polling}) {
    for (const Entity& entity : world->population().slots()) {
      if (!entity.id()) continue;
      each_field(*world, entity, [&](const FieldId& field, Word value) {
        fields[fmt::format("{} of {}", field.text(), entity.id().number)][side] = value;
      });
    }
    ++side;
  }
  std::string text;
  for (const auto& [name, values] : fields) {
    if (values[0] != values[1])
      text += fmt::format("\n  {}: {} asleep, {} awake", name, values[0], values[1]);
  }
  return text;
}

/// The world keeps its hashes up to date by shorter ways than this.
void check_field_sums(const World& world) {
  for (const EntityId id : world.changes().touched) {
    const Entity& entity = *world.population().find(id);
    Hash sum = 0;
    each_field(world, entity,
               [&](const FieldId& field, Word value) { sum += term_of(field.key(), value); });
    if (sum != entity.field_sum)
      throw std::logic_error{fmt::format("the hash of {} is not that of its fields", id.number)};
  }
}

}  // namespace

TestWorld::TestWorld(Content content, std::uint64_t seed)
    : content_(std::move(content)),
      world_(*content_.game, {.seed = seed}),
      twin_(*content_.game, {.seed = seed, .wake_everyone = true}) {
  note_changes();
  wakes_.clear();
}

void TestWorld::send(const std::string& event, EntityId to, std::vector<Word> payload) {
  command(Order{Order::Type::SendEvent, to, event, std::move(payload)});
}

void TestWorld::set(const std::string& variable, double value, EntityId of) {
  const double scale = this->variable(variable, of).type.base == Type::Float ? Fixed::scale : 1;
  command(Order{Order::Type::SetVariable, of, variable, {std::llround(value * scale)}});
}

void TestWorld::force(const std::string& path, EntityId of) {
  command(Order{Order::Type::ForceState, of, path});
}

void TestWorld::run(Ticks ticks) {
  for (; ticks > 0; --ticks) {
    if (world_.step(commands_).hash != step_twin(twin_, content_, commands_).hash) {
      throw std::logic_error{fmt::format("sleeping, restoring or reloading changed tick {}:{}",
                                         now(), differences_between(world_, twin_))};
    }
    // It is slow, and what it could find shows early.
    if (now() < 100) check_field_sums(world_);
    commands_.clear();
    note_changes();
  }
}

void TestWorld::handle(const std::string& event) {
  send(event);
  run();
}

EntityId TestWorld::join() {
  command(Join{});
  run();
  return world_.changes().joined.back();
}

const Entity& TestWorld::entity(EntityId id) const {
  if (!exists(id)) throw std::logic_error{fmt::format("there is no entity {}", id.number)};
  return *world_.population().find(id);
}

std::string TestWorld::state(EntityId of) const {
  std::vector<std::string> names;
  world_.inspect(entity(of)).states().each([&](StateId, const State& state) {
    if (state.is_leaf()) names.push_back(state.name);
  });
  return fmt::format("{}", fmt::join(names, " "));
}

std::string TestWorld::get(const std::string& variable, EntityId of) const {
  const Variable& found = this->variable(variable, of);
  return format_value(found.type, world_.inspect(entity(of)).value(found));
}

Vec3 TestWorld::position(EntityId of) const {
  return entity(of).actor.body.segment.position_after(world_.now());
}

double TestWorld::yaw(EntityId of) const {
  return entity(of).actor.body.segment.yaw_after(world_.now()).to_double();
}

const Variable& TestWorld::variable(const std::string& name, EntityId of) const {
  const Variable* found = world_.population().kind_of(entity(of)).behaviour.find_variable(name);
  if (found == nullptr) throw std::logic_error{"there is no variable " + name};
  return *found;
}

void TestWorld::note_changes() {
  const Changes& changes = world_.changes();
  const auto tell = [&](EntityId id, const std::string& what) {
    logs_[id] += fmt::format("{}{}@{}", logs_[id].empty() ? "" : " ", what, now());
  };
  for (const EntityId id : changes.touched) {
    ++wakes_[id];
    kinds_[id] = entity(id).kind;
  }
  for (const auto& [id, state] : changes.entries) {
    if (!kinds_.contains(id)) continue;  // It was spawned and removed on this tick.
    const State& entered = world_.game()[kinds_[id]].behaviour[state];
    if (entered.is_leaf()) tell(id, entered.name);
  }
  for (const Changes::Emission& emission : changes.emitted)
    tell(emission.event.sender, world_.game().events[emission.event.id].name.text);
  for (const Changes::Fault& fault : changes.faults) faults_.push_back(fault.message);
}

}  // namespace statecast::test
