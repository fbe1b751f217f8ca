// The recent history of one entity, from when it entered the view until it left.
#pragma once

#include <vector>

#include "animation/clip_events.h"
#include "contents.h"
#include "definitions.h"
#include "wire/short_forms.h"

namespace statecast::client {

/// The ticks during which a record is in effect.
struct TickRange {
  Tick from;
  Tick until = Tick::never();  ///< Not included.

  bool is_open() const { return until == Tick::never(); }
  bool covers(Tick tick) const { return from <= tick && tick < until; }
};

/// A method that takes a record tells the validator if it is invalid. Sampling stays safe after
/// that.
class EntityHistory {
 public:
  EntityHistory(const KindDefinition& kind, Tick entered, Entity owner, wire::Handle handle = 0)
      : kind_(&kind), ticks_{entered}, first_owner_(owner), handle_(handle) {}

  const KindDefinition& kind() const { return *kind_; }
  wire::Handle handle() const { return handle_; }
  Entity owner_at(Tick tick) const;
  const TickRange& ticks() const { return ticks_; }
  wire::Visibility clearance_at(Tick tick) const;

  /// Of the list or map at `word`. Null if it is empty.
  std::shared_ptr<const Contents> contents_at(std::size_t word, Tick tick) const;
  /// The last that was added in order. Its entity is 0 if there has been none.
  const wire::Movement& latest_movement() const { return latest_movement_; }
  /// The last from before `tick`, even if it arrived out of order.
  const wire::Movement& movement_before(Tick tick) const;
  /// Null if the layer has had no track.
  const LayerState* latest_layer(std::uint8_t layer) const;

  void add(const wire::Movement& movement, Validator& validator);
  /// Adds a movement that arrived out of order. It will be added again in order.
  void preview(const wire::Movement& movement, Validator& validator);
  void add(const wire::StateEntry& entry, Validator& validator);
  /// Returns whether it fires a trigger, or changes the value or the rate of any other word.
  bool add(std::uint16_t word, const Ramp& ramp, Validator& validator);
  /// Takes the words that the splice inserts.
  void add(const wire::Splice& splice, std::span<const Word> inserted, Validator& validator);
  void add(const wire::Ownership& ownership, Validator& validator);
  /// Returns the level that it replaces.
  wire::Visibility add(const wire::Clearance& clearance, Validator& validator);
  /// Returns whether the layer entered a new state, rather than continued its current state.
  bool add(const wire::Track& source, Validator& validator);
  /// Sets a layer for the whole history. Prediction uses this, since it has no wire records.
  void set_layer(std::uint8_t layer, const LayerState& state) {
    layers_.push_back({ticks_, layer, state});
  }
  /// Likewise for the list or map at `word`.
  void set_contents(std::size_t word, std::shared_ptr<const Contents> contents) {
    contents_.push_back({ticks_, word, std::move(contents)});
  }
  void end(Tick tick, Validator& validator);
  /// Stops extrapolating at `tick`, because a gap hides what the entity did after it.
  void freeze(Tick tick) { frozen_from_ = tick; }

  /// Whether the full state that must accompany an Enter has arrived.
  bool is_complete() const;
  /// Drops what no sample at `horizon` or later needs.
  void forget_before(Tick horizon);

  /// Samples at `tick` plus `fraction`. The history must cover `tick`.
  bool sample(Tick tick, double fraction, Sample& into) const;
  void sample_words(Tick tick, double fraction, std::vector<Word>& words) const;
  bool is_active(std::size_t state, Tick tick) const;
  /// Visits the clip events that fire on `tick`, each with its layer. `words` is scratch space.
  void each_clip_event(Tick tick, std::vector<Word>& words,
                       FunctionRef<void(std::size_t layer, const FiredEvent&)> visit) const;

 private:
  struct MovementRecord {
    TickRange ticks;
    wire::Movement movement;
    bool teleported = false;  ///< At any point of its tick.
  };
  struct StateRecord {
    TickRange ticks;
    std::uint16_t state = 0;
  };
  struct ValueRecord {
    TickRange ticks;
    Ramp ramp;
    std::uint16_t word = 0;
  };
  struct ContentsRecord {
    TickRange ticks;
    std::size_t word = 0;
    std::shared_ptr<const Contents> contents;
    std::size_t footprint = 0;  ///< Of the versions that its tick made, and that are still alive.
  };
  struct OwnerRecord {
    TickRange ticks;
    Entity owner = 0;
  };
  struct ClearanceRecord {
    TickRange ticks;
    wire::Visibility level = wire::Visibility::All;
  };
  struct LayerRecord {
    TickRange ticks;
    std::uint8_t layer = 0;
    LayerState state;
  };

  void insert(const wire::Movement& movement, Validator& validator);
  bool sample_movement(Tick tick, double fraction, Sample& into) const;
  void sample_states(Tick tick, Sample& into) const;
  bool sample_layers(Tick tick, double fraction, Sample& into) const;
  /// A layer's tracks on `tick`, or those of the layer that it is synced to. May be null.
  const LayerState* layer_at(std::size_t layer, Tick tick) const;

  const KindDefinition* kind_;
  TickRange ticks_;
  Entity first_owner_;
  wire::Handle handle_;
  wire::Movement latest_movement_;
  Tick frozen_from_ = Tick::never();
  // Two seconds hold only a few records, so a linear search is faster than an index.
  std::vector<MovementRecord> movements_;
  std::vector<StateRecord> states_;  ///< By state, so that samples come out in the file's order.
  std::vector<ValueRecord> values_;
  std::vector<ClearanceRecord> clearances_;
  std::vector<LayerRecord> layers_;
  std::vector<ContentsRecord> contents_;
  std::size_t footprint_ = 0;  ///< Of all of `contents_`.
  std::vector<OwnerRecord> owners_;
};

}  // namespace statecast::client
