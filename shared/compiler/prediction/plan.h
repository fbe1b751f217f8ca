// Plans the prediction program: what a client gets of its player's behaviour, and what it leaves to
// the server. docs/networking.md gives the rules.
#pragma once

#include "compiler/draft.h"
#include "model/program.h"

namespace statecast {

/// The game must have players, and no errors.
std::shared_ptr<const Program> plan_program(const GameDraft& draft);

}  // namespace statecast
