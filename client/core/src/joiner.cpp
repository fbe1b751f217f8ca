#include "joiner.h"

#include "core/limits.h"
#include "core/text.h"

namespace statecast::client {
namespace {

constexpr Seconds retry_interval{0.5};
/// An attempt made while the network was down must not use up the time that there is to resume.
constexpr Seconds retry_timeout{3};

}  // namespace

std::string_view Joiner::hello_ticket() const {
  return options_.transport == Transport::Udp ? std::string_view{} : granted_.ticket;
}

void Joiner::attempt(const Credentials& credentials, Seconds now) {
  if (phase_ != Phase::Idle || now < next_attempt_) return;
  next_attempt_ = now + retry_interval;
  nodes_.try_next_node();
  const auto& [guest, resume_key, travel] = credentials;
  asked_ = {
      .transport = options_.transport, .guest = guest, .resume_key = resume_key, .travel = travel};
  if (!resume_key.empty()) {
    asked_.room = room().empty() ? options_.room : room();
  } else {
    asked_.token = options_.token;
    if (travel.empty()) {
      asked_.room = options_.room;
      asked_.room_parameters = options_.room_parameters;
    }
  }
  post(now);
}

void Joiner::post(Seconds now) {
  begin(Phase::Posting,
        {Request::Type::Post, wire::http_url(nodes_.current(), "join"), write_join_request(asked_)},
        now);
}

void Joiner::begin(Phase phase, Request request, Seconds now) {
  const bool is_retry = !asked_.resume_key.empty() && !room().empty();
  request.timeout =
      is_retry ? std::min(options_.connect_timeout, retry_timeout) : options_.connect_timeout;
  deadline_ = now + request.timeout;
  phase_ = phase;
  requests_.push_back(std::move(request));
}

std::optional<Closure> Joiner::answer(unsigned status, std::string_view body, Seconds now) {
  if (phase_ != Phase::Posting) return std::nullopt;
  auto answer = read_join_answer(status, body, options_.transport);
  if (auto* ticket = std::get_if<JoinTicket>(&answer)) {
    granted_ = std::move(*ticket);
    nodes_.learn(granted_.nodes);
    begin(Phase::Opening,
          {Request::Type::Open, wire::websocket_url(nodes_.current()),
           options_.transport == Transport::Udp ? granted_.ticket : ""},
          now);
  } else if (const auto* redirect = std::get_if<Redirect>(&answer)) {
    if (!nodes_.follow_redirect(redirect->url))
      return {{Reason::Unreachable, "will not follow a redirect to " + printable(redirect->url)}};
    if (!redirect->room.empty()) asked_.room = redirect->room;
    asked_.is_redirected = true;
    post(now);
  } else {
    return *std::get_if<Closure>(&answer);
  }
  return std::nullopt;
}

std::optional<Closure> Joiner::check_deadline(Seconds now) const {
  if (phase_ == Phase::Idle || phase_ == Phase::Open || now <= deadline_) return std::nullopt;
  return {{Reason::Unreachable,
           "cannot connect to " + nodes_.current().authority + ": it did not answer in time"}};
}

bool Joiner::opened() {
  if (phase_ != Phase::Opening) return false;
  phase_ = Phase::Open;
  return true;
}

void Joiner::learn_nodes(const wire::Frame& frame) {
  if (frame.nodes() == nullptr) return;
  std::vector<std::string> urls;
  for (const flatbuffers::String* url : *frame.nodes()) {
    if (urls.size() < limits::nodes_told) urls.push_back(url->str());
  }
  nodes_.learn(urls);
}

void Joiner::stop(bool is_leaving) {
  if (phase_ == Phase::Idle) return;
  requests_.assign(1, {is_leaving && is_open() ? Request::Type::HangUp : Request::Type::Drop});
  phase_ = Phase::Idle;
}

std::optional<Request> Joiner::take_request() {
  if (requests_.empty()) return std::nullopt;
  Request request = std::move(requests_.front());
  requests_.pop_front();
  return request;
}

}  // namespace statecast::client
