// For a hot reload: finds the words of a record whose names change when states are renamed.
//
// A timer, a cooldown, a history or an activity's memory is known by a name that starts with its
// state's path. A transition's words have its events and its targets in their names too.
#pragma once

#include "world/renames.h"

namespace statecast {

/// From the key of a name in the new version to its key in the old, or to 0 for a name that has
/// been given up. Empty if no state was renamed.
std::map<Word, Word> find_renamed_words(const StateMatch& states);

}  // namespace statecast
