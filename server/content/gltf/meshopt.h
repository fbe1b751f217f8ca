// Decodes buffer views that use EXT_meshopt_compression or KHR_meshopt_compression.
#pragma once

#include <span>

#include "content/gltf/value.h"

namespace statecast::gltf {

/// `compression` is a buffer view's extension. The size of `target` is "count" times "byteStride".
void decode_meshopt(const Value& compression, std::string_view source, std::span<char> target);

/// Version 1 of the attribute codec, which is newer than Debian 12's meshoptimizer. `stride` is a
/// multiple of 4 up to 256. False if the data is damaged.
bool decode_meshopt_attributes_v1(std::string_view source, std::size_t stride,
                                  std::span<char> target);

}  // namespace statecast::gltf
