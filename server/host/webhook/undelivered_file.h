// The dead-letter file, which has a line of JSON for each event that the webhook has refused.
#pragma once

#include <filesystem>

#include "host/webhook/event_poster.h"

namespace statecast::rooms {

/// Throws DiskError. Any number of processes may share the file.
void add_undelivered(const std::filesystem::path& file, std::string_view event);

struct Reposted {
  std::size_t delivered = 0;
  std::size_t left = 0;
};

/// Posts the file's events again, and takes those that are delivered out of it. A line that
/// is not an event is logged, and stays.
Reposted repost_undelivered(const std::filesystem::path& file, EventPoster& poster);

}  // namespace statecast::rooms
