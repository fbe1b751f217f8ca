// StatecastNativeSample: a sample of the core's, whose parts are converted only when they are read.
#pragma once

#include <memory>

#include "converter.h"
#include "native_class.h"
#include "statecast/session.h"

namespace statecast::godot {

/// What a session shares with its samples, which a script may keep for longer.
struct SharedSession {
  client::Session core;
  Converter convert;
  /// A sample that fails spoils its target. So each is taken here, and swapped out if it succeeds.
  client::Sample scratch;
};

const NativeClass& sample_class();

/// A new object of that class, or null if the entity is not in view at `time`.
Variant take_sample(const std::shared_ptr<SharedSession>& session, client::Entity entity,
                    double time);

/// Null if the sample has no variable of that name, or it is hidden.
Variant find_variable(SharedSession& session, const client::Sample& sample, std::string_view name);

}  // namespace statecast::godot
