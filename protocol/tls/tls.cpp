#include "tls/tls.h"

#include <boost/asio/post.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <fstream>
#include <map>
#include <mutex>

#include "core/text.h"

namespace statecast::stream {

namespace ssl = boost::asio::ssl;
using boost::system::error_code;

struct TlsContext {
  explicit TlsContext(ssl::context::method method) : context(method) {
    SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
    context.set_options(SSL_OP_NO_RENEGOTIATION);
  }

  ssl::context context;
};

namespace {

[[noreturn]] void cannot_use(const char* what, const std::string& file, const std::string& why) {
  ERR_clear_error();
  throw CertificateError{std::string{"cannot use the "} + what + " \"" + printable(file) +
                         "\": " + why};
}

void check_is_readable(const char* what, const std::string& file) {
  if (!std::ifstream{file}) cannot_use(what, file, std::generic_category().message(errno));
}

}  // namespace

std::shared_ptr<TlsContext> server_context(const std::string& certificate, const std::string& key) {
  check_is_readable("certificate", certificate);
  check_is_readable("key", key);
  auto made = std::make_shared<TlsContext>(ssl::context::tls_server);
  ssl::context& context = made->context;
  SSL_CTX_set_cipher_list(context.native_handle(), "ECDHE+AESGCM:ECDHE+CHACHA20");
  // Without a callback, OpenSSL would prompt for a passphrase at the terminal.
  context.set_password_callback([](std::size_t, auto) { return std::string{}; });

  error_code error;
  context.use_private_key_file(key, ssl::context::pem, error);
  if (error) cannot_use("key", key, "it must be a PEM private key with no passphrase");
  context.use_certificate_chain_file(certificate, error);
  if (error) {
    cannot_use("certificate", certificate,
               "it must be a PEM certificate, followed by its chain: " + error.message());
  }
  if (SSL_CTX_check_private_key(context.native_handle()) != 1)
    cannot_use("key", key, "it does not belong to the certificate");
  return made;
}

std::shared_ptr<TlsContext> client_context(const std::string& trusted) {
  // Shared, since loading the system's certificates takes several frames' time and a megabyte.
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<TlsContext>> in_use;
  const std::lock_guard lock{mutex};
  if (auto shared = in_use[trusted].lock()) return shared;

  auto made = std::make_shared<TlsContext>(ssl::context::tls_client);
  made->context.set_verify_mode(ssl::verify_peer);
  error_code error;
  if (trusted.empty()) {
    made->context.set_default_verify_paths(error);  // With none, no server is trusted.
  } else {
    check_is_readable("trusted certificates", trusted);
    made->context.load_verify_file(trusted, error);
    if (error) cannot_use("trusted certificates", trusted, "it must hold PEM certificates");
  }
  in_use[trusted] = made;
  return made;
}

struct Tls::State {
  State(Socket socket, ssl::context& context) : stream(std::move(socket), context) {}

  ssl::stream<Socket> stream;
  std::vector<std::uint8_t> writing;
};

Tls::Tls(Socket socket, TlsContext& context)
    : state_(std::make_unique<State>(std::move(socket), context.context)) {}
Tls::~Tls() = default;

Socket& Tls::socket() { return state_->stream.next_layer(); }

void Tls::accept(Done done) {
  state_->stream.async_handshake(ssl::stream_base::server, std::move(done));
}

void Tls::connect(const std::string& host, Done done) {
  SSL* session = state_->stream.native_handle();
  X509_VERIFY_PARAM* wanted = SSL_get0_param(session);
  X509_VERIFY_PARAM_set_hostflags(wanted, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  const bool is_named = X509_VERIFY_PARAM_set1_ip_asc(wanted, host.c_str()) == 1 ||
                        (X509_VERIFY_PARAM_set1_host(wanted, host.data(), host.size()) == 1 &&
                         SSL_set_tlsext_host_name(session, host.c_str()) == 1);
  if (is_named) return state_->stream.async_handshake(ssl::stream_base::client, std::move(done));
  boost::asio::post(socket().get_executor(),
                    [done = std::move(done)] { done(boost::asio::error::invalid_argument); });
}

std::string Tls::certificate_problem() {
  const long result = SSL_get_verify_result(state_->stream.native_handle());
  return result == X509_V_OK ? "" : X509_verify_cert_error_string(result);
}

void Tls::read_some(boost::asio::mutable_buffer into, Transferred done) {
  state_->stream.async_read_some(
      into, [done = std::move(done)](error_code error, std::size_t size) {
        // Truncation is harmless here, since HTTP and WebSocket each detect an incomplete message.
        done(error == ssl::error::stream_truncated ? boost::asio::error::eof : error, size);
      });
}

void Tls::write(std::vector<std::uint8_t> bytes, Transferred done) {
  state_->writing = std::move(bytes);
  boost::asio::async_write(state_->stream, boost::asio::buffer(state_->writing), std::move(done));
}

void Tls::shut_down(Done done) { state_->stream.async_shutdown(std::move(done)); }

std::uint64_t Tls::bytes_read() {
  return BIO_number_read(SSL_get_rbio(state_->stream.native_handle()));
}

}  // namespace statecast::stream
