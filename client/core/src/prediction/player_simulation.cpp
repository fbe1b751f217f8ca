#include "prediction/player_simulation.h"

#include "physics/solid_bodies.h"
#include "prediction/to_fixed.h"
#include "runtime/animator/animate.h"
#include "runtime/control_values.h"

namespace statecast::client {

PlayerSimulation::PlayerState PlayerSimulation::start_from(OwnRecord record,
                                                           const EntityHistory& history) {
  sync_blockers();
  PlayerState state{std::move(record)};
  fill_collections(state, history);
  state_ = &state;
  tick_ = replica_.complete_tick();
  const EntityRef self{*this,
                       game_,
                       kind_,
                       state.record.actor,
                       state.record.words.data(),
                       tick_,
                       state.collections.data()};
  const Body& body = self.actor().body;
  self.states().each([&](StateId id, const State& active) {
    if (program_.has_server_activity[index_of(id)] && self.states().is_running(active))
      state.coasting = {id, body.own_step()};
  });
  if (state.coasting && (body.is_pushed() || Interpreter::steer(self).velocity != Vec3{}))
    state.coasting.reset();
  state_ = nullptr;
  return state;
}

void PlayerSimulation::fill_collections(PlayerState& state, const EntityHistory& history) const {
  for (const auto& [word, is_used] : program_.collections) {
    const auto& contents =
        state.contents.emplace_back(history.contents_at(word, replica_.complete_tick()));
    Collection& words = state.collections.emplace_back();
    if (contents && is_used) contents->copy_to(words);
  }
}

void PlayerSimulation::edited(const EntityView& self, const Variable& collection,
                              const Splice& splice) {
  std::shared_ptr<const Contents>& contents = state_->contents[collection.collection];
  const std::size_t stride = collection.type.stride();
  const std::size_t first = splice.index * stride;
  contents = std::make_shared<const Contents>(
      contents, first, splice.removed * stride,
      self.elements(collection).subspan(first, splice.inserted * stride));
}

void PlayerSimulation::sync_blockers() {
  const Tick tick = replica_.complete_tick();
  for (std::size_t index = 0; const Blocker& blocker : game_.blockers()) {
    const EntityHistory* history = replica_.latest(blocker.entity.number);
    level_.set_closed(index++,
                      history != nullptr && history->sample(tick, 0, sample_) && sample_.blocks());
  }
  // The server has planned the player's path again, if it had to.
  level_.forget_switched();
}

void PlayerSimulation::step(PlayerState& state, Tick tick, const InputState* input) {
  state_ = &state;
  tick_ = tick;
  state.teleported = false;
  state.fired.clear();
  EntityRef self{*this,
                 game_,
                 kind_,
                 state.record.actor,
                 state.record.words.data(),
                 tick,
                 state.collections.data()};
  const auto write = [&](const Variable& variable, std::span<const Word> words) {
    self.set(variable, words);
  };
  clear_control_edges(kind_, write);
  if (input != nullptr) write_controls(game_, kind_, *input, write);
  interpreter_.run(self);
  Steering steering = Interpreter::steer(self);
  if (state.coasting && !self.states().is_active(state.coasting->state)) state.coasting.reset();
  if (state.coasting && steering.velocity == Vec3{}) steering.velocity = state.coasting->velocity;
  if (kind_.animator.has_root_motion()) add_root_motion(self, state.record.layers, steering);
  obstacles_.clear();
  level_.add_blockers_near(self.position(), kind_.motor.reach(self.actor().body, steering),
                           obstacles_);
  for (const SolidBody& solid : state.record.solids) obstacles_.push_back(solid.at(tick));
  self.move(steering, obstacles_);
  animate(self, state.record.layers);
}

const SolidBody* PlayerSimulation::platform_of(const PlayerState& state, Tick tick) {
  const Body& body = state.record.actor.body;
  if (!body.riding) return nullptr;
  obstacles_.clear();
  for (const SolidBody& solid : state.record.solids) obstacles_.push_back(solid.at(tick + 1));
  const Obstacle* platform = platform_under({nullptr, kind_.shape(), obstacles_},
                                            body.segment.position_after(tick), body.grounded);
  return platform == nullptr
             ? nullptr
             : &state.record.solids[static_cast<std::size_t>(platform - obstacles_.data())];
}

std::optional<EntityView> PlayerSimulation::find(EntityId id) const {
  return id == state_->record.actor.id ? std::optional{inspect(*state_, tick_)} : std::nullopt;
}

/// The subject of a question about another entity may turn out to be the player. Its word was not
/// verified against the player's own variable, and `In` numbers the states of the room.
Word PlayerSimulation::ask_own(const PropertyQuery& question, Tick tick) const {
  const auto property = static_cast<Property>(question.property);
  const Variable* variable = kind_.behaviour.find_variable(question.detail);
  const bool has_no_such_word = property == Property::Variable && variable != nullptr &&
                                question.part >= variable->type.words();
  return property == Property::In || has_no_such_word
             ? 0
             : inspect(*state_, tick_).answer(question, tick);
}

/// A property of an entity that is not in view is zero, as it is for a removed entity.
Word PlayerSimulation::ask(EntityId id, const PropertyQuery& question, Tick tick) const {
  if (id == state_->record.actor.id) return ask_own(question, tick);
  const EntityHistory* history = replica_.latest(id.number);
  if (history == nullptr) return 0;
  const KindDefinition& kind = history->kind();
  const auto fixed = [](double number) { return to_fixed(number).raw(); };
  switch (static_cast<Property>(question.property)) {
    case Property::Exists: return 1;
    case Property::Kind: return name_key(kind.name);
    case Property::Owner: return history->owner_at(tick);
    case Property::In:
      return history->is_active(static_cast<std::size_t>(question.detail), tick) ? 1 : 0;
    case Property::InNamed:
      for (std::size_t state = 0; state < kind.states.size(); ++state) {
        if (name_key(kind.states[state].name) == question.detail && history->is_active(state, tick))
          return 1;
      }
      return 0;
    case Property::Position: {
      if (!history->sample(tick - 1, 0, sample_)) return 0;
      const Vector& at = sample_.position();
      return fixed(std::array{at.x, at.y, at.z}[question.part]);
    }
    case Property::Yaw: return history->sample(tick - 1, 0, sample_) ? fixed(sample_.yaw()) : 0;
    case Property::Variable:
      for (std::size_t i = 0; i < kind.variables.size(); ++i) {
        if (name_key(kind.variables[i].name) != question.detail ||
            question.part >= kind.layouts[i].words)
          continue;
        history->sample_words(tick, 0, words_);
        return words_[kind.layouts[i].first_word + question.part];
      }
      return 0;
    default: return 0;
  }
}

void PlayerSimulation::send(const EntityView& from, EntityId to, const statecast::Event& event,
                            Fixed delay, Word tag) {
  std::vector<PendingEvent>& pending_events = state_->record.pending_events;
  if (to != from.id() || pending_events.size() == limits::waiting_events) return;
  const Fixed due = Fixed::from_int(from.now().number) + delay;
  pending_events.insert(std::ranges::upper_bound(pending_events, due, {}, &PendingEvent::due),
                        {due, to, tag, event});
}

void PlayerSimulation::cancel(const EntityView& /*from*/, Word tag) {
  std::erase_if(state_->record.pending_events,
                [&](const PendingEvent& pending) { return pending.tag == tag; });
}

std::optional<statecast::Event> PlayerSimulation::receive(const EntityView& self) {
  std::vector<PendingEvent>& pending_events = state_->record.pending_events;
  if (pending_events.empty() || pending_events.front().due.ceil() > self.now().number)
    return std::nullopt;
  statecast::Event event = std::move(pending_events.front().event);
  pending_events.erase(pending_events.begin());
  return event;
}

}  // namespace statecast::client
