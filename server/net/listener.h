// Listens for TCP connections, and limits how many are open.
#pragma once

#include <string>

#include "net/connection.h"

namespace statecast::net {

/// Throws ListenError, with a remedy for the error.
[[noreturn]] void cannot_bind(const ServerOptions& options, boost::system::error_code error);

class Listener {
 public:
  /// Throws ListenError.
  Listener(ServerContext& context, const Executor& executor);

  const std::string& url() const { return url_; }

  boost::asio::ip::tcp::endpoint address() const { return acceptor_.local_endpoint(); }

  /// Starts or resumes accepting. Accepting pauses after an error and when there are too many
  /// connections. New connections then wait in the kernel's backlog.
  void resume();
  void close();

 private:
  void on_accept(boost::system::error_code error, Socket socket);
  void start_connection(Socket socket);

  ServerContext& context_;
  boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Executor> acceptor_;
  std::string url_;
  bool accepting_ = false;
  Clock::time_point next_warning_;
};

}  // namespace statecast::net
