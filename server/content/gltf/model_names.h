// Checks the names by which a kind refers to the nodes and the animations of its model.
#pragma once

#include <filesystem>

#include "document/diagnostics.h"
#include "model/game.h"

namespace statecast {

/// `file` is the kind's model. A hidden part that it lacks is an error. An animation that it lacks
/// is a warning, since kinds with different models may share an animator.
void check_model_names(const Kind& kind, const std::filesystem::path& file,
                       Diagnostics& diagnostics);

}  // namespace statecast
