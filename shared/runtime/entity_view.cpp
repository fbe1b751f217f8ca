#include "runtime/entity_view.h"

#include <stdexcept>

#include "core/throw_error.h"
#include "runtime/world_interface.h"

namespace statecast {

Vec3 EntityView::vector(const CompiledExpression& value) const {
  const std::vector<StepIndex>& parts = value.result.parts;
  if (value.hoisted.empty() && parts.size() == 3) {
    const auto part = [&](std::size_t i) {
      return Fixed::from_raw(value.evaluate(parts[i], *this, now_));
    };
    return {part(0), part(1), part(2)};
  }
  std::array<Word, 3> words{};
  value.with_hoisted(*this, now_, [&] { value.evaluate(value.result, *this, now_, words); });
  return to_vector(words);
}

const Variable& EntityView::variable(std::string_view name) const {
  if (const Variable* found = behaviour().find_variable(name)) return *found;
  throw_error<std::invalid_argument>(kind().name.text + " has no variable named \"" +
                                     std::string{name} + '"');
}

std::optional<Word> EntityView::team() const {
  return kind_->team == nullptr ? std::nullopt : std::optional{get(*kind_->team)};
}

Word EntityView::get_at(const Variable& variable, std::size_t part, Tick tick) const {
  if (variable.has_rate) return ramp(variable.slot).at(tick, variable.bounds);
  return word(static_cast<Slot>(variable.slot + part));
}

std::vector<Word> EntityView::value(const Variable& variable) const {
  if (variable.type.is_collection()) return {elements(variable).begin(), elements(variable).end()};
  std::vector<Word> parts(variable.type.words());
  for (std::size_t part = 0; part < parts.size(); ++part) parts[part] = get(variable, part);
  return parts;
}

std::span<const Word> EntityView::elements_named(Word key, std::size_t stride) const {
  const Variable* variable = behaviour().find_variable(key);
  const bool fits =
      variable != nullptr && variable->type.is_collection() && variable->type.stride() == stride;
  return fits ? elements(*variable) : std::span<const Word>{};
}

std::span<const Word> EntityView::elements(const CollectionSource& source, Word subject) const {
  using From = CollectionSource::From;
  if (source.from == From::Own && collections_ != nullptr) return collections_[source.index];
  if (source.from == From::Payload && event_ != nullptr) return event_->payload;
  if (source.from != From::Query) return {};
  const std::optional<EntityView> other = world_->find(EntityId::from_word(subject));
  return other ? other->elements_named(source.query.detail, source.stride)
               : std::span<const Word>{};
}

Word EntityView::ask(const PropertyQuery& query, Word subject, Tick tick) const {
  // Only queries about other entities are of unknown drift or have a subject.
  if (subject == 0 && query.drift != Drift::Unknown) return answer(query, tick);
  return ask_another(query, EntityId::from_word(subject), tick);
}

[[gnu::noinline]] Word EntityView::ask_another(const PropertyQuery& query, EntityId id,
                                               Tick tick) const {
  if (rewind_ == Rewind::Off || id != other_) return world_->ask(id, query, tick);
  const std::optional<EntityView> seen = world_->find_as_seen(*this, id);
  return seen ? seen->answer(query, seen->now()) : 0;
}

Word EntityView::answer(const PropertyQuery& query, Tick tick) const {
  const auto property = static_cast<Property>(query.property);
  if (property >= Property::In && property <= Property::Failed)
    return answer_about_state(property, static_cast<StateId>(query.detail), tick);
  return property == Property::Speed ? speed().raw() : answer_other(query, tick);
}

Fixed EntityView::speed() const {
  const Vec3 step = actor_->body.own_step();
  if (step == Vec3{}) return {};
  // To the centimetre, so that the rounding of a velocity does not show as a change of speed.
  constexpr Word centimetre = Fixed::scale / 100;
  const Word centimetres =
      multiply_divide(length(step).raw(), game_->settings.tick_rate, centimetre);
  return Fixed::from_raw(centimetres * centimetre);
}

// Not inlined, since its large frame would slow the commonest questions.
[[gnu::noinline]] Word EntityView::answer_other(const PropertyQuery& query, Tick tick) const {
  const auto part_of = [&](const Vec3& v) { return vector_words(v)[query.part]; };
  const Segment& segment = actor_->body.segment;
  switch (static_cast<Property>(query.property)) {
    case Property::Id: return actor_->id.number;
    case Property::Exists: return 1;
    case Property::Kind: return kind_->name.key;
    case Property::Owner: return actor_->owner.number;
    case Property::Position: return part_of(segment.position_before(tick));
    case Property::Home: return part_of(actor_->home);
    case Property::Yaw: return segment.yaw_before(tick).raw();
    case Property::Grounded: return actor_->body.grounded ? 1 : 0;
    case Property::Velocity: return part_of(kind_->motor.velocity(actor_->body));
    case Property::Variable: {
      const Variable* variable = behaviour().find_variable(query.detail);
      // Another kind may have a longer text of the same name.
      if (variable == nullptr || (query.part > 0 && query.part >= variable->type.words())) return 0;
      return get_at(*variable, query.part, tick);
    }
    case Property::InNamed: {
      bool is_in = false;
      states().each(
          [&](StateId, const State& state) { is_in |= name_key(state.name) == query.detail; });
      return is_in ? 1 : 0;
    }
    case Property::Time: return game_->settings.seconds(tick.number).raw();
    case Property::Sender: return event_ == nullptr ? 0 : event_->sender.number;
    case Property::Other: return other_.number;
    case Property::Payload:
      return event_ == nullptr ? 0 : event_->payload[index_of(query.detail + query.part)];
    default: return 0;
  }
}

Word EntityView::answer_about_state(Property property, StateId id, Tick tick) const {
  const Configuration active = states();
  if (!active.is_active(id)) return 0;
  const State& state = behaviour()[id];
  switch (property) {
    case Property::Elapsed: return game_->settings.seconds(tick - active.entered(state)).raw();
    case Property::Done:
      if (active.status(state) == Status::Succeeded) return 1;
      return !state.is_leaf() && active.is_complete(id) ? 1 : 0;
    case Property::Failed: return active.status(state) == Status::Failed ? 1 : 0;
    default: return 1;
  }
}

}  // namespace statecast
