#include "runtime/entity_ref.h"

#include "runtime/animator/animate.h"
#include "runtime/navigation/level_state.h"

namespace statecast {

bool EntityRef::assign(const Variable& variable, std::span<const Word> words) {
  if (variable.type.is_collection()) return assign_elements(variable, words);
  if (variable.slot >= owner_slot) {
    set_builtin(variable, words);
    return true;
  }
  if (variable.type.is_trigger() && words[0] != 0) world().fired(*this, variable);
  if (variable.goal != nullptr) return assign(*variable.goal, words);
  if (variable.has_rate) {
    const Ramp present = ramp(variable.slot).rebased(now(), variable.bounds);
    store(variable.slot, present.starting_at(words[0], variable.bounds));
  } else {
    for (std::size_t part = 0; part < words.size(); ++part) {
      const Word word = variable.bounds.clamp(words[part]);
      if (std::exchange(record_[variable.slot + part], word) != word)
        note_written(reads_slot(variable.slot));
    }
  }
  return variable.bounds.clamp(words[0]) == words[0];
}

bool EntityRef::change(const Variable& variable, const CompiledExpression& code,
                       const EntityRef& by) {
  if (variable.type.is_collection()) return edit(variable, code, by);
  std::array<Word, max_value_words> words;
  return assign(variable, code.evaluate(code.result, by, now(), words));
}

void EntityRef::set(const Variable& variable, const Expression& value) {
  const CompiledExpression& code = value.compiled();
  // An animator's bindings come this way on every waking tick, mostly with the same value.
  if (code.result.parts.size() == 1 && variable.is_plain() && !is_exchanging_) {
    const Word word = variable.bounds.clamp(code.evaluate(*this, now()));
    if (std::exchange(record_[variable.slot], word) != word)
      note_written(reads_slot(variable.slot));
    return;
  }
  code.with_hoisted(*this, now(), [&] {
    if (is_exchanging_) return world().change_in_exchange(*this, variable, code);
    change(variable, code, *this);
  });
}

bool EntityRef::exchange(const Actions& actions) {
  world().begin_exchange(*this);
  is_exchanging_ = true;
  actions(*this);
  is_exchanging_ = false;
  return world().end_exchange(*this);
}

void EntityRef::require(const Expression& condition) {
  if (is_exchanging_ && integer(condition) == 0) world().abort_exchange(condition.compiled());
}

void EntityRef::run_loop(const Expression& loop, const Actions& actions) {
  const CompiledExpression& code = loop.compiled();
  std::array<Word, max_value_words + 1> round;
  const auto run = [&](ConstWords words) { bind(code.local, words, [&] { actions(*this); }); };
  if (code.use == CompiledExpression::Use::Bind && code.result.type.is_collection()) {
    const std::vector<Word> copy = code.value(*this, now());
    return bind(first_list_local + code.local, copy, [&] { actions(*this); });
  }
  if (code.use == CompiledExpression::Use::Bind) {
    evaluate(loop, round);
    return run(std::span{round}.first(code.result.parts.size()));
  }

  // The rounds are copied first, so that the actions may change the list.
  std::vector<Word>& stack = scratch_->stack;
  const std::size_t first = stack.size();
  std::size_t width = 1;
  code.with_hoisted(*this, now(), [&] {
    const ExpressionStep& step = code.steps[code.result.parts.front()];
    const CollectionView list = code.view(step.a, *this, now());
    width += list.stride;
    const bool is_cut_short = list.stride == 0 && code.evaluate(code.steps[step.a].b, *this,
                                                                now()) > Word{limits::elements};
    if ((scratch_->rounds += list.size) > limits::loop_rounds || is_cut_short) {
      if (is_exchanging_) world().abort_exchange(code);
      return world().looped_too_long(*this);
    }
    code.each_match(step, *this, now(), [&](Word index) {
      const auto element = list.words.subspan(index_of(index) * list.stride, list.stride);
      stack.push_back(index);
      stack.insert(stack.end(), element.begin(), element.end());
      return true;
    });
  });
  for (std::size_t at = first; at < stack.size(); at += width) {
    std::copy_n(&stack[at], width, round.begin());
    run(std::span{round}.first(width));
  }
  stack.resize(first);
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

void EntityRef::jump(Fixed height) {
  kind().motor.jump(writable_actor_->body, height);
  note_written(reads_body);
}

void EntityRef::push(const Vec3& velocity) {
  kind().motor.push(writable_actor_->body, velocity);
  note_written(reads_body);
}

void EntityRef::set_builtin(const Variable& variable, std::span<const Word> words) {
  if (variable.slot == owner_slot) {
    writable_actor_->owner = EntityId::from_word(words[0]);
    return note_written(reads_body);
  }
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
  const CompiledExpression& code = value.compiled();
  code.with_hoisted(*this, now(), [&] { code.evaluate(code.result, *this, now(), words); });
}

void EntityRef::read(const Expression& value, FunctionRef<void(ConstWords)> visit) const {
  const CompiledExpression& code = value.compiled();
  code.with_hoisted(*this, now(), [&] { code.read(code.result, *this, now(), visit); });
}

bool EntityRef::is_gone(const Expression& point) const {
  const CompiledExpression& code = point.compiled();
  const ExpressionStep& x = code.steps[code.result.parts.front()];
  if (x.op != Op::Ask || !code.hoisted.empty() ||
      code.queries[index_of(x.value)].drift != Drift::Unknown)
    return false;
  const PropertyQuery exists{static_cast<std::uint8_t>(Property::Exists)};
  return world().ask(EntityId::from_word(code.evaluate(x.a, *this, now())), exists, now()) == 0;
}

void EntityRef::send(EntityId to, const Event& event, Fixed delay_seconds, Word tag) {
  may_have_mail_ |= to == id();
  world().send(*this, to, event, std::max(delay_seconds, Fixed{}) * game().settings.tick_rate, tag);
}

void EntityRef::cancel(Word tag) { world().cancel(*this, tag); }
void EntityRef::emit(const Event& event, Audience to) { world().emitted(*this, event, to); }
void EntityRef::emit(const Event& event, EntityId player) {
  world().emitted_to(*this, event, player);
}
void EntityRef::travel(EntityId player, const TravelRequest& request) {
  world().travel(*this, player, request);
}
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
  std::size_t end = field_words;
  for (const auto& each : collections) {
    sender.read(each.second, [&](ConstWords elements) {
      const std::size_t stride = each.second.compiled().result.type.stride();
      event.payload[each.first] = static_cast<Word>(elements.size() / stride);
      event.payload.grow(end + elements.size());
      std::ranges::copy(elements, event.payload.begin() + end);
      end += elements.size();
    });
  }
  return event;
}

}  // namespace statecast
