// Decodes primitives that use KHR_draco_mesh_compression.
#pragma once

#include "content/gltf/accessors.h"

namespace statecast::gltf {

/// Returns the primitive's indices and its compressed attributes.
Primitive decode_draco(const Value& primitive, Buffers& buffers);

}  // namespace statecast::gltf
