#include "statecast/client.h"

#include <thread>

#include "sockets.h"

namespace statecast::client {

std::variant<std::vector<RoomInfo>, Closure> list_rooms(std::string_view url,
                                                        const Options& options) {
  constexpr std::size_t answer_bytes = 16 << 20;
  const auto route = rooms_url(url);
  if (const auto* problem = std::get_if<Closure>(&route)) return *problem;

  std::optional<std::variant<HttpResponse, Closure>> answer;
  const auto failure = try_to_open([&] {
    HttpRequest request{destination_of(std::get<std::string>(route), options.trusted_certificates),
                        "", answer_bytes};
    for (const Seconds deadline = steady_now() + options.connect_timeout;
         !(answer = request.poll());) {
      if (steady_now() > deadline) request.time_out();
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
  });
  if (failure) return *failure;
  if (const auto* closure = std::get_if<Closure>(&*answer)) return *closure;
  return read_rooms(std::get<HttpResponse>(*answer).status, std::get<HttpResponse>(*answer).body);
}

Client::Client(std::string_view url, Callbacks callbacks, const Options& options)
    : Session(std::move(callbacks), options), sockets_(std::make_unique<Sockets>(options)) {
  join(url);
  sockets_->send(*this, steady_now());
}

Client::Client(Client&&) noexcept = default;

Client& Client::operator=(Client&& other) noexcept {
  if (this == &other) return *this;
  hang_up();
  sockets_ = std::move(other.sockets_);
  Session::operator=(std::move(other));
  return *this;
}

Client::~Client() { hang_up(); }

void Client::update() {
  const Seconds now = steady_now();
  sockets_->receive(*this, now);
  Session::update(now);
  sockets_->send(*this, now);
}

void Client::close() { Session::close({Reason::Left, "left the game"}); }

std::uint64_t Client::bytes_received() const { return sockets_->bytes_received(); }

void Client::hang_up() {
  if (!sockets_) return;
  close();
  sockets_->send(*this, steady_now());
}

}  // namespace statecast::client
