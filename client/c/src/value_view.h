// Presents `Value`s as the C API's structs, which borrow their texts.
#pragma once

#include "statecast/value.h"
#include "storage.h"

namespace statecast::c {

class ValueView {
 public:
  /// With no `names`, the structs borrow their names too.
  explicit ValueView(Names* names = nullptr) : names_(names) {}

  /// Ends the life of all that it has given.
  void clear() { lists_.clear(); }
  statecast_value view(const client::Value& value, const std::string& name = {});

  /// Takes pairs of a name and a value.
  const statecast_value* const* view_fields(const auto& fields) {
    return list(fields, [&](const auto& field) { return view(field.second, field.first); });
  }

 private:
  const statecast_value* const* list(const auto& sources, const auto& convert) {
    return sources.empty() ? nullptr : lists_.emplace_back().assign(sources, convert);
  }

  Names* names_;
  std::deque<PointerList<statecast_value>> lists_;
};

}  // namespace statecast::c
