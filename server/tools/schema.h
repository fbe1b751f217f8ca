// Generates the JSON Schema of a game's files, which gives editors completion and help.
#pragma once

#include "statecast/vocabulary.h"

namespace statecast::tools {

/// One schema for games, behaviours, animators and scenarios, written from the tables that the
/// loader reads. It knows shapes and keys; names and types are left to `statecast check`.
std::string write_schema(const Vocabulary& vocabulary);

}  // namespace statecast::tools
