#include "net/io_thread.h"

#include <boost/asio/post.hpp>

#include "net/http/http_connection.h"

namespace statecast::net {
namespace {

using std::chrono::milliseconds;

/// Waking for each input would cost more than reading it, and no input is needed before the next
/// tick. So a thread with clients ignores its sockets for this long, which at usual tick rates is
/// until the tick. The shorter interval applies while a request or a transfer is under way.
constexpr milliseconds poll_interval{50};
constexpr milliseconds fast_poll_interval{8};
/// Rooms finish one after another, so their frames are sent in batches that are this far apart.
constexpr milliseconds batch_interval{2};
/// How long before a tick the sockets are read.
constexpr milliseconds read_ahead{2};
/// Reading more sockets at once would take longer than that.
constexpr std::size_t websockets_read_at_once = 256;
constexpr std::size_t handlers_per_clock_reading = 8;
constexpr milliseconds sweep_interval{250};
constexpr std::chrono::seconds shutdown_time{1};

udp::ServiceOptions udp_options(ServerContext& server) {
  return {.conditions = server.options.conditions,
          .hooks = {.has_room = [&] { return server.has_room(); },
                    .on_arrival = [&] { ++server.clients; },
                    .on_close =
                        [&](CloseReason reason) {
                          --server.clients;
                          server.metrics.count_close(reason);
                        },
                    .on_departure =
                        [&] {
                          --server.clients;
                          server.metrics.count_departure();
                        }},
          .tokens = server.tokens};
}

}  // namespace

void IoThread::post(auto work) {
  boost::asio::post(io_, std::move(work));
  std::unique_lock lock{mutex_};
  has_work_ = true;
  lock.unlock();
  woken_.notify_one();
}

IoThread::IoThread(ServerContext& server, const udp::SocketAddress& address)
    : context_{server, [this](std::function<void()> work) { post(std::move(work)); }},
      reads_(server.options.ticks),
      udp_(io_.get_executor(), address, udp_options(server)) {
  reads_.origin -= std::min<Clock::duration>(read_ahead, reads_.period() / 4);
}

void IoThread::start(Endpoint& endpoint) {
  const udp::Conditions& conditions = context_.server.options.conditions;
  if (!conditions.is_perfect()) impaired_ = udp::with_conditions(executor(), endpoint, conditions);
  context_.endpoint = impaired_ ? impaired_.get() : &endpoint;
  udp_.start(endpoint);
  thread_ = std::jthread{[this] { run(); }};
}

void IoThread::stop() {
  post([this] { is_stopping_ = true; });
}

void IoThread::serve(Socket socket, SourceSlot slot, bool is_trusted_proxy) {
  ++context_.load;
  post([=, this, socket = std::move(socket), slot = std::move(slot)]() mutable {
    serve_http(context_, std::move(socket), std::move(slot), is_trusted_proxy);
    --context_.load;
  });
}

void IoThread::wake() {
  post([] {});
}

udp::Counters IoThread::udp_counters() const {
  const std::scoped_lock lock{mutex_};
  return udp_counters_;
}

void IoThread::run() {
  for (Clock::time_point next_tick; !is_stopping_;) {
    const auto began = Clock::now();
    serve_ready();
    if (began >= next_tick) {
      context_.endpoint->tick();
      next_tick = reads_.time_of(reads_.index_after(began));
    }
    if (context_.endpoint->flush()) {
      udp_.flush();
      if (context_.writers > 0) serve_ready();  // Most writes have finished at once.
    }
    sweep(began);
    rest(began, next_tick);
  }
  shut_down();
}

void IoThread::serve_ready() {
  const auto limit = Clock::now() + std::max<Clock::duration>(reads_.period() / 4, batch_interval);
  for (std::size_t run = 1; io_.poll_one() > 0; ++run) {
    if (run % handlers_per_clock_reading == 0 && Clock::now() >= limit) return;
  }
}

void IoThread::sweep(Clock::time_point now) {
  if (now < next_sweep_) return;
  next_sweep_ = now + sweep_interval;
  for (Connection* connection : context_.connections) connection->sweep(now);
}

void IoThread::rest(Clock::time_point began, Clock::time_point next_tick) {
  std::unique_lock lock{mutex_};
  udp_counters_ = udp_.counters();
  if (is_stopping_) return;
  if (context_.clients + udp_.clients() == 0) {
    lock.unlock();
    return void(io_.run_one_until(next_sweep_));
  }
  const auto poll_at = began + (needs_fast_polling() ? fast_poll_interval : poll_interval);
  woken_.wait_until(lock, std::min(next_tick, poll_at), [this] { return has_work_; });
  lock.unlock();
  std::this_thread::sleep_until(std::min(next_tick, began + batch_interval));
  lock.lock();
  has_work_ = false;
}

bool IoThread::needs_fast_polling() const {
  return context_.connections.size() > context_.clients || context_.writers > 0 ||
         context_.clients > websockets_read_at_once || udp_.needs_fast_polling();
}

void IoThread::shut_down() {
  std::exchange(context_.endpoint, nullptr)->shut_down();
  udp_.shut_down();
  const auto limit = Clock::now() + shutdown_time;
  while ((context_.websockets > 0 || !udp_.is_idle()) && Clock::now() < limit)
    io_.run_one_until(limit);
  for (Connection* connection : context_.connections) connection->abort();
  udp_.close();
}

}  // namespace statecast::net
