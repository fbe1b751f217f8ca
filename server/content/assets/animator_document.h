// Helpers that build an animator's document from the names and numbers in an imported asset.
#pragma once

#include <set>
#include <string>

#include "content/node_builders.h"
#include "statecast/fixed.h"

namespace statecast::assets {

/// `name`, made printable and cut to the limit on names. An empty name becomes `fallback`.
std::string sanitise_name(std::string_view name, std::string_view fallback);

/// Makes names unique by numbering the repeats.
class UniqueNames {
 public:
  /// Returns `name` or, if that is taken, "name (2)" and so on. Names under different prefixes do
  /// not clash.
  std::string add(const std::string& name, const std::string& prefix = "");
  bool has(const std::string& name) const { return taken_.contains(name); }

 private:
  std::set<std::string> taken_;
};

inline std::string as_seconds(Fixed value) { return to_string(value) + "s"; }
inline std::string as_percentage(Fixed fraction) { return to_string(fraction * 100) + "%"; }

/// An animator with a state for each of `clips`.
Node animator_from_clips(const std::string& name, Node clips);

}  // namespace statecast::assets
