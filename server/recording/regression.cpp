#include "recording/regression.h"

#include "recording/command_mapper.h"
#include "recording/stored_game.h"
#include "world/migration.h"

namespace statecast {
namespace {

constexpr Ticks seconds_searched_for_states = 60;

class RegressionTest {
 public:
  RegressionTest(const RecordingIndex& index, const Content& today,
                 const RegressionOptions& options)
      : today_(today), options_(options) {
    // If the file starts with a keyframe, today's files are reloaded into that world a tick later.
    result_.from = !index.reloads.empty()  ? index.reloads.back()
                   : index.first == Tick{} ? Tick{}
                                           : index.first + 1;
  }

  /// Call it on each of the recording's ticks. Returns whether to continue.
  bool follow(const Replayer& recorded) {
    const World& old = recorded.world();
    if (world_) {
      step(recorded);
    } else {
      begin(recorded);
    }
    result_.last = old.now();
    if (old.now() >= result_.from) {
      if (options_.observe) options_.observe(*world_);
      if (is_searching(old)) compare(old);
    }
    if (!result_.first) last_match_ = {old.now(), world_->changes().hash};
    return recorder_ || is_searching(old);
  }

  RegressionResult finish(ReplayResult replay) {
    // Both worlds ran this simulation version, so a desync from an older version does not matter.
    if (replay.divergence && replay.divergence->is_expected()) replay.divergence.reset();
    if (recorder_ && replay.ok()) recorder_->finish();
    std::tie(replay.ticks, replay.hash) = last_match_;
    result_.replay = std::move(replay);
    return std::move(result_);
  }

 private:
  void begin(const Replayer& recorded) {
    const World& old = recorded.world();
    first_game_ = recorded.content().game;
    if (result_.from == Tick{}) {
      world_.emplace(*today_.game, old.options());
    } else {
      world_.emplace(*first_game_, snapshot_of(old), old.options());
    }
    if (options_.accept.write)
      recorder_.emplace(options_.accept,
                        (result_.from == Tick{} ? today_ : recorded.content()).sources, *world_);
  }

  void step(const Replayer& recorded) {
    const Tick tick = recorded.world().now();
    commands_.clear();
    if (tick == result_.from) {
      require_reloadable(world_->game(), *today_.game);
      commands_.emplace_back(reload_of(today_));
    }
    if (tick >= result_.from) {
      mapper_.forward(recorded.commands(), recorded.world().game(), *today_.game, commands_);
    } else {
      commands_.assign(recorded.commands().begin(), recorded.commands().end());
    }
    world_->step(commands_);
    mapper_.note_joins(recorded.world(), *world_);
    if (recorder_) recorder_->record(commands_);
  }

  bool is_searching(const World& old) const {
    const auto& first = result_.first;
    return !first ||
           (first->field != states_field && !result_.first_in_states &&
            old.now() - first->tick < seconds_searched_for_states * old.game().settings.tick_rate);
  }

  void compare(const World& old) {
    if (!comparer_) comparer_.emplace(old.game(), world_->game());
    std::optional<Difference> difference = comparer_->first(old, *world_);
    if (!result_.first) {
      result_.first = std::move(difference);
    } else if (difference && difference->field == states_field) {
      result_.first_in_states = std::move(difference);
    }
  }

  const Content& today_;
  const RegressionOptions& options_;
  std::shared_ptr<const Game> first_game_;  ///< Kept alive: the replayer drops it at a reload.
  std::optional<World> world_;
  std::optional<Recorder> recorder_;
  std::optional<WorldComparer> comparer_;
  CommandMapper mapper_;
  std::vector<Command> commands_;
  std::pair<Tick, Hash> last_match_;
  RegressionResult result_;
};

}  // namespace

std::string RegressionResult::failure(Ticks tick_rate) const {
  if (!first) return replay.failure();
  std::string text = "the first difference is on " + to_string(*first, tick_rate);
  if (first_in_states)
    text += "\nit first shows in a state on " + to_string(*first_in_states, tick_rate);
  return text;
}

RegressionResult run_regression(std::istream& recording, const RecordingIndex& index,
                                const Content& today, const Vocabulary& vocabulary,
                                const RegressionOptions& options) {
  RegressionTest test{index, today, options};
  return test.finish(replay(recording, vocabulary, {.is_explained = [](EntityId) { return true; }},
                            [&](const Replayer& recorded) { return test.follow(recorded); }));
}

}  // namespace statecast
