// Chooses the server to ask for a ticket: the given URL, or another node of its cluster.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "wire/url.h"

namespace statecast::client {

class NodeSelector {
 public:
  explicit NodeSelector(const wire::Url& given)
      : given_(given), current_(given), candidates_{given} {}

  const wire::Url& current() const { return current_; }

  /// Returns false if the redirect is not a URL, would give up TLS, or exceeds the limit.
  bool follow_redirect(std::string_view redirect);
  /// Takes the nodes that the current node names, in a ticket or later on.
  void learn(std::span<const std::string> nodes);
  /// Moves on to the next node that may know where the room is.
  void try_next_node();

 private:
  std::optional<wire::Url> usable(std::string_view text) const;

  wire::Url given_;
  wire::Url current_;
  std::vector<wire::Url> candidates_;
  std::size_t attempts_ = 0;  ///< Since the nodes were last learnt.
  std::size_t redirects_ = 0;
};

}  // namespace statecast::client
