// Performs a session's requests, and carries its messages, over Asio.
#pragma once

#include "connection.h"
#include "http_request.h"

namespace statecast::client {

class Sockets {
 public:
  explicit Sockets(const Options& options) : trusted_certificates_(options.trusted_certificates) {}

  /// Gives the session whatever has arrived.
  void receive(Session& session, Seconds now);
  /// Sends the session's messages, and starts what it asks for.
  void send(Session& session, Seconds now);

  std::uint64_t bytes_received() const;

 private:
  void poll_connection(Session& session, Seconds now);
  void send_messages(Session& session, Seconds now);
  void perform(const Request& request, Session& session, Seconds now);
  const Destination& destination_of(const Request& request);
  void drop();

  std::string trusted_certificates_;
  Destination destination_;
  std::size_t posts_ = 0;  ///< Since the last connection.

  // At most one of these two is in use.
  std::optional<HttpRequest> request_;
  std::unique_ptr<Connection> connection_;
  bool is_udp_ = false;
  std::uint64_t earlier_bytes_ = 0;
};

/// `url` is one that the core has made. Throws stream::CertificateError if the certificates are
/// bad.
Destination destination_of(std::string_view url, const std::string& trusted_certificates);

/// Calls `work`, which opens a socket. Returns the failure, if it throws.
std::optional<Closure> try_to_open(FunctionRef<void()> work);

}  // namespace statecast::client
