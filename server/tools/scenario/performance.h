// A scenario as it runs: its world, who is who in it, and what they have done.
#pragma once

#include <deque>
#include <fstream>

#include "recording/recorder.h"
#include "recording/replayer.h"
#include "tools/scenario/cast.h"
#include "world/message_validator.h"
#include "world/transition_log.h"

namespace statecast::scenario {

/// Thrown when a scenario does not come true.
struct Failed {
  Place place;
  std::string message;
  std::vector<std::size_t> roles;  ///< Those whose story helps.
};

struct Origin {
  std::uint64_t seed = 1;
  std::filesystem::path recording;  ///< Empty for a new world.
  Tick at;
  bool plays_inputs = true;
};

using TickObserver = std::function<void(const World&)>;

class Performance final : public Environment {
 public:
  /// Adds to the commands of a tick.
  using Cue = std::function<void(std::vector<Command>&)>;
  using Watch = std::function<void()>;

  /// What it knows of a role.
  struct Player {
    EntityId id;                   ///< If the scenario has made it or found it.
    const Kind* sought = nullptr;  ///< Until one of that kind is found.
    InputState input;
  };

  /// All the references must outlive it. Throws RecordingError.
  Performance(const Content& content, const Cast& cast, const Vocabulary& vocabulary,
              const Origin& origin, TickObserver on_tick, const Tape& tape);

  const World& world() const { return *world_; }
  EntityId id_of(std::size_t role) const;
  Player& operator[](std::size_t role) { return players_[role]; }
  /// Gives a role to the first of a kind that has none, now or when there is one.
  void seek(std::size_t role, const Kind& kind) {
    players_[role].sought = &kind;
    find_those_sought();
  }
  /// Whether the scenario has made or found it for a role.
  bool is_cast(EntityId id) const;
  /// Whether an id has yet to be given.
  bool is_coming(EntityId id) const;
  /// Counts an entity as a player's from before its Join has run.
  void admit(EntityId player) { gates_.try_emplace(player, *content_.game); }
  /// What judges a player's messages. Null for any other entity.
  MessageValidator* gate_of(EntityId player);

  /// For the next tick.
  void cue(Cue cue) { cues_.push_back(std::move(cue)); }
  /// It runs after each tick from now on, and may throw Failed.
  void watch(Watch watch) { watches_.push_back(std::move(watch)); }
  /// Throws Failed if a machine has met a limit in the last tick.
  void check_faults() const;
  bool has_cues() const { return !cues_.empty(); }
  void tick();
  /// Runs on until no cue is left, a recording has no more inputs, and every watch has run.
  void play_out();
  void finish();

  std::vector<Word> evaluate(const CompiledExpression& expression) const;
  bool holds(const CompiledExpression& condition) const {
    return condition.evaluate(*this, world_->now()) != 0;
  }
  /// Where a role is, what it last did and what it could do next, in several lines.
  std::string story_of(std::size_t role) const;

  Word ask(const PropertyQuery& question, Word subject, Tick tick) const override;
  Word draw(Word low, Word /*high*/) const override { return low; }

 private:
  void begin_from_recording(const Vocabulary& vocabulary, const Origin& origin,
                            const WorldOptions& options);
  /// Returns whether the recording had a tick left.
  bool pass_on_inputs(std::vector<Command>& commands);
  void step(std::span<const Command> commands);
  void observe();
  void find_those_sought();
  Word ask_of_role(const PropertyQuery& question, EntityId id) const;

  const Content& content_;
  const Cast& cast_;
  TickObserver on_tick_;
  std::ifstream file_;
  std::optional<Replayer> recorded_;  ///< While it has inputs to give.
  CommandMapper mapper_;
  std::optional<World> world_;
  std::optional<Recorder> recorder_;

  std::map<std::size_t, Player> players_;
  std::map<EntityId, MessageValidator> gates_;
  std::vector<Cue> cues_;
  std::vector<Watch> watches_;
  bool has_watched_ = false;
  std::map<EntityId, std::deque<TakenTransition>> lately_;
  std::map<EventId, Word> emitted_;
};

/// One step of a scenario, compiled. It may throw Failed.
using Beat = std::function<void(Performance&)>;

}  // namespace statecast::scenario
