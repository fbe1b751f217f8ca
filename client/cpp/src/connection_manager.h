// Connects and reconnects a session: each time it requests a ticket, then opens a connection.
#pragma once

#include "connection.h"
#include "node_selector.h"
#include "routes.h"

namespace statecast::client {

class ConnectionManager {
 public:
  /// Starts the first connection. Throws std::runtime_error if the trusted certificates are bad, or
  /// the process is out of descriptors or threads.
  ConnectionManager(const Url& url, const Options& options);

  /// Gives the session the messages that have arrived, and reconnects if the session is lost.
  void receive(Session& session, Seconds now);
  /// Sends the session's outgoing messages, or hangs up if the session has ended.
  void send(Session& session, Seconds now);

  std::uint64_t bytes_received() const;
  /// Empty until the first ticket.
  const std::string& room() const { return room_; }

 private:
  void reconnect(Session& session, Seconds now);
  void request_ticket();
  void handle_response(const HttpResponse& answer, Session& session, Seconds now);
  void open(JoinTicket granted, const std::string& address);
  void poll_connection(Session& session, Seconds now);
  void lose(Session& session, Closure why, Seconds now);
  void drop();

  NodeSelector nodes_;
  JoinRequest join_;
  std::string room_;
  // At most one of these two is in use.
  std::optional<HttpRequest> request_;
  std::unique_ptr<Connection> connection_;
  std::string ticket_;      ///< For the Hello.
  bool connected_ = false;  ///< Whether the session has started on `connection_`.
  Seconds next_attempt_{};
  std::uint64_t earlier_bytes_ = 0;
};

}  // namespace statecast::client
