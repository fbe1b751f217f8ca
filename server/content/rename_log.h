// Keeps the renames of states among a game's sources. So they reach each room that is compiled from
// those sources, and each recording of it.
#pragma once

#include "content/sources.h"

namespace statecast {

/// With no renames it adds nothing.
void write_rename_log(std::span<const Renaming> renamings, Files& files);
/// False, after an error, if the log is damaged. Files need not have one.
bool read_rename_log(const Files& files, std::vector<Renaming>& renamings,
                     Diagnostics& diagnostics);

}  // namespace statecast
