// Reads a tileset, and the parts that it has in common with a map: objects, images and properties.
#pragma once

#include "content/tiled/element.h"
#include "content/tiled/map.h"
#include "content/tiled/map_files.h"

namespace statecast::tiled {

// These throw ContentError.

Properties read_properties(const Node* list);
Image read_image(const Element& owner, const MapFiles& files);
/// All but its tile. `defaults` is the object of its template, or null.
Object read_object(const Node& node, const Node* defaults);
/// The object of the template that `node` names, or null.
const Node* find_template_object(const Node& node, MapFiles& files);
/// `entry` is a tileset, or names the file of one.
Tileset read_tileset(const Node& entry, MapFiles& files);

}  // namespace statecast::tiled
