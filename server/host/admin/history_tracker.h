// The histories of the entities that admins are looking at. From when an entity is first asked
// about, the room's own steps are observed. What came before is read from the recording.
#pragma once

#include <list>

#include "host/admin/history_reader.h"
#include "host/admin/recorded_session.h"
#include "host/threads/background_jobs.h"

namespace statecast::admin {

/// It belongs to the room's thread, and does nothing until it is asked.
class HistoryTracker {
 public:
  /// Where the past is worked out. Both must outlive the room.
  struct Services {
    rooms::BackgroundJobs& jobs;
    const Vocabulary& vocabulary;
  };

  /// The arguments must outlive it.
  HistoryTracker(const World& world, RecordedSession& session) : world_(world), session_(session) {}

  /// The entities that the world must explain.
  bool is_tracked(EntityId id) const;
  /// Call it after each step.
  void observe(std::span<const Command> commands);
  /// The world has jumped to another tick.
  void restart();
  void clear();

  // Neither waits. While a result is incomplete, asking again does more of the work.

  /// Up to the present tick.
  PartialHistory up_to_now(EntityId id, const Services& services);
  /// Up to any tick that has been recorded.
  PartialHistory recorded(EntityId id, Tick until, const Services& services);

 private:
  struct Tracked {
    EntityId entity;
    Tick since;
    PartialHistory recent;  ///< The ticks after `since`.
  };
  struct Progress;

  Tracked& track(EntityId id);
  void start_job(PartialHistory past, const Services& services);

  const World& world_;
  RecordedSession& session_;
  std::list<Tracked> tracked_;  ///< The last that was asked about comes first.
  std::shared_ptr<Progress> progress_;
};

}  // namespace statecast::admin
