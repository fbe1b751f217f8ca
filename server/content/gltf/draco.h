// KHR_draco_mesh_compression.
#pragma once

#include "content/gltf/accessors.h"

namespace statecast::gltf {

/// The indices of a primitive that has the extension, and those of its attributes that are in it.
Primitive decode_draco(const Value& primitive, Buffers& buffers);

}  // namespace statecast::gltf
