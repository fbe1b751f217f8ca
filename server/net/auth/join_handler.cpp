#include "net/auth/join_handler.h"

#include <fmt/format.h>

#include "net/auth/encoding.h"
#include "net/auth/host_name.h"
#include "net/auth/travel_pass.h"
#include "net/http/json.h"
#include "room/guests.h"

namespace statecast::access {
namespace {

/// Before a ticket, it makes an invitation. No signed token starts so.
constexpr std::string_view invitation_prefix = "spectator:";

}  // namespace

struct JoinHandler::Answer {
  Outcome outcome;
  Json body;

  static Answer of(const JoinError& refusal) {
    const std::string_view reason = outcomes[static_cast<std::size_t>(refusal.outcome)].first;
    return {refusal.outcome, {{"error", refusal.what()}, {"reason", reason}}};
  }
};

void JoinHandler::answer(const http::Request& request, http::Reply reply, ClockReadings now) {
  PendingJoin join{std::move(reply), now.instant + std::chrono::seconds{limits::held_join_seconds}};
  try {
    validate(request, join, now);
  } catch (const JoinError& refusal) {
    return respond(join, Answer::of(refusal));
  }
  if (!try_finish(join, now)) waiting_.push_back(std::move(join));
}

void JoinHandler::poll(ClockReadings now) {
  tickets_.forget_old(now.instant);
  waiting_.remove_if([&](PendingJoin& join) { return try_finish(join, now); });
}

std::string JoinHandler::invite(const RoomLocation& room, std::uint32_t spectator,
                                ClockReadings now) {
  return std::string{invitation_prefix} + tickets_.issue({.may_join = false,
                                                          .room = room.room,
                                                          .room_id = room.room_id,
                                                          .spectator = spectator,
                                                          .room_parameters = room.parameters},
                                                         now.instant);
}

/// Any site that a developer visits can have the browser send requests to loopback.
void JoinHandler::check_is_allowed(const http::Request& request) const {
  if (options_.secret || options_.allow_anyone) return;
  const std::string name = host_name(request.host);
  const bool own_name =
      cannot_be_rebound(name) || name.ends_with(".localhost") || name == lower_case(options_.host);
  const bool own_page = !request.origin || is_local_origin(*request.origin) ||
                        request.origin->ends_with("://" + std::string{request.host});
  if (request.source.empty() && !request.is_forwarded && own_name && own_page) return;
  throw JoinError{Outcome::Unauthorized,
                  "this server lets in only programs and pages of its own machine; to let others "
                  "in, start it with --secret-file or --allow-anyone"};
}

void JoinHandler::validate(const http::Request& request, PendingJoin& join, ClockReadings now) {
  check_is_allowed(request);
  if (!rate_limiter_.allow(request.source, now.instant)) {
    too_fast_.note(request.source, now.instant);
    throw JoinError{Outcome::TooFast, "this address asks to join too often; try again in a moment"};
  }
  const Credentials credentials = read_body(request.body, join);
  if (credentials.token.starts_with(invitation_prefix))
    return take_invitation(credentials.token, join);
  if (!credentials.travel_pass.empty()) return take_pass(credentials, join, now.date);
  join.identity.may_join = join.room_request.resume_key.empty();
  if (join.identity.may_join && options_.secret) take_token(credentials.token, join, now.date);
}

JoinHandler::Credentials JoinHandler::read_body(std::string_view body, PendingJoin& join) {
  if (body.empty()) return {};
  Json fields = Json::parse(body, nullptr, false);
  if (!fields.is_object()) throw JoinError{Outcome::Malformed, "the body must be a JSON object"};
  const auto text = [&fields](const std::string& name) {
    const Json& field = fields[name];
    if (field.is_null()) return std::string{};
    if (!field.is_string()) throw JoinError{Outcome::Malformed, "\"" + name + "\" must be text"};
    return field.get<std::string>();
  };
  const std::string transport = text("transport");
  if (!transport.empty() && transport != "ws" && transport != "udp")
    throw JoinError{Outcome::Malformed, R"("transport" must be "ws" or "udp")"};

  join.wants_udp = transport == "udp";
  RoomRequest& request = join.room_request;
  request = {.resume_key = text("resume_key"), .was_redirected = fields["redirected"] == true};
  if (std::string room = text("room"); !room.empty()) request.room = std::move(room);
  if (const Json& given = fields["room_parameters"]; !given.is_null()) {
    auto parameters = arguments_of(given);
    if (!parameters)
      throw JoinError{Outcome::Malformed, fmt::format("\"room_parameters\" is {}", argument_forms)};
    request.parameters = std::move(*parameters);
  }
  return {text("token"), text("guest"), text("travel")};
}

void JoinHandler::take_token(const std::string& token, PendingJoin& join, Date now) {
  if (token.empty())
    throw JoinError{Outcome::Unauthorized, "this server needs a token from the game's backend"};
  Claims claims = read_token(*options_.secret, token, options_.game, now);
  for (; !spent_.empty() && spent_.begin()->first <= now; spent_.erase(spent_.begin()))
    last_forgotten_ = spent_.begin()->first;
  if (claims.expiry <= last_forgotten_)
    throw JoinError{Outcome::Unauthorized, "the token has expired"};
  if (spent_.size() >= limits::spent_tokens)
    throw JoinError{Outcome::Full, "too many clients have joined lately; try again later"};
  const auto [spent, is_new] = spent_.emplace(claims.expiry, token.substr(token.rfind('.') + 1));
  if (!is_new)
    throw JoinError{Outcome::Unauthorized, "the token has been used; each join needs a new one"};

  join.token = *spent;
  if (!claims.identity.room.empty()) join.room_request.room = claims.identity.room;
  join.room_request.is_sent = !claims.identity.room.empty();
  join.room_request.trusted_parameters = std::move(claims.room_parameters);
  join.identity = std::move(claims.identity);
}

void JoinHandler::take_invitation(std::string_view token, PendingJoin& join) {
  std::optional<Identity> identity = tickets_.redeem(token.substr(invitation_prefix.size()));
  if (!identity || identity->spectator == 0)
    throw JoinError{Outcome::Unauthorized, "the invitation is used or too old"};
  join.invited_to = {.room = identity->room,
                     .room_id = identity->room_id,
                     .parameters = identity->room_parameters};
  join.identity = std::move(*identity);
}

void JoinHandler::take_pass(const Credentials& credentials, PendingJoin& join, Date now) const {
  if (!options_.travel_key) throw JoinError{Outcome::Unauthorized, "nobody can travel to here"};
  TravelPass pass = read_pass(*options_.travel_key, credentials.travel_pass, options_.game, now);
  if (options_.secret && credentials.token.empty())
    throw JoinError{Outcome::Unauthorized, "a traveller needs the token that it first joined with"};
  const std::string user = options_.secret     ? user_of_token(*options_.secret, credentials.token)
                           : pass.user.empty() ? ""
                                               : guest_user(credentials.guest_secret);
  if (user != pass.user)
    throw JoinError{Outcome::Unauthorized, "the travel pass is another user's"};
  if (tickets_.has_spent(pass.id))
    throw JoinError{Outcome::Unauthorized, "the travel pass has been used"};

  if (!pass.token_parameters.empty())
    pass.join_parameters.merge(read_parameters(pass.token_parameters));
  join.identity = {.user = user,
                   .parameters = std::move(pass.join_parameters),
                   .token_parameters = std::move(pass.token_parameters),
                   .pass = std::move(pass.id),
                   .is_pass_stored = pass.is_stored};
  join.room_request = {.room = std::move(pass.room),
                       .trusted_parameters = std::move(pass.room_parameters),
                       .inherited_parameters = std::move(pass.origin_parameters),
                       .is_sent = true,
                       .was_redirected = join.room_request.was_redirected};
}

bool JoinHandler::try_finish(PendingJoin& join, ClockReadings now) {
  try {
    const std::optional<RoomLocation> found =
        join.invited_to ? join.invited_to : options_.find_room(join.room_request);
    if (!found && now.instant < join.deadline) return false;
    if (!found)
      throw JoinError{Outcome::Unavailable, "the room is not ready; try again in a moment"};
    respond(join, issue_ticket(join, *found, now));
  } catch (const JoinError& refusal) {
    respond(join, Answer::of(refusal));
  }
  return true;
}

JoinHandler::Answer JoinHandler::issue_ticket(PendingJoin& join, const RoomLocation& found,
                                              ClockReadings now) {
  if (!found.node.empty())
    return {Outcome::Redirect, {{"redirect", found.node}, {"room", found.room}}};
  join.identity.room = found.room;
  join.identity.room_id = found.room_id;
  const std::string ticket = tickets_.issue(join.identity, now.instant);
  Json body{{"expires_in", limits::ticket_seconds},
            {"room", found.room},
            {"room_parameters", json_of(found.parameters)},
            {"nodes", found.nodes}};
  try {
    if (join.wants_udp) {
      body["connect_token"] = to_base64(options_.connect_token(ticket, join.identity.user));
    } else {
      body["ticket"] = ticket;
    }
  } catch (const JoinError&) {
    tickets_.redeem(ticket);
    throw;
  }
  return {Outcome::Ticket, std::move(body)};
}

void JoinHandler::respond(const PendingJoin& join, const Answer& answer) {
  if (join.token && answer.outcome != Outcome::Ticket) spent_.erase(*join.token);
  const auto index = static_cast<std::size_t>(answer.outcome);
  ++counts_[index];
  join.reply(http::json_response(answer.body, outcomes[index].second));
}

}  // namespace statecast::access
