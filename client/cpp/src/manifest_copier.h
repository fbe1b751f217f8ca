// Copies strings and lists out of a manifest, within a budget of bytes. Many offsets may point to
// one string or vector, so a small buffer could expand to a huge copy.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <string>
#include <vector>

#include "core/limits.h"
#include "frame_error.h"

namespace statecast::client {

/// Any call may throw FrameError.
class ManifestCopier {
 public:
  std::string text(const flatbuffers::String* string) {
    spend(string->size());
    return string->str();
  }

  template <typename Item, typename Read>
  auto list(const flatbuffers::Vector<Item>* items, const Read& read_item)
      -> std::vector<decltype(read_item(*items->Get(0)))> {
    std::vector<decltype(read_item(*items->Get(0)))> result;
    if (items == nullptr) return result;
    spend(items->size() * sizeof(result.front()));
    for (const auto* item : *items) result.push_back(read_item(*item));
    return result;
  }

 private:
  void spend(std::size_t bytes) {
    require(bytes <= budget_bytes_, "the manifest is too large");
    budget_bytes_ -= bytes;
  }

  std::size_t budget_bytes_ = 4 * limits::server_message_bytes;
};

}  // namespace statecast::client
