// The listening socket, and how many connections it lets in.
#pragma once

#include <string>

#include "net/connection.h"

namespace statecast::net {

/// Throws ListenError, with a remedy for the error.
[[noreturn]] void cannot_bind(const ServerOptions& options, boost::system::error_code error);

class Listener {
 public:
  /// Throws ListenError.
  Listener(Hub& hub, const Executor& executor);

  const std::string& url() const { return url_; }

  boost::asio::ip::tcp::endpoint address() const { return acceptor_.local_endpoint(); }

  /// Starts accepting, or takes it up again. Accepting pauses after an error and when there are too
  /// many connections; new ones then wait in the kernel.
  void resume();
  void close();

 private:
  void on_accept(boost::system::error_code error, Socket socket);
  void admit(Socket socket);

  Hub& hub_;
  boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Executor> acceptor_;
  std::string url_;
  bool accepting_ = false;
  Clock::time_point next_warning_;
};

}  // namespace statecast::net
