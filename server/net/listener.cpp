#include "net/listener.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <boost/asio/ip/v6_only.hpp>

#include "core/text.h"

namespace statecast::net {
namespace {

using boost::asio::ip::tcp;
using boost::system::errc::errc_t;

/// Connections allowed beyond `max_clients`: for HTTP, and to tell clients that the server is full.
constexpr std::size_t spare_connections = 256;
constexpr std::chrono::seconds accept_warning_interval{10};
/// A thread with any clients wakes twice a tick, with cold caches. So each thread gets this many
/// connections, which it can read in about a millisecond, before the next gets any.
constexpr std::size_t light_load = 128;

std::string host_and_port(std::string_view host, std::uint16_t port) {
  if (host.find(':') == std::string_view::npos) return fmt::format("{}:{}", printable(host), port);
  return fmt::format("[{}]:{}", printable(host), port);
}

[[noreturn]] void cannot_listen(const ServerOptions& options, std::string_view why) {
  throw ListenError(
      fmt::format("cannot listen on {}: {}", host_and_port(options.host, options.port), why));
}

tcp::endpoint resolve(const ServerOptions& options, const Executor& executor) {
  boost::system::error_code error;
  boost::asio::ip::basic_resolver<tcp, Executor> resolver(executor);
  // The resolver would take an empty name for an address of its own choice.
  const auto found = options.host.empty()
                         ? tcp::resolver::results_type{}
                         : resolver.resolve(options.host, std::to_string(options.port),
                                            tcp::resolver::numeric_service, error);
  if (found.empty()) {
    cannot_listen(options, "the host is unknown; give --host an address such as 127.0.0.1");
  }
  // Of a name's addresses, more clients can reach the IPv4 one.
  const auto v4 = std::find_if(found.begin(), found.end(), [](const auto& entry) {
    return entry.endpoint().address().is_v4();
  });
  return *(v4 != found.end() ? v4 : found.begin());
}

std::string explain(boost::system::error_code error) {
  if (error == errc_t::address_in_use) {
    return "the port is already in use; stop the program that has it, or pick another with --port";
  }
  if (error == errc_t::address_not_available) {
    return "this machine has no such address; give --host one of its own, such as 127.0.0.1";
  }
  if (error == errc_t::permission_denied) {
    return "this user may not use that port; pick one above 1023 with --port";
  }
  return error.message();
}

}  // namespace

void cannot_bind(const ServerOptions& options, boost::system::error_code error) {
  cannot_listen(options, explain(error));
}

Listener::Listener(ServerContext& context, const Executor& executor, std::deque<IoThread>& threads)
    : context_(context), threads_(threads), acceptor_(executor) {
  const tcp::endpoint endpoint = resolve(context.options, executor);
  if (!context.options.beyond_loopback && !source_of(endpoint.address()).empty()) {
    cannot_listen(context.options,
                  "other machines could join; give --secret-file so that they need a token, or "
                  "--allow-anyone");
  }
  try {
    acceptor_.open(endpoint.protocol());
    if (endpoint.address().is_v6()) acceptor_.set_option(boost::asio::ip::v6_only(false));
    acceptor_.set_option(Socket::reuse_address(true));
    acceptor_.bind(endpoint);
    acceptor_.listen();
    url_ = (context.tls ? "https://" : "http://") +
           host_and_port(context.options.host, acceptor_.local_endpoint().port());
  } catch (const boost::system::system_error& error) {
    cannot_bind(context.options, error.code());
  }
}

void Listener::resume() {
  const bool crowded =
      context_.limiter.open_connections() >= context_.options.max_clients + spare_connections;
  if (accepting_ || crowded || !acceptor_.is_open()) return;
  accepting_ = true;
  IoThread& thread = choose_thread();
  acceptor_.async_accept(thread.executor(),
                         [this, &thread](boost::system::error_code error, Socket socket) {
                           on_accept(error, std::move(socket), thread);
                         });
}

IoThread& Listener::choose_thread() {
  const auto light = std::ranges::find_if(
      threads_, [](const IoThread& thread) { return thread.load() < light_load; });
  return light != threads_.end() ? *light
                                 : *std::ranges::min_element(threads_, {}, &IoThread::load);
}

void Listener::on_accept(boost::system::error_code error, Socket socket, IoThread& thread) {
  accepting_ = false;
  if (!error) {
    start_connection(std::move(socket), thread);
    return resume();
  }
  if (!acceptor_.is_open() || Clock::now() < next_warning_) return;
  next_warning_ = Clock::now() + accept_warning_interval;
  spdlog::warn("cannot accept connections: {}{}", error.message(),
               error == errc_t::too_many_files_open ? "; raise the limit with ulimit -n" : "");
}

void Listener::start_connection(Socket socket, IoThread& thread) {
  boost::system::error_code gone;
  const auto peer = socket.remote_endpoint(gone).address();
  if (!gone) socket.set_option(tcp::no_delay(true), gone);
  if (gone) return;
  const bool is_proxy = context_.proxies.contains(peer);
  SourceSlot slot = context_.limiter.open(is_proxy ? "" : source_of(peer), Clock::now());
  if (!slot) return context_.metrics.count_refused_connection();
  thread.serve(std::move(socket), std::move(slot), is_proxy);
}

void Listener::close() {
  boost::system::error_code ignored;
  acceptor_.close(ignored);
}

}  // namespace statecast::net
