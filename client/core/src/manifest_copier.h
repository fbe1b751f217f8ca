// Copies strings and lists out of a manifest, within a budget of bytes. Many offsets may point to
// one string or vector, so a small buffer could expand to a huge copy.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <span>
#include <string>
#include <vector>

#include "core/alignment.h"
#include "core/limits.h"
#include "name_pool.h"
#include "validator.h"

namespace statecast::client {

/// After a fault, every copy is empty.
class ManifestCopier : public Validator {
 public:
  explicit ManifestCopier(NamePool& names) : names_(names) {}

  /// An absent string is empty.
  std::string text(const flatbuffers::String* string) {
    const std::string_view text = flatbuffers::GetStringView(string);
    return std::string{spend(text.size()) ? text : std::string_view{}};
  }

  /// A copy that lasts as long as the session.
  template <typename Name>
  auto keep(const Name& name) {
    const bool fits =
        require(names_.bytes() <= limits::client_name_bytes, "there are too many names");
    return fits ? names_.intern(name) : decltype(names_.intern(name)){};
  }

  /// A vector of numbers or structs, in place.
  template <typename Item>
  auto view(const flatbuffers::Vector<Item>* items) {
    using Plain = std::remove_const_t<std::remove_pointer_t<Item>>;
    const std::size_t size = flatbuffers::VectorLength(items);
    if (size == 0 || !require(has_aligned_items(items), "a vector is not aligned") ||
        !spend(std::uint64_t{size} * sizeof(Plain)))
      return std::span<const Plain>{};
    return std::span{reinterpret_cast<const Plain*>(items->Data()), size};
  }

  /// Reads each of a vector's tables.
  template <typename Table, typename Read>
  auto list(const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables, const Read& read)
      -> std::vector<decltype(read(*tables->Get(0)))> {
    std::vector<decltype(read(*tables->Get(0)))> result;
    if (tables == nullptr || !spend(std::uint64_t{tables->size()} * sizeof(result.front())))
      return result;
    for (flatbuffers::uoffset_t i = 0; i < tables->size() && ok(); ++i)
      result.push_back(read(*tables->Get(i)));
    return result;
  }

  bool spend(std::uint64_t bytes) {
    if (require(bytes <= budget_bytes_, "the manifest is too large")) budget_bytes_ -= bytes;
    return ok();
  }

 private:
  NamePool& names_;
  std::uint64_t budget_bytes_ = 4 * limits::server_message_bytes;
};

}  // namespace statecast::client
