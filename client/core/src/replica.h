// The client's copy of the part of the world that it sees, over the last two seconds.
#pragma once

#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "definitions.h"
#include "entity_history.h"
#include "notifications.h"
#include "short_form_reader.h"

namespace statecast::client {

class Replica {
 public:
  /// It reports faults to `validator`, and applies nothing more after one.
  Replica(const Definitions& definitions, Validator& validator)
      : definitions_(definitions),
        validator_(validator),
        short_form_reader_(definitions.game.tick_rate, validator) {}

  /// Returns the frame's notifications in callback order. They last until the next call.
  std::span<Notification> apply(const wire::Frame& frame);
  /// Applies only the movements of a frame that arrived out of order.
  void preview(const wire::Frame& frame);
  /// Null unless the entity is in view on the complete tick.
  const EntityHistory* latest(Entity entity) const;
  Tick complete_tick() const { return complete_tick_; }

  /// Discards history that is too far behind the timeline.
  void follow(double time);
  bool sample(Entity entity, double time, Sample& into) const;

 private:
  struct Change {
    Entity entity = 0;
    std::size_t variable = 0;
    Tick tick;
    const KindDefinition* kind = nullptr;

    auto key() const { return std::tuple{entity, variable, tick}; }
  };

  template <typename Record>
  void apply_all(const flatbuffers::Vector<const Record*>* records, Tick frame_tick);
  /// Applies long records, and those of the same type that the short forms stand for, by tick.
  template <typename Record>
  void apply_merged(const flatbuffers::Vector<const Record*>* records, Tick frame_tick);
  template <typename Record>
  void apply_one(const Record& record, Tick frame_tick);
  void apply(const wire::Enter& enter);
  void apply(const wire::Movement& movement, EntityHistory& history);
  void apply(const wire::StateEntry& entry, EntityHistory& history);
  void apply(const wire::Track& track, EntityHistory& history);
  void apply(const wire::Clearance& clearance, EntityHistory& history);
  void apply(const wire::Value& value, EntityHistory& history);
  void apply(const wire::Splice& splice, EntityHistory& history);
  void apply(const wire::Ownership& ownership, EntityHistory& history);
  void apply(const wire::Event& event);
  void apply(const wire::Leave& leave, EntityHistory& history);
  void restart_after_gap(Tick tick);
  void note_change(Entity entity, const EntityHistory& history, std::size_t variable, Tick tick);
  /// Inserts a notification at `place` for each distinct entry of `changes_`.
  void notify_changes(std::ptrdiff_t place);
  /// Adds notifications for the clip events of the ticks that a frame has just completed.
  void find_clip_events(Tick from, Tick through);
  void check_full_states(const wire::Frame& frame);
  void check_full_state(Entity entity);

  /// Null, after a fault, unless the entity is in view.
  EntityHistory* open_history(Entity entity);
  void blame(Entity entity);
  template <typename Payload>
  void notify(const EntityHistory& history, const Payload& payload);

  const Definitions& definitions_;
  Validator& validator_;
  ShortFormReader short_form_reader_;
  /// Oldest first. An entity may re-enter the view while the timeline still shows its last history.
  std::unordered_map<Entity, std::vector<EntityHistory>> histories_;
  std::vector<Notification> notifications_;
  std::vector<Change> changes_;                 ///< Of the frame being applied.
  std::span<const ShortForm> short_forms_;      ///< That frame's.
  std::span<const Word> payloads_;              ///< That frame's unread event payloads.
  std::span<const Word> elements_;              ///< That frame's unread words of splices.
  std::span<const wire::Fractions> fractions_;  ///< That frame's unread fractions.
  std::vector<Word> words_;                     ///< Scratch space.
  Tick complete_tick_;
  Tick first_new_tick_;  ///< The first tick that no frame has covered. It starts at 0.
  Tick horizon_;         ///< The earliest tick that can be sampled.
  Tick next_sweep_;
};

}  // namespace statecast::client
