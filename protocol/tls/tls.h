// TLS 1.2 or later on a socket. It has no templates, so only its source compiles Asio's TLS.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace statecast::stream {

/// Asio's default executor is type-erased, which costs on every operation.
using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Executor>;

/// The message names the file, and says what is wrong with it.
class CertificateError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The certificates and settings that all connections of a server, or of a client, share.
struct TlsContext;

/// Both are PEM files. Throws CertificateError.
std::shared_ptr<TlsContext> server_context(const std::string& certificate, const std::string& key);
/// Trusts the certificates in a PEM file, or the system's if none is named. Throws
/// CertificateError.
std::shared_ptr<TlsContext> client_context(const std::string& trusted);

class Tls {
 public:
  using Done = std::function<void(boost::system::error_code)>;
  using Transferred = std::function<void(boost::system::error_code, std::size_t)>;

  Tls(Socket socket, TlsContext& context);
  ~Tls();

  Socket& socket();

  void accept(Done done);
  /// Fails unless the server's certificate is trusted, and names `host`.
  void connect(const std::string& host, Done done);
  /// Why `connect` rejected the certificate. Empty if the certificate was not the problem.
  std::string certificate_problem();

  void read_some(boost::asio::mutable_buffer into, Transferred done);
  void write(std::vector<std::uint8_t> bytes, Transferred done);
  /// Sends close_notify, and waits for the peer's.
  void shut_down(Done done);

  /// Bytes read from the socket, including the handshake and the records' overhead.
  std::uint64_t bytes_read();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace statecast::stream
