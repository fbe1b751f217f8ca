// Presents a `Sample` as the C API's structs. It stops allocating once it has seen every kind,
// except to read a record, a list or a map.
#pragma once

#include <map>

#include "statecast/sample.h"
#include "value_view.h"

namespace statecast::c {

class SampleView {
 public:
  explicit SampleView(Names& names) : names_(names) {}

  /// `fill` takes a `client::Sample&`, and says whether it has filled it.
  const statecast_sample* take(auto fill) {
    is_filled_ = false;  // In case it throws.
    is_filled_ = fill(sample_);
    return is_filled_ ? view() : nullptr;
  }

  const statecast_state* find_state(std::string_view name);
  const statecast_value* find_value(std::string_view name);

 private:
  const statecast_sample* view();
  statecast_layer view_layer(const client::LayerSample& layer, PointerList<statecast_clip>& clips);
  const statecast_mask* view_mask(const client::LayerMask* mask);
  bool read(std::size_t index);
  bool read_items(std::size_t index);

  Names& names_;
  client::Sample sample_;
  bool is_filled_ = false;

  statecast_sample view_{};
  PointerList<statecast_state> leaves_;
  PointerList<statecast_layer> layers_;
  std::vector<PointerList<statecast_clip>> clips_;  ///< By layer.
  PointerList<statecast_variable> variables_;
  std::map<const client::LayerMask*, statecast_mask> masks_;

  statecast_state state_{};
  statecast_value value_{};
  std::string text_;
  client::Value items_;
  ValueView items_view_{&names_};
};

}  // namespace statecast::c
