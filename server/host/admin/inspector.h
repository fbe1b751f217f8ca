// The admin's routes for one room: questions about its world, and orders to it.
#pragma once

#include "host/admin/api_call.h"
#include "host/admin/history.h"
#include "host/admin/recording_playback.h"
#include "room/live_room.h"

namespace statecast::admin {

class Inspector {
 public:
  // The arguments must outlive it.
  explicit Inspector(LiveRoom& room) : room_(room), live_(&room) {}
  Inspector(ReplayRoom& room, RecordingPlayback& playback);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector() { world_.explain_choices({}); }

  /// Call it after each step.
  void observe(std::span<const Command> commands);
  /// `call` has been read as far as the room's name. Throws ApiError.
  Json answer(ApiCall& call);
  /// Sets the errors in the game's files, as last saved, for the page to show.
  void show_errors(std::vector<Diagnostic> errors) { errors_ = std::move(errors); }
  /// Only for a replay.
  void seek(Tick tick);

 private:
  Json route(ApiCall& call);
  Json answer_about(const Entity& entity, const ApiCall& call);
  Json status() const;
  void step(const ApiCall& call);
  Order event_to_send(const ApiCall& call) const;
  /// Returns whether the call was for one of a replay's routes.
  bool control_replay(const ApiCall& call);
  Json queue_order(Order order);

  const Entity* find_entity(std::string_view id) const;
  bool is_watched(EntityId id) const;
  void note_admin();

  Room& room_;
  World& world_ = room_.world();
  RoomClock& clock_ = room_.clock();
  // Either the first is set, or the other two are.
  LiveRoom* live_ = nullptr;
  ReplayRoom* replay_ = nullptr;
  RecordingPlayback* playback_ = nullptr;
  History history_;
  std::vector<Diagnostic> errors_;
  std::optional<Tick> reloaded_on_;
  Tick explain_until_;  ///< Explaining choices has a cost, so it stops once the admin has gone.
  EntityId last_asked_;
  std::size_t waiting_orders_ = 0;
};

}  // namespace statecast::admin
