// A manifest's animator, checked and copied so that posing it is safe and its work is bounded.
#pragma once

#include "definitions.h"
#include "manifest_copier.h"

namespace statecast::client {

/// `kind` must have its variables already. Throws FrameError.
void read_animator(const wire::Animator& source, ManifestCopier& copier, KindDefinition& kind);

}  // namespace statecast::client
