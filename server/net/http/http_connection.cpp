#include "net/http/http_connection.h"

#include <spdlog/spdlog.h>

#include <array>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "net/websocket/websocket_link.h"

namespace statecast::net {
namespace {

namespace beast = boost::beast;
using Field = beast::http::field;
using http::Response;
using http::Status;

constexpr std::uint32_t header_bytes = 16 << 10;
constexpr std::chrono::seconds reply_time{30};
constexpr std::chrono::seconds linger_time{2};

std::optional<std::string_view> origin_of(const Request& request) {
  const auto origin = request.find(Field::origin);
  if (origin == request.end()) return std::nullopt;
  return origin->value();
}

bool is_forwarded(const Request& request) {
  return std::ranges::any_of(std::array{"Forwarded", "X-Forwarded-For", "X-Real-IP", "Via"},
                             [&](const char* name) { return request.count(name) > 0; });
}

std::string all_lines_of(const Request& request, const char* header) {
  std::string all;
  for (auto [line, end] = request.equal_range(header); line != end; ++line)
    all.append(all.empty() ? "" : ",").append(line->value());
  return all;
}

ForwardingHeaders forwarding_headers_of(const Request& request) {
  return {.x_forwarded_for = all_lines_of(request, "X-Forwarded-For"),
          .forwarded = all_lines_of(request, "Forwarded"),
          .x_real_ip = all_lines_of(request, "X-Real-IP")};
}

/// Without its source.
http::Request as_asked(const Request& request) {
  return {.method = request.method_string(),
          .target = request.target(),
          .host = request[Field::host],
          .origin = origin_of(request),
          .authorization = request[Field::authorization],
          .body = request.body(),
          .is_forwarded = is_forwarded(request),
          .is_same_origin = request["Sec-Fetch-Site"] == "same-origin"};
}

bool is_health_check(const Request& request) {
  const http::Request asked = as_asked(request);
  return asked.only_reads() && (asked.path() == "/healthz" || asked.path() == "/readyz") &&
         !beast::websocket::is_upgrade(request);
}

/// An error in the format of `POST /join`, which is what most clients will have requested.
Response refusal(Status status, std::string_view error, std::string_view reason) {
  return {status,
          "application/json",
          std::make_shared<const std::string>(
              fmt::format(R"({{"error":"{}","reason":"{}"}})", error, reason)),
          {{"Access-Control-Allow-Origin", "*"}}};
}

void warn_of(const ForwardingError& error, ServerContext& context, Clock::time_point now) {
  if (now < context.next_proxy_warning.load()) return;
  context.next_proxy_warning = now + std::chrono::minutes{1};
  spdlog::warn(
      "refused a request from a trusted proxy: {}; have the proxy write the client's address in "
      "one of X-Forwarded-For, Forwarded and X-Real-IP, and remove the other two",
      error.what());
}

Response plain_refusal(Status status) {
  const auto reason = beast::http::obsolete_reason(static_cast<beast::http::status>(status));
  return Response::text(std::string{reason} + "\n", status);
}

/// Runs on the main thread.
void answer(ServerContext& server, const http::Request& request, const http::Reply& reply) {
  if (request.only_reads() && request.path() == "/metrics") {
    Response metrics = Response::text(server.metrics.render());
    metrics.content_type = "text/plain; version=0.0.4";
    return reply(std::move(metrics));
  }
  if (!server.hooks.on_request) return reply(plain_refusal(Status::NotFound));
  server.hooks.on_request(request, reply);
}

class HttpConnection final : public Connection,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(ThreadContext& context, Socket socket, SourceSlot slot, bool is_trusted_proxy)
      : Connection(context),
        slot_(std::move(slot)),
        is_trusted_proxy_(is_trusted_proxy),
        stream_(std::move(socket)) {
    parser_.header_limit(header_bytes);
    parser_.body_limit(UINT64_MAX);  // Until the header has been read.
  }

  void start() {
    if (!server().tls) return read();
    stream_.start_tls(*server().tls).accept([self = shared_from_this()](auto error) {
      if (!error) self->read();
    });
  }

 private:
  Socket& socket() override { return stream_.next_layer(); }

  void read() {
    beast::http::async_read_header(
        stream_, buffer_, parser_,
        [self = shared_from_this()](auto error, auto) { self->on_header(error); });
  }

  void on_header(boost::system::error_code header_error) {
    if (header_error || parser_.is_done()) return on_read(header_error);
    const std::size_t limit = server().options.body_limit(as_asked(parser_.get()));
    if (parser_.content_length().value_or(0) > limit) return refuse(Status::PayloadTooLarge);
    if (limit > limits::request_body_bytes) allow(reply_time);
    parser_.body_limit(limit);
    beast::http::async_read(
        stream_, buffer_, parser_,
        [self = shared_from_this()](auto error, auto) { self->on_read(error); });
  }

  void fail(boost::system::error_code error) {
    if (error == beast::http::error::header_limit) {
      return refuse(Status::HeaderTooLarge);
    }
    if (error == beast::http::error::body_limit) return refuse(Status::PayloadTooLarge);
    if (error != beast::http::error::end_of_stream && socket().is_open())
      refuse(Status::BadRequest);
  }

  /// Counts the request against its client's address. Returns a response if the request is refused.
  std::optional<Response> admit(const Request& request) {
    const auto now = Clock::now();
    try {
      if (is_trusted_proxy_)
        slot_ = server().limiter.open(
            server().proxies.source_behind(forwarding_headers_of(request)), now);
    } catch (const ForwardingError& error) {
      // Any allowance for such requests would give a second quota to a client that adds a header.
      warn_of(error, server(), now);
      return refusal(Status::BadRequest, error.what(), "malformed");
    }
    if (slot_ && slot_->admit(now)) return std::nullopt;
    return refusal(Status::TooManyRequests, "this address has too many connections", "too_fast");
  }

  void on_read(boost::system::error_code error) {
    if (error || !socket().is_open()) return fail(error);

    const Request& request = parser_.get();
    if (auto refused = is_health_check(request) ? std::nullopt : admit(request)) {
      server().metrics.count_refused_connection();
      return reply(std::move(*refused));
    }
    if (beast::websocket::is_upgrade(request)) {
      return serve_websocket(context(), std::move(stream_), std::move(slot_), request);
    }
    http::Request asked = as_asked(request);
    asked.source = slot_->source();
    if (asked.only_reads() && asked.path() == "/healthz") return reply(Response::text("ok\n"));
    if (context().endpoint == nullptr) return refuse(Status::Unavailable);
    allow(reply_time);
    server().to_main_thread([&server = server(), asked, reply = reply_from_any_thread()] {
      answer(server, asked, reply);
    });
  }

  /// The reply keeps the connection, and so the request's text, alive.
  http::Reply reply_from_any_thread() {
    // Whichever thread lets go of it last, the connection is destroyed on its own thread.
    const std::shared_ptr<void> guard{nullptr, [this, self = shared_from_this()](void*) mutable {
                                        context().to_this_thread([self = std::move(self)] {});
                                      }};
    return [this, guard](Response answer) {
      context().to_this_thread([this, guard, answer = std::move(answer)] { reply(answer); });
    };
  }

  void refuse(Status status) { reply(plain_refusal(status)); }

  void reply(Response content) {
    response_.result(static_cast<unsigned>(content.status));
    response_.keep_alive(false);
    response_.set(Field::content_type, content.content_type);
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : content.headers) response_.set(name, value);
    body_ = std::move(content.body);
    const std::string_view body = *body_;
    response_.content_length(body.size());
    if (parser_.get().method() != beast::http::verb::head)
      response_.body() = {body.data(), body.size()};
    allow(reply_time);
    beast::http::async_write(stream_, response_, [self = shared_from_this()](auto, auto) {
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

  SourceSlot slot_;
  bool is_trusted_proxy_;
  Stream stream_;
  beast::flat_buffer buffer_;
  beast::http::request_parser<beast::http::string_body> parser_;
  std::shared_ptr<const std::string> body_;
  beast::http::response<beast::http::span_body<const char>> response_;
  std::array<char, 1024> unwanted_{};
};

}  // namespace

void serve_http(ThreadContext& context, Socket socket, SourceSlot slot, bool is_trusted_proxy) {
  std::make_shared<HttpConnection>(context, std::move(socket), std::move(slot), is_trusted_proxy)
      ->start();
}

}  // namespace statecast::net
