#include "client_line.h"

#include "core/text.h"

namespace statecast::client {
namespace {

constexpr Seconds retry_interval{0.5};
constexpr std::size_t join_answer_bytes = 16 << 10;

}  // namespace

Line::Line(const Url& url, const Options& options)
    : itinerary_(url, options),
      application_{.transport = options.transport,
                   .token = options.token,
                   .room = options.room,
                   .room_parameters = options.room_parameters} {
  ask();
}

void Line::receive(Session& session, Seconds now) {
  try {
    if (session.closure() == nullptr && session.is_lost()) ask_again(session, now);
    if (const auto answer = request_ ? request_->poll() : std::nullopt) {
      if (const auto* failure = std::get_if<Closure>(&*answer)) return lose(session, *failure, now);
      take_answer(std::get<HttpAnswer>(*answer), session, now);
    }
  } catch (const std::runtime_error& error) {  // The process is out of descriptors or threads.
    lose(session, {Reason::Unreachable, std::string{"cannot open a socket: "} + error.what()}, now);
  }
  if (websocket_) receive_from(*websocket_, session, now);
  if (udp_) receive_from(*udp_, session, now);
}

void Line::ask_again(Session& session, Seconds now) {
  if (connected_) drop();
  if (request_ || websocket_ || udp_ || now < next_attempt_) return;
  next_attempt_ = now + retry_interval;
  itinerary_.try_another();
  application_ = {.transport = application_.transport,
                  .resume_key = std::string{session.resume_key()},
                  .room = room_};
  ask();
}

void Line::ask() {
  request_.emplace(itinerary_.destination(), "join", write_application(application_),
                   join_answer_bytes);
}

void Line::take_answer(const HttpAnswer& answer, Session& session, Seconds now) {
  auto meaning = read_join_answer(answer, application_.transport);
  if (auto* grant = std::get_if<Grant>(&meaning)) return open(std::move(*grant), answer.address);
  if (auto* refusal = std::get_if<Closure>(&meaning)) {
    // A server that is busy now may yet have time to take the player back.
    if (session.is_lost() && refusal->reason != Reason::Expired)
      refusal->reason = Reason::Unreachable;
    return lose(session, *refusal, now);
  }
  const Redirect& redirect = std::get<Redirect>(meaning);
  if (!itinerary_.follow(redirect.url)) {
    return lose(session,
                {Reason::Unreachable, "will not follow a redirect to " + printable(redirect.url)},
                now);
  }
  application_.room = redirect.room;
  application_.is_redirected = true;
  ask();
}

void Line::open(Grant grant, const std::string& address) {
  request_.reset();
  room_ = std::move(grant.room);
  itinerary_.arrive(address, grant.nodes);
  if (application_.transport == Transport::Udp) {
    udp_.emplace(std::vector<std::uint8_t>(grant.ticket.begin(), grant.ticket.end()),
                 itinerary_.destination().timeout);
  } else {
    ticket_ = std::move(grant.ticket);
    websocket_.emplace(itinerary_.destination());
  }
}

template <typename Socket>
void Line::receive_from(Socket& socket, Session& session, Seconds now) {
  const auto connect = [&] {
    if (!std::exchange(connected_, true)) session.connect(ticket_);
  };
  const auto take = [&](std::span<const std::uint8_t> message) {
    connect();  // A goodbye can come with the handshake.
    session.receive(message, now);
  };
  if constexpr (std::is_same_v<Socket, Udp>) {
    socket.poll(take, [&](std::span<const std::uint8_t> early) { session.preview(early, now); });
  } else {
    socket.poll(take);
  }
  if (const Closure* failure = socket.failure()) return lose(session, *failure, now);
  if (socket.is_open()) connect();
}

void Line::send(Session& session, Seconds now) {
  const Closure* closure = session.closure();
  // The server takes a hang-up to mean that the player chose to go.
  if (closure != nullptr && (closure->reason != Reason::Left || !connected_)) {
    if (udp_) udp_->flush();  // Acknowledges the goodbye, if there was one.
    return drop();
  }
  if (websocket_) send_to(*websocket_, session, now);
  if (udp_) send_to(*udp_, session, now);
}

template <typename Socket>
void Line::send_to(Socket& socket, Session& session, Seconds now) {
  const bool leaving = session.closure() != nullptr;
  const bool can_send = connected_ && socket.is_open() && (leaving || socket.waiting() == 0);
  if (can_send) {
    for (auto next = session.poll_message(now); !next.empty(); next = session.poll_message(now))
      socket.send(next);
    if (leaving) socket.hang_up();
  }
  if constexpr (std::is_same_v<Socket, Udp>) {
    socket.flush();
  } else if (can_send && socket.waiting() > 1) {
    // Each message starts when the last has finished, which only a poll finds out.
    receive_from(socket, session, now);
  }
}

void Line::lose(Session& session, Closure why, Seconds now) {
  drop();
  session.lose(std::move(why), now);
}

void Line::drop() {
  earlier_bytes_ = bytes_received();
  request_.reset();
  websocket_.reset();
  udp_.reset();
  connected_ = false;
}

std::uint64_t Line::bytes_received() const {
  return earlier_bytes_ + (websocket_ ? websocket_->bytes_received() : 0) +
         (udp_ ? udp_->bytes_received() : 0);
}

}  // namespace statecast::client
