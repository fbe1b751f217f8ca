#include "tools/scenario/runner.h"

#include <fmt/format.h>

#include "recording/files.h"
#include "recording/stored_game.h"
#include "world/migration.h"

namespace statecast::scenario {
namespace {

constexpr std::size_t transitions_reported = 3;

bool is_playing(const Kind& kind, std::span<const LayerState> layers, Word key) {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = kind.animator.layers[i];
    const LayerState& state = layers[kind.animator.source_of(i)];
    if (state.count == 0) continue;
    const std::string& name = layer.states[state.current().state].name;
    if (name_key(name) == key || name_key(layer.name.text + "." + name) == key) return true;
  }
  return false;
}

}  // namespace

ScenarioRunner::ScenarioRunner(const Content& content, const ScenarioRoles& roles,
                               const Vocabulary& vocabulary, const StartingPoint& origin,
                               TickObserver on_tick, const RecordingSink& sink)
    : Environment(nullptr), content_(content), roles_(roles), on_tick_(std::move(on_tick)) {
  const WorldOptions options{.seed = origin.seed, .is_explained = [](EntityId) { return true; }};
  if (origin.recording.empty()) {
    world_.emplace(*content.game, options);
  } else {
    begin_from_recording(vocabulary, origin, options);
  }
  if (sink.write) recorder_.emplace(sink, content.sources, *world_);
  observe();
}

void ScenarioRunner::begin_from_recording(const Vocabulary& vocabulary, const StartingPoint& origin,
                                          WorldOptions options) {
  file_ = open_recording(origin.recording);
  const RecordingIndex index = read_index(file_);
  if (!index.damage.empty()) throw RecordingError{index.damage};
  const Tick start = std::max(origin.at, index.first == Tick{} ? Tick{} : index.first + 1);
  if (start > index.last)
    throw RecordingError{
        fmt::format("it ends on tick {}, before tick {}", index.last.number, start.number)};
  Replayer& recorded = recorded_.emplace(file_, vocabulary);
  // The scenario's world diverges, so the replay that supplies its commands must not resync.
  recorded.disable_resync();
  options.seed = index.seed;
  if (start == Tick{}) {
    world_.emplace(*content_.game, options);
  } else {
    // Seeking near `start`, not `start - 1`, allows a keyframe on `start - 1` to be used.
    recorded.seek_near(start, index);
    while (recorded.world().now() < start - 1 && recorded.step()) continue;
    const Content old = recorded.content();
    require_reloadable(*old.game, *content_.game);
    world_.emplace(*old.game, snapshot_of(recorded.world()), options);
    std::vector<Command> commands{reload_of(content_)};
    forward_recorded_commands(commands);
    world_->step(commands);
    mapper_.note_joins(recorded.world(), *world_);
  }
  if (!origin.plays_inputs) recorded_.reset();
}

bool ScenarioRunner::forward_recorded_commands(std::vector<Command>& commands) {
  if (recorded_ && !recorded_->step()) recorded_.reset();
  if (!recorded_) return false;
  recorded_->require_in_sync();
  mapper_.forward(recorded_->commands(), recorded_->world().game(), *content_.game, commands);
  return true;
}

EntityId ScenarioRunner::id_of(std::size_t role) const {
  const EntityId fixed = roles_[role].id;
  const auto state = role_states_.find(role);
  return fixed ? mapper_.id_of(fixed) : state == role_states_.end() ? EntityId{} : state->second.id;
}

bool ScenarioRunner::has_role(EntityId id) const {
  return std::ranges::any_of(role_states_, [&](auto& entry) { return entry.second.id == id; });
}

bool ScenarioRunner::is_unallocated(EntityId id) const {
  const Population& population = world_->population();
  return id.index() >= population.slots().size() ||
         std::ranges::count(population.vacancies(), id) > 0;
}

MessageValidator* ScenarioRunner::validator_of(EntityId player) {
  if (world_->seats().contains(player)) add_player(player);
  const auto validator = validators_.find(player);
  return validator == validators_.end() ? nullptr : &validator->second;
}

void ScenarioRunner::tick() {
  std::vector<Command> commands;
  forward_recorded_commands(commands);
  for (const PendingAction& action : std::exchange(pending_actions_, {})) action(commands);
  step(commands);
}

void ScenarioRunner::run_to_end() {
  if (has_pending_actions() || (!invariants_.empty() && !has_checked_invariants_)) tick();
  for (std::vector<Command> commands; forward_recorded_commands(commands); commands.clear())
    step(commands);
}

void ScenarioRunner::finish() {
  if (recorder_) recorder_->finish();
}

void ScenarioRunner::step(std::span<const Command> commands) {
  world_->step(commands);
  if (recorded_) mapper_.note_joins(recorded_->world(), *world_);
  if (recorder_) recorder_->record(commands);
  observe();
  check_faults();
  for (const Invariant& invariant : invariants_) invariant();
  has_checked_invariants_ = !invariants_.empty();
}

void ScenarioRunner::check_faults() const {
  for (const auto& [id, kind, message] : world_->changes().faults)
    throw ScenarioFailure{
        {}, fmt::format("{} {} {}", world_->game()[kind].name.text, id.number, message)};
}

void ScenarioRunner::observe() {
  if (on_tick_) on_tick_(*world_);
  for (TakenTransition& taken : transitions_taken(*world_)) {
    std::deque<TakenTransition>& list = recent_transitions_[taken.entity];
    // A targetless transition may be taken on every tick, and must not crowd out the others.
    if (taken.to.empty())
      std::erase_if(list,
                    [&](const TakenTransition& earlier) { return earlier.place == taken.place; });
    list.push_back(std::move(taken));
    if (list.size() > transitions_reported) list.pop_front();
  }
  for (const Changes::Emission& emission : world_->changes().emitted) ++emitted_[emission.event.id];
  for (const Changes::Travel& travel : world_->changes().travels) {
    const auto level = travel.room_parameters.find("level");
    const auto* name =
        level == travel.room_parameters.end() ? nullptr : std::get_if<std::string>(&level->second);
    if (name != nullptr && *name != none) destinations_[travel.player] = name_key(*name);
  }
  assign_found_entities();
}

void ScenarioRunner::assign_found_entities() {
  const Population& population = world_->population();
  for (auto& [role, state] : role_states_) {
    if (state.kind_to_find == nullptr) continue;
    for (const EntityIndex index : population.of_kind(state.kind_to_find->id)) {
      const EntityId id = population[index].id();
      if (!has_role(id) && (!state.id || index < state.id.index())) state.id = id;
    }
    if (state.id) state.kind_to_find = nullptr;
  }
}

std::vector<Word> ScenarioRunner::evaluate(const CompiledExpression& expression) const {
  return expression.value(*this, world_->now());
}

std::span<const Word> ScenarioRunner::elements(const CollectionSource& source, Word subject) const {
  const bool is_of_role = source.query.property == static_cast<std::uint8_t>(Query::Variable);
  const Entity* entity =
      world_->population().find(is_of_role ? id_of(subject) : EntityId::from_word(subject));
  if (entity == nullptr) return {};
  return world_->inspect(*entity).elements_named(source.query.detail, source.stride);
}

Word ScenarioRunner::ask(const PropertyQuery& question, Word subject, Tick /*tick*/) const {
  const Game& game = world_->game();
  if (question.property < static_cast<std::uint8_t>(Query::Id))
    return ask_of_role(question, EntityId::from_word(subject));
  switch (static_cast<Query>(question.property)) {
    case Query::Id: return id_of(subject).number;
    case Query::Destination: {
      const auto found = destinations_.find(id_of(subject));
      return found == destinations_.end() ? 0 : found->second;
    }
    case Query::Count:
      return std::ssize(world_->population().of_kind(static_cast<KindId>(question.detail)));
    case Query::Time: return game.settings.seconds(world_->now().number).raw();
    case Query::Emitted: {
      Word total = 0;
      for (const auto& [event, count] : emitted_)
        total += game.events.matches(static_cast<EventId>(question.detail), event) ? count : 0;
      return total;
    }
    default: return ask_of_role(question, id_of(subject));
  }
}

Word ScenarioRunner::ask_of_role(const PropertyQuery& question, EntityId id) const {
  const Entity* entity = world_->population().find(id);
  if (entity == nullptr) return 0;
  const EntityView self = world_->inspect(*entity);
  const auto is = [&](auto topic) { return question.property == static_cast<std::uint8_t>(topic); };
  if (is(Query::Playing))
    return is_playing(self.kind(), world_->population().layers(*entity), question.detail) ? 1 : 0;
  if (is(Query::InState)) {
    const auto& states = self.behaviour().states_by_key;
    const auto state = states.find(question.detail);
    return state != states.end() && self.states().is_active(state->second) ? 1 : 0;
  }
  PropertyQuery plain = question;
  if (is(Query::Variable)) plain.property = static_cast<std::uint8_t>(Property::Variable);
  // A scenario checks after a tick has ended, so it sees a body where that tick has left it.
  return self.answer(plain, self.now() + (is(Property::Position) || is(Property::Yaw) ? 1 : 0));
}

std::vector<TakenTransition> ScenarioRunner::recent_transitions(EntityId id) const {
  const auto list = recent_transitions_.find(id);
  if (list == recent_transitions_.end()) return {};
  return {list->second.begin(), list->second.end()};
}

}  // namespace statecast::scenario
