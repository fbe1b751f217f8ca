#include "net/server.h"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>

#include "net/auth/join_error.h"
#include "net/listener.h"
#include "net/udp/public_addresses.h"

namespace statecast::net {
namespace {

constexpr std::chrono::milliseconds update_interval{100};
constexpr std::chrono::milliseconds last_requests_time{10};
constexpr int handlers_per_update = 64;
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
      : context_{
            .options = options,
            .to_main_thread =
                [this](std::function<void()> work) { boost::asio::post(io_, std::move(work)); },
            .tls = tls_for(options)} {
    // The usual soft limit of 1,024 descriptors is below the limit of connections.
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
      limit.rlim_cur = limit.rlim_max;
      setrlimit(RLIMIT_NOFILE, &limit);
    }
    bind();
    context_.metrics.watch_udp([this] {
      udp::Counters sum;
      for (const IoThread& thread : threads_) sum += thread.udp_counters();
      return sum;
    });
    addresses_ = public_addresses(options, udp_address(), io_.get_executor());
    if (addresses_.empty()) spdlog::warn("{}", no_public_address);
    signals_.async_wait([this](boost::system::error_code, int) { stopping_ = true; });
  }

  const std::string& url() const { return listener_->url(); }
  bool listens_everywhere() const { return listener_->address().address().is_unspecified(); }
  void stop() {
    boost::asio::post(io_, [this] { stopping_ = true; });
  }

  void wake() {
    boost::asio::post(io_, [] {});
  }
  Metrics& metrics() { return context_.metrics; }

  std::string connect_token(std::string_view ticket, std::string_view user) {
    if (addresses_.empty()) throw access::JoinError{access::Outcome::Malformed, no_public_address};
    const auto token = threads_.front().udp().issue_token(
        ticket, user, addresses_, std::chrono::seconds{limits::ticket_seconds});
    return {token.begin(), token.end()};
  }

  void run(const EndpointFactory& make_endpoint, Hooks hooks) {
    context_.hooks = std::move(hooks);
    for (IoThread& thread : threads_) thread.start(make_endpoint([&thread] { thread.wake(); }));
    while (!stopping_) turn();
    context_.hooks.on_stop();
    while (!context_.hooks.has_stopped()) turn();
    listener_->close();
    for (IoThread& thread : threads_) thread.stop();
    // A request that is already on its way here must not wait for the goodbyes.
    io_.run_for(last_requests_time);
    for (IoThread& thread : threads_) thread.join();
  }

 private:
  void bind() {
    for (int tried = 1; threads_.empty(); ++tried) {
      listener_.emplace(context_, io_.get_executor(), threads_);
      try {
        while (threads_.size() < context_.options.threads)
          threads_.emplace_back(context_, udp_address());
      } catch (const boost::system::system_error& error) {
        threads_.clear();
        if (context_.options.port != 0 || tried == ports_to_try)
          cannot_bind(context_.options, error.code());
      }
    }
  }

  udp::SocketAddress udp_address() const {
    return {listener_->address().address(), listener_->address().port()};
  }

  void turn() {
    const auto now = Clock::now();
    if (now >= next_resume_) {
      next_resume_ = now + update_interval;
      listener_->resume();
    }
    io_.run_one_until(next_resume_);
    // In a flood of requests, the updates must still have their turn.
    for (int i = 0; i < handlers_per_update && io_.poll_one() > 0;) ++i;
    context_.hooks.update();
  }

  ServerContext context_;
  /// Before `io_`, whose pending handlers give connections back to their threads.
  std::deque<IoThread> threads_;
  boost::asio::io_context io_{1};
  boost::asio::executor_work_guard<Executor> never_idle_{io_.get_executor()};
  std::optional<Listener> listener_;
  std::vector<udp::SocketAddress> addresses_;
  boost::asio::basic_signal_set<Executor> signals_{io_.get_executor(), SIGINT, SIGTERM};
  Clock::time_point next_resume_;
  bool stopping_ = false;
};

Server::Server(const ServerOptions& options) : loop_(std::make_unique<Loop>(options)) {}
Server::~Server() = default;

std::string Server::url() const { return loop_->url(); }
std::string Server::connect_token(std::string_view ticket, std::string_view user) {
  return loop_->connect_token(ticket, user);
}
bool Server::listens_everywhere() const { return loop_->listens_everywhere(); }
void Server::watch(const Gauge& gauge) { loop_->metrics().watch(gauge); }
void Server::run(const EndpointFactory& make_endpoint, Hooks hooks) {
  loop_->run(make_endpoint, std::move(hooks));
}
void Server::stop() { loop_->stop(); }

void Server::wake() { loop_->wake(); }

void Server::count_tick(Clock::duration took, Clock::duration period) {
  loop_->metrics().count_tick(took, period);
}

}  // namespace statecast::net
