// The JSON that the routes under /admin/files give and take.
#pragma once

#include "host/editing/game_files.h"
#include "net/http/json.h"

namespace statecast::editing {

Json listing_json(const GameFiles::Listing& listing, const std::string& read_only);
Json check_json(const Analysis& analysis);
Json names_json(const GameFiles::Names& names);

// These read a request's body, and throw ApiError.
Files read_drafts(const Json& body);
std::map<std::string, GameFiles::Edit> read_edits(const Json& body);
std::vector<Rename> read_renames(const Json& body);

}  // namespace statecast::editing
