// Listens for TCP connections, limits how many are open, and shares them among the I/O threads.
#pragma once

#include <deque>
#include <string>

#include "net/io_thread.h"

namespace statecast::net {

/// Throws ListenError, with a remedy for the error.
[[noreturn]] void cannot_bind(const ServerOptions& options, boost::system::error_code error);

class Listener {
 public:
  /// Throws ListenError. There must be a thread by the time that it accepts.
  Listener(ServerContext& context, const Executor& executor, std::deque<IoThread>& threads);

  const std::string& url() const { return url_; }

  boost::asio::ip::tcp::endpoint address() const { return acceptor_.local_endpoint(); }

  /// Starts or resumes accepting. Accepting pauses after an error and when there are too many
  /// connections. New connections then wait in the kernel's backlog.
  void resume();
  void close();

 private:
  IoThread& choose_thread();
  void on_accept(boost::system::error_code error, Socket socket, IoThread& thread);
  void start_connection(Socket socket, IoThread& thread);

  ServerContext& context_;
  std::deque<IoThread>& threads_;
  boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Executor> acceptor_;
  std::string url_;
  bool accepting_ = false;
  Clock::time_point next_warning_;
};

}  // namespace statecast::net
