// Validates and copies a manifest's animator, so that posing it is safe and takes bounded work.
#pragma once

#include "definitions.h"
#include "manifest_copier.h"

namespace statecast::client {

/// `kind` must have its variables already.
void read_animator(const wire::Animator& source, ManifestCopier& copier, KindDefinition& kind);

}  // namespace statecast::client
