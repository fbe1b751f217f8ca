// The game page, which is built into the program.
#pragma once

#include <optional>
#include <string_view>

#include "content/load.h"
#include "net/http/exchange.h"

namespace statecast::host {

/// Answers a GET of one of the page's files or the game's art, under any path prefix. They are
/// looked up in memory, so no request can name a file on disk. In a cluster the page may connect to
/// other hosts, since its room may be on any node.
std::optional<http::Response> page_file(std::string_view path,
                                        const std::shared_ptr<const Content>& content,
                                        bool is_clustered);

}  // namespace statecast::host
