#include "net/udp/udp_service.h"

#include <boost/asio/ip/v6_only.hpp>
#include <optional>

#include "net/udp/alarm.h"
#include "net/udp/datagrams.h"
#include "net/udp/impairment.h"
#include "net/udp/transport.h"
#include "udp/netcode/socket_address.h"

namespace statecast::udp {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using std::chrono::steady_clock;

constexpr std::chrono::milliseconds pressed_interval{10};
constexpr std::chrono::milliseconds calm_interval{50};
constexpr std::chrono::milliseconds release_interval{2};
constexpr std::chrono::milliseconds idle_interval{1000};
/// All clients share one socket, which is not read during a tick. The system may grant less.
constexpr int kernel_buffer_bytes = 4 << 20;
/// Of that, about what one client can fill between two ticks.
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
      : DelayedEndpoint(inner, conditions, unix_now), alarm_(executor, [this] { ring(); }) {
    alarm_.ring_within(release_interval);
  }

 private:
  void ring() {
    release();
    alarm_.ring_within(release_interval);
  }

  Alarm alarm_;
};

}  // namespace

class UdpService::Socket {
 public:
  Socket(const Executor& executor, const SocketAddress& address, ServiceOptions options)
      : options_(std::move(options)),
        socket_(executor, address.protocol()),
        alarm_(executor, [this] { ring(); }) {
    error_code ignored;
    if (address.address().is_v6()) socket_.set_option(asio::ip::v6_only(false), ignored);
    socket_.set_option(asio::socket_base::receive_buffer_size(kernel_buffer_bytes), ignored);
    socket_.set_option(asio::socket_base::send_buffer_size(kernel_buffer_bytes), ignored);
    socket_.bind(address);
    socket_.non_blocking(true);
    asio::socket_base::receive_buffer_size granted;
    socket_.get_option(granted, ignored);
    buffered_clients_ = granted.value() / buffer_bytes_per_client;
  }

  std::uint16_t port() const { return socket_.local_endpoint().port(); }

  void start(Endpoint& endpoint) {
    const auto transmit = [this](const netcode::Address& to, Bytes datagram) {
      if (options_.conditions.is_perfect()) return outbox_.send(to, datagram);
      outgoing_.push(to, datagram, unix_now());
    };
    transport.emplace(endpoint, Transport::Hooks{transmit, options_.has_room, options_.on_close,
                                                 options_.on_departure});
    wait();
  }

  void flush() {
    const Seconds now = unix_now();
    incoming_.release(now, [&](const netcode::Address& from, Bytes datagram) {
      transport->receive(from, datagram, now);
    });
    transport->flush(now);
    outgoing_.release(now,
                      [this](const netcode::Address& to, Bytes bytes) { outbox_.send(to, bytes); });
    outbox_.flush();
    flushed_at_ = now;
    alarm_.ring_within(is_idle() && incoming_.is_empty() ? idle_interval : interval());
  }

  bool is_idle() const { return transport->is_idle() && outgoing_.is_empty(); }

  bool is_pressed() const {
    return !options_.conditions.is_perfect() || transport->is_pressed() ||
           transport->clients() > buffered_clients_;
  }

  std::optional<Transport> transport;

 private:
  std::chrono::milliseconds interval() const {
    if (!options_.conditions.is_perfect()) return release_interval;
    return transport->is_pressed() ? pressed_interval : calm_interval;
  }

  /// A tick's own flush does as well.
  void ring() {
    const Seconds left = flushed_at_ + interval() - unix_now();
    if (left <= Seconds{}) return flush();
    alarm_.ring_within(std::chrono::ceil<std::chrono::milliseconds>(left));
  }

  void wait() {
    socket_.async_wait(asio::socket_base::wait_read, [this](error_code error) {
      if (error != asio::error::operation_aborted) read();
    });
  }

  /// One batch for each handler, so that a flood cannot keep the loop from its tick.
  void read() {
    const Seconds now = unix_now();
    inbox_.receive([&](const netcode::Address& from, Bytes datagram) {
      if (options_.conditions.is_perfect()) return transport->receive(from, datagram, now);
      incoming_.push(from, datagram, now);
    });
    outbox_.flush();
    alarm_.ring_within(interval());
    wait();
  }

  ServiceOptions options_;
  asio::basic_datagram_socket<asio::ip::udp, Executor> socket_;
  Alarm alarm_;
  DelayLine incoming_{options_.conditions, 1};
  DelayLine outgoing_{options_.conditions, 2};
  Datagrams inbox_{socket_.native_handle()};
  Datagrams outbox_{socket_.native_handle()};
  std::size_t buffered_clients_ = 0;
  Seconds flushed_at_{};
};

UdpService::UdpService(const Executor& executor, const SocketAddress& address,
                       ServiceOptions options)
    : socket_(std::make_unique<Socket>(executor, address, std::move(options))) {}

UdpService::~UdpService() = default;

std::uint16_t UdpService::port() const { return socket_->port(); }
void UdpService::start(Endpoint& endpoint) { socket_->start(endpoint); }
void UdpService::flush() { socket_->flush(); }
bool UdpService::is_pressed() const { return socket_->is_pressed(); }
bool UdpService::is_idle() const { return socket_->is_idle(); }

std::vector<std::uint8_t> UdpService::issue_token(std::string_view ticket, std::string_view user,
                                                  std::span<const SocketAddress> addresses,
                                                  std::chrono::seconds lifetime) {
  std::vector<netcode::Address> listed;
  for (SocketAddress address : addresses) {
    // This is how a socket of both families names the address that an IPv4 client has reached.
    if (const auto host = address.address(); host.is_v6() && host.to_v6().is_v4_mapped())
      address.address(asio::ip::make_address_v4(asio::ip::v4_mapped, host.to_v6()));
    listed.push_back(netcode::address_of(address));
  }
  return socket_->transport->issue_token(ticket, user, std::move(listed), lifetime, unix_now());
}

void UdpService::shut_down() {
  socket_->transport->shut_down();
  socket_->flush();
}

std::size_t UdpService::clients() const {
  return socket_->transport ? socket_->transport->clients() : 0;
}

Counters UdpService::counters() const {
  return socket_->transport ? socket_->transport->counters() : Counters{};
}

std::unique_ptr<Endpoint> with_conditions(const Executor& executor, Endpoint& inner,
                                          const Conditions& conditions) {
  return std::make_unique<TimedEndpoint>(executor, inner, conditions);
}

}  // namespace statecast::udp
