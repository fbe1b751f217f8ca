#include "connection_manager.h"

#include "core/text.h"

namespace statecast::client {
namespace {

constexpr Seconds retry_interval{0.5};
constexpr std::size_t join_answer_bytes = 16 << 10;

}  // namespace

ConnectionManager::ConnectionManager(const Url& url, const Options& options)
    : nodes_(url, options),
      join_{.transport = options.transport,
            .token = options.token,
            .room = options.room,
            .room_parameters = options.room_parameters} {
  request_ticket();
}

void ConnectionManager::receive(Session& session, Seconds now) {
  try {
    if (session.closure() == nullptr && session.is_lost()) reconnect(session, now);
    if (const auto answer = request_ ? request_->poll() : std::nullopt) {
      if (const auto* failure = std::get_if<Closure>(&*answer)) return lose(session, *failure, now);
      handle_response(std::get<HttpResponse>(*answer), session, now);
    }
  } catch (const std::runtime_error& error) {  // The process is out of descriptors or threads.
    lose(session, {Reason::Unreachable, std::string{"cannot open a socket: "} + error.what()}, now);
  }
  if (connection_) poll_connection(session, now);
}

void ConnectionManager::reconnect(Session& session, Seconds now) {
  if (connected_) drop();
  if (request_ || connection_ || now < next_attempt_) return;
  next_attempt_ = now + retry_interval;
  nodes_.try_next_node();
  join_ = {
      .transport = join_.transport, .resume_key = std::string{session.resume_key()}, .room = room_};
  request_ticket();
}

void ConnectionManager::request_ticket() {
  request_.emplace(nodes_.destination(), "join", write_join_request(join_), join_answer_bytes);
}

void ConnectionManager::handle_response(const HttpResponse& answer, Session& session, Seconds now) {
  auto result = read_join_answer(answer, join_.transport);
  if (auto* granted = std::get_if<JoinTicket>(&result))
    return open(std::move(*granted), answer.address);
  if (auto* refusal = std::get_if<Closure>(&result)) {
    // A server that is busy now may still resume the player on a later attempt.
    if (session.is_lost() && refusal->reason != Reason::Expired)
      refusal->reason = Reason::Unreachable;
    return lose(session, *refusal, now);
  }
  const Redirect& redirect = std::get<Redirect>(result);
  if (!nodes_.follow_redirect(redirect.url)) {
    return lose(session,
                {Reason::Unreachable, "will not follow a redirect to " + printable(redirect.url)},
                now);
  }
  join_.room = redirect.room;
  join_.is_redirected = true;
  request_ticket();
}

void ConnectionManager::open(JoinTicket granted, const std::string& address) {
  request_.reset();
  room_ = std::move(granted.room);
  nodes_.remember_ticket_source(address, granted.nodes);
  if (join_.transport == Transport::Udp) {
    connection_ =
        connect_udp(std::vector<std::uint8_t>(granted.ticket.begin(), granted.ticket.end()),
                    nodes_.destination().timeout);
  } else {
    ticket_ = std::move(granted.ticket);
    connection_ = connect_websocket(nodes_.destination());
  }
}

void ConnectionManager::poll_connection(Session& session, Seconds now) {
  const auto connect = [&] {
    if (!std::exchange(connected_, true)) session.connect(ticket_);
  };
  const auto take = [&](std::span<const std::uint8_t> message) {
    connect();  // A goodbye can come with the handshake.
    session.receive(message, now);
  };
  connection_->poll(take,
                    [&](std::span<const std::uint8_t> early) { session.preview(early, now); });
  if (const Closure* failure = connection_->failure()) return lose(session, *failure, now);
  if (connection_->is_open()) connect();
}

void ConnectionManager::send(Session& session, Seconds now) {
  const Closure* closure = session.closure();
  // The server reads a hang-up as the player leaving for good, so any other ending just drops.
  if (closure != nullptr && (closure->reason != Reason::Left || !connected_)) {
    if (connection_) connection_->flush();  // Acknowledges the goodbye, if there was one.
    return drop();
  }
  if (!connection_) return;
  const bool leaving = closure != nullptr;
  const bool can_send =
      connected_ && connection_->is_open() && (leaving || connection_->waiting() == 0);
  if (can_send) {
    for (auto next = session.poll_message(now); !next.empty(); next = session.poll_message(now))
      connection_->send(next);
    if (leaving) connection_->hang_up();
  }
  connection_->flush();
  // A WebSocket starts each message when the last has finished, which only a poll finds out.
  if (join_.transport == Transport::WebSocket && can_send && connection_->waiting() > 1)
    poll_connection(session, now);
}

void ConnectionManager::lose(Session& session, Closure why, Seconds now) {
  drop();
  session.lose(std::move(why), now);
}

void ConnectionManager::drop() {
  earlier_bytes_ = bytes_received();
  request_.reset();
  connection_.reset();
  connected_ = false;
}

std::uint64_t ConnectionManager::bytes_received() const {
  return earlier_bytes_ + (connection_ ? connection_->bytes_received() : 0);
}

}  // namespace statecast::client
