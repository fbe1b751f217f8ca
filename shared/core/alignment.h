// Checks on the alignment of what a file or a peer has laid out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace statecast {

inline bool is_aligned(const void* address, std::size_t alignment) {
  return reinterpret_cast<std::uintptr_t>(address) % alignment == 0;
}

/// Checks a FlatBuffers vector of numbers or structs, which may be absent. The verifier checks only
/// the alignment of the vector's length, which is too little for wider items.
template <typename Vector>
bool has_aligned_items(const Vector* items) {
  using Item = std::remove_pointer_t<typename Vector::return_type>;
  return items == nullptr || items->size() == 0 || is_aligned(items->Data(), alignof(Item));
}

}  // namespace statecast
