#include "net/udp/udp_service.h"

#include <boost/asio/ip/v6_only.hpp>

#include "udp/netcode/socket_address.h"

namespace statecast::udp {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using std::chrono::steady_clock;
using ReusePort = asio::detail::socket_option::boolean<SOL_SOCKET, SO_REUSEPORT>;

constexpr std::chrono::milliseconds backlog_interval{10};
constexpr std::chrono::milliseconds normal_interval{50};
constexpr std::chrono::milliseconds release_interval{2};
constexpr std::chrono::milliseconds idle_interval{1000};
/// Clients share a socket, which may be read only once a tick. The system may grant less.
constexpr int kernel_buffer_bytes = 4 << 20;
/// Roughly how much of that buffer one client can fill between two ticks.
constexpr std::size_t buffer_bytes_per_client = 4096;

/// A Unix time that setting the system's clock does not move.
Seconds unix_now() {
  static const Seconds offset = Seconds{std::chrono::system_clock::now().time_since_epoch()} -
                                Seconds{steady_clock::now().time_since_epoch()};
  return offset + steady_clock::now().time_since_epoch();
}

class TimedEndpoint final : public DelayedEndpoint {
 public:
  TimedEndpoint(const Executor& executor, Endpoint& inner, const Conditions& conditions)
      : DelayedEndpoint(inner, conditions, unix_now), timer_(executor, [this] { on_timer(); }) {
    timer_.fire_within(release_interval);
  }

 private:
  void on_timer() {
    release();
    timer_.fire_within(release_interval);
  }

  WakeupTimer timer_;
};

}  // namespace

UdpService::UdpService(const Executor& executor, const SocketAddress& address,
                       ServiceOptions options)
    : options_(std::move(options)),
      socket_(executor, address.protocol()),
      timer_(executor, [this] { on_timer(); }) {
  error_code ignored;
  if (address.address().is_v6()) socket_.set_option(asio::ip::v6_only(false), ignored);
  socket_.set_option(asio::socket_base::receive_buffer_size(kernel_buffer_bytes), ignored);
  socket_.set_option(asio::socket_base::send_buffer_size(kernel_buffer_bytes), ignored);
  socket_.set_option(ReusePort{true});
  socket_.bind(address);
  socket_.non_blocking(true);
  asio::socket_base::receive_buffer_size granted;
  socket_.get_option(granted, ignored);
  buffered_clients_ = granted.value() / buffer_bytes_per_client;
}

void UdpService::start(Endpoint& endpoint) {
  options_.hooks.transmit = [this](const netcode::Address& to, Bytes datagram) {
    if (options_.conditions.is_perfect()) return outbox_.send(to, datagram);
    outgoing_.push(to, datagram, unix_now());
  };
  transport_.emplace(endpoint, options_.hooks, options_.tokens);
  wait();
}

void UdpService::flush() {
  const Seconds now = unix_now();
  incoming_.release(now, [&](const netcode::Address& from, Bytes datagram) {
    transport_->receive(from, datagram, now);
  });
  transport_->flush(now);
  outgoing_.release(now,
                    [this](const netcode::Address& to, Bytes bytes) { outbox_.send(to, bytes); });
  outbox_.flush();
  flushed_at_ = now;
  timer_.fire_within(is_idle() && incoming_.is_empty() ? idle_interval : interval());
}

bool UdpService::is_idle() const { return transport_->is_idle() && outgoing_.is_empty(); }

bool UdpService::needs_fast_polling() const {
  return !options_.conditions.is_perfect() || transport_->has_backlog() ||
         transport_->clients() > buffered_clients_;
}

std::chrono::milliseconds UdpService::interval() const {
  if (!options_.conditions.is_perfect()) return release_interval;
  return transport_->has_backlog() ? backlog_interval : normal_interval;
}

/// Flushes, unless there has been a flush within the interval.
void UdpService::on_timer() {
  const Seconds left = flushed_at_ + interval() - unix_now();
  if (left <= Seconds{}) return flush();
  timer_.fire_within(std::chrono::ceil<std::chrono::milliseconds>(left));
}

void UdpService::wait() {
  socket_.async_wait(asio::socket_base::wait_read, [this](error_code error) {
    if (error != asio::error::operation_aborted) read();
  });
}

/// One batch for each handler, so that a flood cannot keep the thread from its other work.
void UdpService::read() {
  const Seconds now = unix_now();
  inbox_.receive([&](const netcode::Address& from, Bytes datagram) {
    if (options_.conditions.is_perfect()) return transport_->receive(from, datagram, now);
    incoming_.push(from, datagram, now);
  });
  outbox_.flush();
  timer_.fire_within(interval());
  wait();
}

std::vector<std::uint8_t> UdpService::issue_token(std::string_view ticket, std::string_view user,
                                                  std::span<const SocketAddress> addresses,
                                                  std::chrono::seconds lifetime) const {
  std::vector<netcode::Address> listed;
  for (SocketAddress address : addresses) {
    // A dual-stack socket reports IPv4 addresses as mapped IPv6, which an IPv4 client cannot use.
    if (const auto host = address.address(); host.is_v6() && host.to_v6().is_v4_mapped())
      address.address(asio::ip::make_address_v4(asio::ip::v4_mapped, host.to_v6()));
    listed.push_back(netcode::address_of(address));
  }
  return transport_->issue_token(ticket, user, std::move(listed), lifetime, unix_now());
}

void UdpService::shut_down() {
  transport_->shut_down();
  flush();
}

std::unique_ptr<Endpoint> with_conditions(const Executor& executor, Endpoint& inner,
                                          const Conditions& conditions) {
  return std::make_unique<TimedEndpoint>(executor, inner, conditions);
}

}  // namespace statecast::udp
