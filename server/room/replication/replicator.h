// Interest management and replication: decides who sees what, and turns a world's changes into
// frames. An entity that nobody sees costs nothing here. docs/protocol.md is the contract.
#pragma once

#include <deque>
#include <list>
#include <unordered_map>
#include <vector>

#include "room/replication/baseline.h"
#include "room/replication/update_encoder.h"

namespace statecast {

/// Where a view looks from if it has no player, or its player's entity has gone.
struct Viewpoint {
  std::optional<Vec3> centre;  ///< The level's middle, unless given.
  std::optional<Word> team;
  /// The entity that it goes with, or nobody. Unless given, that is as `Replicator::follow` says.
  std::optional<EntityId> followed;
};

class Replicator {
 public:
  explicit Replicator(const World& world) : world_(world), layout_(WireLayout::of(world.game())) {}

  /// Opens a view around `player`, or at `viewpoint` with no player. The next `publish` fills it.
  View& open(EntityId player, const Viewpoint& viewpoint = {});
  /// Opens and fills a view while the world is paused. The player may not have spawned yet.
  View& open_early(EntityId player, const std::optional<Viewpoint>& viewpoint = {});
  void close(View& view);
  /// Views that have no player go where this entity does.
  void follow(EntityId id) { followed_ = id; }
  std::uint64_t edition() const { return layout_->edition(); }

  /// Call it once after each step of the world.
  void publish();
  /// Whether a running world owes the view a frame on this tick.
  bool is_due(const View& view, bool has_other_news = false) const;
  Ticks heartbeat_interval() const { return layout_->heartbeat_interval(); }
  /// Encodes the view's draft, as far as its budget goes. The frame lasts until the next call.
  MessageView take_frame(View& view, const FrameHeader& header);

  bool is_seen(EntityId id, const View& by) const {
    return baseline_of(id) != nullptr && std::ranges::count(baseline_of(id)->viewers, &by) > 0;
  }

 private:
  /// A state entry or a trigger that all viewers may see. An entity's signals form a list.
  struct Signal {
    std::uint32_t next = 0;    ///< Like `first_signal`, an index into `signals_` plus one, or 0.
    std::uint16_t number = 0;  ///< Of the state, or of the trigger's word.
    bool is_trigger = false;
  };

  void schedule_early_refreshes();
  /// Hides what is out of range, and adds what has come into range to `arrivals_`.
  void refresh(View& view);
  /// Of a view's arrivals, from `first` on, keeps the nearest that its budget has room for.
  void limit_arrivals(View& view, std::size_t first);
  /// Returns the movements that must wait for a later frame.
  std::vector<wire::Movement> fit_to_budget(View& view, const FrameHeader& header) const;
  /// For client-side prediction: the words of the player's record that differ from `sent`, which it
  /// brings up to date. Null if none differ.
  flatbuffers::Offset<wire::Own> write_own(EntityId player, std::vector<Word>& sent);
  /// Follows the teams of the views' players.
  void update_teams();
  void raise_clearances();
  /// Starts `to_update_` with the touched entities that someone sees.
  void gather_touched();
  /// Updates each of `to_update_`, and prefetches those ahead.
  void update_gathered();
  /// Links this tick's signals to their baselines, so that each goes with its entity's changes.
  /// Returns whether it left out a state entry of a kind that has hidden states.
  bool link_signals();
  void publish_changes();
  void publish_edits();
  void publish_triggers();
  void publish(const Changes::Emission& emission);
  /// Sends the entity's changes and signals, unless they have been sent.
  void update(EntityId id, bool teleported);
  void show(View& view, const Entity& entity, Baseline::States states = Baseline::States::Included);
  /// Leaves `view.seen` as it is.
  void hide(View& view, Baseline& baseline);

  Baseline* baseline_at(EntityIndex index) const {
    return index < baselines_by_index_.size() ? baselines_by_index_[index] : nullptr;
  }
  /// Null if nobody sees the entity.
  Baseline* baseline_of(EntityId id) const;
  Vec3 position_of(const Entity& entity) const {
    return entity.actor.body.segment.position_after(world_.now());
  }

  const World& world_;
  std::shared_ptr<const WireLayout> layout_;
  KindSet seen_everywhere_ = world_.game().kinds_that(&Kind::always_in_view);
  KindSet seen_nearby_ = world_.game().kinds_that(std::not_fn(&Kind::always_in_view));
  std::list<View> views_;
  std::unordered_map<std::uint32_t, View*> views_by_player_;
  std::size_t views_opened_ = 0;
  EntityId followed_;
  enum class Mark : std::uint8_t { None, Seen, Stays };
  std::vector<Mark> marks_;  ///< By index; all None between refreshes.

  std::deque<Baseline> baselines_;
  std::vector<Baseline*> spare_baselines_;
  std::vector<Baseline*> baselines_by_index_;
  TimerWheel checks_;  ///< For when an extrapolation may have drifted too far.

  std::vector<std::pair<View*, const Entity*>> arrivals_;
  std::vector<EntityId> to_update_;  ///< On this tick. An entity may be here several times.
  std::vector<std::pair<EntityIndex, Tick>> new_checks_;
  /// Those whose clearances may have to rise, once this tick's changes have been sent.
  std::vector<View*> changed_views_;
  std::vector<Baseline*> changed_baselines_;
  std::vector<Signal> signals_;
  EntityUpdate update_;  ///< The one that is being sent.
  UpdateEncoder encoder_{world_, views_};
  FrameDraft::Workspace workspace_;
  // Scratch memory for `write_own`.
  std::vector<LayerState> own_layers_;
  std::vector<SolidBody> own_solids_;
  std::vector<Word> own_words_;
  std::vector<wire::OwnWord> own_changes_;
};

}  // namespace statecast
