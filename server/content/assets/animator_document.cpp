#include "content/assets/animator_document.h"

#include <fmt/core.h>

#include "core/text.h"

namespace statecast::assets {

std::string sanitise_name(std::string_view name, std::string_view fallback) {
  // Leave room for the number that UniqueNames may add.
  std::string text = printable(name.empty() ? fallback : name).substr(0, limits::name_bytes - 8);
  text.resize(valid_utf8_length(text));
  return text;
}

std::string UniqueNames::add(const std::string& name, const std::string& prefix) {
  std::string free = name;
  for (int n = 2; !taken_.insert(prefix + free).second; ++n) free = fmt::format("{} ({})", name, n);
  return free;
}

Node animator_from_clips(const std::string& name, Node clips) {
  const Place place = clips.place;
  Node states = Node::map(place);
  for (const Node& clip : clips.items) states.set(clip.key, Node::map(place));
  Node animator = Node::map(place);
  set_scalar(animator, "animator", sanitise_name(name, "animator"));
  animator.set("clips", std::move(clips));
  animator.set("layers", Node::map(place))
      .set("Base", Node::map(place))
      .set("states", std::move(states));
  return animator;
}

}  // namespace statecast::assets
