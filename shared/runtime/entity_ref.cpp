#include "runtime/entity_ref.h"

#include "runtime/animator/animate.h"
#include "runtime/navigation/level_state.h"

namespace statecast {

void EntityRef::set(const Variable& variable, std::span<const Word> words) {
  if (variable.slot >= first_velocity_slot) return set_velocity(variable, words);
  if (variable.type.is_trigger() && words[0] != 0) world().fired(*this, variable);
  if (variable.goal != nullptr) return set(*variable.goal, words);
  if (variable.has_rate) {
    const Ramp present = ramp(variable.slot).rebased(now(), variable.bounds);
    return store(variable.slot, present.starting_at(words[0], variable.bounds));
  }
  for (std::size_t part = 0; part < words.size(); ++part) {
    const Word word = variable.bounds.clamp(words[part]);
    if (std::exchange(record_[variable.slot + part], word) != word) {
      note_written(reads_slot(variable.slot));
    }
  }
}

void EntityRef::set(const Variable& variable, const Expression& value) {
  std::array<Word, max_value_words> words;
  set(variable, value.compiled().evaluate(value.compiled().result, *this, now(), words));
}

void EntityRef::add_rate(const Variable& variable, Slope per_tick) {
  Ramp next = ramp(variable.slot).rebased(now(), variable.bounds);
  next.rate = next.rate + per_tick;
  store(variable.slot, next);
}

void EntityRef::store(Slot slot, const Ramp& ramp) {
  std::ranges::copy(ramp.words(), record_ + slot);
  note_written(reads_slot(slot));
}

void EntityRef::consume_triggers(std::span<const Slot> triggers) {
  for (const Slot slot : triggers) {
    if (std::exchange(record_[slot], 0) != 0) note_written(reads_slot(slot));
  }
}

void EntityRef::jump(Fixed height) {
  kind().motor.jump(writable_actor_->body, height);
  note_written(reads_body);
}

void EntityRef::push(const Vec3& velocity) {
  kind().motor.push(writable_actor_->body, velocity);
  note_written(reads_body);
}

void EntityRef::set_velocity(const Variable& variable, std::span<const Word> words) {
  const Motor& motor = kind().motor;
  if (variable.slot == first_velocity_slot) {
    motor.set_velocity(writable_actor_->body, to_vector(words));
  } else {
    motor.set_velocity(writable_actor_->body, variable.slot - first_velocity_slot - 1,
                       Fixed::from_raw(words[0]));
  }
  note_written(reads_body);
}

void EntityRef::teleport(const Vec3& position, Fixed yaw) {
  world().teleporting(*this);
  writable_actor_->body = kind().motor.place(position, yaw, now());
  note_written(reads_body);
}

void EntityRef::move(const Steering& steering, std::span<const Obstacle> obstacles) {
  if (kind().motor.step(writable_actor_->body, steering, obstacles, now()))
    note_written(reads_body);
}

void EntityRef::raise(const Event& event) {
  // The interpreter stalls a machine long before it gets through this many.
  if (raised_ != nullptr && raised_->size() <= limits::steps_per_tick) raised_->push_back(event);
}

void EntityRef::consume_triggers(const Expression& condition) {
  consume_triggers(condition.compiled().triggers);
}

void EntityRef::evaluate(const Expression& value, std::span<Word> words) const {
  value.compiled().evaluate(value.compiled().result, *this, now(), words);
}

bool EntityRef::is_gone(const Expression& point) const {
  const CompiledExpression& code = point.compiled();
  const ExpressionStep& x = code.steps[code.result.parts.front()];
  if (x.op != Op::Ask || code.queries[index_of(x.value)].drift != Drift::Unknown) return false;
  const PropertyQuery exists{static_cast<std::uint8_t>(Property::Exists)};
  return world().ask(EntityId::from_word(code.evaluate(x.a, *this, now())), exists, now()) == 0;
}

void EntityRef::send(EntityId to, const Event& event, Fixed delay_seconds, Word tag) {
  world().send(*this, to, event, std::max(delay_seconds, Fixed{}) * game().settings.tick_rate, tag);
}

void EntityRef::cancel(Word tag) { world().cancel(*this, tag); }
void EntityRef::emit(const Event& event, Audience to) { world().emitted(*this, event, to); }
const LevelQueries& EntityRef::level() const { return world().level(); }
void EntityRef::spawn(const SpawnRequest& request) { world().spawn(*this, request); }
void EntityRef::remove(EntityId entity, Ticks delay) { world().remove(entity, delay); }

void EntityRef::play(AnimatorStateId state, Fixed fade_seconds, Fixed offset) {
  request_play(*this, state.layer, state.state, fade_seconds * game().settings.tick_rate, offset);
}

void EntityRef::within(const KindSet& kinds, const Vec3& centre, Fixed radius, Rewind rewind,
                       VisitSighting visit) const {
  world().within(*this, kinds, centre, radius, rewind, visit);
}

std::optional<Word> EntityRef::team_of(EntityId other, Rewind rewind) const {
  const auto found =
      rewind == Rewind::On ? world().find_as_seen(*this, other) : world().find(other);
  return found ? found->team() : std::nullopt;
}

bool EntityRef::holds_for(EntityId other, const Expression& condition, Rewind rewind) const {
  EntityRef searching = *this;
  searching.set_other(other, rewind);
  return searching.holds(condition.compiled());
}

void EntityRef::run_for(EntityId other, const Actions& actions) {
  const EntityId outer = set_other(other);
  actions(*this);
  set_other(outer);
}

Event EventTemplate::evaluate(const Self& sender) const {
  Event event{id, sender.id(), defaults};
  for (const auto& [word, value] : values)
    sender.evaluate(value, std::span{event.payload}.subspan(word));
  return event;
}

}  // namespace statecast
