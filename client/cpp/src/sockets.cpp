#include "sockets.h"

#include <sodium.h>

#include "tls/tls.h"

namespace statecast::client {
namespace {

constexpr std::size_t join_answer_bytes = 64 << 10;

/// Empty if it is not base64.
std::vector<std::uint8_t> from_base64(const std::string& text) {
  std::vector<std::uint8_t> bytes(text.size());
  std::size_t size = 0;
  const int failed = sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(),
                                       nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL);
  bytes.resize(failed == 0 ? size : 0);
  return bytes;
}

}  // namespace

Destination destination_of(std::string_view url, const std::string& trusted_certificates) {
  const auto parsed = std::get<wire::Url>(wire::parse_url(url));
  return {parsed, parsed.secure ? stream::client_context(trusted_certificates) : nullptr};
}

std::optional<Closure> try_to_open(FunctionRef<void()> work) {
  try {
    work();
    return std::nullopt;
  } catch (const stream::CertificateError& error) {
    return {{Reason::Unreachable, error.what()}};
  } catch (const std::runtime_error& error) {  // The process is out of descriptors or threads.
    return {{Reason::Unreachable, std::string{"cannot open a socket: "} + error.what()}};
  }
}

void Sockets::receive(Session& session, Seconds now) {
  if (const auto result = request_ ? request_->poll() : std::nullopt) {
    request_.reset();
    if (const auto* failure = std::get_if<Closure>(&*result)) return session.lose(*failure, now);
    const auto& [status, body, address] = std::get<HttpResponse>(*result);
    destination_.address = address;
    session.answer(status, body, now);
  }
  if (connection_) poll_connection(session, now);
}

void Sockets::poll_connection(Session& session, Seconds now) {
  const auto take = [&](std::span<const std::uint8_t> message) {
    session.opened();  // A goodbye can come with the handshake.
    session.receive(message, now);
  };
  connection_->poll(take,
                    [&](std::span<const std::uint8_t> early) { session.preview(early, now); });
  if (const Closure* failure = connection_->failure()) return session.lose(*failure, now);
  if (connection_->is_open()) session.opened();
}

void Sockets::send(Session& session, Seconds now) {
  while (const std::optional<Request> request = session.poll_request(now)) {
    if (const auto failure = try_to_open([&] { perform(*request, session, now); }))
      session.lose(*failure, now);
  }
  if (!connection_) return;
  const bool can_send = connection_->is_open() && connection_->waiting() == 0;
  if (can_send) send_messages(session, now);
  connection_->flush();
  // A WebSocket starts each message when the last has finished, which only a poll finds out.
  if (!is_udp_ && can_send && connection_->waiting() > 1) poll_connection(session, now);
}

void Sockets::send_messages(Session& session, Seconds now) {
  for (auto next = session.poll_message(now); !next.empty(); next = session.poll_message(now))
    connection_->send(next);
}

void Sockets::perform(const Request& request, Session& session, Seconds now) {
  switch (request.type) {
    case Request::Type::Post:
      request_.emplace(destination_of(request), request.body, join_answer_bytes);
      return;
    case Request::Type::Open:
      is_udp_ = !request.body.empty();
      // UDP gives up a little before the session would, since it can say more about why.
      connection_ = is_udp_ ? connect_udp(from_base64(request.body), 0.9 * request.timeout)
                            : connect_websocket(destination_of(request));
      posts_ = 0;
      return;
    case Request::Type::HangUp:
      if (!connection_->is_open()) return drop();
      send_messages(session, now);
      return connection_->hang_up();
    case Request::Type::Drop: return drop();
  }
}

const Destination& Sockets::destination_of(const Request& request) {
  const auto url = std::get<wire::Url>(wire::parse_url(request.url));
  if (url.authority != destination_.url.authority || url.secure != destination_.url.secure)
    destination_ = client::destination_of(request.url, trusted_certificates_);
  destination_.url = url;
  // Only the machine that gave a ticket knows it, so a connection goes to that address. A server
  // probably keeps its address too, but every second attempt looks up its name again.
  if (request.type == Request::Type::Post && ++posts_ % 2 == 0) destination_.address.clear();
  return destination_;
}

void Sockets::drop() {
  if (connection_) connection_->flush();  // Acknowledges the goodbye, if there was one.
  earlier_bytes_ = bytes_received();
  request_.reset();
  connection_.reset();
}

std::uint64_t Sockets::bytes_received() const {
  return earlier_bytes_ + (connection_ ? connection_->bytes_received() : 0);
}

}  // namespace statecast::client
