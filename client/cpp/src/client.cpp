#include "statecast/client.h"

#include <stdexcept>
#include <thread>

#include "connection_manager.h"
#include "tls/tls.h"

namespace statecast::client {
namespace {

/// Calls `work` with the parsed URL. Returns the failure, if the URL is bad or `work` throws.
std::optional<Closure> start(std::string_view url, const auto& work) {
  const auto parsed = parse_url(url);
  if (const auto* problem = std::get_if<std::string>(&parsed)) return {{Reason::BadUrl, *problem}};
  try {
    work(std::get<Url>(parsed));
    return std::nullopt;
  } catch (const stream::CertificateError& error) {
    return {{Reason::Unreachable, error.what()}};
  } catch (const std::runtime_error& error) {  // The process is out of descriptors or threads.
    return {{Reason::Unreachable, std::string{"cannot open a socket: "} + error.what()}};
  }
}

}  // namespace

std::variant<std::vector<RoomInfo>, Closure> list_rooms(std::string_view url,
                                                        const Options& options) {
  constexpr std::size_t answer_bytes = 16 << 20;
  std::optional<std::variant<HttpResponse, Closure>> answer;
  const auto failure = start(url, [&](const Url& server) {
    HttpRequest request{NodeSelector{server, options}.destination(), "rooms", "", answer_bytes};
    while (!(answer = request.poll())) std::this_thread::sleep_for(std::chrono::milliseconds{1});
  });
  if (failure) return *failure;
  if (const auto* closure = std::get_if<Closure>(&*answer)) return *closure;
  return read_rooms(std::get<HttpResponse>(*answer));
}

Client::Client(std::string_view url, Callbacks callbacks, const Options& options)
    : Session(std::move(callbacks), options) {
  if (closure() != nullptr) return;
  const auto failure = start(url, [&](const Url& server) {
    connections_ = std::make_unique<ConnectionManager>(server, options);
  });
  if (failure) Session::close(*failure);
}

Client::Client(Client&&) noexcept = default;

Client& Client::operator=(Client&& other) noexcept {
  if (this == &other) return *this;
  hang_up();
  connections_ = std::move(other.connections_);
  Session::operator=(std::move(other));
  return *this;
}

Client::~Client() { hang_up(); }

void Client::update() {
  const Seconds now = steady_now();
  if (connections_) connections_->receive(*this, now);
  Session::update(now);
  if (connections_) connections_->send(*this, now);
}

void Client::close() { Session::close({Reason::Left, "left the game"}); }

std::string_view Client::room() const {
  return connections_ ? connections_->room() : std::string_view{};
}

std::uint64_t Client::bytes_received() const {
  return connections_ ? connections_->bytes_received() : 0;
}

void Client::hang_up() {
  if (!connections_) return;
  close();
  connections_->send(*this, steady_now());
}

}  // namespace statecast::client
