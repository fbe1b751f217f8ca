#include "net/server.h"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <thread>

#include "net/auth/join_error.h"
#include "net/listener.h"
#include "net/udp/public_addresses.h"

namespace statecast::net {
namespace {

/// Waking for each input would cost more than reading it, and no input is needed before the next
/// tick. So after serving its sockets the server sleeps for this long, which at usual tick rates is
/// until the tick. The shorter interval applies while a request or a transfer is under way.
constexpr std::chrono::milliseconds poll_interval{50};
constexpr std::chrono::milliseconds fast_poll_interval{8};
/// Reading more sockets just before a tick would delay it by over a millisecond or two.
constexpr std::size_t websockets_read_at_once = 256;
constexpr std::chrono::milliseconds sweep_interval{250};
constexpr std::chrono::seconds shutdown_time{1};
/// A port that is free for TCP may be taken for UDP.
constexpr int ports_to_try = 16;
constexpr const char* no_public_address =
    "UDP clients cannot join: the server listens on every address, and needs --public-address to "
    "tell them which one to use";

std::shared_ptr<stream::TlsContext> tls_for(const ServerOptions& options) {
  if (options.certificate.empty() && options.key.empty()) return nullptr;
  return stream::server_context(options.certificate, options.key);
}

}  // namespace

class Server::Loop {
 public:
  explicit Loop(const ServerOptions& options)
      : context_{.options = options, .tls = tls_for(options)} {
    // The usual soft limit of 1,024 descriptors is below the limit of connections.
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
      limit.rlim_cur = limit.rlim_max;
      setrlimit(RLIMIT_NOFILE, &limit);
    }
    bind();
    context_.udp = &*udp_;
    context_.metrics.watch_udp([this] { return udp_->counters(); });
    addresses_ = public_addresses(options, udp_address(), io_.get_executor());
    if (addresses_.empty()) spdlog::warn("{}", no_public_address);
    signals_.async_wait([this](boost::system::error_code, int) { stopping_ = true; });
  }

  const std::string& url() const { return listener_->url(); }
  bool listens_everywhere() const { return listener_->address().address().is_unspecified(); }
  void watch(const Gauge& gauge) { context_.metrics.watch(gauge); }
  void stop() {
    boost::asio::post(io_, [this] { stopping_ = true; });
  }

  std::string connect_token(std::string_view ticket, std::string_view user) {
    if (addresses_.empty()) throw access::JoinError{access::Outcome::Malformed, no_public_address};
    const auto token =
        udp_->issue_token(ticket, user, addresses_, std::chrono::seconds{limits::ticket_seconds});
    return {token.begin(), token.end()};
  }

  void run(Endpoint& endpoint, Hooks hooks) {
    context_.hooks = std::move(hooks);
    if (!context_.options.conditions.is_perfect())
      impaired_ = udp::with_conditions(io_.get_executor(), endpoint, context_.options.conditions);
    context_.endpoint = impaired_ ? impaired_.get() : &endpoint;
    udp_->start(endpoint);
    TickClock clock(context_.options.tick_rate, Clock::now());
    Clock::duration took{};
    for (;;) {
      // However late the next tick is, the sockets get as much time as the last tick took.
      serve_until(clock.due(), std::max(took, clock.period() / 4));
      if (stopping_) break;
      took = tick(clock);
    }
    shut_down();
  }

 private:
  void bind() {
    const udp::ServiceOptions options{
        .conditions = context_.options.conditions,
        .hooks = {.has_room = [this] { return context_.has_room(); },
                  .on_close = [this](CloseReason reason) { context_.metrics.count_close(reason); },
                  .on_departure = [this] { context_.metrics.count_departure(); }}};
    for (int tried = 1; !udp_; ++tried) {
      listener_.emplace(context_, io_.get_executor());
      try {
        udp_.emplace(io_.get_executor(), udp_address(), options);
      } catch (const boost::system::system_error& error) {
        if (context_.options.port != 0 || tried == ports_to_try)
          cannot_bind(context_.options, error.code());
      }
    }
  }

  udp::SocketAddress udp_address() const {
    return {listener_->address().address(), listener_->address().port()};
  }

  Clock::duration tick(TickClock& clock) {
    const auto began = Clock::now();
    const bool runs = context_.hooks.before_tick();
    if (runs) context_.endpoint->tick();
    udp_->flush();
    const auto ended = Clock::now();
    if (runs) context_.metrics.count_tick(ended - began, clock.period());
    if (const auto warning = clock.advance(began, ended)) spdlog::warn("{}", *warning);
    return ended - began;
  }

  /// Serves the sockets until `due`, and then once more for at most `grace`, so that the tick has
  /// every input that has arrived.
  void serve_until(Clock::time_point due, Clock::duration grace) {
    for (auto now = Clock::now(); now < due && !stopping_; now = Clock::now()) {
      sweep(now);
      // With clients, the next input is never far off, and there is no need to wait for it.
      if (!serve_ready(due) && needs_fast_polling()) {
        if (io_.run_one_until(std::min(due, next_sweep_)) == 0) continue;
        serve_ready(due);
      }
      std::this_thread::sleep_until(std::min(
          due, Clock::now() + (needs_fast_polling() ? fast_poll_interval : poll_interval)));
    }
    sweep(Clock::now());
    serve_ready(Clock::now() + grace);
  }

  bool needs_fast_polling() const {
    const bool has_clients = context_.clients + udp_->clients() > 0;
    return !has_clients || context_.connections.size() > context_.clients || context_.writers > 0 ||
           context_.clients > websockets_read_at_once || udp_->needs_fast_polling();
  }

  /// Runs handlers until none is ready or `limit` has passed. Returns whether there were any.
  bool serve_ready(Clock::time_point limit) {
    if (io_.poll_one() == 0) return false;
    while (Clock::now() < limit && io_.poll_one() > 0) continue;
    return true;
  }

  void sweep(Clock::time_point now) {
    if (now < next_sweep_) return;
    next_sweep_ = now + sweep_interval;
    for (Connection* connection : context_.connections) connection->sweep(now);
    listener_->resume();
  }

  void shut_down() {
    listener_->close();
    context_.hooks.before_shutdown();
    std::exchange(context_.endpoint, nullptr)->shut_down();
    udp_->shut_down();
    const auto limit = Clock::now() + shutdown_time;
    while ((context_.websockets > 0 || !udp_->is_idle()) && Clock::now() < limit)
      io_.run_one_until(limit);
    for (Connection* connection : context_.connections) connection->abort();
  }

  ServerContext context_;
  /// One thread runs it. Other threads start writes on it, but only while it is idle in a tick.
  boost::asio::io_context io_{1};
  boost::asio::executor_work_guard<Executor> never_idle_{io_.get_executor()};
  std::optional<Listener> listener_;
  std::optional<udp::UdpService> udp_;
  std::vector<udp::SocketAddress> addresses_;
  std::unique_ptr<Endpoint> impaired_;  ///< Wraps the endpoint to simulate a bad network.
  boost::asio::basic_signal_set<Executor> signals_{io_.get_executor(), SIGINT, SIGTERM};
  Clock::time_point next_sweep_;
  bool stopping_ = false;
};

Server::Server(const ServerOptions& options) : loop_(std::make_unique<Loop>(options)) {}
Server::~Server() = default;

std::string Server::url() const { return loop_->url(); }
std::string Server::connect_token(std::string_view ticket, std::string_view user) {
  return loop_->connect_token(ticket, user);
}
bool Server::listens_everywhere() const { return loop_->listens_everywhere(); }
void Server::watch(const Gauge& gauge) { loop_->watch(gauge); }
void Server::run(Endpoint& endpoint, Hooks hooks) { loop_->run(endpoint, std::move(hooks)); }
void Server::stop() { loop_->stop(); }

}  // namespace statecast::net
