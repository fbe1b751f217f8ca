// Chooses the server to ask for a ticket: the given URL, or another node of its cluster.
#pragma once

#include <vector>

#include "statecast/session.h"
#include "url.h"

namespace statecast::client {

/// Changing the destination throws stream::CertificateError if the trusted certificates are bad.
class NodeSelector {
 public:
  NodeSelector(const Url& given, const Options& options);

  const Destination& destination() const { return destination_; }

  /// Returns false if the redirect is not a URL, would give up TLS, or exceeds the limit.
  bool follow_redirect(std::string_view redirect);
  /// Call it when a ticket arrives. Only the machine at `address` knows that ticket.
  void remember_ticket_source(std::string address, std::span<const std::string> nodes);
  /// Moves on to the next node that may know where the room is.
  void try_next_node();

 private:
  std::optional<Url> usable(std::string_view text) const;
  void set_destination(const Url& url);

  Url given_;
  std::string trusted_certificates_;
  Destination destination_;
  std::vector<Url> candidates_;
  std::size_t attempts_ = 0;  ///< Since the last ticket.
  std::size_t redirects_ = 0;
};

}  // namespace statecast::client
