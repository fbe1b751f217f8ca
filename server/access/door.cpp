#include "access/door.h"

#include <nlohmann/json.hpp>

#include "access/encoding.h"
#include "access/host_name.h"
#include "access/refusal.h"
#include "core/limits.h"

namespace statecast::access {
namespace {

/// A field that is missing or null is empty.
struct Application {
  std::string token;
  std::string resume_key;
  bool udp = false;
};

Application read_application(std::string_view body) {
  if (body.empty()) return {};
  nlohmann::json fields = nlohmann::json::parse(body, nullptr, false);
  if (!fields.is_object()) throw Refusal{Status::Malformed, "the body must be a JSON object"};
  const auto text = [&fields](const std::string& name) {
    const nlohmann::json& field = fields[name];
    if (field.is_null()) return std::string{};
    if (!field.is_string()) throw Refusal{Status::Malformed, "\"" + name + "\" must be text"};
    return field.get<std::string>();
  };
  const std::string transport = text("transport");
  if (!transport.empty() && transport != "ws" && transport != "udp")
    throw Refusal{Status::Malformed, R"("transport" must be "ws" or "udp")"};
  return {text("token"), text("resume_key"), transport == "udp"};
}

const char* reason_of(Status status) {
  switch (status) {
    case Status::Unauthorized: return "unauthorized";
    case Status::Expired: return "expired";
    case Status::TooFast: return "too_fast";
    case Status::Full: return "full";
    default: return "malformed";
  }
}

}  // namespace

Response Door::answer(const Request& request, Moment now) {
  try {
    return {Status::Ok, admit(request, now)};
  } catch (const Refusal& refusal) {
    const nlohmann::json body{{"error", refusal.what()}, {"reason", reason_of(refusal.status())}};
    return {refusal.status(), body.dump()};
  }
}

std::string Door::admit(const Request& request, Moment now) {
  if (!options_.secret && !options_.allow_anyone) check_is_local(request);
  if (!throttle_.admit(request.source, now.instant))
    throw Refusal{Status::TooFast, "this address asks to join too often; try again in a moment"};
  const Application application = read_application(request.body);
  if (!application.resume_key.empty()) {
    if (!options_.can_resume(application.resume_key))
      throw Refusal{Status::Expired, "the player has left the game; join it again"};
    return hand_out({.may_join = false}, application.udp, now);
  }
  if (!options_.secret) return hand_out({}, application.udp, now);

  const std::string& token = application.token;
  if (token.empty())
    throw Refusal{Status::Unauthorized, "this server needs a token from the game's backend"};
  const Claims claims = read_token(*options_.secret, token, options_.game, now.date);
  SpentToken spent{claims.expiry, token.substr(token.rfind('.') + 1)};
  forget_expired_tokens(now.date);
  check_is_unspent(spent);
  std::string answer = hand_out(claims.identity, application.udp, now);
  spent_.insert(std::move(spent));  // Only now, so that a refusal leaves it good.
  return answer;
}

/// Any site that a developer visits can have the browser send requests to loopback.
void Door::check_is_local(const Request& request) const {
  const std::string name = host_name(request.host);
  const bool own_name =
      cannot_be_rebound(name) || name.ends_with(".localhost") || name == lower_case(options_.host);
  const bool own_page = !request.origin || is_local_origin(*request.origin) ||
                        request.origin->ends_with("://" + std::string{request.host});
  if (request.source.empty() && !request.is_forwarded && own_name && own_page) return;
  throw Refusal{Status::Unauthorized,
                "this server lets in only programs and pages of its own machine; to let others "
                "in, start it with --secret-file or --allow-anyone"};
}

void Door::forget_expired_tokens(Date now) {
  for (; !spent_.empty() && spent_.begin()->first <= now; spent_.erase(spent_.begin()))
    last_forgotten_ = spent_.begin()->first;
}

void Door::check_is_unspent(const SpentToken& token) const {
  if (token.first <= last_forgotten_) throw Refusal{Status::Unauthorized, "the token has expired"};
  if (spent_.contains(token))
    throw Refusal{Status::Unauthorized, "the token has been used; each join needs a new one"};
  if (spent_.size() >= limits::spent_tokens)
    throw Refusal{Status::Full, "too many clients have joined lately; try again later"};
}

std::string Door::hand_out(const Identity& identity, bool udp, Moment now) {
  const std::string ticket = tickets_.issue(identity, now.instant);
  nlohmann::json answer{{"expires_in", limits::ticket_seconds}};
  try {
    if (udp) {
      answer["connect_token"] = to_base64(options_.connect_token(ticket, identity.user));
    } else {
      answer["ticket"] = ticket;
    }
  } catch (const Refusal&) {
    tickets_.redeem(ticket, now.instant);
    throw;
  }
  return answer.dump();
}

}  // namespace statecast::access
