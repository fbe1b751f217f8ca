// Decodes the tiles of a layer or a chunk: CSV, or base64 with gzip, zlib, Zstandard or nothing.
#pragma once

#include "content/tiled/element.h"
#include "content/tiled/map.h"

namespace statecast::tiled {

/// The tiles that `data` holds for `cells`, in the encoding that `layer` names. It never inflates
/// more than those. Throws ContentError.
std::vector<Gid> decode_tiles(const Node& data, const Cells& cells, const Element& layer);

}  // namespace statecast::tiled
