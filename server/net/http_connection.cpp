#include "net/http_connection.h"

#include <array>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "net/websocket_link.h"

namespace statecast::net {
namespace {

namespace http = boost::beast::http;

constexpr std::uint32_t header_bytes = 16 << 10;
constexpr std::chrono::seconds reply_time{30};
constexpr std::chrono::seconds linger_time{2};

HttpReply plain_text(std::string text) {
  return HttpReply::of("text/plain; charset=utf-8", std::move(text));
}

std::string_view path_of(std::string_view target) { return target.substr(0, target.find('?')); }

std::optional<std::string_view> origin_of(const Request& request) {
  const auto origin = request.find(http::field::origin);
  if (origin == request.end()) return std::nullopt;
  return origin->value();
}

bool is_forwarded(const Request& request) {
  return std::ranges::any_of(std::array{"Forwarded", "X-Forwarded-For", "X-Real-IP", "Via"},
                             [&](const char* name) { return request.count(name) > 0; });
}

std::optional<HttpReply> route(Hub& hub, std::string_view path) {
  if (path == "/healthz") return plain_text("ok\n");
  if (path == "/metrics") return HttpReply::of("text/plain; version=0.0.4", hub.metrics.render());
  return hub.options.http_get ? hub.options.http_get(path) : std::nullopt;
}

class HttpConnection final : public Connection,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Hub& hub, Socket socket, std::string source)
      : Connection(hub, std::move(source)), stream_(std::move(socket)) {
    parser_.header_limit(header_bytes);
    parser_.body_limit(limits::admin_body_bytes);
  }

  void start() {
    if (!hub().tls) return read();
    stream_.start_tls(*hub().tls).accept([self = shared_from_this()](auto error) {
      if (!error) self->read();
    });
  }

 private:
  Socket& socket() override { return stream_.next_layer(); }

  void read() {
    http::async_read(stream_, buffer_, parser_,
                     [self = shared_from_this()](auto error, auto) { self->on_read(error); });
  }

  void fail(boost::system::error_code error) {
    if (error == http::error::header_limit) {
      return refuse(http::status::request_header_fields_too_large);
    }
    if (error == http::error::body_limit) return refuse(http::status::payload_too_large);
    if (error != http::error::end_of_stream && socket().is_open())
      refuse(http::status::bad_request);
  }

  void on_read(boost::system::error_code error) {
    if (error || !socket().is_open()) return fail(error);

    const Request& request = parser_.get();
    if (boost::beast::websocket::is_upgrade(request)) {
      return serve_websocket(hub(), std::move(stream_), source(), request);
    }
    // Clients take it as a link relative to their URL, which may have any path.
    if (hub().options.join && path_of(request.target()).ends_with(access::path)) {
      // No cookie counts here, so a page of any origin may read the answer. The door decides
      // which pages get a ticket.
      response_.set(http::field::access_control_allow_origin, "*");
      if (request.method() == http::verb::options) return serve_preflight();
      if (request.method() == http::verb::post) return serve_join();
    }
    if (hub().options.admin && request.target().starts_with(admin::prefix)) return serve_admin();
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      response_.set(http::field::allow, "GET, HEAD");
      return refuse(http::status::method_not_allowed);
    }
    auto found = route(hub(), path_of(request.target()));
    if (!found) return refuse(http::status::not_found);
    reply(http::status::ok, std::move(*found));
  }

  void serve_preflight() {
    response_.set(http::field::access_control_allow_methods, "GET, POST");
    response_.set(http::field::access_control_allow_headers, "Content-Type");
    response_.set(http::field::access_control_max_age, "7200");
    reply(http::status::ok, plain_text(""));
  }

  void serve_join() {
    const Request& request = parser_.get();
    access::Response answer = hub().options.join({.source = source(),
                                                  .host = request[http::field::host],
                                                  .origin = origin_of(request),
                                                  .is_forwarded = is_forwarded(request),
                                                  .body = request.body()});
    hub().metrics.count_join(answer.status);
    response_.set(http::field::cache_control, "no-store");
    reply(static_cast<http::status>(answer.status),
          HttpReply::of("application/json", std::move(answer.json)));
  }

  void serve_admin() {
    const Request& request = parser_.get();
    admin::Response answer =
        hub().options.admin({.method = request.method_string(),
                             .target = request.target(),
                             .host = request[http::field::host],
                             .origin = origin_of(request),
                             .authorization = request[http::field::authorization],
                             .body = request.body()});
    const auto status = static_cast<http::status>(answer.status);
    if (status == http::status::unauthorized)
      response_.set(http::field::www_authenticate, "Bearer");
    response_.set(http::field::cache_control, "no-store");
    reply(status, HttpReply::of("application/json", std::move(answer.json)));
  }

  void refuse(http::status status) {
    reply(status, plain_text(std::string{http::obsolete_reason(status)} + "\n"));
  }

  void reply(http::status status, HttpReply content) {
    response_.result(status);
    response_.keep_alive(false);
    response_.set(http::field::content_type, content.content_type);
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : content.headers) response_.set(name, value);
    body_ = std::move(content.body);
    const std::string_view body = *body_;
    response_.content_length(body.size());
    if (parser_.get().method() != http::verb::head) response_.body() = {body.data(), body.size()};
    allow(reply_time);
    http::async_write(stream_, response_, [self = shared_from_this()](auto, auto) {
      self->allow(linger_time);
      if (self->stream_.tls() == nullptr) return self->finish();
      self->stream_.tls()->shut_down([self](auto) { self->finish(); });
    });
  }

  void finish() {
    boost::system::error_code error;
    socket().shutdown(Socket::shutdown_send, error);
    if (!error) linger();
  }

  /// Closing a socket that has unread bytes resets it, which can take the reply with it.
  void linger() {
    socket().async_read_some(boost::asio::buffer(unwanted_),
                             [self = shared_from_this()](boost::system::error_code error, auto) {
                               if (!error) self->linger();
                             });
  }

  Stream stream_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  std::shared_ptr<const std::string> body_;
  http::response<http::span_body<const char>> response_;
  std::array<char, 1024> unwanted_{};
};

}  // namespace

void serve_http(Hub& hub, Socket socket, std::string source) {
  std::make_shared<HttpConnection>(hub, std::move(socket), std::move(source))->start();
}

}  // namespace statecast::net
