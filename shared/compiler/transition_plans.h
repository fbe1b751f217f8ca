// Works out at load what each transition exits and enters, so that entities need not.
#pragma once

#include "model/behaviour.h"

namespace statecast {

/// Gives a `Transition::plan` to each transition that can have one. The behaviour must be laid out,
/// and have no mistakes.
void plan_transitions(Behaviour& behaviour);

}  // namespace statecast
