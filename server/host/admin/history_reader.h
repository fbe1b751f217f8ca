// Works out an entity's past from a recording, by replaying it with that entity explained.
#pragma once

#include "host/admin/history.h"
#include "recording/replayer.h"

namespace statecast::admin {

/// An entity's history up to a tick. It is filled in backwards, from one keyframe to the one
/// before.
struct PartialHistory {
  EntityId entity;
  Tick until;
  Tick reached = until;  ///< It has the ticks after this one.
  bool is_complete = false;
  std::string gap;  ///< Empty, or why it does not go back to the entity's start.
  History history;
  // Of the whole room.
  std::vector<Tick> joins;
  std::vector<Tick> reloads;
};

/// It reads files and simulates, so it belongs on a background thread, one at a time.
class HistoryReader {
 public:
  /// The vocabulary must outlive it. If the recording holds `known`, that is not compiled again.
  HistoryReader(const Vocabulary& vocabulary, Content known)
      : vocabulary_(vocabulary), known_(std::move(known)) {}

  /// Extends `past` back to the previous keyframe. The file may still be growing.
  void extend(PartialHistory& past, const std::filesystem::path& recording);

 private:
  void extend(PartialHistory& past, std::istream& file);
  /// The history from a keyframe, or else from the recording's start.
  History replay(std::istream& file, const std::optional<RecordingIndex::KeyframeEntry>& from,
                 Tick to, EntityId entity);

  const Vocabulary& vocabulary_;
  Content known_;
  std::filesystem::path indexed_;
  RecordingIndex index_;
  /// By entity and last tick. With these, a seek replays only from the keyframe before it.
  std::map<std::pair<EntityId, Tick>, History> spans_;
};

}  // namespace statecast::admin
