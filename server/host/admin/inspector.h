// The admin's routes for one room: questions about its world, and orders to it.
#pragma once

#include "host/admin/api_call.h"
#include "host/admin/debugger.h"
#include "room/live_room.h"

namespace statecast::admin {

/// What a request brings to a room from the rest of the process.
struct RequestContext {
  HistoryTracker::Services services;
  std::vector<Diagnostic> errors;  ///< In the game's files, as last saved.
};

class Inspector {
 public:
  // The arguments must outlive it.
  Inspector(LiveRoom& room, RecordedSession& session)
      : room_(room), session_(session), live_(&room) {}
  Inspector(ReplayRoom& room, RecordingPlayback& playback, RecordedSession& session)
      : room_(room), session_(session), replay_(&room), playback_(&playback) {}

  /// Call it after each step.
  void observe(std::span<const Command> commands);
  /// Call it on each tick of the room, even during a pause.
  void expire() { debugger_.expire(); }
  /// `call` has been read as far as the room's name. Throws ApiError.
  Json answer(ApiCall& call, const RequestContext& context);
  bool is_replay() const { return playback_ != nullptr; }
  /// Only for a replay.
  void seek(Tick tick);

 private:
  /// Returns nothing for a route that is answered with the room's status.
  std::optional<Json> route(ApiCall& call, const HistoryTracker::Services& services);
  std::optional<Json> answer_about(const std::string& id, const ApiCall& call,
                                   const HistoryTracker::Services& services);
  Json status(std::span<const Diagnostic> errors) const;
  Json timeline(const ApiCall& call, const HistoryTracker::Services& services);
  Json source(const ApiCall& call) const;
  void step(const ApiCall& call);
  /// Returns whether the call was for one of a replay's routes.
  bool control_replay(const ApiCall& call);
  void queue_order(Order order);
  void change_breakpoints(ApiCall& call);
  void move_view(ApiCall& call);

  Room& room_;
  RecordedSession& session_;
  World& world_ = room_.world();
  RoomClock& clock_ = room_.clock();
  // Either the first is set, or the other two are.
  LiveRoom* live_ = nullptr;
  ReplayRoom* replay_ = nullptr;
  RecordingPlayback* playback_ = nullptr;
  Debugger debugger_{room_, session_};
  std::optional<Tick> reloaded_on_;  ///< In a live room.
  std::size_t waiting_orders_ = 0;
};

}  // namespace statecast::admin
