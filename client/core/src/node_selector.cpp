#include "node_selector.h"

#include <algorithm>

#include "core/limits.h"

namespace statecast::client {

bool NodeSelector::follow_redirect(std::string_view redirect) {
  const std::optional<wire::Url> url = usable(redirect);
  if (!url || ++redirects_ > limits::redirects) return false;
  current_ = *url;
  return true;
}

void NodeSelector::learn(std::span<const std::string> nodes) {
  attempts_ = 0;
  candidates_.clear();
  const auto add = [this](const wire::Url& url) {
    if (std::ranges::count(candidates_, url) == 0) candidates_.push_back(url);
  };
  // Try other nodes first: they answer at once, whereas a frozen node costs a whole timeout.
  for (const std::string& node : nodes) {
    if (const auto url = usable(node); url && *url != current_) add(*url);
  }
  add(current_);
  add(given_);
}

void NodeSelector::try_next_node() {
  redirects_ = 0;
  current_ = candidates_[attempts_++ % candidates_.size()];
}

std::optional<wire::Url> NodeSelector::usable(std::string_view text) const {
  const auto parsed = wire::parse_url(text);
  const wire::Url* url = std::get_if<wire::Url>(&parsed);
  if (url == nullptr || (current_.secure && !url->secure)) return std::nullopt;
  return *url;
}

}  // namespace statecast::client
