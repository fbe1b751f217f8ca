// StatecastNativeSession: the client core's session, for the add-on's scripts.
#pragma once

#include "native_class.h"

namespace statecast::godot {

const NativeClass& session_class();

}  // namespace statecast::godot
