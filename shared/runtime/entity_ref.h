// One entity on one tick, for running it. Parts see it as `Self`.
#pragma once

#include "runtime/entity_view.h"

namespace statecast {

/// What actions need while one machine runs. It is reused, so that they allocate nothing.
struct ActionScratch {
  std::vector<Word> stack;                   ///< Each user leaves it as long as it found it.
  std::vector<std::pair<Word, Word>> order;  ///< For sorting: a score and an index.
  std::size_t rounds = 0;                    ///< Of the machine's loops on this tick.
};

class EntityRef final : public EntityView, public Self {
 public:
  EntityRef(WorldInterface& world, const Game& game, const Kind& kind, Actor& actor, Word* record,
            Tick now, Collection* collections = nullptr)
      : EntityView(world, game, kind, actor, record, now, collections),
        Self(actor.id, now, game),
        writable_world_(&world),
        writable_actor_(&actor),
        record_(record),
        collections_(collections) {}

  using EntityView::game, EntityView::id, EntityView::now;
  using EntityView::holds, EntityView::number, EntityView::vector;
  using Self::set;

  WorldInterface& world() const { return *writable_world_; }
  MutableConfiguration states() const { return {behaviour(), record_}; }

  Word get(const Variable& variable) const { return EntityView::get(variable); }
  void add_rate(const Variable& variable, Slope per_tick);
  /// Gives a variable that has a rate both its value and its rate.
  void set_ramp(const Variable& variable, Word value, Word per_tick) {
    store(variable.slot, {value, {per_tick}, now()});
  }
  void consume_triggers(std::span<const Slot> triggers) {
    for (const Slot slot : triggers) {
      if (std::exchange(record_[slot], 0) != 0) note_written(reads_slot(slot));
    }
  }
  /// The physics phase.
  void move(const Steering& steering, std::span<const Obstacle> obstacles);
  void stall(Tick until) { writable_actor_->stalled_until = until; }
  /// Sets where raised events go.
  void set_queue(std::vector<Event>* raised) { raised_ = raised; }
  /// False only if no event can be waiting for it in the world.
  bool may_have_mail() const { return may_have_mail_; }
  void set_may_have_mail(bool may) { may_have_mail_ = may; }
  /// Loops and changes to lists need it.
  void set_scratch(ActionScratch* scratch) { scratch_ = scratch; }

  /// Makes the change that `code` stands for, as `by` evaluates it. Returns whether it was made in
  /// full: a number was not clamped, an element was there, a list had room.
  bool change(const Variable& variable, const CompiledExpression& code, const EntityRef& by);
  /// Gives a variable a whole value. Returns whether it now has just that value.
  bool assign(const Variable& variable, std::span<const Word> words);

  /// What has been written through this object.
  Reads written() const { return written_; }
  void note_written(Reads what) {
    written_ |= what;
    mark_dirty();
  }
  /// Tells the interpreter that a condition may have changed. Every write does this.
  void mark_dirty() { is_dirty_ = true; }
  bool is_dirty() const { return is_dirty_; }
  bool take_dirty() { return std::exchange(is_dirty_, false); }

  Word draw(Word low, Word high) const override {
    return writable_actor_->random.between(low, high);
  }

  // Self.
  EntityId owner() const override { return actor().owner; }
  std::optional<Word> team() const override { return EntityView::team(); }
  Random& random() override { return writable_actor_->random; }
  KindId kind_id() const override { return kind().id; }
  const BodyShape& shape() const override { return kind().shape(); }
  Vec3 position() const override { return EntityView::position(); }
  Fixed yaw() const override { return actor().body.segment.yaw_before(now()); }
  Vec3 velocity() const override { return actor().body.segment.velocity; }
  Vec3 home() const override { return actor().home; }
  void jump(Fixed height) override;
  void push(const Vec3& velocity) override;
  void teleport(const Vec3& position, Fixed yaw) override;
  Word integer(const Expression& value) const override {
    return value.compiled().evaluate(*this, now());
  }
  Vec3 vector(const Expression& value) const override { return vector(value.compiled()); }
  void evaluate(const Expression& value, std::span<Word> words) const override;
  void read(const Expression& value, FunctionRef<void(ConstWords)> visit) const override;
  void run_loop(const Expression& loop, const Actions& actions) override;
  bool is_gone(const Expression& point) const override;
  const Variable& variable(std::string_view name) const override {
    return EntityView::variable(name);
  }
  Word get(const Variable& variable, std::size_t part) const override {
    return EntityView::get(variable, part);
  }
  void set(const Variable& variable, std::span<const Word> words) override {
    assign(variable, words);
  }
  void set(const Variable& variable, const Expression& value) override;
  bool exchange(const Actions& actions) override;
  void require(const Expression& condition) override;
  void consume_triggers(const Expression& condition) override;
  Word word(Slot slot) const override { return record_[slot]; }
  void keep(Slot slot, Word word) override { record_[slot] = word; }
  void raise(const Event& event) override;
  void send(EntityId to, const Event& event, Fixed delay_seconds, Word tag) override;
  void cancel(Word tag) override;
  void emit(const Event& event, Audience to) override;
  void emit(const Event& event, EntityId player) override;
  void play(AnimatorStateId state, Fixed fade_seconds, Fixed offset) override;
  const LevelQueries& level() const override;
  void spawn(const SpawnRequest& request) override;
  void remove(EntityId entity, Ticks delay) override;
  void travel(EntityId player, const TravelRequest& request) override;
  void within(const KindSet& kinds, const Vec3& centre, Fixed radius, Rewind rewind,
              VisitSighting visit) const override;
  std::optional<Word> team_of(EntityId other, Rewind rewind) const override;
  bool holds_for(EntityId other, const Expression& condition, Rewind rewind) const override;
  void run_for(EntityId other, const Actions& actions) override;

 private:
  void store(Slot slot, const Ramp& ramp);
  /// `variable` is the owner, or one of `velocity_variables`.
  void set_builtin(const Variable& variable, std::span<const Word> words);

  // collection_edits.cpp
  bool edit(const Variable& variable, const CompiledExpression& code, const EntityRef& by);
  bool assign_elements(const Variable& variable, std::span<const Word> words);
  /// `words` is an index or a key, and then the element.
  bool put(const Variable& variable, std::span<const Word> words);
  void erase_each(const Variable& variable, const CompiledExpression& code, const EntityRef& by);
  void reorder(const Variable& variable, const CompiledExpression& code, const EntityRef& by);
  /// Every change to a collection ends here. `inserted` must lie outside the collection.
  void splice(const Variable& variable, std::size_t index, std::size_t removed,
              std::span<const Word> inserted);

  WorldInterface* writable_world_;
  Actor* writable_actor_;
  Word* record_;
  Collection* collections_;
  ActionScratch* scratch_ = nullptr;
  Reads written_ = 0;
  bool is_dirty_ = false;
  bool is_exchanging_ = false;
  bool may_have_mail_ = true;
  std::vector<Event>* raised_ = nullptr;
};

}  // namespace statecast
