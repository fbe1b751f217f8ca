#include "tcp_connector.h"

#include <boost/asio/connect.hpp>

namespace statecast::client {
namespace {

using boost::asio::ip::tcp;
using boost::system::error_code;

/// So that a server that floods the connection cannot hold up the game's loop.
constexpr int handlers_per_poll = 4096;

}  // namespace

void TcpConnector::open(stream::Stream& stream, std::function<void()> on_open) {
  stream_ = &stream;
  on_open_ = std::move(on_open);
  const wire::Url& url = destination_.url;
  // A DNS lookup starts a thread, so skip it when the address is known.
  error_code not_an_address;
  const auto address = boost::asio::ip::make_address(
      destination_.address.empty() ? url.host : destination_.address, not_an_address);
  if (!not_an_address) return connect({{address, url.port}});
  resolver_.async_resolve(url.host, std::to_string(url.port),
                          [this](error_code error, const tcp::resolver::results_type& found) {
                            if (error) return fail_to_connect(error.message());
                            connect({found.begin(), found.end()});
                          });
}

void TcpConnector::connect(const std::vector<tcp::endpoint>& endpoints) {
  boost::asio::async_connect(
      stream_->next_layer(), endpoints, [this](error_code error, const tcp::endpoint& reached) {
        if (error == boost::asio::error::connection_refused) {
          return fail_to_connect("it refused the connection; is a server running there?");
        }
        if (!error) stream_->next_layer().set_option(tcp::no_delay(true), error);
        if (error) return fail_to_connect(error.message());
        destination_.address = reached.address().to_string();
        if (destination_.tls) return secure();
        on_open_();
      });
}

void TcpConnector::secure() {
  stream_->start_tls(*destination_.tls).connect(destination_.url.host, [this](error_code error) {
    if (!error) return on_open_();
    const std::string problem = stream_->tls()->certificate_problem();
    fail_to_connect(problem.empty() ? "TLS failed; does it serve https? " + error.message()
                                    : "its certificate is not trusted: " + problem);
  });
}

void TcpConnector::poll() {
  for (int i = 0; i < handlers_per_poll && io_.poll_one() > 0;) ++i;
}

void TcpConnector::fail(Closure closure) {
  if (!failure_) failure_ = std::move(closure);
}

void TcpConnector::fail_to_connect(const std::string& why) {
  fail({Reason::Unreachable, "cannot connect to " + destination_.url.authority + ": " + why});
}

}  // namespace statecast::client
