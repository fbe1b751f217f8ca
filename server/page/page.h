// The game page, which is built into the program.
#pragma once

#include <optional>
#include <string_view>

#include "content/load.h"
#include "net/server.h"

namespace statecast {

/// The answer to a GET of `path`, if that is one of the page's files or of the game's models.
/// Both are looked up in memory, so no request can name a file on disk.
std::optional<net::HttpReply> page_file(std::string_view path,
                                        const std::shared_ptr<const Content>& content);

}  // namespace statecast
