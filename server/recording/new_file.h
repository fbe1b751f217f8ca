// A place on disk for a recording, which is never one that exists.
#pragma once

#include <filesystem>
#include <string_view>

#include "recording/blocks.h"

namespace statecast {

struct NewFile {
  std::filesystem::path path;
  Sink
      sink;  ///< Hands each write to the system at once, so that a crash of the program loses none.
};

/// Makes the folders that it needs. Throws RecordingError if it cannot, or if the file exists.
NewFile create_file(const std::filesystem::path& path);

/// A file in `folder` that is named for the game and the time.
NewFile create_dated_file(const std::filesystem::path& folder, std::string_view game);

}  // namespace statecast
