// What the admin's routes need to know of a room, beyond its world: its files and its past.
#pragma once

#include <filesystem>
#include <functional>

#include "content/load.h"

namespace statecast::admin {

/// Call it on the room's thread.
class RecordedSession {
 public:
  using OnFound = std::function<void(const std::filesystem::path&)>;

  virtual ~RecordedSession() = default;

  /// What the world runs now.
  virtual const Content& content() const = 0;
  /// The first tick of the recording's present file. Empty if nothing is being recorded.
  virtual std::optional<Tick> recorded_from() const = 0;
  /// Gives `then` the path of that file, on any thread, once the file has the present tick. There
  /// must be a recording.
  virtual void find_recording(OnFound then) = 0;
};

}  // namespace statecast::admin
