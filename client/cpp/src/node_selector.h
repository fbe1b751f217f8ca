// Which server a client asks next: the one that it was given, or another node of its cluster.
#pragma once

#include <vector>

#include "statecast/session.h"
#include "url.h"

namespace statecast::client {

/// Whatever has to load the trusted certificates throws stream::CertificateError if they are bad.
class NodeSelector {
 public:
  NodeSelector(const Url& given, const Options& options);

  const Destination& destination() const { return destination_; }

  /// Returns false if it is no URL, would give up TLS, or is one redirect too many.
  bool follow_redirect(std::string_view redirect);
  /// The destination has given a ticket, which only the machine at this address knows.
  void remember_ticket_source(std::string address, std::span<const std::string> nodes);
  /// Turns to the next that may know where the room is now.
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
