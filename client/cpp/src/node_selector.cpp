#include "node_selector.h"

#include <algorithm>

#include "core/limits.h"
#include "tls/tls.h"

namespace statecast::client {
namespace {

/// An attempt made while the network was down must not use up the time that there is to resume.
constexpr Seconds retry_timeout{3};

}  // namespace

NodeSelector::NodeSelector(const Url& given, const Options& options)
    : given_(given),
      trusted_certificates_(options.trusted_certificates),
      destination_{.timeout = options.connect_timeout},
      candidates_{given} {
  set_destination(given);
}

bool NodeSelector::follow_redirect(std::string_view redirect) {
  const std::optional<Url> url = usable(redirect);
  if (!url || ++redirects_ > limits::redirects) return false;
  set_destination(*url);
  return true;
}

void NodeSelector::remember_ticket_source(std::string address, std::span<const std::string> nodes) {
  destination_.address = std::move(address);
  attempts_ = 0;
  candidates_.clear();
  const auto add = [this](const Url& url) {
    if (std::ranges::count(candidates_, url) == 0) candidates_.push_back(url);
  };
  // Try other nodes first: they answer at once, whereas a frozen node costs a whole timeout.
  for (const std::string& node : nodes) {
    if (const auto url = usable(node); url && *url != destination_.url) add(*url);
  }
  add(destination_.url);
  add(given_);
}

void NodeSelector::try_next_node() {
  redirects_ = 0;
  destination_.timeout = std::min(destination_.timeout, retry_timeout);
  set_destination(candidates_[attempts_ % candidates_.size()]);
  // The server probably has the same address, but every second attempt looks up its name again.
  if (++attempts_ % 2 == 0) destination_.address.clear();
}

std::optional<Url> NodeSelector::usable(std::string_view text) const {
  const auto parsed = parse_url(text);
  const Url* url = std::get_if<Url>(&parsed);
  if (url == nullptr || (destination_.url.secure && !url->secure)) return std::nullopt;
  return *url;
}

void NodeSelector::set_destination(const Url& url) {
  if (url == destination_.url) return;
  destination_ = {url, destination_.timeout,
                  url.secure ? stream::client_context(trusted_certificates_) : nullptr};
}

}  // namespace statecast::client
