// meshoptimizer asserts on invalid arguments, so each argument is checked before the call.
#include "content/gltf/meshopt.h"

#include <meshoptimizer.h>

namespace statecast::gltf {
namespace {

void undo_filter(const Value& compression, std::span<char> elements) {
  const std::string_view filter = compression["filter"].text();
  const std::size_t count = compression["count"].integer();
  const std::size_t stride = compression["byteStride"].integer();
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(elements.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(elements.data(), count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(elements.data(), count, stride);
  } else if (filter != "COLOR" && filter != "NONE" && !filter.empty()) {
    // COLOR is for the colours of vertices, which the server never reads.
    compression["filter"].reject(fmt::format("a filter for elements of {} bytes", stride));
  }
}

}  // namespace

void decode_meshopt(const Value& compression, std::string_view source, std::span<char> target) {
  const std::string_view mode = compression["mode"].text();
  const std::size_t count = compression["count"].integer();
  const std::size_t stride = compression["byteStride"].integer();
  const auto decode_with = [&](auto decoder) {
    return decoder(target.data(), count, stride,
                   reinterpret_cast<const unsigned char*>(source.data()), source.size()) == 0;
  };
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

  if (count == 0) compression["count"].reject("at least 1");
  bool is_intact = false;
  if (mode == "ATTRIBUTES") {
    if (stride == 0 || stride > 256 || stride % 4 != 0) {
      compression["byteStride"].reject("a multiple of 4, up to 256");
    }
    is_intact = source.starts_with('\xa1') ? decode_meshopt_attributes_v1(source, stride, target)
                                           : decode_with(meshopt_decodeVertexBuffer);
    undo_filter(compression, target);
  } else if (mode == "TRIANGLES" || mode == "INDICES") {
    if (stride != 2 && stride != 4) compression["byteStride"].reject("2 or 4");
    if (mode == "TRIANGLES" && count % 3 != 0) compression["count"].reject("a multiple of 3");
    is_intact = decode_with(mode == "TRIANGLES" ? Decoder{meshopt_decodeIndexBuffer}
                                                : Decoder{meshopt_decodeIndexSequence});
  } else {
    compression["mode"].reject("ATTRIBUTES, TRIANGLES or INDICES");
  }
  if (!is_intact) fail("the data of {} is damaged; export it again", compression.path());
}

}  // namespace statecast::gltf
