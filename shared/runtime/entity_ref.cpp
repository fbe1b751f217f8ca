#include "runtime/entity_ref.h"

#include <fmt/format.h>

#include <stdexcept>

#include "runtime/world_interface.h"
#include "model/game.h"

namespace statecast {

Tick Activity::next_update(const Self& self, Memory /*memory*/) const { return self.now() + 1; }

Self::Self(WorldInterface& host, const Game& game, const Kind& kind, Actor& actor, Word* record, Tick now)
    : Environment(record),
      host_(&host),
      game_(&game),
      kind_(&kind),
      behaviour_(&kind.behaviour),
      actor_(&actor),
      record_(record),
      now_(now) {}

Vec3 Self::vector(const Expression& value) const {
  std::array<Word, 3> words{};
  value.evaluate(value.result, *this, now_, words);
  return {Fixed::from_raw(words[0]), Fixed::from_raw(words[1]), Fixed::from_raw(words[2])};
}

const Variable& Self::variable(std::string_view name) const {
  if (const Variable* found = behaviour_->find_variable(name)) return *found;
  throw std::invalid_argument{
      fmt::format("{} has no variable named \"{}\"", kind_->name.text, name)};
}

std::optional<Word> Self::team() const {
  return kind_->team == nullptr ? std::nullopt : std::optional{get(*kind_->team)};
}

Word Self::get(const Variable& variable, std::size_t part, Tick tick) const {
  if (variable.has_rate) return ramp(variable.slot).at(tick, variable.bounds);
  return record_[variable.slot + part];
}

void Self::set(const Variable& variable, std::span<const Word> words) {
  if (variable.type.base == Type::Trigger && words[0] != 0) host_->fired(*this, variable);
  if (variable.goal != nullptr) return set(*variable.goal, words);
  if (variable.has_rate) {
    const Ramp present = ramp(variable.slot).rebased(now_, variable.bounds);
    return store(variable.slot, present.starting_at(words[0], variable.bounds));
  }
  for (std::size_t part = 0; part < words.size(); ++part) {
    const Word word = variable.bounds.clamp(words[part]);
    if (std::exchange(record_[variable.slot + part], word) != word) {
      note_written(reads_slot(variable.slot));
    }
  }
}

void Self::set(const Variable& variable, const Expression& value) {
  std::array<Word, max_value_words> words;
  set(variable, value.evaluate(value.result, *this, now_, words));
}

void Self::add_rate(const Variable& variable, Slope per_tick) {
  Ramp next = ramp(variable.slot).rebased(now_, variable.bounds);
  next.rate = next.rate + per_tick;
  store(variable.slot, next);
}

void Self::store(Slot slot, const Ramp& ramp) {
  std::ranges::copy(ramp.words(), record_ + slot);
  note_written(reads_slot(slot));
}

void Self::consume_triggers(std::span<const Slot> triggers) {
  for (const Slot slot : triggers) {
    if (std::exchange(record_[slot], 0) != 0) note_written(reads_slot(slot));
  }
}

void Self::jump(Fixed height) {
  game_->motor.jump(actor_->body, height);
  note_written(reads_body);
}

void Self::push(const Vec3& velocity) {
  game_->motor.push(actor_->body, velocity);
  note_written(reads_body);
}

void Self::teleport(const Vec3& position, Fixed yaw) {
  host_->teleporting(*this);
  actor_->body = game_->motor.place(position, yaw, now_);
  note_written(reads_body);
}

void Self::move(const Steering& steering, const ClosedBlockers& blockers) {
  if (game_->motor.step(actor_->body, steering, blockers, now_)) note_written(reads_body);
}

void Self::raise(const Event& event) {
  // The interpreter stalls a machine long before it gets through this many.
  if (raised_ != nullptr && raised_->size() <= limits::steps_per_tick) raised_->push_back(event);
}

Word Self::ask(const PropertyQuery& question, Word subject, Tick tick) const {
  // Only questions about other entities are of unknown drift or have a subject.
  if (subject == 0 && question.drift != Drift::Unknown) return answer(question, tick);
  const auto id = EntityId::from_word(subject);
  if (!looks_back_ || id != other_) return host_->ask(id, question, tick);
  const std::optional<Self> seen = host_->find_as_seen(*this, id);
  return seen ? seen->answer(question, seen->now()) : 0;
}

Word Self::answer(const PropertyQuery& question, Tick tick) const {
  const auto part_of = [&](const Vec3& v) {
    return std::array{v.x, v.y, v.z}[question.part].raw();
  };
  const Segment& segment = actor_->body.segment;
  switch (const auto topic = static_cast<Property>(question.topic)) {
    case Property::Id: return actor_->id.number;
    case Property::Exists: return 1;
    case Property::Kind: return kind_->name.key;
    case Property::Owner: return actor_->owner.number;
    case Property::Position: return part_of(segment.position_before(tick));
    case Property::Home: return part_of(actor_->home);
    case Property::Yaw: return segment.yaw_before(tick).raw();
    case Property::Speed: {
      // To the centimetre, so that the rounding of a velocity does not show as a change of speed.
      constexpr Word centimetre = Fixed::scale / 100;
      const Word raw = length(flat(segment.velocity)).raw();
      return multiply_divide(raw, game_->settings.tick_rate, centimetre) * centimetre;
    }
    case Property::Grounded: return actor_->body.grounded ? 1 : 0;
    case Property::Variable: {
      const Variable* variable = behaviour_->find_variable(question.detail);
      return variable == nullptr ? 0 : get(*variable, question.part, tick);
    }
    case Property::InNamed: {
      bool is_in = false;
      states().each(
          [&](StateId, const State& state) { is_in |= name_key(state.name) == question.detail; });
      return is_in ? 1 : 0;
    }
    case Property::Time: return game_->settings.seconds(tick.number).raw();
    case Property::Sender: return event_ == nullptr ? 0 : event_->sender.number;
    case Property::Other: return other_.number;
    case Property::Payload:
      return event_ == nullptr ? 0 : event_->payload[question.detail + question.part];
    default: return answer_about_state(topic, static_cast<StateId>(question.detail), tick);
  }
}

Word Self::answer_about_state(Property topic, StateId id, Tick tick) const {
  const Configuration active = states();
  if (!active.is_active(id)) return 0;
  const State& state = (*behaviour_)[id];
  switch (topic) {
    case Property::Elapsed: return game_->settings.seconds(tick - active.entered(state)).raw();
    case Property::Done:
      return active.status(state) == Status::Succeeded || active.is_complete(id) ? 1 : 0;
    case Property::Failed: return active.status(state) == Status::Failed ? 1 : 0;
    default: return 1;
  }
}

}  // namespace statecast
