#include "http_ticket.h"

#include <sodium.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "http_dialer.h"

namespace statecast::client {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t answer_bytes = 16 << 10;
constexpr std::size_t quoted_error_bytes = 300;

std::string write_credentials(const Credentials& credentials) {
  nlohmann::json body{{"transport", credentials.transport == Transport::Udp ? "udp" : "ws"}};
  if (!credentials.token.empty()) body["token"] = credentials.token;
  if (!credentials.resume_key.empty()) body["resume_key"] = credentials.resume_key;
  return body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Empty if it is not base64.
std::string from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  const int failed =
      sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL);
  return bytes.substr(0, failed == 0 ? size : 0);
}

std::optional<Reason> refusal_named(std::string_view name) {
  if (name == "unauthorized") return Reason::Unauthorized;
  if (name == "expired") return Reason::Expired;
  if (name == "full") return Reason::Full;
  if (name == "too_fast") return Reason::TooFast;
  if (name == "malformed") return Reason::Malformed;
  return std::nullopt;
}

}  // namespace

std::variant<Grant, Closure> read_join_answer(unsigned status, std::string_view body,
                                              Transport transport) {
  const auto answer = nlohmann::json::parse(body, nullptr, false);
  const auto text = [&answer](const char* name) {
    const auto field = answer.find(name);
    return field != answer.end() && field->is_string() ? field->get<std::string>() : std::string{};
  };
  std::string ticket =
      transport == Transport::Udp ? from_base64(text("connect_token")) : text("ticket");
  if (status == 200 && !ticket.empty()) return Grant{std::move(ticket)};
  if (const auto reason = refusal_named(text("reason"))) {
    return Closure{*reason, "the server gave no ticket: " +
                                printable(text("error").substr(0, quoted_error_bytes))};
  }
  return Closure{Reason::Unreachable, "the answer to POST /join (HTTP " + std::to_string(status) +
                                          ") has no ticket; is that a Statecast server?"};
}

class TicketRequest::Exchange {
 public:
  Exchange(const Destination& destination, const Credentials& credentials)
      : transport_(credentials.transport),
        dialer_(destination),
        request_(http::verb::post, join_target(destination.url), 11) {
    request_.set(http::field::host, destination.url.authority);
    request_.set(http::field::content_type, "application/json");
    request_.keep_alive(false);
    request_.body() = write_credentials(credentials);
    request_.prepare_payload();
    answer_.body_limit(answer_bytes);
    dialer_.dial(stream_,
                 [this] { http::async_write(stream_, request_, [this](auto, auto) { read(); }); });
  }

  std::optional<std::variant<Grant, Closure>> poll() {
    dialer_.poll();
    if (answered_) {
      auto result = read_join_answer(answer_.get().result_int(), answer_.get().body(), transport_);
      if (auto* grant = std::get_if<Grant>(&result)) grant->address = dialer_.destination().address;
      return result;
    }
    if (const Closure* failure = dialer_.failure()) return *failure;
    return std::nullopt;
  }

 private:
  void read() {
    http::async_read(stream_, buffer_, answer_, [this](boost::system::error_code error, auto) {
      answered_ = !error;
      if (!error) return;
      dialer_.fail_to_connect("it gave no ticket (" + error.message() + ")" +
                              (stream_.tls() == nullptr ? "; does it serve only https?" : ""));
    });
  }

  Transport transport_;
  Dialer dialer_;
  stream::Stream stream_ = dialer_.new_stream();
  http::request<http::string_body> request_;
  boost::beast::flat_buffer buffer_{answer_bytes};
  http::response_parser<http::string_body> answer_;
  bool answered_ = false;
};

TicketRequest::TicketRequest(const Destination& destination, const Credentials& credentials)
    : exchange_(std::make_unique<Exchange>(destination, credentials)) {}
TicketRequest::~TicketRequest() = default;

std::optional<std::variant<Grant, Closure>> TicketRequest::poll() { return exchange_->poll(); }

}  // namespace statecast::client
