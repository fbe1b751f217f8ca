// What the game sees of a session: its epochs, the time within them, and the callbacks that fire as
// that time passes.
#pragma once

#include "epoch.h"
#include "name_pool.h"

namespace statecast::client {

class Timeline {
 public:
  /// `options` must outlive it.
  Timeline(Callbacks callbacks, const Options& options)
      : callbacks_(std::move(callbacks)), options_(options) {}

  const Callbacks& callbacks() const { return callbacks_; }
  /// Has the first fault in any frame. After one, no more may be applied.
  Validator& validator() { return validator_; }

  /// The epoch that the game sees. Null until the first frame.
  Epoch* current() const { return current_.get(); }
  /// The epoch that frames are applied to. It becomes current in the next update.
  Epoch* newest() const { return next_ ? next_.get() : current_.get(); }
  bool begins_epoch(const wire::Frame& frame) const {
    return !current_ || expects_room_ || (frame.epoch() != 0 && frame.epoch() != newest()->id);
  }

  /// The player has travelled, so the next frame is the first of another room.
  void expect_another_room() { expects_room_ = true; }
  /// The first frame must have a manifest.
  void apply(const wire::Frame& frame, Seconds round_trip, Seconds now);

  double time() const { return time_; }
  std::span<const Entity> in_view() const { return in_view_; }
  /// Fires the current epoch's remaining callbacks and starts the next epoch, if there is one.
  bool switch_epoch();
  /// Moves forward to `time`, and fires the callbacks that are due. There must be an epoch.
  void play_until(double time);

 private:
  /// Null after a fault.
  std::shared_ptr<const GameVersion> version_of(const wire::Manifest& manifest);
  void fire(const Notification& notification);

  Callbacks callbacks_;
  const Options& options_;
  Validator validator_;
  NamePool names_;
  std::shared_ptr<const GameVersion> replaced_;  ///< The game may still hold its `GameInfo`.
  std::unique_ptr<Epoch> current_;
  std::unique_ptr<Epoch> next_;
  std::vector<Entity> in_view_;
  double time_ = 0;
  bool expects_room_ = false;
  bool has_travelled_ = false;  ///< Between `current_` and `next_`.
};

}  // namespace statecast::client
