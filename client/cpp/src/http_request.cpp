#include "http_request.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "tcp_connector.h"

namespace statecast::client {

namespace http = boost::beast::http;

class HttpRequest::Exchange {
 public:
  Exchange(const Destination& destination, std::string json, std::size_t answer_bytes)
      : connector_(destination),
        request_(json.empty() ? http::verb::get : http::verb::post, destination.url.target, 11),
        buffer_(answer_bytes) {
    request_.set(http::field::host, destination.url.authority);
    request_.set(http::field::content_type, "application/json");
    request_.keep_alive(false);
    request_.body() = std::move(json);
    request_.prepare_payload();
    answer_.body_limit(answer_bytes);
    connector_.open(
        stream_, [this] { http::async_write(stream_, request_, [this](auto, auto) { read(); }); });
  }

  std::optional<std::variant<HttpResponse, Closure>> poll() {
    connector_.poll();
    if (answered_) {
      return HttpResponse{answer_.get().result_int(), answer_.get().body(),
                          connector_.destination().address};
    }
    if (const Closure* failure = connector_.failure()) return *failure;
    return std::nullopt;
  }

  void time_out() { connector_.fail_to_connect("it did not answer in time"); }

 private:
  void read() {
    http::async_read(stream_, buffer_, answer_, [this](boost::system::error_code error, auto) {
      answered_ = !error;
      if (!error) return;
      connector_.fail_to_connect("it gave no answer (" + error.message() + ")" +
                                 (stream_.tls() == nullptr ? "; does it serve only https?" : ""));
    });
  }

  TcpConnector connector_;
  stream::Stream stream_ = connector_.new_stream();
  http::request<http::string_body> request_;
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::string_body> answer_;
  bool answered_ = false;
};

HttpRequest::HttpRequest(const Destination& destination, std::string json, std::size_t answer_bytes)
    : exchange_(std::make_unique<Exchange>(destination, std::move(json), answer_bytes)) {}
HttpRequest::~HttpRequest() = default;

void HttpRequest::time_out() { exchange_->time_out(); }

std::optional<std::variant<HttpResponse, Closure>> HttpRequest::poll() { return exchange_->poll(); }

}  // namespace statecast::client
