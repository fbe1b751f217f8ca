// The senses phase of a tick, and the world's implementation of `Surroundings`.
#include "world/disturbance_search.h"
#include "world/world.h"

namespace statecast {

class World::Senses final : public Surroundings {
 public:
  Senses(World& world, KindId kind) : world_(world), writable_(&world), kind_(kind) {}
  /// The world as the next tick's senses will find it. Only its const members may be used.
  Senses(const World& world, KindId kind) : world_(world), kind_(kind), now_(world.now() + 1) {}

  Sighting sighting_of(const Entity& entity) const { return world_.sighting_of(entity, now_); }

  Tick now() const override { return now_; }
  KindId kind() const override { return kind_; }
  std::size_t count(KindId kind) const override { return population_.of_kind(kind).size(); }
  Fixed longest_step(KindId kind) const override { return world_.longest_steps_[index_of(kind)]; }

  void each(KindId kind, VisitSighting visit) const override {
    for (const EntityIndex index : population_.of_kind(kind))
      visit(sighting_of(population_[index]));
  }

  void within(KindId kind, const Vec3& centre, Fixed radius, VisitSighting visit) const override {
    population_.within(kind, centre, radius, now(), [&](EntityIndex index, const Vec3&) {
      if (kind == kind_) population_.prefetch_parts(population_[index]);
      visit(sighting_of(population_[index]));
    });
  }

  void within(const KindSet& kinds, const Vec3& centre, Fixed radius,
              VisitSighting visit) const override {
    population_.within(kinds, centre, radius, now(), [&](EntityIndex index, const Vec3&) {
      visit(sighting_of(population_[index]));
    });
  }

  bool each_disturbed(const KindSet& kinds, Fixed radius, VisitSighting visit) const override {
    if (writable_ == nullptr || world_.options_.wake_everyone) return false;
    if (now() <= world_.senses_poll_until_) return false;
    // A standalone machine's outputs may have been set by hand.
    if (world_.options_.only) return false;
    DisturbanceSearch search{population_, kind_, now(), writable_->disturbed_};
    if (!search.is_worthwhile(kinds)) return false;
    search.add_own_changes();
    for (const KindId kind : kinds) search.add_near_changes(kind, radius + longest_step(kind));

    // A line of sight runs from eye to eye, so it may pass a body's height above the feet.
    const Fixed sight_line = radius + world_.game().longest_extent;
    for (const KindId kind : world_.solid_kinds_.solid) {
      const BodyShape& shape = world_.game()[kind].shape();
      if (shape.is_box())
        search.add_near_changes(kind, sight_line + shape.extent() + longest_step(kind));
    }
    for (const Blocker* blocker : world_.level_.switched())
      search.add_near(blocker->box.at(), sight_line + length(blocker->box.size()));
    return search.finish([&](const Entity& entity) { visit(sighting_of(entity)); });
  }

  bool nearest(const KindSet& kinds, const Sighting& watcher, Fixed radius,
               FunctionRef<bool(const Sighting&)> accept) const override {
    return population_.nearest(kinds, watcher.id.index(), Vec3Packed{watcher.position}, radius,
                               now(), [&](EntityIndex index) {
                                 const Entity& entity = population_[index];
                                 return entity.noticeable && accept(sighting_of(entity));
                               });
  }

  const LevelQueries& level() const override { return world_.level_; }

  EntityId obstacle_between(const Vec3& from, const Vec3& to,
                            IgnoredEntities ignored) const override {
    return world_.level_.obstacle_between(from, to, ignored);
  }

  const Path* find_path(const Vec3& from, const Vec3& to) override {
    LevelState& level = writable_->level_;
    const PathRequest request{from, to, world_.game()[kind_].links};
    return level.reserve_search(now(), now()) ? level.search(kind_, request, now()) : nullptr;
  }

  Word read(EntityId id, const Variable& variable, std::size_t part) const override {
    const Entity* entity = own(id);
    if (entity == nullptr) return 0;
    return variable.has_rate ? world_.inspect(*entity).get(variable, part)
                             : population_.record(*entity)[variable.slot + part];
  }

  void write(EntityId id, std::span<const VariableValue> outputs) override {
    if (Entity* entity = own_writable(id)) writable_->write(*entity, outputs);
  }

  Word recall(EntityId id, Slot slot) const override {
    const Entity* entity = own(id);
    return entity == nullptr ? 0 : population_.record(*entity)[slot];
  }

  void keep(EntityId id, Slot slot, Word word) override {
    const Entity* entity = own(id);
    if (entity != nullptr &&
        std::exchange(writable_->population_.record(*entity)[slot], word) != word)
      writable_->touch(*entity);
  }

  void tell(EntityId id, const Event& event) override {
    if (Entity* entity = own_writable(id)) writable_->deliver_now(*entity, event);
  }

  void fault(EntityId id, std::string message) override {
    if (const Entity* entity = own(id))
      writable_->fault(world_.inspect(*entity), std::move(message));
  }

  std::optional<Word> team_of(EntityId id) const override {
    const std::optional<EntityView> entity = world_.find(id);
    return entity ? entity->team() : std::nullopt;
  }

 private:
  /// Null for another kind, since a sense knows only the variables of its own kind.
  const Entity* own(EntityId id) const {
    const Entity* entity = population_.find(id);
    return entity != nullptr && entity->kind == kind_ ? entity : nullptr;
  }
  Entity* own_writable(EntityId id) const {
    return own(id) != nullptr ? &writable_->population_[id.index()] : nullptr;
  }

  const World& world_;
  World* writable_ = nullptr;
  const Population& population_ = world_.population_;
  KindId kind_;
  Tick now_ = world_.now();
};

void World::run_senses() {
  for (auto& [kind, sense] : senses_) {
    Senses surroundings{*this, kind};
    sense(surroundings);
  }
  population_.forget_changes();
}

std::vector<SenseReport> World::explain_senses(const Entity& entity) const {
  const Senses surroundings{*this, entity.kind};
  std::vector<SenseReport> reports;
  for (const auto& [name, explain] : game()[entity.kind].sense_explainers)
    reports.push_back({name, explain(surroundings, surroundings.sighting_of(entity))});
  return reports;
}

}  // namespace statecast
